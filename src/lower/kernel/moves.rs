//! Symbolic whole moves, and the goal.

use super::compiler::{Alive, Compiler};
use super::value::{Point, Val, decode};
use crate::graph::kernel::Term;
use crate::model::{Cell, Domain, Goal, Move, MoveRule, Scalar, Type};

impl Compiler<'_> {
    /// Emits every move. There is no other result.
    pub fn moves(&mut self) -> Alive<Term> {
        for rule in 0..self.level.rules.moves.len() {
            self.attempt(rule, &mut Vec::new(), Term::TRUE);
        }
        Ok(Term::FALSE)
    }

    /// Emits a move for each choice of the parameters after `args`, in these lanes.
    fn attempt(&mut self, number: usize, args: &mut Vec<Val>, live: Term) {
        let rule = &self.level.rules.moves[number];
        self.path.live = live;
        self.path.state.clone_from(&self.loaded);
        self.locals.clone_from(args);
        self.frame = 0;
        let Some(domain) = rule.params.get(args.len()) else {
            // A move that is refused in every lane emits nothing.
            if let Ok(cost) = self.make(rule) {
                let args =
                    args.iter().zip(&rule.params).map(|(arg, domain)| self.known(arg, domain));
                self.emit(Move::Rule(number, args.collect()), cost);
            }
            return;
        };
        let Ok(members) = self.members(domain) else { return };
        let live = self.path.live;
        for (present, member) in members {
            let is_repeat = matches!(&member, Val::Piece(piece) if self.class_of(piece[0].1).bodies[0] != piece[0].1);
            let lanes = self.circuit.and(live, present);
            if self.count_round().is_ok()
                && lanes != Term::FALSE
                && !(self.is_surveying && is_repeat)
            {
                args.push(member);
                self.attempt(number, args, lanes);
                args.pop();
            }
        }
    }

    /// The members of a domain are constants.
    fn known(&self, member: &Val, domain: &Domain) -> Scalar {
        let number = |term| self.circuit.interval(term).0;
        match (member, domain) {
            (Val::Piece(piece), _) => Scalar::Piece(piece[0].1),
            (Val::Point(cell), _) => Scalar::Cell(Cell::new(number(cell.row), number(cell.col))),
            (_, Domain::Values(set)) => {
                decode(&self.symbols, set.ty.member(), number(member.term()))
            }
            (_, Domain::Members(_)) => unreachable!("a group has only pieces"),
        }
    }

    /// Returns the cost.
    fn make(&mut self, rule: &MoveRule) -> Alive<Term> {
        let rules = &*self.level.rules;
        let cost =
            rule.cost.as_ref().map_or(Ok(Term::Const(1)), |cost| Ok(self.value(cost)?.term()))?;
        self.has_free_moves |= self.circuit.interval(cost).0 <= 0;
        let is_natural = self.circuit.less(Term::Const(-1), cost);
        self.insist(is_natural)?;
        self.block(&rule.body)?;
        self.locals.clear();
        rules.after.iter().try_for_each(|block| self.block(block))?;
        for condition in &rules.lose {
            let loses = self.strictly(|this| this.flag(condition))?;
            let goes_on = self.circuit.not(loses);
            self.narrow(goes_on)?;
        }
        Ok(cost)
    }

    pub fn goal(&mut self) -> Alive<Term> {
        self.locals.clear();
        self.frame = 0;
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
            Goal::Picture(wanted) => wanted.iter().try_fold(Term::TRUE, |all, &(cell, name)| {
                this.count_round()?;
                let drawn = (0..level.bodies.len()).filter(|&body| level.bodies[body].name == name);
                let covered =
                    this.covered(&drawn.map(|body| (Term::TRUE, body)).collect::<Vec<_>>());
                let is_covered =
                    this.contains(&covered, &Val::Point(Point::fixed(cell)), &Type::Cell);
                Ok(this.circuit.and(all, is_covered))
            }),
        })
    }
}
