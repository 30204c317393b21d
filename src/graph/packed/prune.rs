//! Drops the edges that lead to no pending state, since no solution can use them. In a long search
//! with a narrow front that is nearly all of them.

use super::Packed;
use super::marks::Marks;

/// How many edges repay a fresh set of marks for this many nodes. Tests prune often, so that
/// small graphs show any mistake.
pub fn first_at(bound: usize) -> usize {
    if cfg!(test) { 8 } else { (bound / 64).max(1 << 19) }
}

impl Packed<'_, '_> {
    pub(super) fn prune(&mut self) {
        let mut useful = Marks::new(self.index.bound());
        self.queue.arrivals().for_each(|arrival| _ = useful.mark(arrival.from));
        let (all, mut first_kept) = (self.tight.len(), self.tight.len());
        for index in (0..all).rev() {
            let edge = self.tight[index];
            if useful.has(edge.to) || index == 0 {
                useful.mark(edge.from);
                first_kept -= 1;
                self.tight[first_kept] = edge;
            }
        }
        self.tight.drain(..first_kept);
        // A front that keeps many of its edges will go on doing so, and is pruned less often.
        let kept = self.tight.len();
        let patience = if 4 * kept > all { 32 } else { 4 };
        self.prune_at = first_at(self.index.bound()) + patience * kept;
    }
}
