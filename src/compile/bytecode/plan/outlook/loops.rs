//! The outlook of domains, and of all that goes through members or along ways.

use super::assessor::Assessor;
use super::extent::{Extent, Risks, SAFE_MAGNITUDE};
use crate::compile::bytecode::plan::gathering::Gathering;
use crate::compile::normal::{Barrier, Binder, Domain, Expr, Region, Stmt, StmtKind};
use crate::language::eval::MAX_LIST;
use crate::language::model::{Dir, Quantifier, Set, Turn, Type};

impl Assessor<'_> {
    pub(super) fn domain(&mut self, domain: &Domain, risks: &mut Risks) -> Extent {
        match domain {
            Domain::Members(group) => self.groups[*group],
            Domain::On { group, cell } => {
                self.expr(cell, risks);
                let all = self.groups[*group];
                if self.is_guessing { all.member() } else { all }
            }
            Domain::Values(values) => {
                let mut extent = self.expr(values, risks);
                extent.members = extent.members.min(self.most_members(&values.ty));
                // No list has pieces, and to go through a set leaves out those that were removed.
                extent.is_present = true;
                extent
            }
            Domain::Toward { domain, dir } => {
                let extent = self.domain(domain, risks);
                self.expr(dir, risks);
                extent
            }
        }
    }

    /// The most members that any set of this type has.
    fn most_members(&self, ty: &Type) -> u64 {
        let count = match ty.member() {
            _ if !ty.is_set() => return u64::MAX,
            Type::Bool => 2,
            Type::Dir => Dir::ALL.len(),
            Type::Turn => Turn::ALL.len(),
            Type::Enum(kind) => self.level.rules.enums[*kind].values.len(),
            Type::Piece => self.level.bodies.len(),
            Type::Link => self.level.links.all.len(),
            _ => return u64::MAX,
        };
        count as u64
    }

    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        each: &Binder,
        body: &Expr,
        risks: &mut Risks,
    ) -> Extent {
        use Quantifier::*;
        let domain = self.bind_each(each);
        let round = self.assess(body);
        let count = domain.extent.members;
        risks.include(domain.risks);
        risks.include(round.risks.repeated(count));
        risks.may_refuse |= matches!(quantifier, First | Min | Max);
        match quantifier {
            Any | All | Count => Extent::natural(count),
            First => domain.extent.member(),
            Min | Max => round.extent,
            Sum => {
                let magnitude = round.extent.magnitude.saturating_mul(count);
                risks.may_fault |= magnitude > SAFE_MAGNITUDE;
                Extent { magnitude, ..round.extent }
            }
        }
    }

    pub(super) fn collect(
        &mut self,
        each: &Binder,
        filter: Option<&Expr>,
        value: &Expr,
        risks: &mut Risks,
    ) -> Extent {
        let domain = self.bind_each(each);
        let members = domain.extent.members;
        let mut round = Risks::default();
        if let Some(filter) = filter {
            self.expr(filter, &mut round);
        }
        let extent = self.expr(value, &mut round);
        risks.include(domain.risks);
        risks.include(round.repeated(members));
        risks.may_fault |= members > MAX_LIST as u64;
        Extent { members, ..extent }
    }

    /// That of a `Do`. Something is known only of the forms that the normal form itself writes.
    pub(super) fn statements(&mut self, body: &[Stmt], result: &Expr, risks: &mut Risks) -> Extent {
        if let Some(gathering) = Gathering::of(body, result) {
            return self.gather(&gathering.outer, &gathering, risks);
        }
        for stmt in body {
            let StmtKind::Let(binding) = &stmt.kind else {
                risks.include(Risks::ANY);
                return Extent::UNKNOWN;
            };
            risks.include(self.bind(binding.local, &binding.value));
        }
        self.expr(result, risks)
    }

    /// `outer` are the names that are still to be bound.
    fn gather(&mut self, outer: &[&Binder], whole: &Gathering, risks: &mut Risks) -> Extent {
        let [each, later @ ..] = outer else {
            return self.collect(whole.innermost, whole.filter, whole.value, risks);
        };
        let domain = self.bind_each(each);
        let mut round = Risks::default();
        let of_round = self.gather(later, whole, &mut round);
        let members = of_round.members.saturating_mul(domain.extent.members);
        risks.include(domain.risks);
        risks.include(round.repeated(domain.extent.members));
        risks.may_fault |= members > Set::MAX_LISTED;
        Extent { members, ..of_round }
    }

    /// The most ways that the board has.
    fn count_ways(&self) -> u64 {
        let directions = self.level.board.lattice().directions();
        self.on_board().members * directions.iter().count() as u64
    }

    /// Adds the risks of reading a barrier on every way, for each cell of a piece.
    pub(super) fn barrier(&mut self, barrier: Option<&Barrier>, risks: &mut Risks) {
        let Some(Barrier { cell, is_shut, .. }) = barrier else { return };
        self.note_on_board(*cell);
        let sizes = self.level.bodies.iter().map(|body| body.shape.len() as u64);
        let readings = self.count_ways().saturating_mul(sizes.max().unwrap_or(1));
        risks.include(self.assess(is_shut).risks.repeated(readings));
    }

    pub(super) fn region(&mut self, region: &Region, risks: &mut Risks) -> Extent {
        let cells = self.expr(&region.seeds, risks).joined(self.on_board());
        self.note_on_board(region.from);
        self.note_on_board(region.to);
        risks.include(self.assess(&region.condition).risks.repeated(self.count_ways()));
        risks.may_fault |= cells.members > Set::MAX_LISTED;
        cells
    }
}
