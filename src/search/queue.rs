//! The edges that lead to pending states, in waves of one cost.

use std::collections::BTreeMap;

use super::space::StateId;
use crate::bits::{for_each_where, ones};

/// Waves that cost less than this much more than the current one are found by index.
const NEAR: u64 = 64;

/// An edge, and the number of moves of the route that ends with it.
#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub to: StateId,
    pub from: StateId,
    pub moves: u32,
}

/// A bucket queue: a ring of buckets for the next few costs, and a map for the rest.
pub struct Queue {
    /// A move that costs nothing adds to the wave that is being expanded, so each number of moves
    /// must then be a wave of its own.
    has_free_moves: bool,
    cost: u64,
    near: [Vec<Arrival>; NEAR as usize],
    /// A bit for each of `near` that is in use.
    occupied: u64,
    far: BTreeMap<(u64, u32), Vec<Arrival>>,
    /// Emptied buffers, and the counts of a counting sort: both kept to save allocating.
    spare: Vec<Vec<Arrival>>,
    tally: Vec<u32>,
    far_len: usize,
}

impl Queue {
    pub fn new(has_free_moves: bool) -> Self {
        Self {
            has_free_moves,
            cost: 0,
            near: [const { Vec::new() }; NEAR as usize],
            occupied: 0,
            far: BTreeMap::new(),
            spare: Vec::new(),
            tally: Vec::new(),
            far_len: 0,
        }
    }

    /// Adds an arrival that costs `more` than the current wave.
    #[inline(always)]
    pub fn push(&mut self, more: u64, arrival: Arrival) {
        if more < NEAR && !self.has_free_moves {
            return self.near(more).push(arrival);
        }
        let moves = if self.has_free_moves { arrival.moves } else { 0 };
        self.far.entry((self.cost.saturating_add(more), moves)).or_default().push(arrival);
        self.far_len += 1;
    }

    /// The wave after a move of cost 1, if no move is free.
    #[inline(always)]
    pub fn next_wave(&mut self) -> &mut Vec<Arrival> {
        self.near(1)
    }

    #[inline(always)]
    fn near(&mut self, more: u64) -> &mut Vec<Arrival> {
        let cost = self.cost.saturating_add(more);
        let slot = (cost % NEAR) as usize;
        if self.occupied >> slot & 1 == 0 {
            self.occupied |= 1 << slot;
            self.near[slot] = self.spare.pop().unwrap_or_default();
        }
        &mut self.near[slot]
    }

    pub fn arrivals(&self) -> impl Iterator<Item = &Arrival> {
        self.near.iter().chain(self.far.values()).flatten()
    }

    /// The cheapest wave and its cost, with the fewest moves first. Arrivals at states that are
    /// not open may be left out.
    #[inline]
    pub fn pop(&mut self, is_open: impl Fn(StateId) -> bool) -> Option<(u64, Vec<Arrival>)> {
        let ahead = self.occupied.rotate_right((self.cost % NEAR) as u32).trailing_zeros();
        let near = (self.occupied != 0).then(|| self.cost + u64::from(ahead));
        let far = self.far.first_key_value().map(|((cost, _), _)| *cost);
        self.cost = near.into_iter().chain(far).min()?;
        let mut wave = Vec::new();
        if near == Some(self.cost) {
            self.occupied &= !(1 << (self.cost % NEAR));
            wave = std::mem::take(&mut self.near[(self.cost % NEAR) as usize]);
        }
        if far == Some(self.cost) {
            let rest = self.far.pop_first()?.1;
            self.far_len -= rest.len();
            if wave.is_empty() { wave = rest } else { wave.extend(rest) }
        }
        Some((self.cost, self.sorted(wave, is_open)))
    }

    /// Takes back the buffer of a wave.
    pub fn recycle(&mut self, mut wave: Vec<Arrival>) {
        if self.spare.len() < 3 {
            wave.clear();
            self.spare.push(wave);
        }
    }

    #[inline]
    fn sorted(&mut self, wave: Vec<Arrival>, is_open: impl Fn(StateId) -> bool) -> Vec<Arrival> {
        let (least, most) = (wave.iter()).fold((u32::MAX, 0), |(least, most), next| {
            (least.min(next.moves), most.max(next.moves))
        });
        if least >= most {
            return wave;
        }
        let mut open = self.spare.pop().unwrap_or_default();
        for_each_where(&wave, |arrival| is_open(arrival.to), |_, arrival| open.push(*arrival));
        self.recycle(wave);
        let mut wave = open;
        if (most - least) as usize > 4 * wave.len() {
            wave.sort_by_key(|arrival| arrival.moves);
            return wave;
        }
        self.tally.clear();
        self.tally.resize((most - least) as usize + 1, 0);
        wave.iter().for_each(|arrival| self.tally[(arrival.moves - least) as usize] += 1);
        self.tally.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let mut sorted = self.spare.pop().unwrap_or_default();
        sorted.resize(wave.len(), Arrival::default());
        for arrival in &wave {
            let next = &mut self.tally[(arrival.moves - least) as usize];
            sorted[*next as usize] = *arrival;
            *next += 1;
        }
        self.recycle(wave);
        sorted
    }

    /// Each arrival may be copied once to be sorted, and become an edge and a state of a layer.
    pub fn bytes(&self) -> u64 {
        let spare: usize = self.spare.iter().map(Vec::capacity).sum();
        let near: usize = ones(self.occupied).map(|slot| self.near[slot].len()).sum();
        ((3 * (near + self.far_len) + spare) * size_of::<Arrival>() + self.far.len() * 128) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arrival(to: StateId, moves: u32) -> Arrival {
        Arrival { to, from: 0, moves }
    }

    /// The next wave's cost, and each arrival's moves and state.
    fn pop(queue: &mut Queue) -> Option<(u64, Vec<(u32, StateId)>)> {
        let (cost, wave) = queue.pop(|_| true)?;
        let listed = wave.iter().map(|arrival| (arrival.moves, arrival.to)).collect();
        queue.recycle(wave);
        Some((cost, listed))
    }

    #[test]
    fn waves_come_cheapest_first_and_sorted_by_moves() {
        let mut rng = fastrand::Rng::with_seed(1);
        // Few numbers of moves are sorted by counting, many by comparing.
        for (most_cost, most_moves) in [(3, 4), (3 * NEAR, 4), (3 * NEAR, 1000)] {
            let mut queue = Queue::new(false);
            let (mut model, mut now) = (BTreeMap::<u64, Vec<_>>::new(), 0);
            for round in 0..400 {
                for to in (0..5).filter(|_| round < 80) {
                    let (more, moves) = (rng.u64(1..=most_cost), rng.u32(..most_moves));
                    queue.push(more, arrival(to, moves));
                    model.entry(now + more).or_default().push((moves, to));
                }
                let (mut found, mut expected) = (pop(&mut queue), model.pop_first());
                assert!(found.iter().all(|(_, wave)| wave.is_sorted_by_key(|(moves, _)| moves)));
                found.iter_mut().chain(&mut expected).for_each(|(_, wave)| wave.sort());
                assert_eq!(found, expected);
                now = found.map_or(now, |(cost, _)| cost);
            }
            assert!(model.is_empty() && queue.arrivals().next().is_none());
        }
    }

    #[test]
    fn with_free_moves_each_number_of_moves_is_a_wave() {
        let mut queue = Queue::new(true);
        queue.push(1, arrival(1, 1));
        queue.push(0, arrival(2, 3));
        queue.push(0, arrival(3, 2));
        let waves: Vec<_> = std::iter::from_fn(|| pop(&mut queue)).collect();
        assert_eq!(waves, [(0, vec![(2, 3)]), (0, vec![(3, 2)]), (1, vec![(1, 1)])]);
    }

    #[test]
    fn a_cost_that_overflows_stays_the_dearest() {
        let mut queue = Queue::new(false);
        queue.push(u64::MAX - 1, arrival(1, 1));
        assert_eq!(pop(&mut queue), Some((u64::MAX - 1, vec![(1, 1)])));
        queue.push(5, arrival(2, 2));
        queue.push(500, arrival(3, 2));
        assert_eq!(pop(&mut queue), Some((u64::MAX, vec![(2, 2), (2, 3)])));
    }
}
