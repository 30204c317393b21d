//! Errors in the rules that show while moves run, and their wording.

use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::model::{BodyId, Cell, Dir, Level, Scalar, Set, Symbol};

/// The most rounds of all loops and quantifiers together, in one move. More count as endless.
pub const MAX_ROUNDS: u64 = 10_000_000;

/// The most choices of parameters, over all moves, in one state.
pub const MAX_CHOICES: u64 = 1_000_000;

/// The most values in any one list.
pub const MAX_LIST: usize = 1 << 20;

/// An error in the rules. `Fault::diagnostic` says what each one means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    MissingAttribute {
        cell: Cell,
        tag: usize,
    },
    LinkLacks {
        link: usize,
        tag: usize,
    },
    /// A piece has no variable of this name.
    PieceLacks {
        body: BodyId,
        piece_var: usize,
    },
    DivisionByZero,
    Overflow,
    NegativeCost(i64),
    NotANumber(Symbol),
    NotOneCharacter(Symbol),
    DiagonalStep(Dir),
    DiagonalRay(Dir),
    /// A `cycle` lists this cell twice.
    CycledTwice(Cell),
    NoHeading,
    VerticalHeading(Dir),
    NoNext(Dir),
    /// A symbol was assigned that is neither drawn nor named.
    NoTile(Symbol),
    /// A symbol was assigned whose tile has no value for this attribute.
    UnfilledTile {
        symbol: Symbol,
        tag: usize,
    },
    /// A piece was used after it had been removed.
    Removed,
    NamedRemoval(BodyId),
    EndlessLoop,
    SetTooLarge,
    ListTooLong,
    TooManyMoves,
    /// The format of states cannot hold what a statement did. That is no mistake of the author's,
    /// but of the analysis that chose the format.
    NoRoom,
    // The rest would refuse a move, but stand where there is no move to refuse.
    NothingFits,
    NoMembers,
    OffBoard(Cell),
    OutOfRange {
        place: i64,
        length: usize,
    },
    EmptyList,
    NoKey {
        map: usize,
        key: Scalar,
    },
    Refusal,
}

/// The wording of `Fault::VerticalHeading`, for the checker too.
pub fn vertical_heading(dir: Dir, span: Span) -> Diagnostic {
    Diagnostic::error(Code::BadHeading, span, format!("a piece cannot head `{dir}`"))
        .help("a step up or down keeps the heading; give a point of the compass")
}

/// The wording of `Fault::NamedRemoval`, for the checker too.
pub fn named_removal(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(Code::BadRemove, span, format!("`{name}` is a named piece, and cannot be removed"))
        .help("only members of a group come and go: declare it with `pieces`, and write `for m in GROUP where ... { remove m }`")
}

impl Fault {
    #[expect(clippy::too_many_lines, reason = "it is one table of messages")]
    pub fn diagnostic(self, level: &Level, span: Span) -> Diagnostic {
        let error = |code, message: &str| Diagnostic::error(code, span, message);
        let no_value =
            |what: &str| error(Code::NoValue, &format!("{what}, and a value is needed here"));
        let name_of = |tag: usize| &level.rules.tags[tag].text;
        match self {
            Fault::MissingAttribute { cell, tag } => {
                let name = name_of(tag);
                error(Code::MissingAttribute, &format!("the cell {cell} has no `{name}`"))
                    .help(format!("test `... in {name}` first, or give every tile a `{name}`"))
            }
            Fault::LinkLacks { link, tag } => {
                let link = &level.links.all[link].text;
                let name = name_of(tag);
                error(Code::MissingAttribute, &format!("the link {link} has no `{name}`"))
                    .help(format!("give every link a `{name}`"))
            }
            Fault::PieceLacks { body, piece_var } => {
                let owner = level.owner_name(body);
                let name = &level.rules.piece_vars[piece_var].text;
                error(Code::MissingAttribute, &format!("`{owner}` has no variable `{name}`"))
                    .help(format!("declare `var {name}` in the block of `{owner}`, or test which piece it is first, with `is`"))
            }
            Fault::DivisionByZero => error(Code::DivisionByZero, "division by zero")
                .help("test that the divisor is not 0 first"),
            Fault::Overflow => error(Code::Overflow, "this result does not fit in 64 bits")
                .help("keep the numbers smaller, for example with `%`"),
            Fault::NegativeCost(cost) => {
                error(Code::BadCost, &format!("this cost is {cost}, and a cost cannot be negative"))
                    .help("write `max(0, ...)`, or raise every cost")
            }
            Fault::NotANumber(symbol) => {
                error(Code::NotANumber, &format!("{} is not a number", symbol.quoted()))
                    .help("test the symbol first, as in `s in '0'..'9'`")
            }
            Fault::NotOneCharacter(symbol) => {
                let message = format!(
                    "a range cannot end at {}, which is more than one character",
                    symbol.quoted()
                );
                error(Code::NoValue, &message)
                    .help("list the symbols in braces: `{'9', '10', '11'}`")
            }
            Fault::DiagonalStep(dir) => {
                let ways = level.board.lattice().directions_in_words();
                error(Code::DiagonalStep, &format!("a step goes {ways}, and this one goes {dir}"))
                    .help("use the domain `dir`, declare `board diagonal`, or jump with `hero = hero + d`")
            }
            Fault::DiagonalRay(dir) => {
                let ways = level.board.lattice().directions_in_words();
                error(Code::DiagonalStep, &format!("a ray goes {ways}, and this one goes {dir}"))
                    .help("use the domain `dir`, or declare `board diagonal`")
            }
            Fault::CycledTwice(cell) => {
                error(Code::Duplicate, &format!("this `cycle` lists {cell} twice"))
                    .help("list each cell once: the last tile goes to the first cell by itself")
            }
            Fault::NoHeading => error(Code::NoHeading, "this piece has no heading yet")
                .help("give it one at the start, with `facing N`"),
            Fault::VerticalHeading(dir) => vertical_heading(dir, span),
            Fault::NoNext(dir) => {
                error(Code::NoValue, &format!("`{dir}` is not on the compass, so it has no `next`"))
                    .help("test `... in compass` first")
            }
            Fault::NoTile(symbol) => {
                let symbol = symbol.quoted();
                error(
                    Code::UnknownSymbol,
                    &format!("no tile is declared for {symbol}, so no cell can be given it"),
                )
                .help(format!(
                    "declare it, for example `tile {symbol}`; `other` covers only what is drawn"
                ))
            }
            Fault::UnfilledTile { symbol, tag } => {
                let symbol = symbol.quoted();
                let name = name_of(tag);
                error(
                    Code::MissingAttribute,
                    &format!("the tile {symbol} has no value for `{name}` here"),
                )
                .help(format!(
                    "give it one that works for this symbol: `tile {symbol} {name} = ...`"
                ))
            }
            Fault::Removed => error(Code::BadRemove, "this piece has been removed")
                .help("remove it last, or keep its cell first: `let at = box.cell`"),
            Fault::NamedRemoval(body) => {
                named_removal(level.piece_name(body).unwrap_or_default(), span)
            }
            Fault::EndlessLoop => error(
                Code::EndlessLoop,
                &format!("one move has looped more than {} times", grouped(MAX_ROUNDS)),
            )
            .help("make sure that each round changes what the loop tests, or `break`"),
            Fault::SetTooLarge => error(
                Code::TooLarge,
                &format!("this set has more than {} members", grouped(Set::MAX_LISTED)),
            )
            .help("use a smaller range"),
            Fault::ListTooLong => error(
                Code::TooLarge,
                &format!("this list has more than {} values", grouped(MAX_LIST)),
            )
            .help("keep only the values that the rules still need"),
            Fault::TooManyMoves => error(
                Code::TooManyMoves,
                &format!("there are more than {} moves from one state", grouped(MAX_CHOICES)),
            )
            .help("give the parameters smaller domains, or split the move into several in a row"),
            Fault::NoRoom => error(Code::TooLarge, "a state has no room for what this changes")
                .help("this is a mistake in `maze`, and not in your rules; please report it"),
            Fault::NothingFits => {
                no_value("`first` finds nothing").help("test with `any(...)` first")
            }
            Fault::NoMembers => {
                no_value("this domain is empty").help("test `count(...) > 0` first")
            }
            Fault::OffBoard(cell) => {
                no_value(&format!("{cell} is off the board")).help("test `... not in wall` first")
            }
            Fault::OutOfRange { place, length } => {
                no_value(&format!("a list of {length} has no place {place}"))
                    .help("places count from 1; test `... <= count(...)` first, or take a slice")
            }
            Fault::EmptyList => {
                no_value("an empty list has no `last`").help("test `... != []` first")
            }
            Fault::NoKey { map, key } => {
                let name = &level.rules.maps[map].text;
                no_value(&format!("`{name}` has no key {}", level.write(key)))
                    .help("test the key first, or add it to the map's keys")
            }
            Fault::Refusal => no_value("this would refuse a move")
                .help("put it in a `try`, or test the condition with `if`"),
        }
    }
}
