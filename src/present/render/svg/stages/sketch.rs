//! One move as points of the picture, before it is known which stage it falls in.

use crate::language::eval::Leg;
use crate::language::model::{BodyId, Cell, Dir};
use crate::present::play::{Deed, Grip, NarratedMove, TapSpot};
use crate::present::render::svg::figure::OVERSHOOT;
use crate::present::render::svg::painter::Painter;
use crate::present::render::svg::pieces::middle;
use crate::present::render::svg::point::{Point, Vector};
use crate::present::render::svg::ways::way;
use crate::present::scene::Travel;

/// All that may be drawn of one move.
pub struct MoveSketch {
    /// There is at least one. A way over a joined edge or to another floor has several.
    pub parts: Vec<SketchPart>,
    /// The piece that it leads or points at, unless that is the player's own.
    pub held: Option<GrippedPiece>,
    /// What the caption must say of it.
    pub remark: Option<String>,
    /// The whole move in words.
    pub words: String,
    pub wakes: Vec<Wake>,
}

pub enum SketchPart {
    /// The way of what is led. It has at least two points.
    Run(Vec<Vector>),
    /// Something that is done on a spot.
    Sign(Vector, SignMeaning),
    /// A spot, or an arrow between two. Columns and bars have room for several, so it gives the
    /// points for each *lane*.
    Pointer(Vec<Vec<Vector>>),
    Unseen,
}

#[derive(Clone, Copy)]
pub enum SignMeaning {
    TheMove,
    ToFloor(Dir),
}

#[derive(Clone, Copy)]
pub struct GrippedPiece {
    pub body: BodyId,
    /// Where it stands before the move.
    pub cell: Cell,
}

/// A way that a piece takes as a consequence of a move.
#[derive(Clone)]
pub struct Wake {
    pub body: Option<BodyId>,
    /// Whether it is the piece that the move has led.
    pub is_led: bool,
    pub points: Vec<Vector>,
}

impl MoveSketch {
    pub fn new(painter: &Painter, narrated: &NarratedMove) -> Self {
        let level = painter.stage.level;
        let mut remark = narrated.remark.clone();
        let mut held = None;
        let mut parts = Vec::new();
        match narrated.deed {
            Deed::Lead { body, .. } => {
                held = body;
                parts = led_parts(painter, body, &narrated.legs);
            }
            Deed::Stay(cell) => {
                let at = painter.geometry.centre(cell) + to_middle(painter, level.player());
                parts.push(SketchPart::Sign(at.into(), SignMeaning::TheMove));
                remark = None;
            }
            Deed::Point { ref from, ref to, dir } => {
                held = from.piece;
                let lanes = pointer_lanes(painter, from, to.as_ref(), dir);
                // A mark on one cell does not tell that its whole row is meant, nor a direction.
                let is_whole = lanes.len() == 1 && dir.is_none() || to.is_some();
                if !is_whole || to.is_some() && lanes[0].len() == 1 {
                    remark = Some(narrated.words.clone());
                }
                parts.push(SketchPart::Pointer(lanes));
            }
            Deed::Unseen => {}
        }
        if parts.is_empty() {
            parts.push(SketchPart::Unseen);
            remark = Some(narrated.words.clone());
        }
        let held = held.filter(|&body| Some(body) != level.avatar());
        Self {
            parts,
            held: held.and_then(|body| {
                Some(GrippedPiece { body, cell: narrated.before.find(body)?.cell })
            }),
            remark,
            words: narrated.words.clone(),
            wakes: wakes(painter, narrated),
        }
    }

    /// Whether only the caption can tell it.
    pub fn is_unseen(&self) -> bool {
        matches!(self.parts[0], SketchPart::Unseen)
    }

    /// Where it takes up the way of what is led, if it is part of one.
    pub fn start(&self) -> Option<Vector> {
        match &self.parts[0] {
            SketchPart::Run(points) => Some(points[0]),
            SketchPart::Sign(at, _) => Some(*at),
            SketchPart::Pointer(_) | SketchPart::Unseen => None,
        }
    }

    /// Leaves only how the move sets out, and tells the rest in words. That is for a move whose own
    /// way is a tangle.
    pub fn simplify(&mut self) {
        self.parts.truncate(1);
        if let SketchPart::Run(points) = &mut self.parts[0] {
            points.truncate(2);
        }
        self.remark = Some(self.words.clone());
        self.wakes.retain(|wake| !wake.is_led);
    }
}

fn led_parts(painter: &Painter, body: Option<BodyId>, legs: &[Leg]) -> Vec<SketchPart> {
    let offset = to_front(painter, body, legs).unwrap_or_else(|| to_middle(painter, body));
    let changes_floor = |leg: &Leg| leg.from.floor != leg.to.floor;
    let mut parts = Vec::new();
    for legs in legs.chunk_by(|a, b| !changes_floor(a) && !changes_floor(b)) {
        let first = legs[0];
        if changes_floor(&first) {
            let at = painter.geometry.centre(first.from) + offset;
            let dir = if first.to.floor > first.from.floor { Dir::U } else { Dir::D };
            parts.push(SketchPart::Sign(at.into(), SignMeaning::ToFloor(dir)));
        } else {
            let mut runs = runs(painter, &Travel { body, legs: legs.to_vec() }, offset);
            overshoot_edges(&mut runs);
            parts.extend(runs.into_iter().map(SketchPart::Run));
        }
    }
    parts
}

fn runs(painter: &Painter, travel: &Travel, offset: Point) -> Vec<Vec<Vector>> {
    let mut runs = Vec::new();
    for run in way(painter.geometry, travel).iter().filter(|run| run.len() > 1) {
        runs.push(run.iter().map(|&point| Vector::from(point + offset)).collect());
    }
    runs
}

/// Where a way is broken by joined edges, it is seen to leave the board and to come back.
fn overshoot_edges(runs: &mut [Vec<Vector>]) {
    let beyond =
        |inner: Vector, end: Vector| end + (end - inner) * (OVERSHOOT / (end - inner).length());
    for index in 1..runs.len() {
        if let [.., inner, end] = &mut runs[index - 1][..] {
            *end = beyond(*inner, *end);
        }
        runs[index][0] = beyond(runs[index][1], runs[index][0]);
    }
}

/// From a piece's first cell to its middle.
fn to_middle(painter: &Painter, body: Option<BodyId>) -> Point {
    let bodies = &painter.stage.level.bodies;
    body.map_or(Point::ORIGIN, |body| middle(painter.geometry, &bodies[body].shape))
}

/// From a piece's first cell to the middle of its front, if it goes straight. An arrow from there
/// ends on the furthest cells that the piece comes to. The player's line must stay in one piece from
/// move to move, so it keeps to the middle.
fn to_front(painter: &Painter, body: Option<BodyId>, legs: &[Leg]) -> Option<Point> {
    let level = painter.stage.level;
    let body = body.filter(|&body| Some(body) != level.avatar())?;
    let way_of = |leg: &Leg| level.board.lattice().along(leg.to - leg.from);
    let dir = way_of(legs.first()?)?;
    if legs.iter().any(|leg| way_of(leg) != Some(dir)) {
        return None;
    }
    let ahead = painter.geometry.to_side(dir);
    let advance = |&cell: &Cell| {
        let offset = painter.geometry.span(cell);
        offset.x * ahead.x + offset.y * ahead.y
    };
    let mut front = level.bodies[body].shape.to_vec();
    let furthest = front.iter().map(advance).max()?;
    front.retain(|cell| advance(cell) == furthest);
    Some(middle(painter.geometry, &front))
}

fn pointer_lanes(
    painter: &Painter,
    from: &Grip,
    to: Option<&Grip>,
    dir: Option<Dir>,
) -> Vec<Vec<Vector>> {
    let floor_of = |zone: &Grip| match zone.spots[0] {
        TapSpot::Cell(cell) => Some(cell.floor),
        TapSpot::Bar { .. } => None,
    };
    let targets = to
        .filter(|to| floor_of(to) == floor_of(from))
        .map(|to| places(painter, to));
    let step = dir.map(|dir| Vector::from(painter.geometry.to_side(dir)) * 2.0);
    let mut lanes = Vec::new();
    for (lane, start) in places(painter, from).into_iter().enumerate() {
        let end = match &targets {
            Some(targets) => Some(targets[lane.min(targets.len() - 1)]),
            None => step.map(|step| start + step),
        };
        let mut points = vec![start];
        points.extend(end.filter(|&end| end != start));
        lanes.push(points);
    }
    lanes
}

/// Where a zone can be marked, in the order of reading.
fn places(painter: &Painter, zone: &Grip) -> Vec<Vector> {
    let mut points: Vec<Point> = zone.spots.iter().flat_map(|&spot| painter.points(spot)).collect();
    match zone.spots[0] {
        TapSpot::Cell(cell) if let Some(body) = zone.piece => {
            let first = painter.stage.level.bodies[body].shape[0];
            points = vec![painter.geometry.centre(cell - first) + to_middle(painter, Some(body))];
        }
        TapSpot::Cell(_) => {}
        TapSpot::Bar { .. } => {
            let axis = points[0].x;
            points.retain(|point| point.x == axis);
            points.reverse();
        }
    }
    points.into_iter().map(Vector::from).collect()
}

fn wakes(painter: &Painter, narrated: &NarratedMove) -> Vec<Wake> {
    let mut wakes = Vec::new();
    for travel in &narrated.consequences {
        let body = travel.body;
        let is_led = matches!(narrated.deed, Deed::Lead { body: led, .. } if led == body);
        if is_led || !body.is_some_and(|body| painter.stage.piece(body).look.is_hidden) {
            let runs = runs(painter, travel, to_middle(painter, body));
            wakes.extend(runs.into_iter().map(|points| Wake { body, is_led, points }));
        }
    }
    wakes
}
