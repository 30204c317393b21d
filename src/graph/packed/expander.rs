//! The moves and the goal test of packed states: by the kernel where it can, else by the
//! plain evaluator.

use crate::eval::{Machine, Stop, World};
use crate::graph::kernel::{Kernel, LANES, Registers, Successors};
use crate::graph::layout::Layout;
use crate::graph::ones;
use crate::model::{Domain, ExprKind, Move, Scalar, State, Value};

/// How many states the plain evaluator takes at a time, and how many fast states each is worth.
const PLAIN_BATCH: usize = 16;
const PLAIN_EFFORT: u64 = 64;

pub struct Expander<'w, 'l> {
    pub layout: Layout,
    /// Whether a move with an error counts as refused, instead of ending the search.
    pub(super) is_tolerant: bool,
    /// The first error that was passed over.
    pub(super) tolerated: Option<Stop>,
    pub(super) effort: u64,
    pub(super) has_unit_costs: bool,
    kernel: Option<(Kernel, Box<Registers>)>,
    machine: Machine<'w, 'l>,
    state: State,
    next: State,
    choices: Vec<Move>,
    /// Whether `choices` holds for every state.
    has_fixed_choices: bool,
}

impl<'w, 'l> Expander<'w, 'l> {
    pub fn new(
        world: &'w World<'l>,
        start: &State,
        layout: Layout,
        kernel: Option<Kernel>,
    ) -> Self {
        let (mut machine, mut choices, rules) =
            (Machine::new(world), Vec::new(), &world.level.rules);
        let is_fixed =
            |domain: &Domain| matches!(domain, Domain::Values(set) if rules.is_fixed(set));
        let has_fixed_choices = rules.moves.iter().all(|rule| rule.params.iter().all(is_fixed))
            && machine.choices(start, &mut choices).is_ok();
        Self {
            layout,
            is_tolerant: false,
            tolerated: None,
            effort: 0,
            has_unit_costs: rules.moves.iter().all(|rule| rule.cost.is_none()),
            kernel: kernel.map(|kernel| {
                let registers = Box::new(Registers::new(&kernel));
                (kernel, registers)
            }),
            machine,
            state: start.clone(),
            next: State::default(),
            choices,
            has_fixed_choices,
        }
    }

    pub fn is_compiled(&self) -> bool {
        self.kernel.is_some()
    }

    pub(super) fn batch_size(&self) -> usize {
        if self.is_compiled() { LANES } else { PLAIN_BATCH }
    }

    pub(super) fn has_free_moves(&self) -> bool {
        let costs = self.machine.level.rules.moves.iter().filter_map(|rule| rule.cost.as_ref());
        match &self.kernel {
            Some((kernel, _)) => kernel.has_free_moves,
            None => !(costs.into_iter()).all(|cost| {
                matches!(cost.kind, ExprKind::Constant(Value::Scalar(Scalar::Int(1..))))
            }),
        }
    }

    /// A state of this level, to unpack into.
    pub(super) fn template(&self) -> State {
        self.state.clone()
    }

    /// The lanes that meet the goal, and those where testing it is an error.
    pub(super) fn goals(&mut self, states: &[u64]) -> (u64, u64) {
        let width = self.layout.words;
        let (sure, doubt) = match &mut self.kernel {
            Some((kernel, registers)) => registers.run(
                &kernel.goal,
                &kernel.tiles,
                (states, width),
                &mut Successors::default(),
            ),
            None => (0, u64::MAX >> (LANES - states.len() / width)),
        };
        let (mut goals, mut faults) = (sure & !doubt, 0);
        for lane in ones(doubt) {
            self.layout.unpack(&states[lane * width..][..width], &mut self.state);
            match self.machine.is_goal(&self.state) {
                Ok(is_goal) => goals |= u64::from(is_goal) << lane,
                Err(stop) => faults |= u64::from(self.is_fatal(stop)) << lane,
            }
        }
        (goals, faults)
    }

    /// Fails with the first lane that has an error.
    pub(super) fn expand(&mut self, states: &[u64], out: &mut Successors) -> Result<(), usize> {
        let width = self.layout.words;
        out.len = 0;
        let doubt = match &mut self.kernel {
            Some((kernel, registers)) => {
                self.effort += LANES as u64;
                registers.run(&kernel.moves, &kernel.tiles, (states, width), out).1
            }
            None => u64::MAX >> (LANES - states.len() / width),
        };
        if doubt != 0 {
            out.remove_lanes(doubt, width);
        }
        for lane in ones(doubt) {
            self.effort += PLAIN_EFFORT;
            self.layout.unpack(&states[lane * width..][..width], &mut self.state);
            if !self.has_fixed_choices
                && self
                    .machine
                    .choices(&self.state, &mut self.choices)
                    .is_err_and(|stop| self.is_fatal(stop))
            {
                return Err(lane);
            }
            for choice in 0..self.choices.len() {
                self.next.clone_from(&self.state);
                match self.machine.make(&self.choices[choice], &mut self.next) {
                    Ok(cost) => self.layout.pack(&self.next, out.push(lane, cost, width)),
                    Err(stop) if stop.is_fault() && self.is_fatal(stop) => return Err(lane),
                    Err(_) => {}
                }
            }
        }
        Ok(())
    }

    /// The moves of a true state that lead to a wanted one, in the order of the tie-break.
    /// `None` if the kernel cannot tell.
    pub(super) fn wanted_moves(
        &mut self,
        state: &State,
        out: &mut Successors,
        is_wanted: impl Fn(&[u64]) -> bool,
    ) -> Option<Vec<Move>> {
        let (width, (kernel, registers)) = (self.layout.words, self.kernel.as_mut()?);
        let mut words = vec![0; width];
        self.layout.pack(state, &mut words);
        out.len = 0;
        if registers.run(&kernel.moves, &kernel.tiles, (&words, width), out).1 != 0 {
            return None;
        }
        let made = registers.moves_made(&kernel.moves).zip(out.words.chunks_exact(width));
        let originals = self.layout.originals(state);
        let wanted = made.filter(|(_, words)| is_wanted(words));
        let mut choices: Vec<Move> =
            wanted.map(|(choice, _)| choice.with_pieces(|body| originals[body])).collect();
        choices.sort_by(|a, b| self.machine.world.order_of_moves(state, a, b));
        Some(choices)
    }

    fn is_fatal(&mut self, fault: Stop) -> bool {
        self.tolerated.get_or_insert(fault);
        !self.is_tolerant
    }
}
