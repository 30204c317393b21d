//! The edges that lead to pending states, in waves, each of which becomes a layer.
//!
//! A wave is of one cost. Where no move is cheap it is of a range of costs, narrower than the
//! cheapest move, so that none of its states can lead to another.

use std::collections::BTreeMap;

use super::order::{Distance, Edge, Rank, Transition};
use super::space::StateId;
use crate::base::bits::{ones, sift_into};

/// So many waves, from the current one on, have a bucket in the ring. One word has a bit for each.
const NEAR: u64 = 64;
/// How many emptied buffers are kept. More would save a few allocations, but each may be large.
const MOST_SPARE_BUFFERS: usize = 3;
/// A counting sort has a counter for each possible rank, so it is used only if there are no more
/// than this many for each arrival.
const MOST_COUNTERS_PER_ARRIVAL: u64 = 4;
/// About what a far wave takes besides its arrivals: its place in the map, and its own buffer.
const BYTES_PER_FAR_WAVE: u64 = 128;

/// An edge, and the rank in its wave of the route that ends with it.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub edge: Edge,
    pub rank: Rank,
}

/// The arrivals of which one layer is made.
pub struct Wave {
    /// The cost from which their ranks count.
    pub cost: u64,
    /// They are in the order of their ranks.
    pub arrivals: Vec<Arrival>,
}

/// A priority queue: a ring of buckets for the next few waves, and a map for the rest.
pub struct BucketQueue {
    /// No move costs less.
    least_cost: u64,
    /// A move that costs nothing adds to the cost that is being expanded, so each number of moves
    /// must then be a wave of its own.
    has_free_moves: bool,
    /// Whether ranks count moves. If not, each has 0 moves, which saves sorting the waves by them.
    pub counts_moves: bool,
    /// The costs in one wave differ in this many of their low bits. The others are its number.
    low_bits: u32,
    /// The number of the wave that is being expanded.
    current: u64,
    /// The ring. A wave's slot is its number modulo `NEAR`.
    near: [Vec<Arrival>; NEAR as usize],
    /// A bit for each slot of `near` that is in use.
    occupied: u64,
    far: BTreeMap<FarWave, Vec<Arrival>>,
    /// How many arrivals `far` holds.
    far_len: usize,
    /// Emptied buffers, which are kept to save allocating.
    spare: Vec<Vec<Arrival>>,
    /// The counters of the counting sort, likewise.
    counters: Vec<u32>,
}

/// Names a wave that is not in the ring. Waves are taken in the order of these.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FarWave {
    number: u64,
    /// It is 0 unless some moves are free.
    moves: u32,
}

/// The moves must leave states of the current wave.
impl Extend<Transition> for BucketQueue {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Transition>>(&mut self, moves: I) {
        let current = self.current;
        // Most searches with costs are of this kind, in which no rank need be read or worked out.
        if self.are_ranks_zero() {
            for transition in moves {
                let after = Distance { cost: current.saturating_add(transition.cost), moves: 0 };
                self.add(current, 0, transition.edge(), after);
            }
            return;
        }
        let low_bits = self.low_bits;
        let counted_move = u32::from(self.counts_moves);
        for transition in moves {
            let before = transition.from.rank.in_layer(current << low_bits);
            let after = Distance {
                cost: before.cost.saturating_add(transition.cost),
                moves: before.moves + counted_move,
            };
            self.add(current, low_bits, transition.edge(), after);
        }
    }
}

impl BucketQueue {
    /// A queue for moves that cost at least `least_cost`. It holds the start, unless that has no
    /// cost since it is dead. It counts moves only if some are free.
    pub fn new(least_cost: u64, start: StateId, start_cost: Option<u64>) -> Self {
        // A wave's costs must differ by less than any move costs, and a `Rank` has 32 bits for that.
        let low_bits = least_cost.max(1).ilog2().min(u32::BITS);
        let mut queue = Self {
            least_cost,
            has_free_moves: least_cost == 0,
            counts_moves: least_cost == 0,
            low_bits,
            current: 0,
            near: [const { Vec::new() }; NEAR as usize],
            occupied: 0,
            far: BTreeMap::new(),
            far_len: 0,
            spare: Vec::new(),
            counters: Vec::new(),
        };
        if let Some(cost) = start_cost {
            queue.add(0, low_bits, Edge { from: start, to: start }, Distance { cost, moves: 0 });
        }
        queue
    }

    /// Whether a wave is of one cost, and moves are not counted.
    #[inline(always)]
    fn are_ranks_zero(&self) -> bool {
        self.low_bits == 0 && !self.counts_moves
    }

    /// `current` and `low_bits` are copies of its own fields, so that a loop reads them just once.
    #[inline(always)]
    fn add(&mut self, current: u64, low_bits: u32, edge: Edge, distance: Distance) {
        let number = distance.cost >> low_bits;
        let extra_cost = distance.cost - (number << low_bits);
        let rank = Rank::new(extra_cost as u32, distance.moves);
        let bucket = &mut self.near[(number % NEAR) as usize];
        // A bucket that is not in use has no buffer, so this one test finds that case too.
        if number - current < NEAR && bucket.len() < bucket.capacity() {
            bucket.push(Arrival { edge, rank });
        } else {
            self.add_slowly(number, Arrival { edge, rank });
        }
    }

    /// Adds to a wave that is far, or whose bucket is full or not in use.
    #[inline(never)]
    fn add_slowly(&mut self, number: u64, arrival: Arrival) {
        if number - self.current >= NEAR {
            self.add_far(number, &[arrival]);
            return;
        }
        let slot = (number % NEAR) as usize;
        if self.occupied >> slot & 1 == 0 {
            self.occupied |= 1 << slot;
            self.near[slot] = self.spare_buffer();
        }
        self.near[slot].push(arrival);
    }

    /// If moves are free, the arrivals must all have one rank.
    fn add_far(&mut self, number: u64, arrivals: &[Arrival]) {
        let moves = if self.has_free_moves { arrivals[0].rank.moves() } else { 0 };
        self.far
            .entry(FarWave { number, moves })
            .or_default()
            .extend(arrivals);
        self.far_len += arrivals.len();
    }

    pub fn renumber(&mut self, new_ids: &[StateId]) {
        for arrival in self.near.iter_mut().chain(self.far.values_mut()).flatten() {
            arrival.edge.renumber(new_ids);
        }
    }

    /// The states that its edges leave.
    pub fn sources(&self) -> impl Iterator<Item = StateId> {
        let buckets = self.near.iter().chain(self.far.values());
        buckets.flatten().map(|arrival| arrival.edge.from)
    }

    /// Arrivals that are sure to be in the next wave, whatever else the current one leads to.
    /// `cost` is the least in the current wave. While that is expanded, the list only grows.
    pub fn certainly_next(&self, cost: u64) -> &[Arrival] {
        let soonest = cost.saturating_add(self.least_cost) >> self.low_bits;
        let has_earlier_far = self.first_far().is_some_and(|number| number < soonest);
        if self.first_near() != Some(soonest) || has_earlier_far {
            return &[];
        }
        &self.near[(soonest % NEAR) as usize]
    }

    /// The number of the earliest wave in the ring.
    fn first_near(&self) -> Option<u64> {
        if self.occupied == 0 {
            return None;
        }
        let from_current = self.occupied.rotate_right((self.current % NEAR) as u32);
        Some(self.current + u64::from(from_current.trailing_zeros()))
    }

    /// The number of the earliest wave in the map.
    fn first_far(&self) -> Option<u64> {
        self.far.keys().next().map(|wave| wave.number)
    }

    fn take_near(&mut self, number: u64) -> Vec<Arrival> {
        let slot = (number % NEAR) as usize;
        self.occupied &= !(1 << slot);
        std::mem::take(&mut self.near[slot])
    }

    /// Takes the next wave. Arrivals at states that are not open may be left out.
    #[inline(always)]
    pub fn pop(&mut self, is_open: impl Fn(StateId) -> bool) -> Option<Wave> {
        // With free moves the ring only gathers what one wave leads to. The map can keep the
        // waves of one cost apart by their moves.
        if self.has_free_moves {
            while let Some(number) = self.first_near() {
                let gathered = self.take_near(number);
                self.add_far(number, &gathered);
                self.recycle(gathered);
            }
        }

        // A wave that was once far and has come near may have arrivals in both places.
        let near = self.first_near();
        let far = self.first_far();
        self.current = near.into_iter().chain(far).min()?;
        let mut arrivals = Vec::new();
        if near == Some(self.current) {
            arrivals = self.take_near(self.current);
        }
        if far == Some(self.current) {
            let (_, from_afar) = self.far.pop_first()?;
            self.far_len -= from_afar.len();
            if arrivals.is_empty() {
                arrivals = from_afar;
            } else {
                arrivals.extend(from_afar);
            }
        }
        let cost = self.current << self.low_bits;
        Some(Wave { cost, arrivals: self.sorted(arrivals, is_open) })
    }

    /// Takes back the buffer of a wave.
    pub fn recycle(&mut self, mut buffer: Vec<Arrival>) {
        if self.spare.len() < MOST_SPARE_BUFFERS {
            buffer.clear();
            self.spare.push(buffer);
        }
    }

    fn spare_buffer(&mut self) -> Vec<Arrival> {
        self.spare.pop().unwrap_or_default()
    }

    /// Puts a wave in the order of its ranks.
    #[inline(never)]
    fn sorted(&mut self, wave: Vec<Arrival>, is_open: impl Fn(StateId) -> bool) -> Vec<Arrival> {
        if self.are_ranks_zero() || wave.iter().all(|arrival| arrival.rank == wave[0].rank) {
            return wave;
        }

        // Arrivals at settled states need no sorting.
        let mut open = self.spare_buffer();
        sift_into(&wave, |arrival| is_open(arrival.edge.to), |arrival| *arrival, &mut open);
        self.recycle(wave);

        let mut least = u64::MAX;
        let mut most = 0;
        for arrival in &open {
            least = least.min(arrival.rank.bits);
            most = most.max(arrival.rank.bits);
        }
        // The difference wraps if no arrival is left.
        if most.wrapping_sub(least) >= MOST_COUNTERS_PER_ARRIVAL * open.len() as u64 {
            open.sort_unstable_by_key(|arrival| arrival.rank);
            return open;
        }
        let sorted = self.counting_sort(&open, least, most);
        self.recycle(open);
        sorted
    }

    /// Sorts arrivals whose ranks, as bits, lie from `least` to `most`.
    #[inline(always)]
    fn counting_sort(&mut self, arrivals: &[Arrival], least: u64, most: u64) -> Vec<Arrival> {
        let counter_of = |arrival: &Arrival| (arrival.rank.bits - least) as usize;
        self.counters.clear();
        self.counters.resize((most - least) as usize + 1, 0);
        for arrival in arrivals {
            self.counters[counter_of(arrival)] += 1;
        }

        // Each count becomes the place where the arrivals of its rank start.
        let mut start = 0;
        for counter in &mut self.counters {
            let count = *counter;
            *counter = start;
            start += count;
        }

        let mut sorted = self.spare_buffer();
        sorted.resize(arrivals.len(), Arrival::default());
        for arrival in arrivals {
            let place = &mut self.counters[counter_of(arrival)];
            sorted[*place as usize] = *arrival;
            *place += 1;
        }
        sorted
    }

    /// The memory that it holds, or will need for the next layer.
    pub fn bytes(&self) -> u64 {
        let spare: usize = self.spare.iter().map(Vec::capacity).sum();
        let near: usize = ones(self.occupied).map(|slot| self.near[slot].len()).sum();
        // A near arrival may soon be copied to be sorted, and become an edge and a state of a layer.
        // The far ones lie in many small buffers, which are partly empty.
        let arrivals = 5 * near / 2 + 3 * self.far_len / 2 + spare;
        arrivals as u64 * size_of::<Arrival>() as u64 + self.far.len() as u64 * BYTES_PER_FAR_WAVE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::algorithm::order::Reached;

    /// Takes every wave, and adds the moves that `costs` gives for each of its arrivals.
    /// Returns each wave's distances.
    fn waves(least: u64, mut costs: impl FnMut(Distance) -> Vec<u64>) -> Vec<Vec<Distance>> {
        let mut queue = BucketQueue::new(least, 0, Some(0));
        queue.counts_moves = true;
        let mut waves = Vec::new();
        while let Some(wave) = queue.pop(|_| true) {
            let mut distances = Vec::new();
            for &Arrival { rank, .. } in &wave.arrivals {
                let distance = rank.in_layer(wave.cost);
                distances.push(distance);
                for cost in costs(distance) {
                    queue.extend([Transition { from: Reached { state: 0, rank }, to: 0, cost }]);
                }
            }
            waves.push(distances);
            queue.recycle(wave.arrivals);
        }
        assert!(queue.sources().next().is_none());
        waves
    }

    #[test]
    fn every_arrival_comes_in_order_and_after_the_wave_that_it_left() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (least, most) in [(0, 3), (0, 3 * NEAR), (1, 3), (1, 3 * NEAR), (1000, 1 << 20)] {
            let mut sent = vec![Distance::default()];
            let mut moves = Vec::new();
            let waves = waves(least, |from| {
                if sent.len() >= 3000 {
                    return Vec::new();
                }
                let costs = vec![rng.u64(least..=most), rng.u64(least..=most)];
                for cost in &costs {
                    let to = Distance { cost: from.cost + cost, moves: from.moves + 1 };
                    sent.push(to);
                    moves.push((from, to));
                }
                costs
            });
            sent.sort();
            assert_eq!(waves.concat(), sent);
            let wave_of = |distance| waves.partition_point(|wave| wave[0] <= distance);
            assert!(moves.iter().all(|&(from, to)| wave_of(from) < wave_of(to)));
        }
    }

    #[test]
    fn costs_that_differ_by_less_than_any_move_share_a_wave() {
        let waves =
            waves(1000, |from| if from.moves == 0 { vec![1100, 1030, 1600] } else { vec![] });
        let costs = waves
            .iter()
            .map(|wave| wave.iter().map(|distance| distance.cost).collect());
        assert_eq!(costs.collect::<Vec<Vec<_>>>(), [vec![0], vec![1030, 1100], vec![1600]]);
    }

    #[test]
    fn a_cost_that_overflows_stays_the_dearest() {
        let costs = [vec![u64::MAX - 1], vec![5, 500], vec![]];
        let waves = waves(1, |from| costs[from.moves as usize].clone());
        assert_eq!(waves[2], [Distance { cost: u64::MAX, moves: 2 }; 2]);
    }
}
