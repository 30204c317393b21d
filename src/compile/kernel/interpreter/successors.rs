//! The buffer that takes the successors of a batch, from a kernel or from the evaluator.

/// What the states of a batch lead to. The lists run side by side, with `width` words for each
/// successor. They only grow, and `len` says how much of them is in use.
#[derive(Default)]
pub struct Successors {
    pub len: usize,
    pub words: Vec<u64>,
    /// The lane of the state that each comes from.
    pub lanes: Vec<u8>,
    pub costs: Vec<u64>,
    /// The moves that the kernel has made, in order.
    made: Vec<MadeMove>,
}

/// A run of successors that one `Emit` has given.
struct MadeMove {
    /// Its `Emit::choice`.
    choice: u32,
    /// A bit for each lane that has made it.
    lanes: u64,
}

/// A successor that a kernel has given.
pub struct KernelMove {
    /// Its `Emit::choice`.
    pub choice: usize,
    /// Its place in the lists.
    pub index: usize,
}

/// The parts of the lists that some new successors are to be written to.
pub(super) struct NewSuccessors<'s> {
    pub lanes: &'s mut [u8],
    pub words: &'s mut [u64],
    pub costs: &'s mut [u64],
}

impl Successors {
    pub fn clear(&mut self) {
        self.len = 0;
        self.made.clear();
    }

    /// The successors that a kernel has just given one lane.
    pub fn of_lane(&self, lane: usize) -> impl Iterator<Item = KernelMove> {
        let mut end = 0;
        self.made.iter().filter_map(move |made| {
            end += made.lanes.count_ones() as usize;
            let from_lane_on = made.lanes >> lane;
            let index = end - from_lane_on.count_ones() as usize;
            (from_lane_on & 1 == 1).then_some(KernelMove { choice: made.choice as usize, index })
        })
    }

    #[inline(always)]
    fn make_room(&mut self, more: usize, width: usize) {
        if self.len + more > self.lanes.len() {
            let room = 2 * self.len + more;
            self.words.resize(room * width, 0);
            self.lanes.resize(room, 0);
            self.costs.resize(room, 0);
        }
    }

    /// Adds one successor, and returns its words, all zero.
    #[inline]
    pub fn push(&mut self, lane: usize, cost: u64, width: usize) -> &mut [u64] {
        self.make_room(1, width);
        let index = self.len;
        self.lanes[index] = lane as u8;
        self.costs[index] = cost;
        self.len += 1;
        let words = &mut self.words[index * width..][..width];
        match words {
            // A single store is quicker than the call that a `fill` becomes.
            [only] => *only = 0,
            _ => words.fill(0),
        }
        words
    }

    /// Adds a successor of each of some lanes, by one move of a kernel. They are then to be written through `last`.
    #[inline(always)]
    pub(super) fn add_move(&mut self, choice: u32, lanes: u64, width: usize) {
        let count = lanes.count_ones() as usize;
        self.make_room(count, width);
        self.made.push(MadeMove { choice, lanes });
        self.len += count;
    }

    /// The last `count` successors.
    #[inline(always)]
    pub(super) fn last(&mut self, count: usize, width: usize) -> NewSuccessors<'_> {
        let first = self.len - count;
        let end = self.len;
        NewSuccessors {
            lanes: &mut self.lanes[first..end],
            words: &mut self.words[first * width..end * width],
            costs: &mut self.costs[first..end],
        }
    }

    /// Removes the successors of the lanes that have a bit in `lanes`.
    pub fn remove_lanes(&mut self, lanes: u64, width: usize) {
        let mut kept = 0;
        for index in 0..self.len {
            if lanes >> self.lanes[index] & 1 == 0 {
                self.words
                    .copy_within(index * width..(index + 1) * width, kept * width);
                self.lanes[kept] = self.lanes[index];
                self.costs[kept] = self.costs[index];
                kept += 1;
            }
        }
        self.len = kept;
    }
}
