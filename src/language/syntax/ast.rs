//! The syntax tree: what was written and where, with no name resolved.
//!
//! Whatever could not be read is kept as a `Broken` or `Error` node. Its diagnostic has been
//! given already, so later stages stay silent about it and about what it might have declared.
//! No tree is deeper than `limits` allow, so walks may recurse.

use crate::base::diagnostic::Span;
use crate::language::model::{Dir, Pattern, Quantifier, Turn, Wrap};

#[derive(Clone, Debug, Default)]
pub struct File {
    pub decls: Vec<Decl>,
}

/// A name, or the text between the quotes of a title or symbol. Composed (NFC) and unescaped,
/// except that a path is left as written. The span includes the quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub span: Span,
    /// The word that opens the declaration.
    pub keyword: Span,
}

#[derive(Clone, Debug)]
pub enum DeclKind {
    Title(Word),
    Use(Word),
    Tile {
        symbols: Vec<TileSymbols>,
        props: Vec<Prop>,
    },
    Piece(Piece),
    Pieces(Pieces),
    /// Without a domain, only the start value of an outer variable changes.
    Var {
        name: Word,
        domain: Option<Type>,
        limit: Option<Box<Expr>>,
        value: Expr,
    },
    Enum {
        name: Word,
        members: Vec<Word>,
    },
    Def {
        name: Word,
        params: Vec<Param>,
        /// `ExprKind::Do`, if it has statements.
        body: Expr,
    },
    Action {
        name: Word,
        params: Vec<Param>,
        body: Block,
    },
    Move {
        name: Word,
        params: Vec<Param>,
        cost: Option<Expr>,
        body: Block,
    },
    After(Block),
    Goal(Expr),
    GoalGrid(Picture),
    Lose {
        condition: Expr,
        because: Option<Word>,
    },
    Start(Start),
    Board(Vec<Spanned<BoardOption>>),
    Link {
        chains: Vec<Chain>,
        props: Vec<Prop>,
    },
    Look {
        targets: Vec<LookTarget>,
        props: Vec<Spanned<LookProp>>,
    },
    /// Its text, without quotes or fences.
    About(Span),
    Grid(Grid),
    At {
        cells: Vec<Expr>,
        props: Vec<Prop>,
    },
    Expect(Expect),
    /// Never holds a `Title`, `Use` or `Level`: the parser reports those.
    Level {
        name: Word,
        decls: Vec<Decl>,
    },
    Broken(Broken),
}

/// What is known of a declaration that could not be read.
#[derive(Clone, Debug)]
pub struct Broken {
    /// What it was, or was most likely meant to be; `None` if it might be anything.
    pub kind: Option<DeclKeyword>,
    /// Every name in its text: it may declare (tags, enum members) or use any of them.
    pub words: Vec<Word>,
}

/// What kind of declaration a broken one was meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeclKeyword {
    Maze,
    Use,
    Tile,
    Piece,
    Pieces,
    Var,
    Enum,
    Def,
    Action,
    Move,
    After,
    Goal,
    Lose,
    Start,
    Grid,
    At,
    Expect,
    Level,
    Board,
    Link,
    Look,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardOption {
    Pattern(Pattern),
    Floors,
    Wrap(Wrap),
    None,
}

/// `a -> b <-> c`. Each end is a symbol, or an expression in brackets.
#[derive(Clone, Debug)]
pub struct Chain {
    pub ends: Vec<Expr>,
    /// For each two ends in a row, whether the arrow between them also points back.
    pub goes_back: Vec<bool>,
}

#[derive(Clone, Debug)]
pub enum LookTarget {
    Symbols(TileSymbols),
    Name(Word),
}

#[derive(Clone, Debug)]
pub enum LookProp {
    Colour(Word),
    Label(Word),
    Shape(Word),
    Hidden,
    /// One that could not be read.
    Broken,
}

#[derive(Clone, Debug)]
pub enum TileSymbols {
    One(Word),
    Range(Word, Word),
    Other,
}

#[derive(Clone, Debug)]
pub struct Prop {
    pub kind: PropKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PropKind {
    Wall,
    /// Empty for `doors none`. May hold a diagonal or a repeat.
    Doors(Vec<Spanned<Dir>>),
    /// Empty for `turns none`.
    Turns(Vec<TurnList>),
    Is(Vec<Word>),
    /// `NAME = EXPR`
    Attribute {
        name: Word,
        value: Expr,
    },
    /// `NAME: TYPE`
    Required {
        name: Word,
        ty: Type,
    },
    Holds {
        name: Word,
        facing: Option<Expr>,
    },
    /// Every name in the text of a property that could not be read.
    Broken(Vec<Word>),
}

#[derive(Clone, Debug)]
pub struct TurnList {
    /// `None` for `any`.
    pub heading: Spanned<Option<Dir>>,
    /// Empty for `N: none`.
    pub turns: Vec<Spanned<Turn>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Set,
    List,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub name: Word,
    pub group: Option<Word>,
    pub solid: bool,
    pub joined: bool,
    pub facing: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Pieces {
    pub name: Word,
    pub solid: bool,
    pub joined: bool,
    pub limit: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Start {
    pub piece: Option<Word>,
    pub cell: Expr,
    pub heading: Option<StartHeading>,
}

#[derive(Clone, Debug)]
pub enum StartHeading {
    Facing(Expr),
    Leaving(Expr),
}

#[derive(Clone, Debug)]
pub enum Grid {
    Picture(Picture),
    /// `grid ROWS x COLS of '.'`, perhaps with the floors before the rows.
    Filled {
        sizes: Vec<Expr>,
        symbol: Word,
    },
}

/// Text between `"""` fences, not yet cut into rows or cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    pub form: PictureForm,
    /// The whole lines between the fences, each with its `\n` and its indentation. May be empty.
    pub body: Span,
    /// The blanks before the closing fence.
    pub indent: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureForm {
    Characters,
    Words,
    Walls,
    /// Each cell has an end mark, so that blanks count wherever they stand. No `grid` is written
    /// so: it is for boards that come from tables, arrays and images.
    Fields,
}

#[derive(Clone, Debug)]
pub enum Expect {
    Cost(Spanned<u64>),
    /// Decimal digits, of any length.
    Solutions(Word),
    Unsolvable,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: Word,
    pub ty: Type,
}

/// A type or a domain. `int`, `dir`, `piece` and the like are `ExprKind::Name`s.
#[derive(Clone, Debug)]
pub struct Type {
    /// `set of` or `list of`, if that stands before `base`.
    pub of: Option<Collection>,
    pub base: Expr,
    pub span: Span,
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
    pub because: Option<Word>,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Step {
        piece: Expr,
        dir: Expr,
        pushing: Vec<Word>,
    },
    Swap(Expr, Expr),
    Remove(Expr),
    Add {
        group: Word,
        cell: Expr,
        facing: Option<Expr>,
    },
    /// `cells` is `None` for `all`.
    Rotate {
        cells: Option<Expr>,
        /// `clockwise` is `R`.
        by: Turn,
    },
    /// `target` is a name, a field or an index.
    Assign {
        target: Expr,
        op: AssignOp,
        value: Expr,
    },
    Require(Expr),
    Let {
        name: Word,
        value: Expr,
    },
    Var {
        name: Word,
        ty: Option<Box<Type>>,
        value: Expr,
    },
    Return(Expr),
    Try {
        body: Block,
        otherwise: Option<Block>,
    },
    /// An `else if` is an `otherwise` of one `If`.
    If {
        condition: Expr,
        then: Block,
        otherwise: Option<Block>,
    },
    For {
        each: Box<Each>,
        body: Block,
    },
    Repeat {
        times: Expr,
        body: Block,
    },
    While {
        condition: Expr,
        body: Block,
    },
    Break,
    Call {
        name: Word,
        args: Vec<Expr>,
    },
    /// Every name in the text of a statement that could not be read: it may bind or use any.
    Broken(Vec<Word>),
}

/// `for name in domain toward dir where filter`, of a loop or a comprehension.
#[derive(Clone, Debug)]
pub struct Each {
    pub name: Word,
    pub domain: Expr,
    pub toward: Option<Expr>,
    pub filter: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignOp {
    Set,
    Add,
    Subtract,
}

/// Brackets that only group leave no node: they widen the span of what they hold.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Int(i64),
    Bool(bool),
    Dir(Dir),
    Turn(Turn),
    Symbol(String),
    Name(String),
    /// Two numbers, or three with the floor first.
    Cell(Vec<Expr>),
    Members(Collection, Vec<Expr>),
    Comprehension(Collection, Box<Expr>, Box<Each>),
    /// A slice, if the index is a range.
    Index(Box<Expr>, Box<Expr>),
    /// The statements of a `def`.
    Do(Block),
    Field(Box<Expr>, Word),
    /// A `def` or a built-in function, `count(SET)` included.
    Call {
        name: Word,
        args: Vec<Expr>,
    },
    Quantified(Box<Quantified>),
    Unary(UnaryOp, Box<Expr>),
    Binary(Spanned<BinaryOp>, Box<Expr>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Error,
}

/// `any(name in domain: body)` and its kin.
#[derive(Clone, Debug)]
pub struct Quantified {
    pub quantifier: Quantifier,
    pub name: Word,
    pub domain: Expr,
    pub body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Is,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// `NAME=EXPR`, as given to `--set`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: Word,
    pub value: Expr,
}
