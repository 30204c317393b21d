//! Symbolic steps and jumps.

use smallvec::SmallVec;

use super::compiler::{Alive, Compiler};
use super::fields::{NO_HEADING, OCCUPIED, heading_slot, place_slot};
use super::value::{Candidates, Point, Val, lanes_of};
use crate::graph::kernel::{Arith, Compare, Term};
use crate::graph::layout::{Class, Layout};
use crate::model::{BodyId, Dir, Level, Sides, Tile};

/// All that a step's legality depends on, other pieces apart.
#[derive(PartialEq, Eq, Hash)]
pub struct Stride {
    class: usize,
    from: Term,
    heading: Term,
    dir: Term,
    rotors: SmallVec<[Term; 1]>,
}

#[derive(Clone, Copy)]
pub struct Stepped {
    to: Term,
    has_way: Term,
}

/// The candidates of a piece that are of one class.
pub struct Mover {
    pub candidates: Candidates,
    pub lanes: Term,
    /// Any one of them.
    pub body: BodyId,
    pub place: Term,
}

pub fn cell_bits(level: &Level, layout: &Layout) -> Option<Vec<i64>> {
    let mut bits = vec![0; layout.classes.first()?.places.as_ref().map(|_| layout.padded.len)?];
    // If every cell has a bit, in order, a piece's bits are the same pattern wherever it is.
    if level.board.area() < 64 {
        let numbers = level.board.cells().map(|cell| layout.padded.number(cell));
        numbers.zip(0..).for_each(|(number, bit)| bits[number as usize] = 1 << bit);
        return Some(bits);
    }
    let mut unused = (0..63).map(|bit| 1 << bit);
    for class in layout.classes.iter().filter(|class| level.bodies[class.bodies[0]].solid) {
        for &offset in &level.bodies[class.bodies[0]].shape {
            for &place in class.places.as_ref()? {
                let cell = &mut bits[(i64::from(place) + layout.padded.number(offset)) as usize];
                *cell = if *cell == 0 { unused.next()? } else { *cell };
            }
        }
    }
    Some(bits)
}

fn listed(class: &Class, place: i64) -> Option<i64> {
    class.places.as_ref()?.get(place as usize).map(|&number| number.into())
}

/// A cell that is none of the places gives one past the last.
fn rank_among(places: &[u32], number: i64) -> i64 {
    places.binary_search(&(number as u32)).unwrap_or(places.len()) as i64
}

impl Compiler<'_> {
    /// The padded number of a place of this piece's class.
    pub fn number_of(&mut self, body: BodyId, place: Term) -> Term {
        let class = self.class_of(body);
        match class.places {
            Some(_) => self.circuit.map(place, |place| listed(class, place).unwrap_or(0)),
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
                (Candidates::from_buf([only]), self.path.state[place_slot(body)]);
            return SmallVec::from_buf([Mover { candidates, lanes: Term::TRUE, body, place }]);
        }
        let mut sorted = Candidates::from_slice(piece);
        sorted.sort_by_key(|&(_, body)| self.class_numbers[body]);
        let classes: SmallVec<[_; 1]> =
            sorted.chunk_by(|a, b| self.class_numbers[a.1] == self.class_numbers[b.1]).collect();
        let mover = |candidates: &&[(Term, BodyId)]| Mover {
            candidates: Candidates::from_slice(candidates),
            lanes: match classes.len() {
                1 => Term::TRUE,
                _ => candidates
                    .iter()
                    .fold(Term::FALSE, |any, &(lanes, _)| self.circuit.or(any, lanes)),
            },
            body: candidates[0].1,
            place: self.read(candidates, place_slot),
        };
        classes.iter().map(mover).collect()
    }

    pub fn read(&mut self, piece: &[(Term, BodyId)], slot: fn(BodyId) -> usize) -> Term {
        self.of_piece(piece, |this, body| Val::Number(this.path.state[slot(body)])).term()
    }

    fn write(&mut self, piece: &[(Term, BodyId)], slot: fn(BodyId) -> usize, value: Term) {
        for &(lanes, body) in piece {
            self.path.state[slot(body)] =
                self.circuit.select(lanes, value, self.path.state[slot(body)]);
        }
    }

    pub fn face(&mut self, piece: &[(Term, BodyId)], dir: Term) {
        let observed = piece.iter().filter(|&&(_, body)| !self.class_of(body).headings.is_empty());
        self.write(&observed.copied().collect::<Candidates>(), heading_slot, dir);
    }

    pub fn cell_of(&mut self, piece: &[(Term, BodyId)]) -> Point {
        let mut at = None;
        for mover in self.movers(piece) {
            let number = self.number_of(mover.body, mover.place);
            at = Some(self.circuit.select(mover.lanes, number, at.unwrap_or(number)));
        }
        Point::at(at.unwrap_or(Term::ZERO))
    }

    /// The bits of the cells that a piece covers at a place. Only if there are `cell_bits`.
    fn bits(&mut self, body: BodyId, place: Term) -> Term {
        let key = (self.class_numbers[body], place);
        if let Some(&known) = self.covers.get(&key) {
            return known;
        }
        let (class, shape, padded) =
            (self.class_of(body), &self.level.bodies[body].shape, self.layout.padded);
        let bits = self.cell_bits.as_deref().unwrap_or_default();
        let covered = |number| {
            shape.iter().map(|&offset| bits[(number + padded.number(offset)) as usize]).sum()
        };
        let pattern: i64 = listed(class, 0).map_or(1, covered);
        let nowhere =
            pattern >> (pattern.trailing_zeros() % 64) << self.spare_bit() | 1 << self.spare_bit();
        let bits = self.circuit.map(place, |place| listed(class, place).map_or(nowhere, covered));
        *self.covers.entry(key).or_insert(bits)
    }

    /// The first bit that no cell has. From here up, `OCCUPIED` is all set, and a piece that is
    /// nowhere lies there, so one test serves for walls and for other pieces.
    fn spare_bit(&self) -> usize {
        self.level.board.area().min(63)
    }

    pub fn occupied(&mut self, state: &[Term]) -> Term {
        let solids = if self.cell_bits.is_some() { &self.world.solids[..] } else { &[] };
        solids.iter().fold(Term::Const(-1 << self.spare_bit()), |occupied, &body| {
            let bits = self.bits(body, state[place_slot(body)]);
            self.circuit.arith(Arith::Xor, occupied, bits)
        })
    }

    /// `occupied`, with a piece lifted from a place or put down there.
    fn toggled(&mut self, occupied: Term, body: BodyId, place: Term) -> Term {
        if self.cell_bits.is_none() || !self.level.bodies[body].solid {
            return occupied;
        }
        let bits = self.bits(body, place);
        self.circuit.arith(Arith::Xor, occupied, bits)
    }

    /// Whether a place is one where the piece can be, and no other solid piece is in the way.
    fn has_room(&mut self, mover: &Mover, to: Term) -> Term {
        let (bodies, padded) = (&self.level.bodies, self.layout.padded);
        let mut has_room = match &self.class_of(mover.body).places {
            Some(places) if to == Term::Const(places.len() as i64) => return Term::FALSE,
            Some(_) if self.cell_bits.is_some() && !self.world.solids.is_empty() => {
                let others = self.toggled(self.path.state[OCCUPIED], mover.body, mover.place);
                let bits = self.bits(mover.body, to);
                return self.circuit.compare(Compare::Disjoint, others, bits);
            }
            Some(places) => self.circuit.less(to, Term::Const(places.len() as i64)),
            None => Term::TRUE,
        };
        let at = self.number_of(mover.body, to);
        for &other in &self.world.solids {
            let there = self.number_of(other, self.path.state[place_slot(other)]);
            let gaps = bodies[other].shape.iter().flat_map(|&theirs| {
                bodies[mover.body].shape.iter().map(move |&mine| padded.number(theirs - mine))
            });
            for gap in gaps {
                if self.count_round().is_err() {
                    return Term::FALSE;
                }
                let touching = self.circuit.arith_by(Arith::Add, there, gap);
                let overlaps = self.circuit.equal(at, touching);
                let blocks = self.circuit.and_not(overlaps, lanes_of(&mover.candidates, other));
                has_room = self.circuit.and_not(has_room, blocks);
            }
        }
        has_room
    }

    fn put(&mut self, mover: &Mover, to: Term) {
        let before = self.path.state[OCCUPIED];
        let lifted = self.toggled(before, mover.body, mover.place);
        let after = self.toggled(lifted, mover.body, to);
        self.path.state[OCCUPIED] = self.circuit.select(mover.lanes, after, before);
        self.write(&mover.candidates, place_slot, to);
    }

    /// Notes that the pieces of a class may go, or try to go, by these sides.
    pub fn note_sides(&mut self, body: BodyId, sides: Sides) {
        for &body in &self.class_of(body).bodies {
            self.mobility.sides[body] =
                Sides::from_bits(self.mobility.sides[body].bits() | sides.bits());
        }
    }

    /// Where a step leads, and whether the board lets it. `dir` is taken not to be diagonal.
    fn stride(&mut self, mover: &Mover, dir: Term) -> Stepped {
        let (body, heading) = (mover.body, self.read(&mover.candidates, heading_slot));
        let is_bound = heading != Term::Const(NO_HEADING) && self.has_turn_lists;
        let key = Stride {
            class: self.class_numbers[body],
            from: mover.place,
            heading: if is_bound { heading } else { Term::ZERO },
            dir,
            rotors: self.path.state[self.rotor_slots()].into(),
        };
        if let Some(&known) = self.steps.get(&key) {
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
            (&class.places, offset, self.has_doors || is_bound)
        {
            let to = self.circuit.map(mover.place, |place| {
                rank_among(places, listed(class, place).unwrap_or(0) + offset)
            });
            return *self.steps.entry(key).or_insert(Stepped { to, has_way: Term::TRUE });
        }
        let from = self.number_of(body, mover.place);
        let to = self.circuit.arith(Arith::Add, from, offset);

        let side = self.circuit.map(dir, |dir| side_of(dir) as i64 / 2);
        let mut has_way = Term::TRUE;
        for &cell in &self.level.bodies[body].shape {
            let [from, to] =
                [from, to].map(|at| self.circuit.arith_by(Arith::Add, at, padded.number(cell)));
            let mut tests: SmallVec<[Term; 3]> = SmallVec::new();
            if self.has_doors {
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
        self.steps.insert(key, stepped);
        stepped
    }

    fn try_step(&mut self, mover: &Mover, dir: Term) -> (Term, Term) {
        let Stepped { to, has_way } = self.stride(mover, dir);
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

    pub fn step(&mut self, piece: &[(Term, BodyId)], dir: Term) -> Alive<()> {
        let is_straight = self.circuit.test(dir, |dir| dir % 2 == 0);
        self.insist(is_straight)?;
        self.relocate(piece, |this, mover| this.try_step(mover, dir))?;
        self.face(piece, dir);
        Ok(())
    }

    pub fn jump(&mut self, piece: &[(Term, BodyId)], to: Point) -> Alive<()> {
        self.relocate(piece, |this, mover| {
            let class = this.class_of(mover.body);
            class.bodies.iter().for_each(|&body| this.mobility.jumps[body] = true);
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
    ) -> Alive<()> {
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
