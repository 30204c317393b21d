//! What the checker asks of a fact.

use crate::compile::task::SlotId;
use crate::prove::ground::GroundCase;

/// Something that may be true of every reachable state: an *invariant*.
///
/// Where a method cannot tell, it must answer `false`. That can only lose a proof.
pub trait Fact {
    /// All the slots that it says anything about. A move that changes none of these keeps it.
    fn slots(&self) -> Vec<SlotId>;

    /// Whether it is true of a state, given as the value of each slot.
    fn holds_in(&self, state: &[usize]) -> bool;

    /// Whether it is false of every state of a case.
    fn excludes(&self, case: &GroundCase) -> bool;

    /// Whether it is true after a case's move, from each of the case's states of which it was true.
    fn is_kept_by(&self, case: &GroundCase) -> bool;

    /// Whether the language itself refuses every move that would break it, whatever the rules say.
    fn is_kept_by_any_move(&self) -> bool {
        false
    }
}
