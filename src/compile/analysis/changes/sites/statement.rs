//! Walks statements, and keeps track of the locals and the conditions that are in force.

use super::finder::{KnownLocal, SiteFinder};
use crate::compile::analysis::changes::formula::{Formula, FormulaId, Guard, SiteUpdate};
use crate::compile::analysis::changes::holders::{Holder, holder_of_family, holder_of_var};
use crate::compile::normal::{
    Binder, Binding, Domain, Effects, Expr, LocalId, Resource, Stmt, StmtKind,
};
use crate::language::model::{Family, Type};

impl SiteFinder<'_> {
    /// Walks something that may not run, or may stop half way. Nothing that it has found holds
    /// afterwards.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let guards = self.guards.len();
        let choices = self.choices.len();
        let assigned = self.assigned.len();
        let result = work(self);
        self.guards.truncate(guards);
        self.choices.truncate(choices);
        // They stay in `assigned`, since the enclosing scope must forget them too.
        for index in assigned..self.assigned.len() {
            self.forget(self.assigned[index]);
        }
        result
    }

    fn branch(&mut self, guard: Guard, block: &[Stmt]) {
        self.scoped(|this| {
            this.guards.push(guard);
            this.block(block);
        });
    }

    /// From here on, a `var` local may have any value that it is ever given.
    fn forget(&mut self, local: LocalId) {
        let formula = self.locals[local].holder.map_or(Formula::Unknown, Formula::Held);
        self.locals[local].value = self.fresh(formula);
    }

    fn bind(&mut self, local: LocalId, value: FormulaId) {
        self.locals[local] = KnownLocal { value, holder: None };
    }

    pub(super) fn bind_each(&mut self, each: &Binder) -> FormulaId {
        let member = self.member_of_domain(&each.domain);
        self.bind(each.local, member);
        member
    }

    fn member_of_domain(&mut self, domain: &Domain) -> FormulaId {
        match domain {
            Domain::Toward { domain, .. } => self.member_of_domain(domain),
            Domain::Values(set) if *set.ty.member() != Type::Piece => {
                let set = self.formula(set);
                self.member_of(set)
            }
            Domain::Members(_) | Domain::On { .. } | Domain::Values(_) => {
                self.fresh(Formula::Unknown)
            }
        }
    }

    pub(super) fn bind_args(&mut self, args: &[Binding]) {
        let values: Vec<_> = args.iter().map(|arg| self.formula(&arg.value)).collect();
        for (arg, value) in args.iter().zip(values) {
            self.bind(arg.local, value);
        }
    }

    pub(super) fn require(&mut self, condition: &Expr) {
        let guard = Guard { condition: self.formula(condition), holds: true };
        self.guards.push(guard);
    }

    pub(super) fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            self.statement(stmt);
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        use StmtKind::*;
        match &stmt.kind {
            SetSymbol { cell, symbol } => {
                let cell = self.formula(cell);
                let symbol = self.formula(symbol);
                self.add_site(SiteUpdate::SetSymbol { cell, symbol });
                self.versions.tiles += 1;
            }
            Swap(a, b) => {
                let update = SiteUpdate::Swap(self.formula(a), self.formula(b));
                self.add_site(update);
                self.versions.tiles += 1;
            }
            Cycle { cells, .. } => {
                // Any tile of the list may come to any of its cells, so neither is a choice.
                let cells = self.formula(cells);
                let cell = self.fresh(Formula::Member(cells));
                self.add_site(SiteUpdate::Swap(cell, cell));
                self.versions.tiles += 1;
            }
            Rotate { cells, .. } => self.rotate(cells.as_ref()),
            Assign { var, value } | Include { var, member: value, present: true } => {
                self.store(holder_of_var(self.level, *var), value);
                self.versions.variables += 1;
            }
            AssignEntry { entry, value } | IncludeEntry { entry, member: value, present: true } => {
                self.store(holder_of_family(self.level, entry.family), value);
                self.versions.variables += 1;
            }
            Include { .. } | IncludeEntry { .. } => self.versions.variables += 1,
            Step { .. } | Jump { .. } | Face { .. } => self.versions.pieces += 1,
            Add { with, .. } => {
                for given in with {
                    let family = Family::PieceVar(given.piece_var);
                    self.store(holder_of_family(self.level, family), &given.value);
                }
                self.change_members();
            }
            Remove(_) => self.change_members(),
            Together(body) => self.block(body),
            Require(condition) => self.require(condition),
            Let(binding) => {
                let value = self.formula(&binding.value);
                self.bind(binding.local, value);
            }
            Declare(binding) => self.declare(binding),
            SetLocal(Binding { local, value }) => {
                self.locals[*local].value = self.give(self.locals[*local].holder, value);
                self.assigned.push(*local);
            }
            If { condition, then, otherwise } => {
                let condition = self.formula(condition);
                self.branch(Guard { condition, holds: true }, then);
                self.branch(Guard { condition, holds: false }, otherwise);
            }
            Try { body, otherwise } => {
                self.scoped(|this| this.block(body));
                self.scoped(|this| this.block(otherwise));
            }
            For { each, filter, body } => self.scoped(|this| {
                this.bind_each(each);
                this.any_round(stmt, filter.as_ref(), body);
            }),
            Repeat { body, .. } => self.scoped(|this| this.any_round(stmt, None, body)),
            While { condition, body } => {
                self.scoped(|this| this.any_round(stmt, Some(condition), body));
            }
            Break => {}
            With { args, body } => {
                self.bind_args(args);
                self.block(body);
            }
        }
    }

    /// Notes that one of a holder's variables is given a value, or a member.
    fn store(&mut self, holder: Holder, value: &Expr) {
        if self.sites.declared[holder].is_set {
            self.scoped(|this| this.give(Some(holder), value));
        }
    }

    /// A member's variables come and go with it.
    fn change_members(&mut self) {
        self.versions.pieces += 1;
        if !self.level.rules.piece_vars.is_empty() {
            self.versions.variables += 1;
        }
    }

    fn rotate(&mut self, cells: Option<&Expr>) {
        self.scoped(|this| {
            let cell = cells.map(|cells| {
                let named = this.formula(cells);
                if cells.ty.is_set() { this.member_of(named) } else { named }
            });
            this.add_site(SiteUpdate::Turn(cell));
        });
        self.versions.angles += 1;
    }

    fn declare(&mut self, binding: &Binding) {
        // A number may be counted up for ever, so its values are not gathered.
        let mut holder = None;
        if *binding.value.ty.member() != Type::Int {
            holder = Some(self.sites.holder_count);
            self.sites.holder_count += 1;
        }
        let value = self.give(holder, &binding.value);
        self.locals[binding.local] = KnownLocal { value, holder };
    }

    /// The formula of a value that a holder is given, if there is a holder.
    fn give(&mut self, holder: Option<Holder>, value: &Expr) -> FormulaId {
        let is_scalar = !value.ty.is_collection();
        let value = self.formula(value);
        if let Some(holder) = holder {
            self.add_site(SiteUpdate::Hold { holder, value, is_scalar });
        }
        value
    }

    /// Walks one round that stands for every round of the loop `whole`. Earlier rounds may have
    /// changed all that the loop writes.
    fn any_round(&mut self, whole: &Stmt, condition: Option<&Expr>, body: &[Stmt]) {
        for resource in Effects::of_block(&[], std::slice::from_ref(whole)).writes {
            match resource {
                Resource::Tiles => self.versions.tiles += 1,
                Resource::Angles => self.versions.angles += 1,
                Resource::Variable(_) | Resource::Family(_) => self.versions.variables += 1,
                Resource::Local(local) => self.forget(local),
                Resource::Pieces(_)
                | Resource::UnknownPieces
                | Resource::Solids
                | Resource::CoveredCells => self.versions.pieces += 1,
            }
        }
        if let Some(condition) = condition {
            self.require(condition);
        }
        self.block(body);
    }
}
