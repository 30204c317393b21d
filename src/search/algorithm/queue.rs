//! The edges that lead to pending states, in waves, each of which becomes a layer.
//!
//! A wave is of one cost. Where no move is cheap it is of a range of costs, narrower than the
//! cheapest move, so that none of its states can lead to another.

use std::collections::BTreeMap;

use super::space::{Distance, Edge, Rank, StateId, Step};
use crate::base::bits::{ones, sift_into};

/// So many waves, from the current one on, are found by index.
const NEAR: u64 = 64;

/// An edge, and the rank in its wave of the route that ends with it.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub edge: Edge,
    pub rank: Rank,
}

/// A bucket queue: a ring of buckets for the next few waves, and a map for the rest.
pub struct Queue {
    /// No move costs less.
    least: u64,
    /// A move that costs nothing adds to the cost that is being expanded, so each number of moves
    /// must then be a wave of its own.
    has_free_moves: bool,
    /// If not, every rank has 0 moves, which saves sorting the waves by them.
    pub counts_moves: bool,
    /// The costs in one wave differ in this many of their low bits. The others are its number.
    low_bits: u32,
    number: u64,
    near: [Vec<Arrival>; NEAR as usize],
    /// A bit for each of `near` that is in use.
    occupied: u64,
    far: BTreeMap<(u64, u32), Vec<Arrival>>,
    /// Emptied buffers, and the counts of a counting sort: both kept to save allocating.
    spare: Vec<Vec<Arrival>>,
    tally: Vec<u32>,
    far_len: usize,
}

/// The moves must leave states of the current wave.
impl Extend<Step> for Queue {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        let number = self.number;
        let low_bits = self.low_bits;
        let one = u32::from(self.counts_moves);
        for step in steps {
            let Distance { cost, moves } = step.from.rank.in_layer(number << low_bits);
            self.add(
                (number, low_bits),
                step.edge(),
                Distance { cost: cost.saturating_add(step.cost), moves: moves + one },
            );
        }
    }
}

impl Queue {
    /// For moves that cost at least `least`. It holds the start, if that has a cost. It counts
    /// moves only if some are free.
    pub fn new(least: u64, start: StateId, cost: Option<u64>) -> Self {
        let mut queue = Self {
            least,
            has_free_moves: least == 0,
            counts_moves: least == 0,
            low_bits: least.max(1).ilog2().min(u32::BITS),
            number: 0,
            near: [const { Vec::new() }; NEAR as usize],
            occupied: 0,
            far: BTreeMap::new(),
            spare: Vec::new(),
            tally: Vec::new(),
            far_len: 0,
        };
        if let Some(cost) = cost {
            queue.add(
                (0, queue.low_bits),
                Edge { from: start, to: start },
                Distance { cost, moves: 0 },
            );
        }
        queue
    }

    /// `now` and `low_bits` are its own, which a loop reads once.
    #[inline(always)]
    fn add(&mut self, (now, low_bits): (u64, u32), edge: Edge, Distance { cost, moves }: Distance) {
        let number = cost >> low_bits;
        let rank = Rank::new((cost - (number << low_bits)) as u32, moves);
        let slot = (number % NEAR) as usize;
        let bucket = &mut self.near[slot];
        if number - now < NEAR && bucket.len() < bucket.capacity() {
            bucket.push(Arrival { edge, rank });
        } else {
            self.add_slowly(number, Arrival { edge, rank });
        }
    }

    /// A bucket that is not in use has no buffer, and so is full.
    #[inline(never)]
    fn add_slowly(&mut self, number: u64, arrival: Arrival) {
        let slot = (number % NEAR) as usize;
        if number - self.number >= NEAR {
            return self.add_far(number, &[arrival]);
        } else if self.occupied >> slot & 1 == 0 {
            self.occupied |= 1 << slot;
            self.near[slot] = self.spare.pop().unwrap_or_default();
        }
        self.near[slot].push(arrival);
    }

    /// If moves are free, the arrivals must all have one rank.
    fn add_far(&mut self, number: u64, arrivals: &[Arrival]) {
        let moves = if self.has_free_moves { arrivals[0].rank.in_layer(0).moves } else { 0 };
        self.far.entry((number, moves)).or_default().extend(arrivals);
        self.far_len += arrivals.len();
    }

    /// The states that its edges leave.
    pub fn sources(&self) -> impl Iterator<Item = StateId> {
        self.near
            .iter()
            .chain(self.far.values())
            .flatten()
            .map(|arrival| arrival.edge.from)
    }

    /// Arrivals that are sure to be in the next wave, whatever else the current one leads to.
    /// `cost` is the least in the current wave. While that is expanded, the list only grows.
    pub fn certainly_next(&self, cost: u64) -> &[Arrival] {
        let soonest = cost.saturating_add(self.least) >> self.low_bits;
        let has_earlier_far = self.far.first_key_value().is_some_and(|(key, _)| key.0 < soonest);
        if self.first_near() != Some(soonest) || has_earlier_far {
            return &[];
        }
        &self.near[(soonest % NEAR) as usize]
    }

    fn first_near(&self) -> Option<u64> {
        let ahead = self
            .occupied
            .rotate_right((self.number % NEAR) as u32)
            .trailing_zeros();
        (self.occupied != 0).then(|| self.number + u64::from(ahead))
    }

    fn take_near(&mut self, number: u64) -> Vec<Arrival> {
        self.occupied &= !(1 << (number % NEAR));
        std::mem::take(&mut self.near[(number % NEAR) as usize])
    }

    /// The next wave, in order, and its least cost. Arrivals at states that are not open may be
    /// left out.
    #[inline(always)]
    pub fn pop(&mut self, is_open: impl Fn(StateId) -> bool) -> Option<(u64, Vec<Arrival>)> {
        // With free moves the ring only gathers what one wave leads to.
        while let Some(number) = self.first_near().filter(|_| self.has_free_moves) {
            let gathered = self.take_near(number);
            self.add_far(number, &gathered);
            self.recycle(gathered);
        }
        let near = self.first_near();
        let far = self.far.first_key_value().map(|(key, _)| key.0);
        self.number = near.into_iter().chain(far).min()?;
        let mut wave = near
            .filter(|&near| near == self.number)
            .map_or(Vec::new(), |near| self.take_near(near));
        if far == Some(self.number) {
            let rest = self.far.pop_first()?.1;
            self.far_len -= rest.len();
            if wave.is_empty() { wave = rest } else { wave.extend(rest) }
        }
        Some((self.number << self.low_bits, self.sorted(wave, is_open)))
    }

    /// Takes back the buffer of a wave.
    pub fn recycle(&mut self, mut wave: Vec<Arrival>) {
        if self.spare.len() < 3 {
            wave.clear();
            self.spare.push(wave);
        }
    }

    #[inline(never)]
    fn sorted(&mut self, wave: Vec<Arrival>, is_open: impl Fn(StateId) -> bool) -> Vec<Arrival> {
        let is_flat = self.low_bits == 0 && !self.counts_moves;
        if is_flat || wave.iter().all(|arrival| arrival.rank == wave[0].rank) {
            return wave;
        }
        let mut open = self.spare.pop().unwrap_or_default();
        sift_into(&wave, |arrival| is_open(arrival.edge.to), |arrival| *arrival, &mut open);
        self.recycle(wave);
        let mut wave = open;
        let ends = |(least, most): (u64, u64), next: &Arrival| {
            (least.min(next.rank.0), most.max(next.rank.0))
        };
        let (least, most) = wave.iter().fold((u64::MAX, 0), ends);
        if most.wrapping_sub(least) >= 4 * wave.len() as u64 {
            wave.sort_unstable_by_key(|arrival| arrival.rank);
            return wave;
        }
        self.tally.clear();
        self.tally.resize((most - least) as usize + 1, 0);
        for arrival in wave.iter() {
            self.tally[(arrival.rank.0 - least) as usize] += 1;
        }
        self.tally
            .iter_mut()
            .fold(0, |start, count| start + std::mem::replace(count, start));
        let mut sorted = self.spare.pop().unwrap_or_default();
        sorted.resize(wave.len(), Arrival::default());
        for arrival in &wave {
            let next = &mut self.tally[(arrival.rank.0 - least) as usize];
            sorted[*next as usize] = *arrival;
            *next += 1;
        }
        self.recycle(wave);
        sorted
    }

    /// A near arrival may soon be copied to be sorted, and become an edge and a state of a layer.
    /// The far ones lie in many small buffers, which are partly empty.
    pub fn bytes(&self) -> u64 {
        let spare: usize = self.spare.iter().map(Vec::capacity).sum();
        let near: usize = ones(self.occupied).map(|slot| self.near[slot].len()).sum();
        let arrivals = 5 * near / 2 + 3 * self.far_len / 2 + spare;
        arrivals as u64 * size_of::<Arrival>() as u64 + self.far.len() as u64 * 128
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::algorithm::space::Reached;

    /// Takes every wave, and adds the moves that `costs` gives for each of its arrivals.
    /// Gives each wave's distances.
    fn waves(least: u64, mut costs: impl FnMut(Distance) -> Vec<u64>) -> Vec<Vec<Distance>> {
        let mut queue = Queue::new(least, 0, Some(0));
        let mut waves = Vec::new();
        queue.counts_moves = true;
        while let Some((cost, wave)) = queue.pop(|_| true) {
            waves.push(wave.iter().map(|arrival| arrival.rank.in_layer(cost)).collect());
            for &Arrival { rank, .. } in &wave {
                for cost in costs(rank.in_layer(cost)) {
                    queue.extend([Step { from: Reached { state: 0, rank }, to: 0, cost }]);
                }
            }
            queue.recycle(wave);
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
                let costs: Vec<_> = (0..2)
                    .filter(|_| sent.len() < 3000)
                    .map(|_| rng.u64(least..=most))
                    .collect();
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
