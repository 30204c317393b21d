//! A solution drawn on a board: the player's way in black, that of every other piece in its colour,
//! and a number on each cell that a move points at.

use std::collections::BTreeMap;

use super::canvas::{BLACK, centred, tag};
use super::curve::Curve;
use super::geometry::BoardGeometry;
use super::lanes::{Gait, RouteStretch, lanes};
use super::pieces::middle;
use super::point::{Point, Vector};
use super::ways::way;
use crate::language::eval::Leg;
use crate::language::model::{BodyId, Cell, Colour, Move, Numbering, Route, Scalar, number_in};
use crate::present::scene::{PlayedMove, Stage, Travel, arrow_of};

const PLAYERS_LINE: Colour = Colour::hex(0x24292f);
/// How far to its right another piece's line keeps, so that the way back does not hide it.
const KERB: f64 = 8.0;
/// A jump bows, so that it is not taken for a walk.
const BOW_OF_JUMP: f64 = 0.16;
/// A line over a joined edge goes this many times as far as the edge, so that it is seen to leave.
const OVERSHOOT: f64 = 1.3;

/// Gathers the lines and marks of some moves, and then draws them.
pub struct RouteDrawing<'s> {
    stage: &'s Stage<'s>,
    geometry: BoardGeometry,
    /// Where the player starts, if that is to be marked.
    start: Option<Cell>,
    /// The player's way. *Stop* `n` is where stretch `n` begins, and the last is where the way ends.
    stretches: Vec<RouteStretch>,
    /// For each stop, the rules of the moves that the player made there without going anywhere.
    moves_on_the_spot: BTreeMap<usize, Vec<usize>>,
    /// The different straight lines of the other pieces.
    others: Numbering<TravelLine>,
    /// For each cell, a label for each move that points at it: its number, and the way that it names.
    labels: BTreeMap<Cell, Vec<String>>,
}

/// A straight part of the way of a piece that is not the player.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TravelLine {
    colour: Colour,
    from: Point,
    to: Point,
}

/// Where the player's line arrives at a stop and where it leaves. They differ if it changes lane.
struct StopPoints {
    arrival: Vector,
    departure: Vector,
}

impl<'s> RouteDrawing<'s> {
    pub fn new(stage: &'s Stage<'s>, route: &Route) -> Self {
        let mut drawing = Self::empty(stage);
        if stage.level.avatar() == stage.level.player() {
            drawing.start = stage.focus(&stage.world.start());
        }
        for (played, number) in stage.play(route).zip(1..) {
            drawing.add_move(&played, number);
        }
        drawing
    }

    /// The drawing of just one move of a route.
    pub fn of_move(stage: &'s Stage<'s>, played: &PlayedMove, number: usize) -> Self {
        let mut drawing = Self::empty(stage);
        drawing.add_move(played, number);
        drawing
    }

    fn empty(stage: &'s Stage<'s>) -> Self {
        Self {
            stage,
            geometry: BoardGeometry::new(stage.level.board.topology),
            start: None,
            stretches: Vec::new(),
            moves_on_the_spot: BTreeMap::new(),
            others: Numbering::default(),
            labels: BTreeMap::new(),
        }
    }

    fn add_move(&mut self, played: &PlayedMove, number: usize) {
        let first_stretch = self.stretches.len();
        for travel in &played.travels {
            match travel.body {
                Some(body) if Some(body) != self.stage.level.avatar() => {
                    self.add_other_piece(body, travel);
                }
                _ => {
                    for leg in &travel.legs {
                        self.add_leg(leg, first_stretch);
                    }
                }
            }
        }

        // A move that no line shows is marked: on the cell that it names, or else where the player is.
        let Move::Rule(rule, args) = played.choice else { return };
        if played.choice.piece().is_some() {
            return;
        }
        let walked_to = self.stretches[first_stretch..].last().map(|stretch| stretch.to);
        let named = args
            .iter()
            .find(|arg| matches!(arg, Scalar::Cell(_)))
            .map(|arg| arg.cell());
        if let Some(cell) = named.filter(|&cell| self.stage.level.board.contains(cell)) {
            if walked_to != Some(cell) {
                let arrow = played.choice.dir().map_or("", arrow_of);
                self.labels.entry(cell).or_default().push(format!("{number}{arrow}"));
            }
        } else if walked_to.is_none() && self.start.is_some() {
            self.moves_on_the_spot.entry(first_stretch).or_default().push(*rule);
        }
    }

    fn add_other_piece(&mut self, body: BodyId, travel: &Travel) {
        let figure = self.stage.piece(body);
        if figure.look.is_hidden {
            return;
        }
        let to_middle = middle(self.geometry, &self.stage.level.bodies[body].shape);
        for run in way(self.geometry, travel) {
            for ends in run.windows(2) {
                let from = ends[0] + to_middle;
                let to = ends[1] + to_middle;
                self.others.number(TravelLine { colour: figure.colour, from, to });
            }
        }
    }

    /// `first_stretch` is the first of this leg's move. Within a move, a straight walk is one stretch.
    fn add_leg(&mut self, leg: &Leg, first_stretch: usize) {
        let Leg { from, to, step, .. } = *leg;
        let lattice = self.geometry.lattice();
        let gait = match step {
            _ if from.floor != to.floor => Gait::ToAnotherFloor,
            Some(dir) if from + lattice.offset(dir) != to => Gait::Wrap(dir),
            None if lattice.distance(from, to) > 1 => Gait::Jump,
            _ => Gait::Walk(lattice.along(to - from).filter(|&dir| lattice.headings().has(dir))),
        };
        match self.stretches[first_stretch..].last_mut() {
            Some(last) if last.gait == gait && matches!(gait, Gait::Walk(Some(_))) => last.to = to,
            _ => self.stretches.push(RouteStretch { from, to, gait }),
        }
    }

    pub fn has_lines(&self) -> bool {
        !self.stretches.is_empty() || !self.others.items.is_empty()
    }

    pub fn draw(&self) -> String {
        let others: String = self.others.items.iter().map(TravelLine::draw).collect();
        let player = self.draw_players_way();
        let labels = self.draw_labels();
        format!("<g fill=\"none\" stroke-width=\"3\">\n{others}{player}</g>\n{labels}")
    }

    /// All lines come first, so that none covers a stop.
    fn draw_players_way(&self) -> String {
        let stops = self.stop_points();
        let mut markup = String::new();
        for (index, stretch) in self.stretches.iter().enumerate() {
            markup += &self.draw_stretch(stretch.gait, &stops[index], stops[index + 1].arrival);
        }
        for (index, stop) in stops.iter().enumerate() {
            markup += &self.draw_stop(index, stop.arrival);
        }
        markup
    }

    fn stop_points(&self) -> Vec<StopPoints> {
        let centre = |cell| Vector::from(self.geometry.centre(cell));
        let single = |point| StopPoints { arrival: point, departure: point };
        let [first, ..] = self.stretches[..] else {
            return Vec::from_iter(self.start.map(|start| single(centre(start))));
        };
        let lanes = lanes(self.geometry.lattice(), &self.stretches);
        let mut stops = vec![single(centre(first.from) + lanes[0])];
        for (index, before) in self.stretches.iter().enumerate() {
            let Some(after) = self.stretches.get(index + 1) else {
                stops.push(single(centre(before.to) + lanes[index]));
                break;
            };
            let here = centre(after.from);
            let lane_in = lanes[index];
            let lane_out = lanes[index + 1];
            // At a corner, the two lanes cross in one point.
            let is_corner = before.from.row != after.to.row && before.from.col != after.to.col;
            if is_corner {
                stops.push(single(here + (lane_in + lane_out)));
            } else {
                stops.push(StopPoints { arrival: here + lane_in, departure: here + lane_out });
            }
        }
        stops
    }

    fn draw_stretch(&self, gait: Gait, start: &StopPoints, to: Vector) -> String {
        let from = start.departure;
        let lead = Some(start.arrival);
        match gait {
            Gait::Walk(_) => line(&Curve::straight(from, to), lead, gait, PLAYERS_LINE),
            Gait::Jump | Gait::ToAnotherFloor => {
                line(&Curve { from, to, bow: BOW_OF_JUMP }, lead, gait, PLAYERS_LINE)
            }
            Gait::Wrap(dir) => {
                let over_edge = Vector::from(self.geometry.to_side(dir)) * OVERSHOOT;
                let out = line(&Curve::straight(from, from + over_edge), lead, gait, PLAYERS_LINE);
                out + &line(&Curve::straight(to - over_edge, to), None, gait, PLAYERS_LINE)
            }
        }
    }

    /// A dot; or, where moves were made on the spot, a yellow disc that tells which and how many.
    fn draw_stop(&self, index: usize, at: Vector) -> String {
        let Vector { x, y } = at;
        let disc = |radius: f64, paint: &str| {
            format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {paint}/>")
        };
        let Some(rules) = self.moves_on_the_spot.get(&index) else {
            let radius = if index == 0 { 5.0 } else { 2.5 };
            return disc(radius, BLACK) + "\n";
        };
        let mut text = initial(self.rule_name(rules[0]));
        if rules.len() > 1 {
            text += &rules.len().to_string();
        }
        let yellow = format!("fill=\"#f0e442\" stroke=\"{PLAYERS_LINE}\" stroke-width=\"1\"");
        let centre = Point::new(x.round() as i64, y.round() as i64);
        disc(9.0, &yellow) + &centred(&text, centre, 10, BLACK) + "\n"
    }

    /// The labels of a cell stand two to a row.
    fn draw_labels(&self) -> String {
        let mut markup = String::new();
        for (&cell, labels) in &self.labels {
            for (pair, row) in labels.chunks(2).zip(0..) {
                let centre = self.geometry.centre(cell) + Point::new(0, 20 * row - 14);
                markup += &tag(&pair.join(" "), centre, 13);
            }
            markup.push('\n');
        }
        markup
    }

    /// Sentences that say what its marks mean.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for rules in self.moves_on_the_spot.values() {
            let name = self.rule_name(rules[0]);
            number_in(&mut notes, format!("{} on yellow: {name}.", initial(name)));
        }
        if self
            .stretches
            .iter()
            .any(|stretch| stretch.gait == Gait::ToAnotherFloor)
        {
            notes.push("Dashed: to another floor.".into());
        }
        if !self.others.items.is_empty() {
            notes.push("A coloured line is the way of that piece.".into());
        }
        if !self.labels.is_empty() {
            notes.push("Moves are numbered on their cells.".into());
        }
        notes
    }

    fn rule_name(&self, rule: usize) -> &str {
        &self.stage.level.rules.moves[rule].name.text
    }
}

impl TravelLine {
    fn draw(&self) -> String {
        let along = Vector::from(self.to - self.from);
        let aside = (along.turned_right() * KERB).divided_by(along.length());
        let curve = Curve::straight(Vector::from(self.from) + aside, Vector::from(self.to) + aside);
        line(&curve, None, Gait::Walk(None), self.colour.darker())
    }
}

fn initial(name: &str) -> String {
    name.chars().take(1).collect()
}

/// A line with an arrowhead at its middle. `lead` is a point from which it comes to its start.
fn line(curve: &Curve, lead: Option<Vector>, gait: Gait, colour: Colour) -> String {
    let mut path = curve.path();
    if let Some(lead) = lead.filter(|&lead| lead != curve.from) {
        // The path's opening move becomes a line from there.
        path.replace_range(..1, &format!("M{lead}L"));
    }
    let stroke = if gait == Gait::ToAnotherFloor {
        format!(
            "<path d=\"{path}\" stroke=\"{colour}\" stroke-width=\"1.5\" stroke-dasharray=\"5 5\"/>"
        )
    } else {
        // A white border makes a later line seem to bridge an earlier one.
        let border = format!("<path d=\"{path}\" stroke=\"#fff\" stroke-width=\"6\"/>");
        format!("{border}<path d=\"{path}\" stroke=\"{colour}\"/>")
    };
    format!("{stroke}<path d=\"{}\" fill=\"{colour}\"/>\n", curve.head(0.5, 5.0))
}
