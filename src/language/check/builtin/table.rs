//! The table of built-in names, and the ways to look them up.

use std::sync::LazyLock;

use super::row::{BuiltIn, Meaning, Need, Role};
use crate::language::model::{
    Binary, Dir, Domain, Expr, ExprKind, Field, Lattice, LinkField, ListOp, Quantifier, Scalar,
    TileSet, Turn, Type, Unary, Value,
};

impl BuiltIn {
    pub fn all() -> impl Iterator<Item = &'static BuiltIn> {
        TABLE.iter()
    }

    /// The first row of this name that has one of these roles.
    pub fn find(roles: &[Role], name: &str) -> Option<&'static BuiltIn> {
        Self::all().find(|built_in| roles.contains(&built_in.role) && built_in.name == name)
    }

    pub fn of_quantifier(which: Quantifier) -> &'static BuiltIn {
        Self::all()
            .find(|built_in| matches!(built_in.meaning, Meaning::Quantifier(own) if own == which))
            .expect("each quantifier has a row")
    }

    /// The names that have one of these roles, in the table's order.
    pub fn names(roles: &[Role]) -> Vec<&'static str> {
        let chosen = Self::all().filter(|built_in| roles.contains(&built_in.role));
        chosen.map(|built_in| built_in.name).collect()
    }

    /// Whether no declaration may take this name.
    pub fn is_reserved(name: &str) -> bool {
        Self::find(&[Role::Value], name).is_some_and(|built_in| !built_in.can_be_hidden)
    }

    fn hideable(self) -> Self {
        Self { can_be_hidden: true, ..self }
    }

    /// A name that only some boards have is left free for programs to take.
    fn needing(self, need: Need) -> Self {
        Self { needs: Some(need), ..self.hideable() }
    }
}

/// Of two names that are equally near a slip, "did you mean" offers the earlier.
#[rustfmt::skip]
static TABLE: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    use Meaning::{OfOne, OfTwo};
    use Type::{Bool, Cell, Int, Link, Never, Piece, Symbol};
    let set = Type::set_of;
    let list = Type::list_of;
    vec![
        function("abs", &[Int], Int, Meaning::Unary(Unary::Abs),
            "The number without its sign."),
        function("sign", &[Int], Int, Meaning::Unary(Unary::Sign),
            "-1, 0 or 1, as the number is negative, zero or positive."),
        function("min", &[Int, Int], Int, Meaning::Binary(Binary::Min),
            "The lesser of two numbers."),
        function("max", &[Int, Int], Int, Meaning::Binary(Binary::Max),
            "The greater of two numbers."),
        function("distance", &[Cell, Cell], Int, Meaning::Binary(Binary::Distance),
            "The fewest steps from one cell to the other, on an empty board."),
        function("int", &[Symbol], Int, Meaning::Unary(Unary::Number),
            "The number that a symbol spells: `int('12')` is 12."),
        function("symbol", &[Int], Symbol, Meaning::Unary(Unary::Spelling),
            "The symbol that spells a number: `symbol(12)` is `'12'`.").hideable(),
        function("lower", &[Symbol], Symbol, Meaning::Unary(Unary::Lower),
            "The symbol in lower case."),
        function("upper", &[Symbol], Symbol, Meaning::Unary(Unary::Upper),
            "The symbol in upper case."),
        function("can_step", &[Piece, Type::Dir], Bool,
            OfTwo(|piece, dir| ExprKind::CanStep { piece, dir }),
            "Whether the piece could step that way."),
        function("reach", &[Piece], set(Cell), OfOne(ExprKind::Reach),
            "The cells that the piece could get to by steps while all else stands still."),
        function("around", &[Cell], set(Cell), OfOne(ExprKind::Around),
            "The neighbours to which a way leads from the cell.").hideable(),
        function("ray", &[Cell, Type::Dir], list(Cell),
            OfTwo(|cell, dir| ExprKind::Ray { cell, dir }),
            "The cells that ways lead to in that direction, nearest first.").hideable(),
        function("region", &[], set(Cell), Meaning::Region,
            "The seed, and all that ways from `a` to `b` lead to where the condition holds.")
            .hideable(),
        function("count", &[set(Never)], Int, OfOne(ExprKind::Size),
            "How many members the set or list has."),
        function("first", &[set(Never)], Never, OfOne(first_of),
            "The first member of the set or list; refuses the move if there is none."),
        function("last", &[list(Never)], Never, OfOne(ExprKind::Last),
            "The last value of the list; refuses the move if there is none.").hideable(),
        function("reverse", &[list(Never)], list(Never),
            OfOne(|list| ExprKind::List(ListOp::Reverse, vec![*list])),
            "The list, from its last value to its first.").hideable(),
        function("next", &[Never], Never, Meaning::Next,
            "The following value of an enum, or point of the compass; after the last, the first.")
            .hideable(),
        function("links", &[Cell], set(Link), OfOne(|cell| ExprKind::Links(Some(cell))),
            "The links that leave the cell.").hideable(),

        quantifier("any", Bool, Quantifier::Any,
            "Whether the condition holds for some member of the domain."),
        quantifier("all", Bool, Quantifier::All,
            "Whether the condition holds for every member of the domain."),
        quantifier("count", Int, Quantifier::Count,
            "For how many members of the domain the condition holds."),
        quantifier("first", Never, Quantifier::First,
            "The first member that fits; refuses the move if none does."),
        quantifier("sum", Int, Quantifier::Sum, "The sum of a number over the domain."),
        quantifier("min", Int, Quantifier::Min,
            "The least of a number over the domain; refuses the move if that is empty."),
        quantifier("max", Int, Quantifier::Max,
            "The greatest of a number over the domain; refuses the move if that is empty."),

        field("floor", Cell, Int, |cell| ExprKind::Unary(Unary::Floor, cell),
            "The cell's floor, counted from 1 at the bottom.").needing(Need::Floors),
        field("row", Cell, Int, |cell| ExprKind::Unary(Unary::Row, cell),
            "The cell's row, counted from 1 at the top."),
        field("col", Cell, Int, |cell| ExprKind::Unary(Unary::Col, cell),
            "The cell's column, counted from 1 at the left."),
        field("symbol", Cell, Symbol, ExprKind::SymbolAt,
            "The symbol of the cell's tile. Assigning it gives the cell another tile."),
        field("cell", Piece, Cell, |piece| ExprKind::Field(Field::Cell, piece),
            "Where the piece stands; for a joined piece, its first cell in reading order."),
        field("cells", Piece, set(Cell), ExprKind::CellsOf,
            "The cells that the piece covers."),
        field("heading", Piece, Type::Dir, |piece| ExprKind::Field(Field::Heading, piece),
            "The way that the piece faces."),
        field("name", Piece, Symbol, |piece| ExprKind::Field(Field::Name, piece),
            "The symbol that the piece was drawn with."),
        field("width", Piece, Int, |piece| ExprKind::Field(Field::Width, piece),
            "How many columns the piece spans."),
        field("height", Piece, Int, |piece| ExprKind::Field(Field::Height, piece),
            "How many rows the piece spans."),
        field("from", Link, Cell, |link| ExprKind::LinkField(LinkField::From, link),
            "The cell where the link starts.").hideable(),
        field("to", Link, Cell, |link| ExprKind::LinkField(LinkField::To, link),
            "The cell where the link ends.").hideable(),

        value("rows", Int, |_| ExprKind::Rows, "How many rows the board has."),
        value("cols", Int, |_| ExprKind::Cols, "How many columns the board has."),
        value("wall", set(Cell), |_| ExprKind::Tiles(TileSet::Walls),
            "The wall cells. For `in`, everything off the board is one too."),
        value("floors", Int, |_| ExprKind::Floors, "How many floors the board has.")
            .needing(Need::Floors),
        value("links", set(Link), |_| ExprKind::Links(None), "Every link.").hideable(),
        value("U", Type::Dir, |_| constant(Scalar::Dir(Dir::U)), "Up a floor.")
            .needing(Need::Floors),
        value("D", Type::Dir, |_| constant(Scalar::Dir(Dir::D)), "Down a floor.")
            .needing(Need::Floors),
        value("LL", Type::Turn, |_| constant(Scalar::Turn(Turn::LL)), "A third of a turn left.")
            .needing(Need::Hex),
        value("RR", Type::Turn, |_| constant(Scalar::Turn(Turn::RR)), "A third of a turn right.")
            .needing(Need::Hex),

        domain("dir", Type::Dir, |lattice| constants(lattice.directions().iter().map(Scalar::Dir)),
            "The ways that a step may go: N, E, S and W on a square board."),
        domain("compass", Type::Dir, |lattice| constants(lattice.compass().iter().map(Scalar::Dir)),
            "The eight points of the compass, or the six of a hex board, clockwise."),
        domain("turn", Type::Turn, |lattice| constants(lattice.turns().map(Scalar::Turn)),
            "F, L, R and B; on a hex board also LL and RR."),
        domain("bool", Bool, |_| constants([false, true].map(Scalar::Bool)), "False and true."),
        domain("cell", Cell, |_| ExprKind::Tiles(TileSet::Open),
            "Every cell that is not a wall, in reading order."),

        type_name("int", Int, "A whole number of 64 bits."),
        type_name("bool", Bool, "True or false."),
        type_name("dir", Type::Dir, "A direction."),
        type_name("turn", Type::Turn, "Forward, left, right or back."),
        type_name("cell", Cell, "A row and a column; also an offset. It may lie off the board."),
        type_name("symbol", Symbol, "What a cell is drawn with, such as `'a'`."),
        type_name("piece", Piece, "A piece, or a member of a group."),
        type_name("link", Link, "What a `link` line puts between two cells.").hideable(),
    ]
});

/// Keeps the signatures below, each of which makes a row of one role, short.
type Text = &'static str;

fn function(name: Text, params: &[Type], result: Type, meaning: Meaning, help: Text) -> BuiltIn {
    let role = Role::Function;
    let params = params.into();
    BuiltIn { role, name, params, result, meaning, help, can_be_hidden: false, needs: None }
}

fn quantifier(name: Text, ty: Type, which: Quantifier, help: Text) -> BuiltIn {
    BuiltIn { role: Role::Quantifier, ..function(name, &[], ty, Meaning::Quantifier(which), help) }
}

fn field(name: Text, of: Type, ty: Type, node: fn(Box<Expr>) -> ExprKind, help: Text) -> BuiltIn {
    BuiltIn { role: Role::Field, ..function(name, &[of], ty, Meaning::OfOne(node), help) }
}

fn value(name: Text, ty: Type, node: fn(Lattice) -> ExprKind, help: Text) -> BuiltIn {
    BuiltIn { role: Role::Value, ..function(name, &[], ty, Meaning::Leaf(node), help) }
}

fn domain(name: Text, member: Type, node: fn(Lattice) -> ExprKind, help: Text) -> BuiltIn {
    BuiltIn { role: Role::Domain, ..value(name, Type::set_of(member), node, help) }
}

fn type_name(name: Text, ty: Type, help: Text) -> BuiltIn {
    BuiltIn { role: Role::Type, ..function(name, &[], ty, Meaning::Type, help) }
}

/// A constant set.
fn constants(members: impl IntoIterator<Item = Scalar>) -> ExprKind {
    ExprKind::Constant(Value::Set(members.into_iter().collect()))
}

fn constant(value: Scalar) -> ExprKind {
    ExprKind::Constant(Value::Scalar(value))
}

/// `first(xs)` is `first(x in xs: true)`.
#[expect(clippy::boxed_local, reason = "it is a `Meaning::OfOne`")]
fn first_of(members: Box<Expr>) -> ExprKind {
    let body = Box::new(Expr::constant(Scalar::Bool(true), Type::Bool, members.span));
    let domains = vec![Domain::Values(*members)];
    ExprKind::Quantify { quantifier: Quantifier::First, domains, body }
}
