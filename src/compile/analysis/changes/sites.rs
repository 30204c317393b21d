//! Goes through the rules once, and notes what is known at each statement that changes a tile,
//! or that gives a set a member.

use foldhash::{HashMap, HashSet};

use super::formula::{Formula, FormulaId, Guard, Site, SiteUpdate, Sites, Version};
use super::holders::{Declared, Holder, holder_of_family, holder_of_var};
use crate::compile::normal::{
    Binder, Binding, Domain, Effects, Expr, ExprKind, LocalId, NormalForm, Resource, Stmt, StmtKind,
};
use crate::language::model::{
    Family, Field, Level, ListOp, Quantifier, Scalar, TileSet, Type, Value,
};

pub fn find(level: &Level, form: &NormalForm) -> Sites {
    let declared = Declared::all(level);
    let mut finder = SiteFinder {
        level,
        sites: Sites { holder_count: declared.len(), declared, ..Sites::default() },
        numbers: HashMap::default(),
        versions: Versions::default(),
        guards: Vec::new(),
        choices: Vec::new(),
        locals: vec![KnownLocal::default(); form.local_count],
        assigned: Vec::new(),
    };
    for rule in &form.moves {
        finder.scoped(|this| {
            for param in &rule.params {
                this.bind_each(param);
            }
            this.block(&rule.body);
        });
    }
    // What one stretch requires is known in the later ones of its block.
    for block in form.after.chunk_by(|a, b| a.block == b.block) {
        finder.scoped(|this| {
            for stretch in block {
                this.block(&stretch.body);
            }
        });
    }
    finder.sites
}

/// The walk, with all that is known at the statement at hand.
struct SiteFinder<'l> {
    level: &'l Level,
    sites: Sites,
    /// The formulas whose value follows from their operands, so that equal ones can share a number.
    numbers: HashMap<Formula, FormulaId>,
    versions: Versions,
    guards: Vec<Guard>,
    /// The `Member`s that are in scope, the outermost first.
    choices: Vec<FormulaId>,
    locals: Vec<KnownLocal>,
    /// The locals that have been assigned, those of the innermost scope last.
    assigned: Vec<LocalId>,
}

/// The current version of each part of the state.
#[derive(Default)]
struct Versions {
    tiles: Version,
    angles: Version,
    pieces: Version,
    variables: Version,
}

#[derive(Clone, Copy, Default)]
struct KnownLocal {
    value: FormulaId,
    /// Only a `var` that is not a number has one.
    holder: Option<Holder>,
}

/// Making formulas and sites.
impl SiteFinder<'_> {
    /// A value that is like no other.
    fn fresh(&mut self, formula: Formula) -> FormulaId {
        self.sites.formulas.push(formula);
        self.sites.formulas.len() - 1
    }

    /// The value of any equal formula.
    fn numbered(&mut self, formula: Formula) -> FormulaId {
        if let Some(&known) = self.numbers.get(&formula) {
            return known;
        }
        let id = self.fresh(formula.clone());
        self.numbers.insert(formula, id);
        id
    }

    fn constant(&mut self, value: Scalar) -> FormulaId {
        self.numbered(Formula::Constant(Value::Scalar(value)))
    }

    fn tiles(&mut self, set: TileSet) -> FormulaId {
        self.numbered(Formula::Tiles(set, self.versions.tiles))
    }

    fn note_membership(&mut self, member: FormulaId, set: FormulaId) {
        let guard = Guard { condition: self.numbered(Formula::In { member, set }), holds: true };
        if !self.guards.contains(&guard) {
            self.guards.push(guard);
        }
    }

    /// Some member of a set or a list.
    fn member_of(&mut self, set: FormulaId) -> FormulaId {
        let member = self.fresh(Formula::Member(set));
        self.choices.push(member);
        self.note_membership(member, set);
        member
    }

    /// Keeps just the choices that the update depends on, and the guards that say something of it.
    fn add_site(&mut self, update: SiteUpdate) {
        let operands = update.operands();
        let parts = self.parts_of(operands.to_vec());
        let mut choices = self.choices.clone();
        choices.retain(|choice| parts.contains(choice));
        let mut guards = self.guards.clone();
        guards.retain(|guard| {
            let parts = self.parts_of(vec![guard.condition]);
            choices.iter().chain(&operands).any(|id| parts.contains(id))
        });
        self.sites.all.push(Site { update, guards, choices });
    }

    /// Some formulas, and all that they are made of.
    fn parts_of(&self, mut waiting: Vec<FormulaId>) -> HashSet<FormulaId> {
        let mut parts = HashSet::default();
        while let Some(id) = waiting.pop() {
            if parts.insert(id) {
                waiting.extend(self.sites.formulas[id].operands());
            }
        }
        parts
    }
}

/// Statements.
impl SiteFinder<'_> {
    /// Walks something that may not run, or may stop half way. Nothing that it has found holds
    /// afterwards.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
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

    fn bind_each(&mut self, each: &Binder) -> FormulaId {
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

    fn bind_args(&mut self, args: &[Binding]) {
        let values: Vec<_> = args.iter().map(|arg| self.formula(&arg.value)).collect();
        for (arg, value) in args.iter().zip(values) {
            self.bind(arg.local, value);
        }
    }

    fn require(&mut self, condition: &Expr) {
        let guard = Guard { condition: self.formula(condition), holds: true };
        self.guards.push(guard);
    }

    fn block(&mut self, block: &[Stmt]) {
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

/// Expressions.
impl SiteFinder<'_> {
    fn formula(&mut self, expr: &Expr) -> FormulaId {
        use ExprKind::*;
        let formula = match &expr.kind {
            Constant(value) => Formula::Constant(value.clone()),
            Local(local) => return self.locals[*local].value,
            Var(var) => Formula::Variable(*var, self.versions.variables),
            Entry(entry) => {
                return self.fresh(Formula::Held(holder_of_family(self.level, entry.family)));
            }
            Strict(operand) => return self.formula(operand),
            Piece(body) => return self.constant(Scalar::Piece(*body, 0)),
            Tiles(set) => return self.tiles(*set),
            With { args, body } => {
                self.bind_args(args);
                return self.formula(body);
            }
            Do { body, result } => {
                self.block(body);
                return self.formula(result);
            }
            Reduce(how, cell) => Formula::Reduce(*how, self.formula(cell)),
            Unary(op, a) => Formula::Unary(*op, self.formula(a)),
            Binary(op, a, b) => Formula::Binary(*op, self.formula(a), self.formula(b)),
            And(a, b) => Formula::If {
                condition: self.formula(a),
                then: self.arm(b),
                otherwise: self.constant(Scalar::Bool(false)),
            },
            Or(a, b) => Formula::If {
                condition: self.formula(a),
                then: self.constant(Scalar::Bool(true)),
                otherwise: self.arm(b),
            },
            If { condition, then, otherwise } => Formula::If {
                condition: self.formula(condition),
                then: self.arm(then),
                otherwise: self.arm(otherwise),
            },
            Field(field, piece) => return self.field(*field, piece),
            SymbolAt(cell) => Formula::SymbolAt(self.formula(cell), self.versions.tiles),
            Attribute { tag, cell } => {
                // Both only grow, so their sum changes whenever either does.
                let version = self.versions.tiles + self.versions.angles;
                Formula::Attribute { tag: *tag, cell: self.formula(cell), version }
            }
            LinkField(field, link) => Formula::OfLink(*field, self.formula(link)),
            Range(a, b) => Formula::Range(self.formula(a), self.formula(b)),
            Union(a, b) => Formula::Union(self.formula(a), self.formula(b)),
            Difference(a, b) => Formula::Difference(self.formula(a), self.formula(b)),
            In { member, set } => {
                Formula::In { member: self.formula(member), set: self.formula(set) }
            }
            Covered(_)
            | CoveredByName(_)
            | CellsOf(_)
            | PlacesOf(_)
            | Reach { .. }
            | Ray { .. } => {
                let open = self.tiles(TileSet::Open);
                return self.holding(vec![open]);
            }
            Region(region) => {
                let seeds = self.formula(&region.seeds);
                let open = self.tiles(TileSet::Open);
                return self.holding(vec![seeds, open]);
            }
            Links(_) => {
                let all = self.numbered(Formula::Constant(Value::Set(self.level.links.as_set())));
                return self.holding(vec![all]);
            }
            SetOf(members) => return self.holding_all(members),
            List(op, operands) => return self.list(*op, operands),
            Collect { each, value, .. } => {
                let member = self.scoped(|this| {
                    this.bind_each(each);
                    this.formula(value)
                });
                return self.holding(vec![member]);
            }
            Quantify { quantifier: Quantifier::First, each, body } => {
                let first = self.bind_each(each);
                self.require(body);
                return first;
            }
            Quantify { .. }
            | CanStep { .. }
            | Way { .. }
            | IsPresent(_)
            | SameSet(..)
            | Size(_) => {
                return self.fresh(Formula::Unknown);
            }
        };
        self.numbered(formula)
    }

    /// The formula of an operand that may not be worked out.
    fn arm(&mut self, expr: &Expr) -> FormulaId {
        self.scoped(|this| this.formula(expr))
    }

    fn field(&mut self, field: Field, piece: &Expr) -> FormulaId {
        let formula = Formula::OfPiece(field, self.formula(piece), self.versions.pieces);
        let value = self.numbered(formula);
        // No piece is ever on a wall.
        if field == Field::Cell {
            let open = self.tiles(TileSet::Open);
            self.note_membership(value, open);
        }
        value
    }

    /// Two such sets may differ even if their parts are the same, so each is fresh.
    fn holding(&mut self, parts: Vec<FormulaId>) -> FormulaId {
        self.fresh(Formula::Holding(parts))
    }

    fn holding_all<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>) -> FormulaId {
        let parts = parts.into_iter().map(|part| self.formula(part)).collect();
        self.holding(parts)
    }

    fn list(&mut self, op: ListOp, operands: &[Expr]) -> FormulaId {
        match op {
            ListOp::Of | ListOp::Join => self.holding_all(operands),
            ListOp::Reverse | ListOp::Distinct | ListOp::Slice => self.holding_all([&operands[0]]),
            ListOp::Replace => self.holding_all([&operands[0], &operands[2]]),
            ListOp::Index => {
                let list = self.formula(&operands[0]);
                self.member_of(list)
            }
            ListOp::Same => self.fresh(Formula::Unknown),
        }
    }
}
