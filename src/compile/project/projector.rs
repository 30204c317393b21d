//! Walks a task's circuit, and gives each wire its vague value under a pattern.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::implied::{FlagValue, Implications};
use super::lifting::Lifter;
use super::pattern::{KeyLayout, KeyPart, SlotDetail, SlotPattern};
use super::projected::{Outcomes, ProjectedOperator, ProjectedTask};
use super::vague::{ByCase, Truth, VagueFlag, VagueNumber};
use crate::compile::task::{
    ExplicitOperator, ExplicitTask, LogicGate, Op, SlotId, Table, Term, interval, needed_by,
};

/// Working out so many entries of tables takes about one unit of effort.
const TABLE_ENTRIES_PER_EFFORT: u64 = 32;
/// Sweeping over so many ops, to see which are needed, takes about one unit of effort.
const SWEPT_OPS_PER_EFFORT: u64 = 16;

/// What came of projecting a task.
pub struct ProjectionAttempt {
    /// `None` if it was too large.
    pub task: Option<ProjectedTask>,
    pub effort: u64,
}

#[derive(Clone)]
enum VagueWire {
    Number(VagueNumber),
    Flag(VagueFlag),
    /// Nothing needs it, or it is a flood.
    Skipped,
}

struct Projector<'p> {
    task: &'p ExplicitTask,
    pattern: &'p SlotPattern,
    keys: &'p KeyLayout,
    lifter: Lifter,
    /// By the task's wires.
    wires: Vec<VagueWire>,
    lifted_ops: u64,
    tile_kinds: OnceCell<Table>,
}

/// `keys` must be those of the pattern. It gives up once it has taken more than `most_effort`.
pub fn project(
    task: &ExplicitTask,
    implications: &Implications,
    pattern: &SlotPattern,
    keys: &KeyLayout,
    most_effort: u64,
) -> ProjectionAttempt {
    let mut projector = Projector {
        task,
        pattern,
        keys,
        lifter: Lifter::new(),
        wires: Vec::new(),
        lifted_ops: 0,
        tile_kinds: OnceCell::new(),
    };
    let is_needed = needed_by(&task.circuit, projector.roots(implications));
    for (op, is_needed) in task.circuit.iter().zip(is_needed) {
        let wire = if is_needed { projector.lift(op) } else { VagueWire::Skipped };
        projector.wires.push(wire);
        projector.lifted_ops += u64::from(is_needed);
        if projector.effort() > most_effort || projector.lifter.circuit.budget.has_failed() {
            return ProjectionAttempt { task: None, effort: projector.effort() };
        }
    }
    let operators = projector.operators(&implications.of_guards);
    let hazard = projector.hazard();
    let true_goal = projector.may_hold_with(task.goal, &implications.of_goal);
    let goal = projector.lifter.circuit.or(hazard, true_goal);
    let effort = projector.effort();
    let circuit = projector.lifter.circuit;
    if circuit.budget.has_failed() {
        return ProjectionAttempt { task: None, effort };
    }
    let task = ProjectedTask { circuit: circuit.into_ops(), operators, goal, hazard };
    ProjectionAttempt { task: Some(task), effort }
}

impl Projector<'_> {
    fn effort(&self) -> u64 {
        let circuit = &self.lifter.circuit;
        let tables = circuit.budget.table_entries() / TABLE_ENTRIES_PER_EFFORT;
        let sweep = self.task.circuit.len() as u64 / SWEPT_OPS_PER_EFFORT;
        self.lifted_ops + 2 * circuit.op_count() as u64 + tables + sweep
    }

    /// The flags of the states that count as goals, because the task cannot say what follows them.
    fn hazards(&self) -> Vec<Term> {
        let task = self.task;
        if self.pattern.omits_hazards {
            return Vec::new();
        }
        [&[task.unknown_goal, task.unknown_moves], &task.errors[..]].concat()
    }

    /// The terms that the projected task is made from.
    fn roots(&self, implications: &Implications) -> Vec<Term> {
        let mut roots = self.hazards();
        roots.push(self.task.goal);
        roots.extend(implications.of_goal.iter().map(|value| value.flag));
        for (operator, implied) in self.task.operators.iter().zip(&implications.of_guards) {
            let count_before = roots.len();
            let kept = operator
                .effects
                .iter()
                .filter(|(slot, _)| self.part_of(*slot).is_some());
            roots.extend(kept.map(|&(_, value)| value));
            if roots.len() > count_before {
                roots.extend([operator.when, operator.cost]);
                roots.extend(implied.iter().map(|value| value.flag));
            }
        }
        roots
    }

    /// Which part of the key holds a slot.
    fn part_of(&self, slot: SlotId) -> Option<usize> {
        self.keys.parts.binary_search_by_key(&slot, |part| part.slot).ok()
    }

    fn number(&self, term: Term) -> VagueNumber {
        match term.wire().map(|wire| &self.wires[wire]) {
            None => VagueNumber::exact(term),
            Some(VagueWire::Number(number)) => number.clone(),
            Some(_) => unreachable!("an op's operands are needed, and are of the right type"),
        }
    }

    fn flag(&self, term: Term) -> VagueFlag {
        match term.wire().map(|wire| &self.wires[wire]) {
            None => ByCase::only(Truth::exact(term)),
            Some(VagueWire::Flag(flag)) => flag.clone(),
            Some(_) => unreachable!("an op's operands are needed, and are of the right type"),
        }
    }

    fn may_hold(&self, flag: Term) -> Term {
        let truths = self.flag(flag).cases;
        self.lifter.circuit.any(truths.iter().map(|truth| truth.may))
    }

    /// Whether a flag may be set, given what else holds wherever it is.
    fn may_hold_with(&self, flag: Term, implied: &[FlagValue]) -> Term {
        let circuit = &self.lifter.circuit;
        let mut may_hold = self.may_hold(flag);
        for value in implied {
            let Truth { must, may } = self.lifter.in_any_case(&self.flag(value.flag));
            may_hold = if value.is_set {
                circuit.and(may_hold, may)
            } else {
                circuit.and_not(may_hold, must)
            };
        }
        may_hold
    }

    fn lift(&self, op: &Op) -> VagueWire {
        use VagueWire::{Flag, Number, Skipped};
        let lifter = &self.lifter;
        match *op {
            Op::Read(slot) => Number(self.read(slot)),
            Op::Arith(op, a, b) => Number(lifter.arith(op, &self.number(a), &self.number(b))),
            Op::Compare(op, a, b) => Flag(lifter.compare(op, &self.number(a), &self.number(b))),
            Op::Gate(LogicGate::Or, a, b) => {
                let first = self.flag(self.unless(a, b));
                let second = self.flag(self.unless(b, a));
                Flag(lifter.gate(LogicGate::Or, &first, &second))
            }
            Op::Gate(gate, a, b) => Flag(lifter.gate(gate, &self.flag(a), &self.flag(b))),
            Op::Select(when, a, b) => {
                Number(lifter.select(&self.flag(when), &self.number(a), &self.number(b)))
            }
            Op::Lookup(index, ref table) => Number(lifter.look_up(&self.number(index), table)),
            Op::Test(index, ref table) => Flag(lifter.test(&self.number(index), table)),
            Op::Tile(cell) => Number(lifter.look_up(&self.number(cell), self.tile_kinds())),
            Op::Reaches(..) => Flag(ByCase::only(Truth::UNKNOWN)),
            Op::Flood(_) => Skipped,
            Op::Carried { .. } | Op::Repeat(_) | Op::AtEnd { .. } => {
                unreachable!("a factored task has no loops")
            }
        }
    }

    /// A flag that equals one of the task's wherever another is clear. A loop over members asks
    /// "the first, or else the second", of which nothing would be sure while the first is unknown.
    fn unless(&self, flag: Term, other: Term) -> Term {
        match flag.wire().map(|wire| &self.task.circuit[wire]) {
            Some(&Op::Gate(LogicGate::AndNot, rest, negated)) if negated == other => rest,
            _ => flag,
        }
    }

    /// The abstract value of one part of the key.
    fn read_part(&self, part: usize) -> Term {
        let greatest = self.keys.parts[part].greatest as i64;
        self.lifter.circuit.add(Op::Read(part), (0, greatest))
    }

    fn read(&self, slot: SlotId) -> VagueNumber {
        let Some(part) = self.part_of(slot) else {
            return self
                .lifter
                .anything_in(interval::of_slot(&self.task.layout.slots[slot]));
        };
        match self.pattern.details[&slot] {
            SlotDetail::Whole => VagueNumber::exact(self.read_part(part)),
            SlotDetail::Fixed(value) => VagueNumber::exact(Term::Const(value as i64)),
            SlotDetail::Values(_) => self.read_merged(part),
        }
    }

    /// There is a case for each of the values that are merged into the abstract value 0.
    fn read_merged(&self, part: usize) -> VagueNumber {
        let abstract_values = &self.keys.parts[part].abstract_values;
        let values = 0..abstract_values.len();
        let mut merged: Vec<usize> = values.filter(|&value| abstract_values[value] == 0).collect();
        if merged.is_empty() {
            merged.push(0);
        }
        let case = |merged: usize| {
            self.lifter.circuit.map(self.read_part(part), |read| {
                let is_it = |&own: &u8| own != 0 && i64::from(own) == read;
                abstract_values.iter().position(is_it).unwrap_or(merged) as i64
            })
        };
        self.lifter.one_of(merged.into_iter().map(case))
    }

    fn hazard(&self) -> Term {
        let circuit = &self.lifter.circuit;
        let mut hazard = circuit.any(self.hazards().into_iter().map(|flag| self.may_hold(flag)));
        for (part, detail) in self.pattern.details.values().enumerate() {
            if let SlotDetail::Fixed(_) = detail {
                hazard = circuit.or(hazard, circuit.test(self.read_part(part), |read| read != 0));
            }
        }
        hazard
    }

    fn operators(&self, implied: &[Vec<FlagValue>]) -> Vec<ProjectedOperator> {
        let mut seen = HashSet::default();
        let operators = self.task.operators.iter().zip(implied);
        let operators =
            operators.filter_map(|(operator, implied)| self.operator(operator, implied));
        operators.filter(|operator| seen.insert(operator.clone())).collect()
    }

    /// `None` if it never changes the key.
    fn operator(
        &self,
        operator: &ExplicitOperator,
        implied: &[FlagValue],
    ) -> Option<ProjectedOperator> {
        let mut effects = Vec::new();
        for &(slot, value) in &operator.effects {
            let Some(part) = self.part_of(slot) else { continue };
            let outcomes = self.outcomes(&self.keys.parts[part], self.number(value));
            if outcomes.only() != Some(self.read_part(part)) {
                effects.push((part, outcomes));
            }
        }
        if effects.is_empty() {
            return None;
        }
        let when = self.may_hold_with(operator.when, implied);
        let cost = self.lifter.enclosure(&self.number(operator.cost)).low;
        (when != Term::FALSE).then_some(ProjectedOperator { when, cost, effects })
    }

    fn outcomes(&self, part: &KeyPart, mut value: VagueNumber) -> Outcomes {
        if !part.abstract_values.is_empty() {
            let entries = part.abstract_values.iter().map(|&merged| i64::from(merged)).collect();
            value = self.lifter.look_up(&value, &Table { first: 0, entries });
        }
        match value {
            VagueNumber::Cases(ByCase { mut cases, .. }) => {
                cases.sort_unstable();
                cases.dedup();
                Outcomes::OneOf(cases)
            }
            VagueNumber::Within(ends) => Outcomes::Range { low: ends.low, high: ends.high },
        }
    }

    /// What `Op::Tile` reads, as a table.
    fn tile_kinds(&self) -> &Table {
        self.tile_kinds.get_or_init(|| {
            let tiles = &self.task.tiles;
            self.lifter.circuit.budget.count_table(tiles.len());
            Table { first: 0, entries: (0..tiles.len()).map(|at| tiles.get(at) as i64).collect() }
        })
    }
}
