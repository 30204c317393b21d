//! The edges that lead to pending states, in waves of one cost.

use std::collections::BTreeMap;

use super::{Node, for_each_where};
use crate::graph::ones;

/// Waves that cost less than this much more than the current one are found by index.
const NEAR: u64 = 64;

#[derive(Clone, Copy, Default)]
pub struct Arrival {
    pub to: Node,
    pub from: Node,
    pub moves: u32,
}

pub struct Queue {
    /// A move that costs nothing adds to the wave that is being expanded, so each number of moves
    /// must then be a wave of its own.
    has_free_moves: bool,
    cost: u64,
    near: [Vec<Arrival>; NEAR as usize],
    /// A bit for each of `near` that is in use.
    occupied: u64,
    far: BTreeMap<(u64, u32), Vec<Arrival>>,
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

    pub fn has_free_moves(&self) -> bool {
        self.has_free_moves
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
    pub fn pop(&mut self, is_open: impl Fn(Node) -> bool) -> Option<(u64, Vec<Arrival>)> {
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
    fn sorted(&mut self, wave: Vec<Arrival>, is_open: impl Fn(Node) -> bool) -> Vec<Arrival> {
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
