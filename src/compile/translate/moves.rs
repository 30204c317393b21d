//! Symbolic whole moves, and the goal.

use super::order::body_of;
use super::sparse::Tried;
use super::translator::{Local, Purpose, Reachable, Translator};
use super::value::{Members, Point, Val, decode};
use crate::compile::task::{Obstacle, Term};
use crate::language::model::{Domain, Goal, GoalPicture, Move, MoveRule, Scalar, Type};

impl Translator<'_> {
    /// Adds an operator for every move.
    pub fn moves(&mut self) {
        for rule in 0..self.level.rules.moves.len() {
            self.attempt(rule, &mut Vec::new(), Term::TRUE);
        }
    }

    /// Notes which rule is being translated, unless an earlier one has failed.
    fn turn_to(&mut self, rule: Obstacle) {
        self.at_hand = if self.circuit.has_failed { self.at_hand } else { rule };
    }

    /// Adds one for each choice of the parameters after `args`, in these lanes.
    fn attempt(&mut self, number: usize, args: &mut Vec<Val>, live: Term) {
        let rule = &self.level.rules.moves[number];
        self.turn_to(Obstacle::Move(number));
        self.begin(live);
        self.locals.extend(args.iter().cloned().map(Local::Fixed));
        let Some(domain) = rule.params.get(args.len()) else {
            // A move that is refused in every lane has no operator.
            if let Ok(cost) = self.make(rule) {
                let known = args
                    .iter()
                    .zip(&rule.params)
                    .map(|(arg, domain)| self.known(arg, domain));
                self.add_operator(
                    known.collect::<Option<_>>().map(|args| Move::Rule(number, args)),
                    cost,
                );
            }
            return;
        };
        let Ok(members) = self.before_cost(|this| this.members(domain)) else { return };
        let live = self.path.live;
        let first = self.found.operators.len();
        let mark = self.mark();
        let mut try_each = |this: &mut Self, members: Members| {
            let mut tried = Vec::new();
            for (present, member) in members {
                let lanes = this.circuit.and(live, present);
                let before = this.found.operators.len();
                let value = this
                    .known(&member, domain)
                    .filter(|value| !matches!(value, Scalar::Piece(..)));
                if this.count_round().is_ok() && lanes != Term::FALSE && !this.is_surveyed(&member)
                {
                    args.push(member);
                    this.attempt(number, args, lanes);
                    args.pop();
                }
                tried.extend(value.map(|value| Tried {
                    value,
                    present,
                    operators: before..this.found.operators.len(),
                }));
            }
            tried
        };
        let tried = try_each(self, members);
        if self.purpose == Purpose::Kernel
            && let Some(fewer) = self.by_position(&tried)
        {
            self.found.operators.truncate(first);
            self.write_off(mark);
            try_each(self, fewer);
        }
    }

    /// Whether a survey has tried a piece that is like this one.
    fn is_surveyed(&self, member: &Val) -> bool {
        self.purpose == Purpose::Survey
            && body_of(member).is_some_and(|body| self.class_of(body).bodies[0] != body)
    }

    /// Lanes that are lost on the way to a move's cost may have any.
    fn before_cost<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let doubts = self.doubts;
        let result = work(self);
        if self.doubts > doubts {
            self.found.least_cost = 0;
        }
        result
    }

    /// A member of a domain, if it is the same in every lane.
    fn known(&self, member: &Val, domain: &Domain) -> Option<Scalar> {
        match (member, domain) {
            (Val::Piece(piece, _), _) => Some(Scalar::Piece(piece[0].1, 0)),
            (Val::Point(cell), _) => cell.known().map(Scalar::Cell),
            (
                Val::Number(Term::Const(number)) | Val::Flag(Term::Const(number)),
                Domain::Values(set),
            ) => Some(decode(&self.symbols, set.ty.member(), *number)),
            _ => None,
        }
    }

    /// Returns the cost.
    fn make(&mut self, rule: &MoveRule) -> Reachable<Term> {
        let rules = &*self.level.rules;
        let cost = match &rule.cost {
            Some(cost) => self.before_cost(|this| this.value(cost))?.term(),
            None => Term::Const(1),
        };
        self.found.least_cost =
            self.found.least_cost.min(self.circuit.interval(cost).0.max(0) as u64);
        let is_natural = self.circuit.less(Term::Const(-1), cost);
        self.require_or_fall_back(is_natural)?;
        self.block(&rule.body)?;
        self.locals.clear();
        let form = crate::compile::normal::normalise(self.level);
        for stretch in form.after.iter().map(|stretch| stretch.written(rules)) {
            self.turn_to(Obstacle::After);
            match self.timed.iter().position(|&timed| std::ptr::eq(timed, stretch)) {
                Some(0) => self.let_time_pass()?,
                Some(_) => {}
                None => self.block(stretch)?,
            }
        }
        for lose in &rules.lose {
            self.turn_to(Obstacle::Lose);
            let loses = self.strictly(|this| this.flag(&lose.condition))?;
            let goes_on = self.circuit.not(loses);
            self.narrow(goes_on)?;
        }
        Ok(cost)
    }

    pub fn goal(&mut self) -> Reachable<Term> {
        self.turn_to(Obstacle::Goal);
        self.begin(Term::TRUE);
        let level = self.level;
        self.strictly(|this| match &level.goal {
            Goal::Condition(condition) => this.flag(condition),
            Goal::Arrive(cells) => {
                let player = Val::Point(this.cell_of(&[(Term::TRUE, 0)]));
                Ok(match this.value(cells)? {
                    Val::Set(set) => this.contains(&set, &player, &Type::Cell),
                    cell => this.equal(&player, &cell),
                })
            }
            Goal::Picture(wanted) => this.shows(wanted),
        })
    }

    fn shows(&mut self, wanted: &GoalPicture) -> Reachable<Term> {
        let bodies = &self.level.bodies;
        let mut shows = Term::TRUE;
        for &(cell, name) in &wanted.pieces {
            self.count_round()?;
            let drawn = (0..bodies.len()).filter(|&body| bodies[body].name == name);
            let covered = self.covered(&drawn.map(|body| (Term::TRUE, body)).collect::<Vec<_>>());
            let is_covered = self.contains(&covered, &Val::Point(Point::fixed(cell)), &Type::Cell);
            shows = self.circuit.and(shows, is_covered);
        }
        for &(cell, symbol) in &wanted.tiles {
            self.count_round()?;
            let at = Term::Const(self.layout.padded.number(cell));
            let has_it = self
                .tile_is(at, |tile| tile.is_some_and(|tile| tile.symbol == symbol || tile.holds));
            shows = self.circuit.and(shows, has_it);
        }
        Ok(shows)
    }
}
