//! Runs a routine on a batch. Each instruction is a short loop that the compiler vectorises.

use super::emit::Successors;
use super::flood::Flooder;
use super::operand::{LANES, Lanes, Numbers, Operand};
use crate::base::processor::with_wide_vectors;
use crate::compile::kernel::instruction::{Compute, Instruction, Jump, Kernel, Routine};
use crate::compile::task::{Arith, Compare, Flood, Table, Term};
use crate::language::eval::MAX_ROUNDS;
use crate::language::model::TileMap;

/// Lanes whose move has looped for so long are left to the evaluator, which may call it endless,
/// and which looks at the limits meanwhile.
const MOST_ROUNDS: u64 = MAX_ROUNDS / 50;

/// A routine's `result` and `fallback`, as a bit for each lane.
pub struct RoutineOutput {
    pub result: u64,
    pub fallback: u64,
}

/// The scratch space of one thread that runs a kernel.
pub struct Interpreter {
    numbers: Vec<Lanes>,
    flags: Vec<u64>,
    /// Each has the lanes that reach each place.
    floods: Vec<Vec<u64>>,
    flooder: Flooder,
    /// What a loop carries, between two rounds.
    carried: (Vec<u64>, Vec<Lanes>),
    /// How many instructions its loops have run again.
    pub repeated: u64,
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

#[inline(always)]
fn select(is_first: bool, a: i64, b: i64) -> i64 {
    let chosen = i64::from(is_first).wrapping_neg();
    a & chosen | b & !chosen
}

/// Clamps the index, as lanes whose move was refused may hold anything.
#[inline(always)]
fn lookup<T: Copy + Into<i64>>(entries: &[T], first: i64) -> impl Fn(i64) -> i64 {
    let last = entries.len().checked_sub(1).expect("no table is empty");
    #[inline(always)]
    move |index| entries[(index.wrapping_sub(first) as usize).min(last)].into()
}

impl Interpreter {
    pub fn new(kernel: &Kernel) -> Self {
        let zero = Lanes([0; LANES]);
        Self {
            numbers: vec![zero; kernel.moves.numbers.max(kernel.goal.numbers)],
            flags: vec![0; kernel.moves.flags.max(kernel.goal.flags)],
            floods: vec![Vec::new(); kernel.moves.floods.max(kernel.goal.floods)],
            flooder: Flooder::default(),
            carried: Default::default(),
            repeated: 0,
        }
    }

    /// Runs on the states in `states`, of `width` words each.
    pub fn run(
        &mut self,
        routine: &Routine,
        states: &[u64],
        width: usize,
        out: &mut Successors,
    ) -> RoutineOutput {
        let count = states.len() / width;
        with_wide_vectors(
            #[inline(always)]
            || match count {
                ..=4 => self.run_lanes::<4>(routine, (states, width), out),
                5..=16 => self.run_lanes::<16>(routine, (states, width), out),
                17..=32 => self.run_lanes::<32>(routine, (states, width), out),
                _ => self.run_lanes::<LANES>(routine, (states, width), out),
            },
        );
        let used = u64::MAX >> (LANES - count);
        let lanes = |flag| read(&self.flags, flag) & used;
        RoutineOutput { result: lanes(routine.result), fallback: lanes(routine.fallback) }
    }

    #[inline(always)]
    fn run_lanes<const USED: usize>(
        &mut self,
        routine: &Routine,
        (states, width): (&[u64], usize),
        out: &mut Successors,
    ) {
        let used = u64::MAX >> (LANES - states.len() / width);
        let mut code = routine.code.iter();
        let mut rounds = 0;
        while let Some((to, op)) = code.next() {
            let to = *to as usize;
            let all = Numbers { below: &self.numbers, above: &[] };
            match op {
                Instruction::Gate(first) => {
                    // Gates come in runs, and each takes less time than a dispatch.
                    let flags = &mut self.flags[..];
                    first.run(flags);
                    while let [(_, Instruction::Gate(next)), ..] = code.as_slice() {
                        next.run(flags);
                        code.next();
                    }
                }
                Instruction::Compare(op, a, b) => {
                    self.flags[to] = by_variant!(op: Compare [Equal Less Disjoint]
                        by_lane!(all, [a b] flag::<USED>(#[inline(always)] |lane| op.apply(a(lane), b(lane)))));
                }
                Instruction::Test(index, Table { first, entries }) => {
                    let entry = lookup(entries, *first);
                    self.flags[to] = by_lane!(all, [index] flag::<USED>(#[inline(always)] |lane| entry(index(lane)) != 0));
                }
                Instruction::TestBit(index, entries) => {
                    self.flags[to] = by_lane!(all, [index]
                        flag::<USED>(#[inline(always)] |lane| entries >> (index(lane) & 63) & 1 != 0));
                }
                Instruction::Emit(emit) => {
                    rounds = 0;
                    match read(&self.flags, emit.when) & used {
                        0 => code = code.as_slice()[emit.dependents.into()..].iter(),
                        when => emit.run(when, &all, (states, width), out),
                    }
                }
                Instruction::Flood(op) => self.flood(op, to, states.len() / width),
                Instruction::Reaches(flood, place) => {
                    let reached = &self.floods[flood.wire().unwrap_or(0)];
                    let lanes = |place: i64| reached.get(place as usize).copied().unwrap_or(0);
                    self.flags[to] = match all.operand(*place) {
                        Operand::Same(place) => lanes(place),
                        Operand::Lanes(places) => flag::<USED>(
                            #[inline(always)]
                            |lane| lanes(places[lane]) >> lane & 1 == 1,
                        ),
                    }
                }
                Instruction::Repeat(jump) => {
                    let is_going = read(&self.flags, jump.going) & used != 0;
                    self.carry(jump);
                    rounds += jump.rounds;
                    if is_going && rounds < MOST_ROUNDS {
                        self.repeated += (routine.code.len() - code.len() - jump.start) as u64;
                        code = routine.code[jump.start..].iter();
                    }
                }
                Instruction::Compute(op) => {
                    let (below, rest) = self.numbers.split_at_mut(to);
                    let Some((out, above)) = rest.split_first_mut() else { continue };
                    let numbers = Numbers { below, above };
                    compute::<USED>(op, &numbers, &self.flags, (states, width), out);
                }
            }
        }
    }

    /// Out of line, so that the loop over instructions keeps its registers.
    #[inline(never)]
    fn flood(&mut self, op: &Flood, to: usize, lanes: usize) {
        let all = Numbers { below: &self.numbers, above: &[] };
        let (number, flag) =
            (|term, lane| all.column(&term).at(lane) as usize, |term| read(&self.flags, term));
        self.flooder.flood((op, lanes), number, flag, &mut self.floods[to]);
    }

    /// All are read before any is written, since one may take another's value.
    #[inline(never)]
    fn carry(&mut self, jump: &Jump) {
        let all = Numbers { below: &self.numbers, above: &[] };
        let (flags, numbers) = &mut self.carried;
        flags.extend(jump.flags.iter().map(|&(_, next)| read(&self.flags, next)));
        numbers.extend(jump.numbers.iter().map(|&(_, next)| match all.operand(next) {
            Operand::Lanes(lanes) => Lanes(*lanes),
            Operand::Same(value) => Lanes([value; LANES]),
        }));
        for (&(to, _), next) in jump.flags.iter().zip(flags.drain(..)) {
            self.flags[to] = next;
        }
        for (&(to, _), next) in jump.numbers.iter().zip(numbers.drain(..)) {
            self.numbers[to] = next;
        }
    }
}

#[inline(always)]
fn read(flags: &[u64], term: Term) -> u64 {
    match term {
        Term::Const(truth) => (truth as u64).wrapping_neg(),
        Term::Wire(register) => flags[register as usize],
    }
}

#[inline(always)]
fn compute<const USED: usize>(
    op: &Compute,
    numbers: &Numbers,
    flags: &[u64],
    (states, width): (&[u64], usize),
    out: &mut Lanes,
) {
    match op {
        Compute::Read(field) if width == 1 => {
            for (out, word) in out.0.iter_mut().zip(states) {
                *out = (word >> field.shift & field.mask) as i64;
            }
        }
        Compute::Read(field) => {
            for (out, words) in out.0.iter_mut().zip(states.chunks_exact(width)) {
                *out = field.get(words) as i64;
            }
        }
        Compute::Arith(op, a, b) => by_variant!(
            op: Arith [Add Subtract Multiply Divide Remainder Min Max And Or Xor ShiftLeft ShiftRight CountCommon]
            by_lane!(numbers, [a b] fill::<USED>(out, #[inline(always)] |lane| op.apply(a(lane), b(lane))))
        ),
        Compute::Select(when, a, b) => {
            let when = read(flags, *when);
            by_lane!(numbers, [a b] fill::<USED>(out, #[inline(always)] |lane| select(when & 1 << lane != 0, a(lane), b(lane))));
        }
        Compute::Lookup(index, Table { first, entries }) => {
            look_up::<USED, _>(out, numbers.operand(*index), entries, *first);
        }
        Compute::ByByte(index, entries) => {
            by_lane!(numbers, [index] fill::<USED>(out, #[inline(always)] |lane| entries[usize::from(index(lane) as u8)]));
        }
        Compute::Extract(small, least) => {
            let index = &small.index;
            let entry = small.lookup();
            by_lane!(numbers, [index] fill::<USED>(out, #[inline(always)] |lane| least.wrapping_add(entry(index(lane)))));
        }
        Compute::Shifted(small, pattern) => {
            let index = &small.index;
            let entry = small.lookup();
            by_lane!(numbers, [index] fill::<USED>(out, #[inline(always)] |lane| pattern << (entry(index(lane)) & 63)));
        }
        Compute::Tile(at, tiles) => match &**tiles {
            TileMap::Narrow(tiles) => look_up::<USED, _>(out, numbers.operand(*at), tiles, 0),
            TileMap::Wide(tiles) => look_up::<USED, _>(out, numbers.operand(*at), tiles, 0),
        },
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
        Operand::Lanes(indexes) => fill::<USED>(
            out,
            #[inline(always)]
            |lane| entry(indexes[lane]),
        ),
        Operand::Same(index) => out.0.fill(entry(index)),
    }
}
