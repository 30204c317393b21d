//! Symbolic whole moves, and the goal.

use super::translator::{Local, Reachable, Translator};
use super::value::{Point, Val, decode};
use crate::model::{Domain, Goal, GoalPicture, Move, MoveRule, Scalar, Type};
use crate::task::Term;

impl Translator<'_> {
    /// Adds an operator for every move. A survey tries only the first member of each class.
    pub fn moves(&mut self, is_surveying: bool) {
        for rule in 0..self.level.rules.moves.len() {
            self.attempt(rule, &mut Vec::new(), Term::TRUE, is_surveying);
        }
    }

    /// Adds one for each choice of the parameters after `args`, in these lanes.
    fn attempt(&mut self, number: usize, args: &mut Vec<Val>, live: Term, is_surveying: bool) {
        let rule = &self.level.rules.moves[number];
        self.begin(live);
        self.locals.extend(args.iter().cloned().map(Local::Fixed));
        let Some(domain) = rule.params.get(args.len()) else {
            // A move that is refused in every lane has no operator.
            if let Ok(cost) = self.make(rule) {
                let args =
                    args.iter().zip(&rule.params).map(|(arg, domain)| self.known(arg, domain));
                self.add_operator(Move::Rule(number, args.collect()), cost);
            }
            return;
        };
        let Ok(members) = self.members(domain) else { return };
        let live = self.path.live;
        for (present, member) in members {
            let is_repeat = matches!(&member, Val::Piece(piece, _) if self.class_of(piece[0].1).bodies[0] != piece[0].1);
            let lanes = self.circuit.and(live, present);
            if self.count_round().is_ok() && lanes != Term::FALSE && !(is_surveying && is_repeat) {
                args.push(member);
                self.attempt(number, args, lanes, is_surveying);
                args.pop();
            }
        }
    }

    /// The members of a domain are constants.
    fn known(&self, member: &Val, domain: &Domain) -> Scalar {
        let number = |term| self.circuit.interval(term).0;
        match (member, domain) {
            (Val::Piece(piece, _), _) => Scalar::Piece(piece[0].1, 0),
            (Val::Point(cell), _) => Scalar::Cell(cell.known().unwrap_or_default()),
            (_, Domain::Values(set)) => {
                decode(&self.symbols, set.ty.member(), number(member.term()))
            }
            (_, Domain::Members(_) | Domain::Toward(_)) => {
                unreachable!("these have only pieces and cells")
            }
        }
    }

    /// Returns the cost.
    fn make(&mut self, rule: &MoveRule) -> Reachable<Term> {
        let rules = &*self.level.rules;
        let cost =
            rule.cost.as_ref().map_or(Ok(Term::Const(1)), |cost| Ok(self.value(cost)?.term()))?;
        self.found.has_free_moves |= self.circuit.interval(cost).0 <= 0;
        let is_natural = self.circuit.less(Term::Const(-1), cost);
        self.require_or_fall_back(is_natural)?;
        self.block(&rule.body)?;
        self.locals.clear();
        rules.after.iter().try_for_each(|block| self.block(block))?;
        for lose in &rules.lose {
            let loses = self.strictly(|this| this.flag(&lose.condition))?;
            let goes_on = self.circuit.not(loses);
            self.narrow(goes_on)?;
        }
        Ok(cost)
    }

    pub fn goal(&mut self) -> Reachable<Term> {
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
        let (bodies, mut shows) = (&self.level.bodies, Term::TRUE);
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
