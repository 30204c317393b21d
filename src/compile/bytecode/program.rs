//! The instruction set, and the tables that instructions refer to.

use foldhash::HashMap;

use super::domains::Domains;
use super::watch::Watch;
use super::word::DataWord;
use crate::compile::normal::Solids;
use crate::language::model::{Angle, Binary, Owner, Reduction, Type, Unary};

/// One level's rules as code. It never changes, so threads can share it. Each has its own `Vm`.
#[derive(Default)]
pub struct Bytecode {
    pub(super) code: Vec<Line>,
    /// Where the routine starts that makes all the moves of a rule, by `Rules::moves`.
    pub(super) move_entries: Vec<u32>,
    /// Where the routine starts that ends with `Return` of whether the goal is met.
    pub(super) goal_entry: u32,
    /// What each register holds at first. No instruction writes to one that holds a constant.
    pub(super) registers: Vec<DataWord>,
    /// What each list holds at first, likewise.
    pub(super) lists: Vec<Vec<DataWord>>,
    pub(super) memo_count: usize,
    pub(super) memo_sites: Vec<MemoSite>,
    pub(super) functions: Vec<Function>,
    pub(super) push_sites: Vec<PushSite>,
    /// How many floods may be under way at once.
    pub(super) flood_count: usize,
    pub(super) domains: Domains,
    /// For each cell that a link leaves, the list of those links.
    pub(super) links: HashMap<DataWord, DataWord>,
}

#[cfg(test)]
impl Bytecode {
    /// The name of each instruction, in order.
    pub fn instruction_names(&self) -> Vec<String> {
        let name = |line: &Line| {
            format!("{:?}", line.opcode)
                .chars()
                .take_while(char::is_ascii_alphabetic)
                .collect()
        };
        self.code.iter().map(name).collect()
    }
}

/// The number of a register. There are as many as this can count, so no index needs a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register(pub u16);

/// An instruction, and where it leads if it *jumps*. Otherwise the next line follows.
/// Every jump backwards begins a round of a loop, and is counted as one.
#[derive(Clone, Copy)]
pub struct Line {
    pub opcode: Opcode,
    pub target: u32,
}

/// The number of a list that is always empty.
pub const EMPTY_LIST: DataWord = 0;

/// In a table, this says that to read the entry refuses the move.
pub const REFUSING_ENTRY: DataWord = DataWord::MIN;
/// And this, that the evaluator must read it.
pub const ESCAPING_ENTRY: DataWord = DataWord::MIN + 1;

/// How many values a memo may depend on, besides the state.
pub const MOST_KEYS: usize = 3;

/// A *memo* keeps the values of one expression, for as long as what it reads stays the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemoKind {
    pub reads: Watch,
    pub has_keys: bool,
    /// Whether its value is a set or a list.
    pub is_list: bool,
}

/// One place in the code where a memo is used.
#[derive(Clone, Copy)]
pub struct MemoSite {
    /// Its number, below `Bytecode::memo_count`.
    pub memo: usize,
    pub kind: MemoKind,
    /// Those that it does not need hold 0.
    pub keys: [Register; MOST_KEYS],
}

/// Who may be pushed at one place in the code.
pub struct PushSite {
    pub owners: Vec<Owner>,
    /// A set of more pieces.
    pub picked: Register,
}

/// A function of scalars that has no instruction of its own, and the types of its operands.
pub enum Function {
    Unary(Unary, Type),
    Binary(Binary, Type, Type),
}

/// Holds back the cells whose face has an entry other than some value, in a table by face.
#[derive(Clone, Copy, Debug)]
pub struct Sieve {
    pub table: Register,
    pub value: Register,
}

/// One step of a routine. `to` takes the result, and is written after every operand has been read.
///
/// `list`, `set`, `from` and `table` hold the numbers of lists. A set is a list that ascends. An
/// instruction that may refuse the move does so by its jump. `var` holds an index into `Level::vars`.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Opcode {
    // These only decide what comes next.
    Jump,
    JumpIfEqual(Register, Register),
    JumpUnlessEqual(Register, Register),
    JumpIfLess(Register, Register),
    JumpUnlessLess(Register, Register),
    /// Leaves the state to the evaluator.
    Escape,
    Return(Register),

    // These run loops.
    /// Takes the member at `cursor`, and advances that. It jumps if there was one.
    NextOfList { to: Register, list: Register, cursor: Register },
    /// Adds 1 to `number` and jumps, unless that has come to `last`.
    NextOfRange { number: Register, last: Register },
    /// Counts rounds that the evaluator would have made here.
    Spend(u32),
    /// Counts the rounds that the evaluator would for making this list.
    SpendOnCopy { list: Register },

    // These begin and end moves.
    /// Counts the rounds from 0 again.
    Begin,
    /// Counts one value of a parameter.
    Offer,
    /// Packs the state as a successor, and undoes the move. It always jumps.
    Emit { cost: Register },
    UndoMove,
    /// Notes how far the state has changed, for `UndoTo`.
    MarkChanges { to: Register },
    UndoTo { mark: Register },
    AdvanceTimeline,

    // These use `Bytecode::memo_sites`.
    /// Jumps if the memo has a value. If not, `to` holds what `Remember` needs.
    Recall { to: Register, site: u32 },
    Remember { to: Register, value: Register, site: u32 },

    // These work out scalars.
    Copy { to: Register, value: Register },
    Add { to: Register, a: Register, b: Register },
    Subtract { to: Register, a: Register, b: Register },
    Multiply { to: Register, a: Register, b: Register },
    AddCells { to: Register, a: Register, b: Register },
    SubtractCells { to: Register, a: Register, b: Register },
    MakeCell { to: Register, row: Register, col: Register },
    Row { to: Register, cell: Register },
    Col { to: Register, cell: Register },
    Distance { to: Register, a: Register, b: Register },
    Reduce { to: Register, cell: Register, how: Reduction },
    /// A function of two numbers.
    OfNumbers { to: Register, a: Register, b: Register, op: Binary },
    /// One of `Bytecode::functions`.
    Apply { to: Register, a: Register, b: Register, function: u32 },
    /// The entry of a table for a direction, a link or the body of a piece.
    Entry { to: Register, table: Register, index: Register },

    // These read lists.
    Length { to: Register, list: Register },
    /// `place` counts from 1.
    Item { to: Register, list: Register, place: Register },
    JumpIfEmpty { list: Register, wanted: bool },
    JumpIfSame { list: Register, from: Register, wanted: bool },
    JumpIfInList { list: Register, member: Register, wanted: bool },
    JumpIfInSet { set: Register, member: Register, wanted: bool },

    // These change lists.
    Clear { list: Register },
    PushValue { list: Register, value: Register },
    CopyList { list: Register, from: Register },
    Append { list: Register, from: Register },
    Slice { list: Register, from: Register, first: Register, last: Register },
    /// The list must have that place.
    SetItem { list: Register, place: Register, value: Register },
    Reverse { list: Register },
    /// Makes a set of a list.
    Distinct { list: Register },
    Unite { set: Register, from: Register },
    Exclude { set: Register, from: Register },
    ListNumbers { list: Register, first: Register, last: Register },
    ListSymbols { list: Register, first: Register, last: Register },
    /// Puts symbols in the order of their texts.
    SortSymbols { list: Register },
    SortToward { list: Register, dir: Register, is_of_pieces: bool },
    LinksFrom { to: Register, cell: Register },

    // These read and change tiles. Their tables have an entry for each face, and last one for all
    // that is off the board.
    Look { to: Register, table: Register, cell: Register },
    JumpIfTile { table: Register, cell: Register, wanted: bool },
    /// Lists the cells of `from` whose entry is not 0.
    FilterTiles { list: Register, from: Register, table: Register },
    SetSymbol { cell: Register, symbol: Register },
    Swap(Register, Register),
    Cycle { list: Register, by: Register },
    /// Turns each of a list of tile slots.
    TurnSlots { list: Register, by: Angle },
    TurnCells { list: Register, by: Angle },

    // These follow ways. A *flood* goes on breadth first from the cells that it has admitted.
    JumpIfWay { cell: Register, dir: Register, wanted: bool },
    ListRay { list: Register, cell: Register, dir: Register },
    BeginFlood { set: Register, flood: u16 },
    /// Finds the next way from a cell of the flood to one outside it. It jumps if there was one.
    NextWay { start: Register, end: Register, dir: Register, flood: u16 },
    /// Adds the end of that way to the flood.
    Admit { flood: u16 },
    /// Lists its cells, in no fixed order.
    ListFlood { list: Register, flood: u16 },

    // These read pieces.
    JumpIfPresent { piece: Register, wanted: bool },
    CellOf { to: Register, piece: Register },
    HeadingOf { to: Register, piece: Register },
    JumpIfCovered { cell: Register, group: u32, wanted: bool },
    /// Whether a piece that was drawn with the symbol covers the cell.
    JumpIfShown { cell: Register, symbol: Register, wanted: bool },
    JumpIfCanStep { piece: Register, dir: Register, solids: Solids, wanted: bool },
    /// Lists the cells that a piece would cover from `cell`, or jumps if it could not step on.
    ListIfCanStep { list: Register, piece: Register, cell: Register, dir: Register, solids: Solids },
    /// Lists the pieces that are on the board, of the bodies in `from`.
    ListPresent { list: Register, from: Register },
    /// Lists the members of a group whose first cell this is, in domain order. It jumps if
    /// there are none.
    ListMembersAt { list: Register, cell: Register, group: u32 },
    /// Likewise for those that cover it with any of their cells.
    ListMembersOn { list: Register, cell: Register, group: u32 },
    /// Lists a piece and all that its step would push, by one of `Bytecode::push_sites`.
    ListPushed { list: Register, piece: Register, dir: Register, site: u32 },
    /// Drops the pieces that have been removed.
    KeepPresent { list: Register },
    /// Puts pieces in domain order.
    SortMembers { list: Register, has_named_first: bool },
    /// Adds the cells that a piece covers.
    PushCells { list: Register, piece: Register },
    ListReach { list: Register, piece: Register, solids: Solids },

    // These change pieces.
    Step { piece: Register, dir: Register, solids: Solids },
    /// Steps all of a list of pieces at once.
    StepAll { list: Register, dir: Register, solids: Solids },
    JumpPiece { piece: Register, cell: Register, solids: Solids },
    Face { piece: Register, dir: Register },
    Remove { piece: Register },
    /// `dir` is negative if the piece is to have no heading.
    AddMember { to: Register, cell: Register, dir: Register, solids: Solids, group: u32 },
    /// The test that ends a `together`, which began at a `MarkChanges`.
    JumpIfCollided { mark: Register },

    // These read and change variables.
    /// Finds the variable that a map has for a key.
    FindKey { to: Register, key: Register, map: u32 },
    Load { to: Register, var: Register },
    LoadMembers { list: Register, var: Register },
    CountMembers { to: Register, var: Register },
    JumpIfHeld { member: Register, var: Register, wanted: bool },
    Store { value: Register, var: Register },
    StoreMembers { from: Register, var: Register },
    Include { member: Register, var: Register, present: bool },

    // Each of these does the work of several others. `codegen/fusion` says of which.
    TakeFirst { to: Register, list: Register },
    LookUnlessEqual { to: Register, table: Register, cell: Register, value: Register },
    PushShifted { list: Register, cell: Register, offsets: Register, rounds: u32 },

    // So does each of these, which end loops. `codegen/loop_ends` says of which.
    NextOfQueue { to: Register, list: Register },
    SiftList { to: Register, list: Register, cursor: Register, sieve: Sieve },
    SiftQueue { to: Register, list: Register, sieve: Sieve },
}
