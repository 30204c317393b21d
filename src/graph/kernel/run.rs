//! Runs a routine on a batch. Each instruction is a short loop that the compiler vectorises.

use super::emit::Successors;
use super::flood::FLOOD_WORDS;
use super::op::{Arith, Compare, Op, Table, Term};
use super::{Kernel, LANES, Routine};
use crate::graph::processor::with_wide_vectors;
use crate::model::{Move, TileMap};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i64; LANES]);

pub struct Registers {
    numbers: Vec<Lanes>,
    flags: Vec<u64>,
    flooded: [Lanes; FLOOD_WORDS],
}

/// The number registers, but for the one that is being written.
pub(super) struct Numbers<'r> {
    below: &'r [Lanes],
    above: &'r [Lanes],
}

#[derive(Clone, Copy)]
enum Operand<'r> {
    Lanes(&'r [i64; LANES]),
    Same(i64),
}

impl<'r> Numbers<'r> {
    #[inline(always)]
    fn operand(&self, term: Term) -> Operand<'r> {
        match term {
            Term::Const(value) => Operand::Same(value),
            Term::Node(register) => match (register as usize).checked_sub(self.below.len()) {
                None => Operand::Lanes(&self.below[register as usize].0),
                Some(past) => Operand::Lanes(&self.above[past - 1].0),
            },
        }
    }
}

/// An operand that is read a lane at a time, with no branch on its kind.
#[derive(Clone, Copy)]
pub(super) struct Column<'r> {
    lanes: &'r [i64; LANES],
    constant: i64,
}

impl<'r> Numbers<'r> {
    #[inline(always)]
    pub fn column(&self, term: &Term) -> Column<'r> {
        match self.operand(*term) {
            Operand::Lanes(lanes) => Column { lanes, constant: 0 },
            Operand::Same(constant) => Column { lanes: &[0; LANES], constant },
        }
    }
}

impl Column<'_> {
    #[inline(always)]
    pub fn at(self, lane: usize) -> u64 {
        (self.lanes[lane % LANES] | self.constant) as u64
    }
}

/// Binds each operand to a function of the lane, in a copy of `$body` for each kind of operand.
macro_rules! by_lane {
    ($numbers:expr, [] $body:expr) => { $body };
    ($numbers:expr, [$first:ident $($rest:ident)*] $body:expr) => {
        match $numbers.operand(*$first) {
            Operand::Lanes(lanes) => {
                let $first = |lane: usize| lanes[lane];
                by_lane!($numbers, [$($rest)*] $body)
            }
            Operand::Same(value) => {
                let $first = |_: usize| value;
                by_lane!($numbers, [$($rest)*] $body)
            }
        }
    };
}

/// A copy of `$body` for each variant, in which `$op` is a constant.
macro_rules! by_variant {
    ($op:ident: $type:ident [$($variant:ident)*] $body:expr) => {
        match $op { $($type::$variant => { let $op = $type::$variant; $body })* }
    };
}

#[inline(always)]
fn fill<const USED: usize>(out: &mut Lanes, value: impl Fn(usize) -> i64) {
    for lane in 0..USED {
        out.0[lane] = value(lane);
    }
}

#[inline(always)]
fn flag<const USED: usize>(holds: impl Fn(usize) -> bool) -> u64 {
    let mut flag = 0;
    for lane in 0..USED {
        flag |= u64::from(holds(lane)).wrapping_neg() & 1 << lane;
    }
    flag
}

/// Clamps the index, as lanes whose move was refused may hold anything.
#[inline(always)]
fn lookup<T: Copy + Into<i64>>(entries: &[T], first: i64) -> impl Fn(i64) -> i64 {
    let last = entries.len().checked_sub(1).expect("no table is empty");
    move |index| entries[(index.wrapping_sub(first) as usize).min(last)].into()
}

impl Registers {
    pub fn new(kernel: &Kernel) -> Self {
        let zero = Lanes([0; LANES]);
        Self {
            numbers: vec![zero; kernel.moves.numbers.max(kernel.goal.numbers)],
            flags: vec![0; kernel.moves.flags.max(kernel.goal.flags)],
            flooded: [zero; FLOOD_WORDS],
        }
    }

    /// Runs on the states in `states`, of `width` words each. Returns the result and the doubt.
    pub fn run(
        &mut self,
        routine: &Routine,
        tiles: &TileMap,
        (states, width): (&[u64], usize),
        out: &mut Successors,
    ) -> (u64, u64) {
        let count = states.len() / width;
        with_wide_vectors(
            #[inline(always)]
            || match count {
                ..=4 => self.run_lanes::<4>(routine, tiles, (states, width), out),
                5..=16 => self.run_lanes::<16>(routine, tiles, (states, width), out),
                17..=32 => self.run_lanes::<32>(routine, tiles, (states, width), out),
                _ => self.run_lanes::<LANES>(routine, tiles, (states, width), out),
            },
        );
        let used = u64::MAX >> (LANES - count);
        (read(&self.flags, routine.result) & used, read(&self.flags, routine.doubt) & used)
    }

    /// After a run on one state: the move that gave each of its successors.
    pub fn moves_made<'r>(&self, routine: &'r Routine) -> impl Iterator<Item = &'r Move> {
        let mut code = routine.code.iter();
        std::iter::from_fn(move || {
            loop {
                match &code.next()?.1 {
                    Op::Emit(emit) if read(&self.flags, emit.when) & 1 == 1 => {
                        return Some(&*emit.choice);
                    }
                    Op::Emit(emit) => code = code.as_slice()[emit.dependents.into()..].iter(),
                    _ => {}
                }
            }
        })
    }

    #[inline(always)]
    fn run_lanes<const USED: usize>(
        &mut self,
        routine: &Routine,
        tiles: &TileMap,
        (states, width): (&[u64], usize),
        out: &mut Successors,
    ) {
        let used = u64::MAX >> (LANES - states.len() / width);
        let mut code = routine.code.iter();
        while let Some((to, op)) = code.next() {
            let to = *to as usize;
            let all = Numbers { below: &self.numbers, above: &[] };
            match op {
                Op::Gate(gate, a, b) => {
                    self.flags[to] = gate.apply(read(&self.flags, *a), read(&self.flags, *b))
                }
                Op::Compare(op, a, b) => {
                    self.flags[to] = by_variant!(op: Compare [Equal Less Disjoint]
                        by_lane!(all, [a b] flag::<USED>(|lane| op.apply(a(lane), b(lane)))))
                }
                Op::Test(index, Table { first, entries }) => {
                    let entry = lookup(entries, *first);
                    self.flags[to] =
                        by_lane!(all, [index] flag::<USED>(|lane| entry(index(lane)) != 0))
                }
                Op::TestBit { index, first, entries } => {
                    self.flags[to] = by_lane!(all, [index]
                        flag::<USED>(|lane| entries >> (index(lane).wrapping_sub(*first) & 63) & 1 != 0))
                }
                Op::Emit(emit) => match (read(&self.flags, emit.when) & used, width) {
                    (0, _) => code = code.as_slice()[emit.dependents.into()..].iter(),
                    (when, 1) => emit.run(when, &all, states, 1, out),
                    (when, 2) => emit.run(when, &all, states, 2, out),
                    (when, _) => emit.run(when, &all, states, width, out),
                },
                Op::Flood(flood) => {
                    for lane in 0..states.len() / width {
                        let at = |term| all.column(&term).at(lane);
                        let reached = flood.fill(at(flood.from) as usize, flood.blocked.map(at));
                        for (lanes, word) in self.flooded.iter_mut().zip(reached) {
                            lanes.0[lane] = word as i64;
                        }
                    }
                }
                Op::FloodWord(_, word) => self.numbers[to] = self.flooded[*word],
                _ => {
                    let (below, rest) = self.numbers.split_at_mut(to);
                    let Some((out, above)) = rest.split_first_mut() else { continue };
                    let numbers = Numbers { below, above };
                    compute::<USED>(op, &numbers, &self.flags, tiles, (states, width), out);
                }
            }
        }
    }
}

#[inline(always)]
fn read(flags: &[u64], term: Term) -> u64 {
    match term {
        Term::Const(truth) => (truth as u64).wrapping_neg(),
        Term::Node(register) => flags[register as usize],
    }
}

/// The instructions that give a number.
#[inline(always)]
fn compute<const USED: usize>(
    op: &Op,
    numbers: &Numbers,
    flags: &[u64],
    tiles: &TileMap,
    (states, width): (&[u64], usize),
    out: &mut Lanes,
) {
    match op {
        Op::Field(field) if width == 1 => {
            for (out, word) in out.0.iter_mut().zip(states) {
                *out = (word >> field.shift & field.mask) as i64;
            }
        }
        Op::Field(field) => {
            for (out, words) in out.0.iter_mut().zip(states.chunks_exact(width)) {
                *out = field.get(words) as i64;
            }
        }
        Op::Arith(op, a, b) => by_variant!(
            op: Arith [Add Subtract Multiply Divide Remainder Min Max And Or Xor ShiftLeft ShiftRight CountCommon]
            by_lane!(numbers, [a b] fill::<USED>(out, |lane| op.apply(a(lane), b(lane))))
        ),
        Op::Select(when, a, b) => {
            let when = read(flags, *when);
            by_lane!(numbers, [a b] fill::<USED>(out, |lane| {
                let chosen = i64::from(when & 1 << lane != 0).wrapping_neg();
                a(lane) & chosen | b(lane) & !chosen
            }))
        }
        Op::Lookup(index, Table { first, entries }) => {
            look_up::<USED, _>(out, numbers.operand(*index), entries, *first)
        }
        Op::Extract(small, least) => {
            let (index, entry) = (&small.index, small.lookup());
            by_lane!(numbers, [index] fill::<USED>(out, |lane| least.wrapping_add(entry(index(lane)))))
        }
        Op::Shifted(small, pattern) => {
            let (index, entry) = (&small.index, small.lookup());
            by_lane!(numbers, [index] fill::<USED>(out, |lane| pattern << (entry(index(lane)) & 63)))
        }
        Op::Tile(at) => match tiles {
            TileMap::Narrow(tiles) => look_up::<USED, _>(out, numbers.operand(*at), tiles, 0),
            TileMap::Wide(tiles) => look_up::<USED, _>(out, numbers.operand(*at), tiles, 0),
        },
        _ => unreachable!("`run_lanes` runs the other instructions"),
    }
}

#[inline(always)]
fn look_up<const USED: usize, T: Copy + Into<i64>>(
    out: &mut Lanes,
    index: Operand,
    entries: &[T],
    first: i64,
) {
    let entry = lookup(entries, first);
    match index {
        Operand::Lanes(indexes) => fill::<USED>(out, |lane| entry(indexes[lane])),
        Operand::Same(index) => out.0.fill(entry(index)),
    }
}
