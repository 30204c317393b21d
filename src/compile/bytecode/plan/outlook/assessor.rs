//! What is known of the locals, and the questions that the rest of the plan may ask.

use foldhash::HashMap;

use super::extent::{Extent, Outlook, Risks};
use crate::compile::bytecode::word::GREATEST_COORDINATE;
use crate::compile::normal::{Binder, Expr, LocalId, NormalForm};
use crate::language::model::{Family, Level, Scalar, Type};

/// Gives the outlook of expressions, from what is known of the locals that they read.
pub struct Assessor<'l> {
    pub level: &'l Level,
    pub(super) locals: Vec<Extent>,
    /// By tag, for those that have been asked about.
    pub(super) attributes: HashMap<usize, Outlook>,
    /// By group, that of its members.
    pub(super) groups: Vec<Extent>,
    /// That of any variable of a family, for those that have been asked about.
    pub(super) families: HashMap<Family, Extent>,
    /// Whether each cell is taken to have one member of a group, where it might have them all.
    pub(super) is_guessing: bool,
    /// Whether any piece can be off the board.
    pub may_lack_pieces: bool,
}

impl<'l> Assessor<'l> {
    pub fn new(level: &'l Level, form: &NormalForm) -> Self {
        let may_lack_pieces = (0..level.bodies.len()).any(|body| level.may_be_absent(body));
        let members_of = |group| {
            let members = level.members(group).map(|body| Extent::of_body(&level.bodies[body]));
            members.fold(Extent::EMPTY, Extent::joined)
        };
        Self {
            level,
            groups: (0..level.rosters.len()).map(members_of).collect(),
            families: HashMap::default(),
            locals: vec![Extent::UNKNOWN; form.local_count],
            attributes: HashMap::default(),
            is_guessing: false,
            may_lack_pieces,
        }
    }

    /// Notes a local whose value the bytecode holds, and which therefore fits its word.
    pub fn note(&mut self, local: LocalId, ty: &Type, mut extent: Extent) {
        if *ty == Type::Cell {
            extent.magnitude = extent.magnitude.min(GREATEST_COORDINATE);
        }
        self.locals[local] = extent;
    }

    /// Assesses the value of a `let`, and notes its local.
    pub fn bind(&mut self, local: LocalId, value: &Expr) -> Risks {
        let Outlook { risks, extent } = self.assess(value);
        self.locals[local] = extent;
        risks
    }

    /// Assesses a domain, and notes the local that takes its members.
    pub fn bind_each(&mut self, each: &Binder) -> Outlook {
        let mut risks = Risks::default();
        let extent = self.domain(&each.domain, &mut risks);
        self.locals[each.local] = extent.member();
        Outlook { risks, extent }
    }

    /// Notes a local that holds a cell of the board.
    pub fn note_on_board(&mut self, local: LocalId) {
        self.locals[local] = self.on_board().member();
    }

    /// Notes that statements follow, which may remove a piece that the local holds.
    pub fn forget_presence(&mut self, local: LocalId) {
        self.locals[local].is_present = false;
    }

    pub fn assess(&mut self, expr: &Expr) -> Outlook {
        let mut risks = Risks::default();
        let extent = self.expr(expr, &mut risks);
        Outlook { risks, extent }
    }

    /// How many rounds an expression is likely to take at most. This is no bound.
    pub fn likely_rounds(&mut self, expr: &Expr) -> u64 {
        self.is_guessing = true;
        let rounds = self.assess(expr).risks.rounds;
        self.is_guessing = false;
        rounds
    }

    /// Whether an expression gives a piece that has not been removed.
    pub fn is_present(&mut self, piece: &Expr) -> bool {
        !self.may_lack_pieces || self.assess(piece).extent.is_present
    }

    /// That of any cells of the board.
    pub(super) fn on_board(&self) -> Extent {
        let topology = self.level.board.topology;
        let last = Extent::of_scalar(Scalar::Cell(topology.last()));
        Extent { members: topology.area() as u64, ..last }
    }
}
