//! The marks of one stage, gathered a move at a time for as long as they stay clear.

use super::line::{BESIDE_SIGN, MarkedLine, NUMBER_RADIUS, start_gap};
use super::room::{Blot, TakenRoom};
use super::sketch::{GrippedPiece, MoveSketch, SignMeaning, SketchPart};
use crate::language::model::{BodyId, State, number_in};
use crate::present::render::svg::point::Vector;
use crate::present::scene::{Stage, arrow_of};

/// Among more numbers, the next is hard to find.
const MOST_LINES: usize = 16;
/// Each arrow of a piece, or between two places, leaves the board less like its picture. With more
/// than this, Klotski's stages were hard to follow.
const MOST_ARROWS: usize = 6;
/// A caption explains no more letters and numbers than this.
const MOST_REMARKS: usize = 4;
/// Once so many other pieces have moved, the picture is too unlike the board to take one more.
const MOST_FOLLOWERS: usize = 4;
/// A longer text on a signpost would hide its neighbours.
const MOST_LETTERS_ON_A_SPOT: usize = 2;
const SIGN_RADIUS: f64 = 22.0;
/// An arrow whose way is taken may keep so far to one side. It is then clear of the other's number,
/// and still within its cells.
const KERB: f64 = 19.0;

/// Why a move does not fit into a stage.
pub struct Crowded;

/// What is drawn on one board.
pub struct MarkPlan<'s> {
    stage: &'s Stage<'s>,
    /// The state that the picture shows.
    pub start: State,
    pub lines: Vec<MarkedLine>,
    /// The letters of the signposts, each with the words of its move.
    pub key: Vec<(char, String)>,
    pub room: TakenRoom,
    /// The pieces that have moved as a consequence.
    followers: Vec<Option<BodyId>>,
    /// Where the last move was made, if that was on the spot.
    stayed_at: Option<Vector>,
}

impl<'s> MarkPlan<'s> {
    pub fn new(stage: &'s Stage<'s>, start: State) -> Self {
        let room = TakenRoom::default();
        Self {
            stage,
            start,
            lines: Vec::new(),
            key: Vec::new(),
            room,
            followers: Vec::new(),
            stayed_at: None,
        }
    }

    /// Adds the next move. If that does not fit, a part of it may have been added.
    pub fn add(&mut self, sketch: &MoveSketch) -> Result<(), Crowded> {
        let is_first = self.lines.is_empty();
        let followers = self.followers.len();
        for wake in sketch.wakes.iter().filter(|wake| !wake.is_led) {
            number_in(&mut self.followers, wake.body);
        }
        let is_stale = !sketch.is_unseen() && self.followers.len() > followers.max(MOST_FOLLOWERS);
        require(is_first || !is_stale && self.can_find_piece(sketch))?;
        self.stayed_at = None;

        for part in &sketch.parts {
            match *part {
                SketchPart::Run(ref points) => {
                    self.go_on_from(points[0], sketch, false);
                    self.lengthen(points)?;
                }
                SketchPart::Sign(at, meaning) => self.add_sign(at, meaning, sketch)?,
                SketchPart::Pointer(ref lanes) => self.add_pointer(lanes, sketch)?,
                SketchPart::Unseen => self.begin(None, sketch),
            }
        }
        let is_arrow =
            |line: &&MarkedLine| line.length > 0.0 && (line.held.is_some() || !line.is_a_way);
        require(self.lines.iter().filter(is_arrow).count() <= MOST_ARROWS)?;
        require(self.lines.len() <= MOST_LINES)?;
        require(self.remarks().len() + self.key.len() <= MOST_REMARKS)
    }

    /// Whether so many pieces move as a consequence that their ways would bury the player's.
    pub fn is_busy(&self) -> bool {
        self.followers.len() > MOST_FOLLOWERS
    }

    /// The different remarks of its lines.
    pub fn remarks(&self) -> Vec<&str> {
        let mut remarks = Vec::new();
        for remark in self.lines.iter().filter_map(|line| line.remark.as_deref()) {
            number_in(&mut remarks, remark);
        }
        remarks
    }

    /// Whether a reader can tell which piece a move is for. It must stand where the picture has it;
    /// or at the tip of its own line, which is the last line or ends where the picture has no piece.
    fn can_find_piece(&self, sketch: &MoveSketch) -> bool {
        let Some(GrippedPiece { body, cell }) = sketch.held else {
            // A move on the spot may hand over to another snake, which takes a new picture to show.
            return self
                .stayed_at
                .zip(sketch.start())
                .is_none_or(|(stayed, start)| stayed == start);
        };
        let is_its_way = |line: &MarkedLine| line.is_a_way && line.held == Some(body);
        let Some(index) = self.lines.iter().rposition(is_its_way) else {
            return self.start.find(body).is_some_and(|place| place.cell == cell);
        };

        let covers = |other| other != body && self.stage.world.covers(&self.start, other, cell);
        let is_bare = || !self.start.pieces().any(|(other, _)| covers(other));
        self.lines[index].points.last().copied() == sketch.start()
            && (index + 1 == self.lines.len() || is_bare())
    }

    fn begin(&mut self, at: Option<Vector>, sketch: &MoveSketch) {
        self.lines.push(MarkedLine {
            held: sketch.held.map(|held| held.body),
            points: Vec::from_iter(at),
            remark: sketch.remark.clone(),
            ..MarkedLine::default()
        });
    }

    /// Begins a line at a point, unless the last is the way of the same thing and ends there. A sign
    /// that has no remark can stand on a line that has any.
    fn go_on_from(&mut self, at: Vector, sketch: &MoveSketch, is_sign: bool) {
        let goes_on = self.lines.last().is_some_and(|line| {
            line.is_a_way
                && line.held == sketch.held.map(|held| held.body)
                && line.points.last() == Some(&at)
                && (line.remark == sketch.remark || is_sign && sketch.remark.is_none())
        });
        if !goes_on {
            self.begin(Some(at), sketch);
            let last = self.lines.len() - 1;
            self.lines[last].is_a_way = true;
        }
    }

    /// Takes the last line on through some points. The straight arrow of a piece keeps to one side
    /// of them, if only that is free.
    fn lengthen(&mut self, points: &[Vector]) -> Result<(), Crowded> {
        let index = self.lines.len() - 1;
        let line = &mut self.lines[index];
        let is_new = line.points.len() == 1 && line.signposts.is_empty();
        if is_new {
            line.start_gap = start_gap(points);
        }
        if self.room.take(&line.lengthen(points, index)) {
            return Ok(());
        }
        require(is_new && line.is_a_way && line.held.is_some())?;
        let [from, to] = *points else { return Err(Crowded) };
        let aside = (to - from).turned_right() * (KERB / (to - from).length());
        for aside in [aside, aside * -1.0] {
            // With no gap, its number stands beside the middle of its piece, and not on a corner.
            line.restart_at(from + aside);
            if self.room.take(&line.lengthen(&[from + aside, to + aside], index)) {
                return Ok(());
            }
        }
        Err(Crowded)
    }

    fn add_sign(
        &mut self,
        at: Vector,
        meaning: SignMeaning,
        sketch: &MoveSketch,
    ) -> Result<(), Crowded> {
        let letter = match meaning {
            SignMeaning::TheMove => {
                self.stayed_at = Some(at);
                self.letter_for(&sketch.words)
            }
            SignMeaning::ToFloor(dir) => arrow_of(dir).chars().next().unwrap_or_default(),
        };
        self.go_on_from(at, sketch, true);
        let line = self.lines.len() - 1;
        let is_new = !self.lines[line].ends_on_a_sign();
        let post = self.lines[line].sign(at, letter);
        require(post.letters.len() <= MOST_LETTERS_ON_A_SPOT)?;
        let along = post.along;
        if is_new { self.take_room_for_sign(at, along) } else { Ok(()) }
    }

    /// The last word tells moves apart best: L for "turn left", and R for "turn right".
    fn letter_for(&mut self, words: &str) -> char {
        if let Some(&(letter, _)) = self.key.iter().find(|(_, known)| known == words) {
            return letter;
        }
        let initials = words.rsplit(' ').filter_map(|word| word.chars().next());
        let letters = initials.filter(char::is_ascii_alphabetic).chain('A'..='Z');
        let letter = letters
            .map(|letter| letter.to_ascii_uppercase())
            .find(|&letter| self.key.iter().all(|&(taken, _)| taken != letter))
            .unwrap_or_default();
        self.key.push((letter, words.into()));
        letter
    }

    /// Where there are lanes, each move takes the next, so that they are read in order.
    fn add_pointer(&mut self, lanes: &[Vec<Vector>], sketch: &MoveSketch) -> Result<(), Crowded> {
        let line = self.lines.len();
        let points = lanes.get(if lanes.len() == 1 { 0 } else { line }).ok_or(Crowded)?;
        if let [spot] = points[..]
            && let Some(last) = self.lines.last_mut()
            && !last.is_a_way
            && last.points == *points
            && last.remark == sketch.remark
        {
            last.repeats += 1;
            return if last.repeats == 1 { self.take_room_for_sign(spot, 0.0) } else { Ok(()) };
        }
        self.begin(Some(points[0]), sketch);
        if points.len() > 1 {
            return self.lengthen(points);
        }
        let blot = Blot { centre: points[0], radius: NUMBER_RADIUS, line, along: 0.0 };
        require(self.room.take(&[blot]))
    }

    /// The sign stands so far `along` the last line. At its start, the number stands beside it.
    fn take_room_for_sign(&mut self, at: Vector, along: f64) -> Result<(), Crowded> {
        let sign = Blot { centre: at, radius: SIGN_RADIUS, line: self.lines.len() - 1, along };
        let number = Blot { centre: at + BESIDE_SIGN, radius: NUMBER_RADIUS, ..sign };
        require(self.room.take(&[sign]) && (along > 0.0 || self.room.take(&[number])))
    }
}

fn require(fits: bool) -> Result<(), Crowded> {
    if fits { Ok(()) } else { Err(Crowded) }
}
