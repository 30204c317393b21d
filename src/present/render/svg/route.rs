//! A solution drawn on a board: the player's way in black, that of every other piece in its colour,
//! and a number on each cell that a move points at.

use std::collections::BTreeMap;

use super::bodies::middle;
use super::canvas::{BLACK, Bow, centred, tag};
use super::lanes::lanes;
use super::plan::Plan;
use super::ways::way;
use crate::language::eval::Leg;
use crate::language::model::{Cell, Colour, Dir, Move, Numbering, Route, Scalar, number_in};
use crate::present::scene::{PlayedMove, Stage, Travel};

const INK: Colour = Colour::hex(0x24292f);
/// How far to its right another piece's line keeps, so that the way back does not hide it.
const KERB: f64 = 8.0;

type Point = (f64, f64);

pub struct Trace<'s> {
    stage: &'s Stage<'s>,
    plan: Plan,
    stretches: Vec<Stretch>,
    /// By the number of stretches before them: the rules of moves that the player made on the spot.
    idle: BTreeMap<usize, Vec<usize>>,
    /// Where the player starts.
    start: Option<Cell>,
    /// The different straight lines of the other pieces.
    others: Numbering<(Colour, [(i64, i64); 2])>,
    /// The numbers of the moves that point at each cell, and the way that they name.
    pointed: BTreeMap<Cell, Vec<(usize, Option<Dir>)>>,
}

/// A straight part of the player's way.
#[derive(Clone, Copy)]
struct Stretch {
    from: Cell,
    to: Cell,
    gait: Gait,
}

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Walk(Option<Dir>),
    Jump,
    /// Off one edge, and in at the other.
    Round(Dir),
    /// To another floor.
    Unseen,
}

impl<'s> Trace<'s> {
    pub fn new(stage: &'s Stage<'s>, route: &Route) -> Self {
        let start = stage
            .focus(&stage.world.start())
            .filter(|_| stage.level.avatar() == stage.level.player());
        let mut trace = Self::empty(stage, start);
        for (motion, number) in stage.play(route).zip(1..) {
            trace.add(&motion, number);
        }
        trace
    }

    pub fn of_move(stage: &'s Stage<'s>, motion: &PlayedMove, number: usize) -> Self {
        let mut trace = Self::empty(stage, None);
        trace.add(motion, number);
        trace
    }

    fn empty(stage: &'s Stage<'s>, start: Option<Cell>) -> Self {
        let plan = Plan(stage.level.board.topology);
        let (stretches, idle, others, pointed) = Default::default();
        Self { stage, plan, stretches, idle, start, others, pointed }
    }

    fn add(&mut self, motion: &PlayedMove, number: usize) {
        let (own, others): (Vec<&Travel>, Vec<_>) = motion
            .travels
            .iter()
            .partition(|travel| travel.body.is_none() || travel.body == self.stage.level.avatar());
        for (travel, body) in others.into_iter().filter_map(|travel| Some((travel, travel.body?))) {
            let figure = &self.stage.pieces[body];
            let (x, y) = middle(self.plan, &self.stage.level.bodies[body].shape);
            let runs = if figure.look.is_hidden { Vec::new() } else { way(self.plan, travel) };
            for line in runs.iter().flat_map(|run| run.windows(2)) {
                self.others
                    .number((figure.colour, [line[0], line[1]].map(|at| (at.0 + x, at.1 + y))));
            }
        }
        let first = self.stretches.len();
        for leg in own.iter().flat_map(|travel| &travel.legs) {
            self.add_leg(leg, first);
        }
        let Move::Rule(rule, args) = motion.choice else { return };
        let cell = args
            .iter()
            .find_map(|arg| if let Scalar::Cell(cell) = arg { Some(*cell) } else { None });
        let is_walked_to =
            |cell| self.stretches[first..].last().is_some_and(|last| last.to == cell);
        match cell.filter(|&cell| self.stage.level.board.contains(cell)) {
            _ if motion.choice.piece().is_some() => {}
            Some(cell) if !is_walked_to(cell) => self
                .pointed
                .entry(cell)
                .or_default()
                .push((number, motion.choice.dir())),
            None if own.is_empty() && self.start.is_some() => {
                self.idle.entry(first).or_default().push(*rule);
            }
            _ => {}
        }
    }

    /// `first` is the first stretch of its move.
    fn add_leg(&mut self, &Leg { from, to, step, .. }: &Leg, first: usize) {
        let lattice = self.plan.0.lattice;
        let gait = match step {
            _ if from.floor != to.floor => Gait::Unseen,
            Some(dir) if from + lattice.offset(dir) != to => Gait::Round(dir),
            None if lattice.distance(from, to) > 1 => Gait::Jump,
            _ => Gait::Walk(lattice.along(to - from).filter(|&dir| lattice.headings().has(dir))),
        };
        match self.stretches[first..].last_mut() {
            Some(last) if last.gait == gait && matches!(gait, Gait::Walk(Some(_))) => last.to = to,
            _ => self.stretches.push(Stretch { from, to, gait }),
        }
    }

    /// Whether the board should fade behind it.
    pub fn is_dense(&self) -> bool {
        !(self.stretches.is_empty() && self.others.items.is_empty())
    }

    fn centre(&self, cell: Cell) -> Point {
        let (x, y) = self.plan.centre(cell);
        (x as f64, y as f64)
    }

    pub fn draw(&self) -> String {
        let other = |&(colour, [(x0, y0), (x1, y1)]): &(Colour, [(i64, i64); 2])| {
            let dx = (x1 - x0) as f64;
            let dy = (y1 - y0) as f64;
            let right = -dy * KERB / dx.hypot(dy);
            let down = dx * KERB / dx.hypot(dy);
            let [from, to] = [(x0, y0), (x1, y1)].map(|(x, y)| (x as f64 + right, y as f64 + down));
            line(&Bow { from, to, bow: 0.0 }, None, Gait::Walk(None), colour.darker())
        };
        let others: String = self.others.items.iter().map(other).collect();
        format!(
            "<g fill=\"none\" stroke-width=\"3\">\n{others}{}</g>\n{}",
            self.own_way(),
            self.numbers()
        )
    }

    fn own_way(&self) -> String {
        let straight = |stretch: &Stretch| {
            (stretch.from, if let Gait::Walk(dir) = stretch.gait { dir } else { None }, stretch.to)
        };
        let lanes =
            lanes(self.plan.0.lattice, &self.stretches.iter().map(straight).collect::<Vec<_>>());
        // Where the route arrives in a cell and where it leaves: one point, unless it turns back.
        let ends = |index: usize| {
            let [before, after] = [index.wrapping_sub(1), index]
                .map(|index| self.stretches.get(index).zip(lanes.get(index).copied()));
            let cell = after
                .map(|(next, _)| next.from)
                .or(before.map(|(last, _)| last.to))
                .or(self.start)?;
            let is_corner = before
                .zip(after)
                .is_some_and(|((a, _), (b, _))| a.from.row != b.to.row && a.from.col != b.to.col);
            let [before, after] = [before.or(after), after.or(before)]
                .map(|side| side.map_or((0.0, 0.0), |(_, lane)| lane));
            let lanes = if is_corner {
                [(before.0 + after.0, before.1 + after.1); 2]
            } else {
                [before, after]
            };
            let (x, y) = self.centre(cell);
            Some(lanes.map(|lane| (x + lane.0, y + lane.1)))
        };
        let mut lines = String::new();
        let mut stops = String::new();
        for index in 0..=self.stretches.len() {
            let Some([arrival, from]) = ends(index) else { break };
            if let Some((stretch, [to, _])) = self.stretches.get(index).zip(ends(index + 1)) {
                lines += &self.stretch(stretch.gait, [arrival, from, to]);
            }
            stops += &self.stop(index, arrival);
        }
        lines + &stops
    }

    fn stretch(&self, gait: Gait, [arrival, from, to]: [Point; 3]) -> String {
        let Gait::Round(dir) = gait else {
            let bow = if matches!(gait, Gait::Walk(_)) { 0.0 } else { 0.16 };
            return line(&Bow { from, to, bow }, Some(arrival), gait, INK);
        };
        let (x, y) = self.plan.to_side(dir);
        let x = x as f64 * 1.3;
        let y = y as f64 * 1.3;
        line(&Bow { from, to: (from.0 + x, from.1 + y), bow: 0.0 }, Some(arrival), gait, INK)
            + &line(&Bow { from: (to.0 - x, to.1 - y), to, bow: 0.0 }, None, gait, INK)
    }

    fn stop(&self, index: usize, (x, y): Point) -> String {
        let disc = |radius: f64, paint: &str| {
            format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {paint}/>")
        };
        let Some(rules) = self.idle.get(&index) else {
            return disc(if index == 0 { 5.0 } else { 2.5 }, BLACK) + "\n";
        };
        let count = if rules.len() > 1 { rules.len().to_string() } else { String::new() };
        disc(9.0, &format!("fill=\"#f0e442\" stroke=\"{INK}\" stroke-width=\"1\""))
            + &centred(
                &(self.initial(rules[0]) + &count),
                (x.round() as i64, y.round() as i64),
                10,
                BLACK,
            )
            + "\n"
    }

    fn initial(&self, rule: usize) -> String {
        self.stage.level.rules.moves[rule].name.text.chars().take(1).collect()
    }

    fn numbers(&self) -> String {
        let one = |&(number, dir): &(usize, Option<Dir>)| {
            format!("{number}{}", dir.map_or("", crate::present::scene::arrow_of))
        };
        let of_cell = |(&cell, moves): (&Cell, &Vec<_>)| {
            let (x, y) = self.plan.centre(cell);
            let rows = moves.chunks(2).zip(0..).map(|(pair, row)| {
                tag(&pair.iter().map(one).collect::<Vec<_>>().join(" "), (x, y - 14 + 20 * row), 13)
            });
            rows.collect::<String>() + "\n"
        };
        self.pointed.iter().map(of_cell).collect()
    }

    /// What its marks mean.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for &rule in self.idle.values().map(|rules| &rules[0]) {
            number_in(
                &mut notes,
                format!(
                    "{} on yellow: {}.",
                    self.initial(rule),
                    self.stage.level.rules.moves[rule].name.text
                ),
            );
        }
        let others = [
            (
                self.stretches.iter().any(|stretch| stretch.gait == Gait::Unseen),
                "Dashed: to another floor.",
            ),
            (!self.others.items.is_empty(), "A coloured line is the way of that piece."),
            (!self.pointed.is_empty(), "Moves are numbered on their cells."),
        ];
        notes.extend(
            others
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, note)| note.into()),
        );
        Vec::from_iter((!notes.is_empty()).then(|| notes.join(" ")))
    }
}

/// A later line bridges an earlier one. `lead` is a point from which it comes to its start.
fn line(curve: &Bow, lead: Option<Point>, gait: Gait, colour: Colour) -> String {
    let mut path = curve.path();
    if let Some((x, y)) = lead.filter(|&lead| lead != curve.from) {
        path.replace_range(..1, &format!("M{x:.1} {y:.1}L"));
    }
    let (dashes, bridge) = match gait {
        Gait::Unseen => (" stroke-width=\"1.5\" stroke-dasharray=\"5 5\"", String::new()),
        _ => ("", format!("<path d=\"{path}\" stroke=\"#fff\" stroke-width=\"6\"/>")),
    };
    format!(
        "{bridge}<path d=\"{path}\" stroke=\"{colour}\"{dashes}/><path d=\"{}\" fill=\"{colour}\"/>\n",
        curve.head(0.5, 5.0)
    )
}
