//! All that the player needs of a level, apart from its states.

use serde::Serialize;

use super::tracks::{Sprite, track};
use crate::language::model::{Cell, Dir};
use crate::present::play::{Controller, Lesson, Spot};
use crate::present::render::board::View;
use crate::present::render::style::{Style, clean};
use crate::present::render::svg::{Atlas, CELL, Point, bearing, icon};
use crate::present::scene::{Placed, Scene};

/// `player/types.d.ts` says what each field means.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    briefing: Vec<String>,
    bounds: [Point; 2],
    cell: i64,
    grid: Option<Grid>,
    bearings: Vec<Option<i64>>,
    bars: Vec<Point>,
    fixed: Vec<Sprite>,
    pieces: Vec<Piece>,
    player: Option<usize>,
    goal: Option<Goal>,
    legend: Vec<Entry>,
    directions: Vec<u8>,
    buttons: Vec<String>,
    needs_pointer: bool,
    is_steered: bool,
    lessons: Vec<Lesson>,
    drawings: Vec<(u8, String)>,
}

#[derive(Serialize)]
struct Grid {
    floors: Vec<Point>,
    pitch: Point,
    size: Point,
}

#[derive(Serialize)]
struct Piece {
    name: String,
    drawings: Vec<Option<usize>>,
    cells: Vec<Point>,
}

#[derive(Serialize)]
struct Goal {
    sprites: Vec<Sprite>,
    size: Point,
    words: String,
}

#[derive(Serialize)]
struct Entry {
    icons: Vec<String>,
    name: String,
}

impl Stage {
    /// It has the drawings that the atlas has so far.
    pub fn new(atlas: &mut Atlas, controller: &Controller) -> Self {
        let painter = atlas.painter;
        let guide = controller.guide();
        let text = |text: &str| clean(text).into_owned();
        let stage = painter.stage;
        let plan = painter.plan;
        let topology = painter.plan.0;
        let floors = (topology.lowest_floor()..=topology.last().floor)
            .map(|floor| plan.centre(Cell::new(1, 1).on_floor(floor)));
        let grid = Grid {
            floors: floors.collect(),
            pitch: plan.span(Cell::new(1, 1)),
            size: (topology.cols as i64, topology.rows as i64),
        };
        let bearing = |dir: Dir| {
            topology
                .lattice
                .compass()
                .has(dir)
                .then(|| bearing(topology.lattice, dir))
        };
        let bars = stage
            .gauges
            .iter()
            .enumerate()
            .filter_map(|(gauge, own)| Some((gauge, own.bars.as_ref()?.count)));
        let entry = |entry: crate::present::scene::LegendEntry| Entry {
            icons: entry
                .specimens
                .into_iter()
                .map(|sample| icon(painter, sample))
                .collect(),
            name: entry.name,
        };
        Self {
            briefing: stage.briefing(true).iter().map(|paragraph| text(paragraph)).collect(),
            bounds: painter.bounds(),
            cell: CELL,
            grid: Some(grid).filter(|_| !stage.level.rules.is_boardless),
            bearings: Dir::ALL.map(bearing).into(),
            bars: bars
                .flat_map(|(gauge, count)| {
                    (0..count).map(move |place| painter.points(Spot::Bar { gauge, place })[0])
                })
                .collect(),
            fixed: track(atlas, &painter.fixed(&Scene::start(stage))),
            pieces: (0..stage.pieces.len()).map(|body| Piece::new(atlas, body)).collect(),
            player: stage.level.avatar(),
            goal: Scene::goal(stage).map(|goal| Goal::new(atlas, &goal)),
            legend: stage.legend().into_iter().map(entry).collect(),
            directions: guide.directions.iter().map(|dir| dir as u8).collect(),
            buttons: guide.buttons.iter().map(|words| text(words)).collect(),
            needs_pointer: guide.needs_pointer,
            is_steered: guide.is_steered,
            lessons: guide.lessons,
            drawings: atlas.drawings.items.clone(),
        }
    }
}

impl Piece {
    fn new(atlas: &mut Atlas, body: usize) -> Self {
        let painter = atlas.painter;
        let shape = atlas.painter.stage.level.bodies[body].shape.clone();
        let cells = shape.iter().map(|&offset| painter.plan.span(offset)).collect();
        let sprites = painter.piece(&Placed {
            body,
            at: painter.plan.0.last(),
            shape,
            heading: Some(Dir::E),
        });
        Self {
            name: clean(&painter.stage.pieces[body].name).into(),
            drawings: sprites.iter().map(|sprite| atlas.number(&sprite.art)).collect(),
            cells: if sprites.len() > 2 { vec![(0, 0)] } else { cells },
        }
    }
}

impl Goal {
    fn new(atlas: &mut Atlas, goal: &Scene) -> Self {
        let painter = atlas.painter;
        let pieces = goal.pieces.iter().flat_map(|piece| painter.piece(piece));
        let slots = (0..goal.state.tile_slots().len()).flat_map(|slot| painter.slot(goal, slot));
        let sprites: Vec<_> = painter.fixed(goal).into_iter().chain(slots).chain(pieces).collect();
        let (lines, _) = View { brackets_player: false, ..View::new(goal) }.draw(Style::default());
        let rows: Vec<String> = lines
            .iter()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        Self { sprites: track(atlas, &sprites), size: painter.plan.size(), words: rows.join("; ") }
    }
}
