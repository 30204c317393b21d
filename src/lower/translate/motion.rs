//! Symbolic steps and jumps.

use smallvec::SmallVec;

use super::state::{NO_HEADING, heading_term, place_term};
use super::translator::{Reachable, StepKey, Stepped, Translator};
use super::value::{Candidates, Mover, Point, Val};
use crate::model::{BodyId, Dir, Sides, Tile};
use crate::task::{Arith, Term};

/// A cell that is none of the places gives one past the last.
fn rank_among(places: &[u32], number: i64) -> i64 {
    places.binary_search(&(number as u32)).unwrap_or(places.len()) as i64
}

impl Translator<'_> {
    /// The padded number of a place of this piece's class.
    pub fn number_of(&mut self, body: BodyId, place: Term) -> Term {
        let class = self.class_of(body);
        match class.places {
            Some(_) => self.circuit.map(place, |place| class.listed(place).unwrap_or(0)),
            None => place,
        }
    }

    fn place_of(&mut self, body: BodyId, number: Term) -> Term {
        let Some(places) = &self.class_of(body).places else { return number };
        self.circuit.map(number, |number| rank_among(places, number))
    }

    pub fn movers(&mut self, piece: &[(Term, BodyId)]) -> SmallVec<[Mover; 1]> {
        if let [only @ (_, body)] = *piece {
            let (candidates, place) =
                (Candidates::from_buf([only]), self.path.state[place_term(body)]);
            return SmallVec::from_buf([Mover { candidates, lanes: Term::TRUE, body, place }]);
        }
        let mut sorted = Candidates::from_slice(piece);
        sorted.sort_by_key(|&(_, body)| self.layout.class_numbers[body]);
        let classes: SmallVec<[_; 1]> = sorted
            .chunk_by(|a, b| self.layout.class_numbers[a.1] == self.layout.class_numbers[b.1])
            .collect();
        let mover = |candidates: &&[(Term, BodyId)]| Mover {
            candidates: Candidates::from_slice(candidates),
            lanes: match classes.len() {
                1 => Term::TRUE,
                _ => candidates
                    .iter()
                    .fold(Term::FALSE, |any, &(lanes, _)| self.circuit.or(any, lanes)),
            },
            body: candidates[0].1,
            place: self.read(candidates, place_term),
        };
        classes.iter().map(mover).collect()
    }

    pub fn read(&mut self, piece: &[(Term, BodyId)], term: fn(BodyId) -> usize) -> Term {
        self.of_piece(piece, |this, body| Val::Number(this.path.state[term(body)])).term()
    }

    pub fn write(&mut self, piece: &[(Term, BodyId)], term: fn(BodyId) -> usize, value: Term) {
        for &(lanes, body) in piece {
            self.path.state[term(body)] =
                self.circuit.select(lanes, value, self.path.state[term(body)]);
        }
    }

    pub fn face(&mut self, piece: &[(Term, BodyId)], dir: Term) {
        let observed = piece.iter().filter(|&&(_, body)| !self.class_of(body).headings.is_empty());
        self.write(&observed.copied().collect::<Candidates>(), heading_term, dir);
    }

    pub fn cell_of(&mut self, piece: &[(Term, BodyId)]) -> Point {
        let mut at = None;
        for mover in self.movers(piece) {
            let number = self.number_of(mover.body, mover.place);
            at = Some(self.circuit.select(mover.lanes, number, at.unwrap_or(number)));
        }
        Point::at(at.unwrap_or(Term::ZERO))
    }

    /// Notes that the pieces of a class may go, or try to go, by these sides.
    pub fn note_sides(&mut self, body: BodyId, sides: Sides) {
        for &body in &self.class_of(body).bodies {
            self.found.mobility.sides[body] =
                Sides::from_bits(self.found.mobility.sides[body].bits() | sides.bits());
        }
    }

    /// Where a step leads, and whether the board lets it. `dir` is taken not to be diagonal.
    fn stepped(&mut self, mover: &Mover, dir: Term) -> Stepped {
        let (body, heading) = (mover.body, self.read(&mover.candidates, heading_term));
        let is_bound = heading != Term::Const(NO_HEADING) && self.motion.has_turn_lists;
        let key = StepKey {
            class: self.layout.class_numbers[body],
            from: mover.place,
            heading: if is_bound { heading } else { Term::ZERO },
            dir,
            rotors: self.path.state[self.rotor_terms()].into(),
        };
        if let Some(&known) = self.motion.steps.get(&key) {
            return known;
        }
        let side_of = |dir: i64| Dir::SIDES[dir as usize % 8 / 2];
        let mut sides = Sides::NONE;
        let padded = self.layout.padded;
        let offset = self.circuit.map(dir, |dir| {
            sides = sides.with(side_of(dir));
            padded.number(side_of(dir).offset())
        });
        self.note_sides(body, sides);
        let class = self.class_of(body);
        if let (Some(places), Term::Const(offset), false) =
            (&class.places, offset, self.motion.has_doors || is_bound)
        {
            let to = self.circuit.map(mover.place, |place| {
                rank_among(places, class.listed(place).unwrap_or(0) + offset)
            });
            return *self.motion.steps.entry(key).or_insert(Stepped { to, has_way: Term::TRUE });
        }
        let from = self.number_of(body, mover.place);
        let to = self.circuit.arith(Arith::Add, from, offset);

        let side = self.circuit.map(dir, |dir| side_of(dir) as i64 / 2);
        let mut has_way = Term::TRUE;
        for &cell in &self.level.bodies[body].shape {
            let [from, to] =
                [from, to].map(|at| self.circuit.arith_by(Arith::Add, at, padded.number(cell)));
            let mut tests: SmallVec<[Term; 3]> = SmallVec::new();
            if self.motion.has_doors {
                let exits = self.look_turned(from, |tile, quarters| open_sides(tile, quarters, 0));
                let entries = self.look_turned(to, |tile, quarters| open_sides(tile, quarters, 2));
                tests.extend([exits, entries].map(|sides| self.circuit.has_bit(sides, side)));
            } else if self.class_of(body).places.is_none() {
                tests.push(self.tile_is(to, |tile| tile.is_some_and(|tile| !tile.wall)));
            }
            if is_bound {
                let lists = self.look_turned(from, exits_by_heading);
                let list = self.circuit.map(heading, |heading| 4 * (heading - NO_HEADING));
                let entry = self.circuit.arith(Arith::Add, list, side);
                tests.push(self.circuit.has_bit(lists, entry));
            }
            has_way = tests.into_iter().fold(has_way, |all, test| self.circuit.and(all, test));
        }
        let stepped = Stepped { to: self.place_of(body, to), has_way };
        self.motion.steps.insert(key, stepped);
        stepped
    }

    fn try_step(&mut self, mover: &Mover, dir: Term) -> (Term, Term) {
        let Stepped { to, has_way } = self.stepped(mover, dir);
        let has_room = self.has_room(mover, to);
        (to, self.circuit.and(has_way, has_room))
    }

    pub fn can_step(&mut self, piece: &[(Term, BodyId)], dir: Term) -> Term {
        let mut can = Term::FALSE;
        for mover in self.movers(piece) {
            let (_, is_legal) = self.try_step(&mover, dir);
            can = self.circuit.select_flag(mover.lanes, is_legal, can);
        }
        let is_straight = self.circuit.test(dir, |dir| dir % 2 == 0);
        self.circuit.and(can, is_straight)
    }

    pub fn step(&mut self, piece: &[(Term, BodyId)], dir: Term) -> Reachable<()> {
        let is_straight = self.circuit.test(dir, |dir| dir % 2 == 0);
        self.require_or_fall_back(is_straight)?;
        self.relocate(piece, |this, mover| this.try_step(mover, dir))?;
        self.face(piece, dir);
        Ok(())
    }

    pub fn jump(&mut self, piece: &[(Term, BodyId)], to: Point) -> Reachable<()> {
        self.relocate(piece, |this, mover| {
            let class = this.class_of(mover.body);
            class.bodies.iter().for_each(|&body| this.found.mobility.jumps[body] = true);
            let mut fits = Term::TRUE;
            for &offset in
                this.level.bodies[mover.body].shape.iter().filter(|_| class.places.is_none())
            {
                let cell =
                    this.by_parts(Arith::Add, Val::Point(to), Val::Point(Point::fixed(offset)));
                let at = this.padded_number(cell.point());
                let is_open = this.tile_is(at, |tile| tile.is_some_and(|tile| !tile.wall));
                fits = this.circuit.and(fits, is_open);
            }
            let at = this.padded_number(to);
            let to = this.place_of(mover.body, at);
            let has_room = this.has_room(mover, to);
            (to, this.circuit.and(fits, has_room))
        })
    }

    /// `plan` gives a mover's new place, and whether it may go there.
    fn relocate(
        &mut self,
        piece: &[(Term, BodyId)],
        mut plan: impl FnMut(&mut Self, &Mover) -> (Term, Term),
    ) -> Reachable<()> {
        let movers = self.movers(piece);
        let plans: SmallVec<[_; 1]> = movers.iter().map(|mover| plan(self, mover)).collect();
        let mut may = Term::FALSE;
        for (mover, &(_, is_legal)) in movers.iter().zip(&plans) {
            may = self.circuit.select_flag(mover.lanes, is_legal, may);
        }
        self.require(may)?;
        movers.iter().zip(plans).for_each(|(mover, (to, _))| self.put(mover, to));
        Ok(())
    }
}

/// A bit for each side that is open, once the sides are turned by `by` more quarters.
fn open_sides(tile: Option<&Tile>, quarters: u8, by: u8) -> i64 {
    let is_open = |side: &Dir| tile.is_some_and(|tile| tile.is_open(side.rotated(by), quarters));
    Dir::SIDES.into_iter().filter(is_open).collect::<Sides>().bits().into()
}

/// Four bits for no heading, and then four for each heading: the sides by which a piece may leave.
fn exits_by_heading(tile: Option<&Tile>, quarters: u8) -> i64 {
    let exits = |heading| tile.map_or(0, |tile| tile.turns.rotated(quarters).exits(heading).bits());
    Dir::COMPASS.into_iter().rfold(0, |bits, heading| bits << 4 | i64::from(exits(heading))) << 4
        | 15
}
