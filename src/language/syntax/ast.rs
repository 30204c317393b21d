//! The syntax tree: what was written and where, with no name resolved.
//!
//! Whatever could not be read is kept as a `Broken` or `Error` node. Its diagnostic has been
//! given already, so later stages stay silent about it and about what it might have declared.
//! No tree is deeper than `limits` allow, so walks may recurse.

use crate::base::diagnostic::Span;
use crate::language::model::{Dir, Pattern, Quantifier, Turn, Wrap};

/// The declarations of one file, in the order in which they are written.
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

/// A declaration: one item of a file or of a level.
#[derive(Clone, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub span: Span,
    /// The word that opens the declaration.
    pub keyword: Span,
}

impl Decl {
    /// What a level holds, or else the declaration itself.
    pub fn flattened(&self) -> &[Decl] {
        match &self.kind {
            DeclKind::Level { decls, .. } => decls,
            _ => std::slice::from_ref(self),
        }
    }
}

/// What a declaration says. Most variants are named after their keyword.
#[derive(Clone, Debug)]
pub enum DeclKind {
    /// `maze "Title"`
    Title(Word),
    /// `use "path"`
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
        /// The `KEYS` of `map of KEYS to DOMAIN`. Nothing but a `Var` can be a map.
        keys: Option<Box<Type>>,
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
    /// A condition, or where the player must arrive. Only its type tells which.
    Goal(Expr),
    /// `goal grid`, which draws the position to reach.
    GoalGrid(Picture),
    /// `goal pattern`, which draws what must be found somewhere on the board.
    GoalPattern(Picture),
    Lose {
        condition: Expr,
        because: Option<Word>,
    },
    Start(Start),
    /// `start grid`, which draws where pieces start.
    StartGrid(Picture),
    /// `edge ':' wall if condition`
    Edge {
        /// Never `Other`: the parser reports that.
        marks: Vec<TileSymbols>,
        condition: Expr,
    },
    Board(Vec<Spanned<BoardOption>>),
    Link {
        chains: Vec<Chain>,
        props: Vec<Prop>,
    },
    Look {
        targets: Vec<LookTarget>,
        when: Option<Expr>,
        props: Vec<Spanned<LookProp>>,
    },
    /// The text of an `about`, without quotes or fences.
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
    Edge,
}

/// One word after `board`.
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

/// What a `look` is for: some symbols, or something that has a name.
#[derive(Clone, Debug)]
pub enum LookTarget {
    Symbols(TileSymbols),
    Name(Word),
}

/// One property of a `look`.
#[derive(Clone, Debug)]
pub enum LookProp {
    Colour(Word),
    Label(Word),
    /// A `label` that is an expression, and not a text.
    LabelValue(Expr),
    Shape(Word),
    Sprite {
        colours: Word,
        /// The lines between the fences that are not blank, without the blanks round them.
        rows: Vec<Word>,
    },
    Hidden,
    /// One that could not be read.
    Broken,
}

/// The symbols that a `tile` or a `look` is for.
#[derive(Clone, Debug)]
pub enum TileSymbols {
    One(Word),
    /// `'a'..'z'`, with both ends.
    Range(Word, Word),
    /// `other`
    Other,
}

/// One property of a `tile`, an `at` or a `link`.
#[derive(Clone, Debug)]
pub struct Prop {
    pub kind: PropKind,
    pub span: Span,
}

/// What a property says.
#[derive(Clone, Debug)]
pub enum PropKind {
    Wall,
    /// `wall if COND`
    WallIf(Expr),
    /// Empty for `doors none`. May hold a diagonal or a repeat.
    Doors(Vec<Spanned<Dir>>),
    /// Empty for `turns none`.
    Turns(Vec<TurnList>),
    /// `is ice, slow`, which gives tags.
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
    /// `holds hero facing N`, which places a piece at the start.
    Holds {
        name: Word,
        facing: Option<Expr>,
        with: Vec<Given>,
    },
    /// Every name in the text of a property that could not be read.
    Broken(Vec<Word>),
}

/// One heading of `turns` and the turns that it allows, such as `N: L F`.
#[derive(Clone, Debug)]
pub struct TurnList {
    /// `None` for `any`.
    pub heading: Spanned<Option<Dir>>,
    /// Empty for `N: none`.
    pub turns: Vec<Spanned<Turn>>,
}

/// Which of the two kinds of collection a type or an expression is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Set,
    List,
}

/// A value, and where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// `piece red in cars solid facing N`, which declares a single piece.
#[derive(Clone, Debug)]
pub struct Piece {
    pub name: Word,
    pub group: Option<Word>,
    pub solid: bool,
    pub joined: bool,
    pub facing: Option<Expr>,
    pub block: PieceBlock,
}

/// `pieces boxes solid limit 5`, which declares a group.
#[derive(Clone, Debug)]
pub struct Pieces {
    pub name: Word,
    pub solid: bool,
    pub joined: bool,
    pub limit: Option<Expr>,
    pub block: PieceBlock,
}

/// What stands between the braces of a `piece` or of `pieces`. It is empty if there are none.
#[derive(Clone, Debug, Default)]
pub struct PieceBlock {
    pub vars: Vec<PieceVar>,
    /// Every name in the lines that could not be read: they may declare or use any of them.
    pub broken: Vec<Word>,
}

/// `var hp: 0..3 = 3`, of which each piece has its own.
#[derive(Clone, Debug)]
pub struct PieceVar {
    pub name: Word,
    pub domain: Type,
    pub limit: Option<Expr>,
    pub value: Expr,
}

/// `NAME = EXPR`, after `with`.
#[derive(Clone, Debug)]
pub struct Given {
    pub name: Word,
    pub value: Expr,
}

/// `start hero at (1, 1) facing N`
#[derive(Clone, Debug)]
pub struct Start {
    /// The piece that is placed. It is `None` for the player.
    pub piece: Option<Word>,
    pub cell: Expr,
    pub heading: Option<StartHeading>,
    pub with: Vec<Given>,
}

/// The direction at the end of a `start`.
#[derive(Clone, Debug)]
pub enum StartHeading {
    Facing(Expr),
    /// The first step is forced to go this way.
    Leaving(Expr),
}

/// What follows `grid`.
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

/// How the rows of a picture are cut into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureForm {
    /// Each character is a cell.
    Characters,
    /// `grid words`: blanks separate the cells.
    Words,
    /// `grid walls`: thin walls are drawn between the cells.
    Walls,
    /// Each cell has an end mark, so that blanks count wherever they stand. No `grid` is written
    /// so: it is for boards that come from tables, arrays and images.
    Fields,
}

/// What follows `expect`.
#[derive(Clone, Debug)]
pub enum Expect {
    Cost(Spanned<u64>),
    /// Decimal digits, of any length.
    Solutions(Word),
    Unsolvable,
    Solvable,
    /// `cost A..B`. The parser has seen to it that `least` is not the greater.
    CostRange {
        least: Spanned<u64>,
        most: Spanned<u64>,
    },
    Wins(Moves),
    Refused(Moves),
    /// `COND after MOVES`
    After {
        condition: Expr,
        moves: Moves,
    },
    /// A move or a group.
    Needs(Word),
}

/// The text of some moves, not yet cut up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves {
    /// What stands between the quotes, or the whole lines between the fences. May be empty.
    pub text: Span,
    /// All of it, with the quotes or fences.
    pub span: Span,
}

/// A parameter of a `def`, an `action` or a `move`.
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

/// The statements between two braces.
pub type Block = Vec<Stmt>;

/// A statement.
#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// It covers neither the statement's blocks nor its `because`.
    pub span: Span,
    /// The author's reason, for when the statement refuses a move.
    pub because: Option<Word>,
}

/// What a statement says. Most variants are named after their keyword.
#[derive(Clone, Debug)]
pub enum StmtKind {
    Step {
        piece: Expr,
        dir: Expr,
        /// The items of `pushing` that are just a name.
        pushing: Vec<Word>,
        /// Its other items, in order.
        picks: Vec<Pick>,
    },
    Swap(Expr, Expr),
    Cycle {
        cells: Expr,
        by: Option<Expr>,
    },
    Together(Block),
    Remove(Expr),
    Add {
        group: Word,
        cell: Expr,
        facing: Option<Expr>,
        with: Vec<Given>,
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

/// `for a in domain, b in domain where filter`, of a loop or a comprehension.
#[derive(Clone, Debug)]
pub struct Each {
    /// At least one.
    pub binders: Vec<Binder>,
    pub filter: Option<Expr>,
}

/// `name in domain toward dir`, which gives a name each value in turn.
#[derive(Clone, Debug)]
pub struct Binder {
    pub name: Word,
    pub domain: Expr,
    /// Never in a quantifier.
    pub toward: Option<Expr>,
}

/// `name in domain where filter`, after `pushing`.
#[derive(Clone, Debug)]
pub struct Pick {
    pub name: Word,
    pub domain: Expr,
    pub filter: Option<Expr>,
}

/// `=`, `+=` or `-=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignOp {
    Set,
    Add,
    Subtract,
}

/// An expression. Brackets that only group leave no node: they widen the span of what they hold.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// What an expression says.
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
    /// `{a, b}` or `[a, b]`.
    Members(Collection, Vec<Expr>),
    /// `{value for name in domain}`, or the same in square brackets.
    Comprehension(Collection, Box<Expr>, Box<Each>),
    /// `{KEY: EXPR, other: EXPR}`. It is only ever the whole value of a `Var` or of a `Setting`.
    MapStart(Vec<MapEntry>),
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
    Region(Box<Region>),
    Unary(UnaryOp, Box<Expr>),
    Binary(Spanned<BinaryOp>, Box<Expr>, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// What could not be read. It has been reported already.
    Error,
}

/// `any(name in domain: body)` and its kin.
#[derive(Clone, Debug)]
pub struct Quantified {
    pub quantifier: Quantifier,
    /// At least one, and just one for `first`.
    pub binders: Vec<Binder>,
    pub body: Expr,
}

/// `region(seed, from -> to: condition)`
#[derive(Clone, Debug)]
pub struct Region {
    pub seed: Expr,
    pub from: Word,
    pub to: Word,
    pub condition: Expr,
}

/// `KEY: EXPR`, in the start of a map.
#[derive(Clone, Debug)]
pub struct MapEntry {
    /// `None` for `other`, which may stand anywhere among the entries, and more than once.
    pub key: Spanned<Option<Expr>>,
    pub value: Expr,
}

/// An operator before its one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Not,
}

/// An operator between its two operands.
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
