//! What no move changes, as the reason why a level is unsolvable.

use crate::language::model::Cell;

/// Something that no move changes, and by which the start differs from every goal.
pub struct Conserved {
    pub quantity: ConservedQuantity,
    /// Only the remainder by this stays the same. It is 0 if the quantity itself does.
    pub modulus: u32,
    /// Its value at the start, or the remainder of that.
    pub at_start: i128,
    /// Whether it is kept only from the step of `start ... leaving` on, and `at_start` is after that.
    pub is_after_leaving: bool,
}

/// Each name here is as a sentence has it, with its backticks.
pub enum ConservedQuantity {
    /// The sign of an arrangement. If it `is_tied`, the parity of a sum over places is added to it.
    Order { of: Vec<String>, is_tied: bool },
    /// A count of the marked cells that have something.
    Marked { counted: Counted, marks: Vec<Marks> },
    /// A sum of variables, each with its factor.
    Numbers(Vec<(String, i128)>),
    /// Any other weighted sum over these.
    Weighted { of: Vec<String> },
}

/// What a marked cell must have in order to count.
pub enum Counted {
    Symbol(String),
    MemberOf(String),
    /// Each piece or variable of this name counts where it stands.
    Standing(String),
}

/// The cells that have one weight.
pub struct Marks {
    pub weight: i128,
    pub cells: Vec<Cell>,
}
