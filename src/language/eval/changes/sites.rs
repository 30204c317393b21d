//! Goes through the rules once, and notes what is known at each statement that changes a tile,
//! or that gives a set a member.
#![deny(clippy::wildcard_enum_match_arm)]

use foldhash::{HashMap, HashSet};

use super::form::{Change, Form, Guard, Id, Site, Time};
use crate::language::model::{
    Domain, Expr, ExprKind, Field, Level, ListOp, Node, Part, Quantifier, Scalar, Stmt, StmtKind,
    TileSet, Type, Value, VarKind,
};

/// The forms, the sites, and how many holders they have: the level's variables, then `var` locals.
pub fn of(level: &Level) -> (Vec<Form>, Vec<Site>, usize) {
    let notes = Notes { holders: level.vars.len(), ..Notes::default() };
    let mut walker = Walker { level, notes, locals: Vec::new() };
    for rule in &level.rules.moves {
        walker.scoped(|this| {
            for domain in rule.params.iter() {
                _ = this.bind(domain);
            }
            this.block(&rule.body);
        });
    }
    for block in level.rules.after.iter() {
        walker.scoped(|this| this.block(block));
    }
    (walker.notes.forms, walker.notes.sites, walker.notes.holders)
}

struct Walker<'l> {
    level: &'l Level,
    notes: Notes,
    /// Those of the running def, action or move. A `var` also has the number of its holder.
    locals: Vec<(Id, Option<usize>)>,
}

#[derive(Default)]
struct Notes {
    forms: Vec<Form>,
    shared: HashMap<Form, Id>,
    sites: Vec<Site>,
    holders: usize,
    guards: Vec<Guard>,
    choices: Vec<Id>,
    /// By `Part`.
    times: HashMap<u8, Time>,
}

impl Notes {
    /// A value that is like no other.
    fn fresh(&mut self, form: Form) -> Id {
        self.forms.push(form);
        self.forms.len() - 1
    }

    fn shared(&mut self, form: Form) -> Id {
        let known = self.shared.get(&form).copied();
        known.unwrap_or_else(|| {
            let id = self.fresh(form.clone());
            *self.shared.entry(form).or_insert(id)
        })
    }

    fn constant(&mut self, value: Scalar) -> Id {
        self.shared(Form::Constant(Value::Scalar(value)))
    }

    fn time(&self, part: Part) -> Time {
        self.times.get(&(part as u8)).copied().unwrap_or(0)
    }

    fn touch(&mut self, part: Part) {
        *self.times.entry(part as u8).or_default() += 1;
    }

    fn tiles(&mut self, set: TileSet) -> Id {
        self.shared(Form::Tiles(set, self.time(Part::Tiles)))
    }

    fn known_in(&mut self, member: Id, set: Id) {
        let guard = (self.shared(Form::In(member, set)), true);
        if !self.guards.contains(&guard) {
            self.guards.push(guard);
        }
    }

    fn member(&mut self, set: Id) -> Id {
        let member = self.fresh(Form::Member(set));
        self.choices.push(member);
        self.known_in(member, set);
        member
    }

    /// Keeps the choices that the change depends on, and the guards that say something of it.
    fn site(&mut self, change: Change) {
        let parts = self.parts_of(change.operands().to_vec());
        let choices: Vec<Id> =
            self.choices.iter().copied().filter(|id| parts.contains(id)).collect();
        let bears = |&(guard, _): &Guard| {
            let parts = self.parts_of(vec![guard]);
            choices.iter().chain(&change.operands()).any(|id| parts.contains(id))
        };
        let guards = self.guards.iter().copied().filter(bears).collect();
        self.sites.push(Site { change, guards, choices });
    }

    /// Some forms, and all that they are made of.
    fn parts_of(&self, mut waiting: Vec<Id>) -> HashSet<Id> {
        let mut parts = HashSet::default();
        while let Some(id) = waiting.pop() {
            if parts.insert(id) {
                waiting.extend(self.forms[id].operands());
            }
        }
        parts
    }
}

impl Walker<'_> {
    /// For what may not run, or may stop half way: nothing that it has found holds afterwards.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let guards = self.notes.guards.len();
        let choices = self.notes.choices.len();
        let before = self.locals.clone();
        let result = work(self);
        self.notes.guards.truncate(guards);
        self.notes.choices.truncate(choices);
        self.locals.truncate(before.len());
        for local in 0..before.len() {
            if self.locals[local] != before[local] {
                self.forget(local);
            }
        }
        result
    }

    fn guarded<T>(&mut self, guard: Guard, work: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|this| {
            this.notes.guards.push(guard);
            work(this)
        })
    }

    fn forget(&mut self, local: usize) {
        let form = self.locals[local].1.map_or(Form::Unknown, Form::Held);
        self.locals[local].0 = self.notes.fresh(form);
    }

    fn called<T>(&mut self, args: &[Expr], body: impl FnOnce(&mut Self) -> T) -> T {
        let args = args.iter().map(|arg| (self.form(arg), None)).collect();
        let caller = std::mem::replace(&mut self.locals, args);
        let result = body(self);
        self.locals = caller;
        result
    }

    /// Makes some member of a domain the next local.
    fn bind(&mut self, domain: &Domain) -> Id {
        let member = match domain {
            Domain::Toward(parts) => return self.bind(&parts.0),
            Domain::Values(set) if *set.ty.member() != Type::Piece => {
                let set = self.form(set);
                self.notes.member(set)
            }
            Domain::Members(_) | Domain::Values(_) => self.notes.fresh(Form::Unknown),
        };
        self.locals.push((member, None));
        member
    }

    fn require(&mut self, condition: &Expr) {
        let guard = (self.form(condition), true);
        self.notes.guards.push(guard);
    }

    fn block(&mut self, block: &[Stmt]) {
        for stmt in block.iter() {
            self.statement(stmt);
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        use StmtKind::*;
        match &stmt.kind {
            SetSymbol { cell, symbol } => {
                let change = Change::Assign { cell: self.form(cell), symbol: self.form(symbol) };
                self.notes.site(change);
            }
            Swap(a, b) => {
                let change = Change::Swap(self.form(a), self.form(b));
                self.notes.site(change);
            }
            Rotate { cells, .. } => self.scoped(|this| {
                let cell = cells.as_ref().map(|cells| match this.form(cells) {
                    set if cells.ty.is_set() => this.notes.member(set),
                    cell => cell,
                });
                this.notes.site(Change::Turn(cell));
            }),
            Require(condition) => self.require(condition),
            Let(value) => {
                let value = self.form(value);
                self.locals.push((value, None));
            }
            Declare(value) => {
                // A number may be counted up for ever, so it is not followed.
                let holder = (*value.ty.member() != Type::Int).then_some(self.notes.holders);
                self.notes.holders += 1;
                let held = self.held(holder, value);
                self.locals.push((held, holder));
            }
            SetLocal { local, value } => {
                self.locals[*local].0 = self.held(self.locals[*local].1, value);
            }
            If { condition, then, otherwise } => {
                let condition = self.form(condition);
                self.guarded((condition, true), |this| this.block(then));
                self.guarded((condition, false), |this| this.block(otherwise));
            }
            Try { body, otherwise } => [body, otherwise]
                .into_iter()
                .for_each(|block| self.scoped(|this| this.block(block))),
            For { domain, filter, body } => self.scoped(|this| {
                this.bind(domain);
                this.rounds(stmt, filter.as_ref(), body);
            }),
            Repeat { body, .. } => self.scoped(|this| this.rounds(stmt, None, body)),
            While { condition, body } => {
                self.scoped(|this| this.rounds(stmt, Some(condition), body));
            }
            Call { action, args } => {
                let body = &self.level.rules.actions[*action].body;
                self.called(args, |this| this.block(body));
            }
            Assign { var, value } | Include { var, member: value, present: true }
                if self.level.vars[*var].kind == VarKind::Set =>
            {
                self.scoped(|this| _ = this.held(Some(*var), value));
            }
            Step { .. }
            | Jump { .. }
            | Face { .. }
            | Remove(_)
            | Add { .. }
            | Assign { .. }
            | Include { .. }
            | Break => {}
        }
        for &part in Node::Stmt(stmt).effects().writes.iter() {
            self.notes.touch(part);
        }
    }

    fn held(&mut self, holder: Option<usize>, value: &Expr) -> Id {
        let is_one = !value.ty.is_collection();
        let value = self.form(value);
        if let Some(holder) = holder {
            self.notes.site(Change::Hold { holder, value, is_one });
        }
        value
    }

    /// Any one round of a loop, before which all that the loop writes may have changed.
    fn rounds(&mut self, whole: &Stmt, condition: Option<&Expr>, body: &[Stmt]) {
        for part in [Part::Tiles, Part::Attributes, Part::Angles, Part::Pieces, Part::Variables] {
            if self
                .level
                .rules
                .find(Node::Stmt(whole), &|node| node.writes(part))
                .is_some()
            {
                self.notes.touch(part);
            }
        }
        self.forget_assigned(whole);
        if let Some(condition) = condition {
            self.require(condition);
        }
        self.block(body);
        // The loop may end before its first round, or at a `break` halfway through one.
        self.forget_assigned(whole);
    }

    /// Forgets the value of each local that a statement may assign.
    fn forget_assigned(&mut self, whole: &Stmt) {
        Node::Stmt(whole).walk(&mut |node| {
            if let Node::Stmt(&Stmt { kind: StmtKind::SetLocal { local, .. }, .. }) = node
                && local < self.locals.len()
            {
                self.forget(local);
            }
        });
    }

    fn form(&mut self, expr: &Expr) -> Id {
        use ExprKind::*;
        let level = self.level;
        let topology = self.level.board.topology;
        let count = |count: usize| Form::Constant(Value::Scalar(Scalar::Int(count as i64)));
        let form = match &expr.kind {
            Constant(value) => Form::Constant(value.clone()),
            Local(index) => return self.locals[*index].0,
            Var(var) => Form::Variable(*var, self.notes.time(Part::Variables)),
            Piece(body) => return self.notes.constant(Scalar::Piece(*body, 0)),
            Rows => count(topology.rows),
            Cols => count(topology.cols),
            Floors => count(topology.floors),
            Tiles(set) => return self.notes.tiles(*set),
            Call { def, args } => {
                return self.called(args, |this| this.form(&level.rules.defs[*def].body));
            }
            Do { body, result } => {
                self.block(body);
                return self.form(result);
            }
            Reduce(how, cell) => Form::Reduce(*how, self.form(cell)),
            Unary(op, a) => Form::Unary(*op, self.form(a)),
            Binary(op, a, b) => Form::Binary(*op, self.form(a), self.form(b)),
            And(a, b) => {
                Form::If(self.form(a), self.arm(b), self.notes.constant(Scalar::Bool(false)))
            }
            Or(a, b) => {
                Form::If(self.form(a), self.notes.constant(Scalar::Bool(true)), self.arm(b))
            }
            If { condition, then, otherwise } => {
                Form::If(self.form(condition), self.arm(then), self.arm(otherwise))
            }
            Field(field, piece) => return self.of_piece(*field, piece),
            SymbolAt(cell) => Form::SymbolAt(self.form(cell), self.notes.time(Part::Tiles)),
            Attribute { tag, cell } => {
                let time = self.notes.time(Part::Attributes) + self.notes.time(Part::Angles);
                Form::Attribute(*tag, self.form(cell), time)
            }
            LinkField(field, link) => Form::OfLink(*field, self.form(link)),
            Range(a, b) => Form::Range(self.form(a), self.form(b)),
            Union(a, b) => Form::Union(self.form(a), self.form(b)),
            Difference(a, b) => Form::Difference(self.form(a), self.form(b)),
            In { member, set } => Form::In(self.form(member), self.form(set)),
            Covered(_)
            | CellsOf(_)
            | PlacesOf(_)
            | Reach(_)
            | Links(_)
            | SetOf(_)
            | Collect { .. }
            | List(..)
            | Quantify { .. }
            | CanStep { .. }
            | SameSet(..)
            | Size(_) => return self.loose_form(expr),
        };
        self.notes.shared(form)
    }

    fn arm(&mut self, expr: &Expr) -> Id {
        self.scoped(|this| this.form(expr))
    }

    fn of_piece(&mut self, field: Field, piece: &Expr) -> Id {
        let form = Form::OfPiece(field, self.form(piece), self.notes.time(Part::Pieces));
        let id = self.notes.shared(form);
        let open = self.notes.tiles(TileSet::Open);
        if field == Field::Cell {
            self.notes.known_in(id, open);
        }
        id
    }

    /// Of an expression of which only something is known.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it is safe to know nothing")]
    fn loose_form(&mut self, expr: &Expr) -> Id {
        use ExprKind::*;
        let held = match &expr.kind {
            Covered(_) | CellsOf(_) | PlacesOf(_) | Reach(_) => {
                vec![self.notes.tiles(TileSet::Open)]
            }
            Links(_) => {
                vec![
                    self.notes
                        .shared(Form::Constant(Value::Set(self.level.links.as_set()))),
                ]
            }
            SetOf(parts) | List(ListOp::Of | ListOp::Join, parts) => {
                parts.iter().map(|part| self.form(part)).collect()
            }
            List(ListOp::Reverse | ListOp::Distinct | ListOp::Slice, parts) => {
                vec![self.form(&parts[0])]
            }
            List(ListOp::Replace, parts) => vec![self.form(&parts[0]), self.form(&parts[2])],
            List(ListOp::Index, parts) => {
                let list = self.form(&parts[0]);
                return self.notes.member(list);
            }
            Collect { domain, value, .. } => vec![self.scoped(|this| {
                this.bind(domain);
                this.form(value)
            })],
            Quantify { quantifier: Quantifier::First, domain, body } => {
                let first = self.bind(domain);
                self.require(body);
                self.locals.pop();
                return first;
            }
            _ => return self.notes.fresh(Form::Unknown),
        };
        self.notes.fresh(Form::Holding(held))
    }
}
