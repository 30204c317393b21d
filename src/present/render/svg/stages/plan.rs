//! The marks of one stage, gathered a move at a time for as long as they stay clear.

use super::line::{NUMBER_RADIUS, StageLine};
use super::room::{Blot, TakenRoom, blots};
use super::sketch::{HeldPiece, MoveSketch, SignMeaning, SketchPart};
use crate::language::model::{BodyId, State, number_in};
use crate::present::render::svg::point::Vector;
use crate::present::scene::{Stage, arrow_of};

/// Among more numbers, the next is hard to find.
const MOST_LINES: usize = 16;
/// A caption explains no more letters and numbers than this.
const MOST_REMARKS: usize = 4;
/// Once so many other pieces have moved, the picture is too unlike the board to take one more.
const MOST_FOLLOWERS: usize = 4;
/// A longer text on a signpost would hide its neighbours.
const MOST_LETTERS_ON_A_SPOT: usize = 2;
const SIGN_RADIUS: f64 = 22.0;

/// Why a move does not fit into a stage.
pub struct Crowded;

/// What is drawn on one board.
pub struct StagePlan<'s> {
    stage: &'s Stage<'s>,
    /// The state that the picture shows.
    pub start: State,
    pub lines: Vec<StageLine>,
    /// The letters of the signposts, each with the words of its move.
    pub key: Vec<(char, String)>,
    pub room: TakenRoom,
    /// The pieces that have moved as a consequence.
    followers: Vec<Option<BodyId>>,
}

impl<'s> StagePlan<'s> {
    pub fn new(stage: &'s Stage<'s>, start: State) -> Self {
        let room = TakenRoom::default();
        Self { stage, start, lines: Vec::new(), key: Vec::new(), room, followers: Vec::new() }
    }

    /// Adds the next move. If that does not fit, a part of it may have been added.
    pub fn add(&mut self, sketch: &MoveSketch) -> Result<(), Crowded> {
        let is_first = self.lines.is_empty();
        let followers = self.followers.len();
        for wake in sketch.wakes.iter().filter(|wake| !wake.is_led) {
            number_in(&mut self.followers, wake.body);
        }
        let is_told = matches!(sketch.parts[0], SketchPart::Unseen);
        let is_stale = !is_told && self.followers.len() > followers.max(MOST_FOLLOWERS);
        require(is_first || !is_stale && self.can_find_piece(sketch))?;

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
        require(self.lines.len() <= MOST_LINES)?;
        require(self.remarks().len() + self.key.len() <= MOST_REMARKS)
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
        let Some(HeldPiece { body, cell }) = sketch.held else { return true };
        let is_its_way = |line: &StageLine| line.is_a_way && line.held == Some(body);
        let Some(index) = self.lines.iter().rposition(is_its_way) else {
            return self.start.find(body).is_some_and(|place| place.cell == cell);
        };
        let SketchPart::Run(points) = &sketch.parts[0] else { return false };
        let covers = |other| other != body && self.stage.world.covers(&self.start, other, cell);
        let is_bare = || !self.start.pieces().any(|(other, _)| covers(other));
        self.lines[index].points.last() == points.first()
            && (index + 1 == self.lines.len() || is_bare())
    }

    fn begin(&mut self, at: Option<Vector>, sketch: &MoveSketch) {
        self.lines.push(StageLine {
            held: sketch.held.map(|held| held.body),
            points: Vec::from_iter(at),
            remark: sketch.remark.clone(),
            ..StageLine::default()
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

    /// Takes the last line on through some points.
    fn lengthen(&mut self, points: &[Vector]) -> Result<(), Crowded> {
        let number = self.lines.len() - 1;
        let line = &mut self.lines[number];
        let is_new = line.points.len() == 1 && line.signposts.is_empty();
        let length = line.length;
        let drawn = line.lengthen(points);
        let mut blots = blots(&drawn, number, if is_new { line.start_gap } else { length });
        if is_new && let Some(first) = blots.first_mut() {
            first.radius = NUMBER_RADIUS;
        }
        require(self.room.take(&blots))
    }

    fn add_sign(
        &mut self,
        at: Vector,
        meaning: SignMeaning,
        sketch: &MoveSketch,
    ) -> Result<(), Crowded> {
        let letter = match meaning {
            SignMeaning::TheMove => self.letter_for(&sketch.words),
            SignMeaning::ToFloor(dir) => arrow_of(dir).chars().next().unwrap_or_default(),
        };
        self.go_on_from(at, sketch, true);
        let line = self.lines.len() - 1;
        let is_new = !self.lines[line].ends_on_a_sign();
        let post = self.lines[line].sign(at, letter);
        require(post.letters.len() <= MOST_LETTERS_ON_A_SPOT)?;
        let blot = Blot { centre: at, radius: SIGN_RADIUS, line, along: post.along };
        require(!is_new || self.room.take(&[blot]))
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
        self.begin(Some(points[0]), sketch);
        if points.len() > 1 {
            return self.lengthen(points);
        }
        let blot = Blot { centre: points[0], radius: NUMBER_RADIUS, line, along: 0.0 };
        require(self.room.take(&[blot]))
    }
}

fn require(fits: bool) -> Result<(), Crowded> {
    if fits { Ok(()) } else { Err(Crowded) }
}
