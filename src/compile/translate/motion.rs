//! Symbolic steps and jumps.

use smallvec::SmallVec;

use super::state::{NO_HEADING, heading_term, place_term};
use super::translator::{Reachable, StepKey, Stepped, Translator};
use super::value::{Candidates, Mover, Point, Val, dir_of};
use crate::compile::task::{Arith, Class, Term};
use crate::language::model::{BodyId, Dir, Oriented, Reduction, Sides};

/// A cell that is none of a class's places gives a rank past all that its slots can hold.
fn rank_among(class: &Class, places: &[u32], number: i64) -> i64 {
    let nowhere = places.len() + usize::from(class.absent.is_some());
    places.binary_search(&(number as u32)).unwrap_or(nowhere) as i64
}

impl<'c> Translator<'c> {
    /// The padded number of a place of this piece's class.
    pub fn number_of(&mut self, body: BodyId, place: Term) -> Term {
        let class = self.class_of(body);
        match class.places {
            Some(_) => self.circuit.map(place, |place| class.listed(place).unwrap_or(0)),
            None => place,
        }
    }

    /// The padded number of a piece's first cell.
    pub fn first_number(&mut self, body: BodyId) -> Term {
        self.number_of(body, self.path.state[place_term(body)])
    }

    pub fn place_of(&mut self, body: BodyId, number: Term) -> Term {
        let class = self.class_of(body);
        let Some(places) = &class.places else { return number };
        self.circuit.map(number, |number| rank_among(class, places, number))
    }

    pub fn movers(&mut self, piece: &[(Term, BodyId)]) -> SmallVec<[Mover; 1]> {
        if let [only @ (_, body)] = *piece {
            let candidates = Candidates::from_buf([only]);
            let place = self.path.state[place_term(body)];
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
        self.of_piece(piece, |this, body| Val::Number(this.path.state[term(body)]))
            .term()
    }

    pub fn write(&mut self, piece: &[(Term, BodyId)], term: fn(BodyId) -> usize, value: Term) {
        for &(lanes, body) in piece {
            self.path.state[term(body)] =
                self.circuit.select(lanes, value, self.path.state[term(body)]);
        }
    }

    pub fn face(&mut self, piece: &[(Term, BodyId)], dir: Term) {
        let observed = piece
            .iter()
            .filter(|&&(_, body)| !self.class_of(body).headings.is_empty());
        self.write(&observed.copied().collect::<Candidates>(), heading_term, dir);
    }

    /// Gives a piece the heading that a step leaves it with.
    pub fn head(&mut self, piece: &[(Term, BodyId)], dir: Term) {
        let is_vertical = self.circuit.test(dir, |dir| dir_of(dir).is_vertical());
        let kept = if is_vertical == Term::FALSE { dir } else { self.read(piece, heading_term) };
        let heading = self.circuit.select(is_vertical, kept, dir);
        self.face(piece, heading);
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
            self.found.mobility.sides[body] = self.found.mobility.sides[body].union(sides);
        }
    }

    /// What it gives is of no use in lanes that fail `is_direction`.
    pub fn stepped(&mut self, mover: &Mover, dir: Term) -> Stepped {
        let body = mover.body;
        let heading = self.read(&mover.candidates, heading_term);
        let is_bound = heading != Term::Const(NO_HEADING) && self.motion.has_turn_lists;
        let key = StepKey {
            class: self.layout.class_numbers[body],
            from: mover.place,
            heading: if is_bound { heading } else { Term::ZERO },
            dir,
            tiles: self.chunks(),
        };
        if let Some(&known) = self.motion.steps.get(&key) {
            return known;
        }
        let stepped = self.work_out_step(mover, Some(heading).filter(|_| is_bound), dir);
        *self.motion.steps.entry(key).or_insert(stepped)
    }

    /// `heading` is given if turn lists may bind the piece.
    pub fn work_out_step(&mut self, mover: &Mover, heading: Option<Term>, dir: Term) -> Stepped {
        let body = mover.body;
        let class = self.class_of(mover.body);
        let padded = &self.layout.padded;
        let lattice = self.lattice();
        let ways = self.circuit.values(dir);
        let sides = ways
            .into_iter()
            .map(dir_of)
            .filter(|&side| lattice.directions().has(side));
        self.note_sides(body, sides.collect());
        // Listed places have no walls, so if nothing else can stop a step, it is one table.
        if let (Some(places), Term::Const(dir), None, false) =
            (&class.places, dir, heading, self.motion.has_doors)
        {
            let offset = lattice.offset(dir_of(dir));
            let to = |place| {
                rank_among(class, places, padded.shifted(class.listed(place).unwrap_or(0), offset))
            };
            return Stepped { to: self.circuit.map(mover.place, to), has_way: Term::TRUE };
        }
        let from = self.number_of(body, mover.place);
        let offset = self.offset(dir);
        let to = self.shifted(from, offset);
        let mut has_way = Term::TRUE;
        for &cell in &self.level.bodies[body].shape {
            let from = self.shifted(from, Point::fixed(cell));
            let to = self.shifted(from, offset);
            let mut tests: SmallVec<[Term; 3]> = SmallVec::new();
            if self.motion.has_doors {
                tests.push(self.tile_lets(from, dir, |here, dir| here.lets_leave(None, dir)));
                tests.push(self.tile_lets(to, dir, Oriented::lets_enter));
            } else if class.places.is_none() {
                tests.push(self.tile_is(to, |tile| tile.is_some_and(|tile| !tile.wall)));
            }
            tests.extend(heading.map(|heading| self.lets_turn(from, heading, dir)));
            has_way = tests
                .into_iter()
                .fold(has_way, |all, test| self.circuit.and(all, test));
        }
        Stepped { to: self.place_of(body, to), has_way }
    }

    /// Whether the tile at a padded number passes a test, for a direction.
    fn tile_lets(&mut self, at: Term, dir: Term, test: fn(Oriented<'c>, Dir) -> bool) -> Term {
        let all = self.lattice().directions();
        let sides =
            self.look(at, |here| passing(all, |dir| here.is_some_and(|here| test(here, dir))));
        self.circuit.has_bit(sides, dir)
    }

    /// Tabulates a byte for each heading: the directions in which a piece may leave.
    fn lets_turn(&mut self, at: Term, heading: Term, dir: Term) -> Term {
        let all = self.lattice().headings();
        let lists = self.look(at, |here| {
            let exits = |heading| {
                passing(all, |dir| here.is_some_and(|here| here.lets_leave(Some(heading), dir)))
            };
            Dir::HEADINGS
                .into_iter()
                .rfold(0, |bytes, heading| bytes << 8 | exits(heading))
        });
        let list = self.circuit.map(heading, |heading| 8 * heading.max(0));
        let entry = self.circuit.arith(Arith::Add, list, dir);
        let is_listed = self.circuit.has_bit(lists, entry);
        let lacks_heading = self.circuit.equal(heading, Term::Const(NO_HEADING));
        let is_vertical = self.circuit.test(dir, |dir| dir_of(dir).is_vertical());
        let is_free = self.circuit.or(lacks_heading, is_vertical);
        self.circuit.or(is_listed, is_free)
    }

    /// Whether a step may go in this direction at all.
    pub fn is_direction(&mut self, dir: Term) -> Term {
        let directions = self.lattice().directions();
        self.circuit.test(dir, |dir| directions.has(dir_of(dir)))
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
        let is_direction = self.is_direction(dir);
        self.circuit.and(can, is_direction)
    }

    pub fn step(&mut self, piece: &[(Term, BodyId)], dir: Term) -> Reachable<()> {
        self.relocate(piece, |this, mover| this.try_step(mover, dir))?;
        self.head(piece, dir);
        Ok(())
    }

    pub fn jump(&mut self, piece: &[(Term, BodyId)], to: Point) -> Reachable<()> {
        self.relocate(piece, |this, mover| {
            let class = this.class_of(mover.body);
            for &body in class.bodies.iter() {
                this.found.mobility.jumps[body] = true;
            }
            let mut fits = Term::TRUE;
            let may_meet_walls = class.places.is_none() || this.motion.has_changing_walls;
            for &offset in this.level.bodies[mover.body].shape.iter().filter(|_| may_meet_walls) {
                let cell = this
                    .by_parts(Arith::Add, Val::Point(to), Val::Point(Point::fixed(offset)))
                    .point();
                let cell = if this.level.rules.wrap.joins_edges() {
                    this.reduced(cell, Reduction::OntoBoard)
                } else {
                    cell
                };
                let at = this.padded_number(cell);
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
        for (mover, (to, _)) in movers.iter().zip(plans) {
            self.put(mover, to);
        }
        Ok(())
    }
}

/// A bit for each of some directions that passes a test.
fn passing(all: Sides, test: impl Fn(Dir) -> bool) -> i64 {
    all.iter().filter(|&dir| test(dir)).collect::<Sides>().bits().into()
}
