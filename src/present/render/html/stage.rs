//! All that the player needs of a level, apart from its states. `player/types.d.ts` says what each
//! field of these records means.

use serde::Serialize;

use super::tracks::{PageStamp, track};
use crate::language::model::{BodyId, Cell, Dir, Lattice};
use crate::present::play::{Controller, Lesson, TapSpot};
use crate::present::render::board::BoardView;
use crate::present::render::style::{Style, clean};
use crate::present::render::svg::{
    Atlas, AtlasEntry, BoardGeometry, CELL, Painter, Point, Rectangle, Size, SpriteDefinitions,
    bearing, icon,
};
use crate::present::scene::{LegendLine, PlacedPiece, Scene};

/// A level's appearance and its controls.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageStage {
    briefing: Vec<String>,
    bounds: Rectangle,
    cell: i64,
    grid: Option<PageGrid>,
    bearings: Vec<Option<i64>>,
    bars: Vec<Point>,
    fixed: Vec<PageStamp>,
    pieces: Vec<PagePiece>,
    player: Option<usize>,
    goal: Option<PageGoal>,
    legend: Vec<PageLegendLine>,
    directions: Vec<u8>,
    buttons: Vec<String>,
    needs_pointer: bool,
    is_steered: bool,
    counts_moves: bool,
    lessons: Vec<Lesson>,
    sprites: String,
    drawings: Vec<AtlasEntry>,
}

/// What it takes to name the cell at a point.
#[derive(Serialize)]
struct PageGrid {
    floors: Vec<Point>,
    pitch: Point,
    size: [usize; 2],
}

#[derive(Serialize)]
struct PagePiece {
    name: String,
    drawings: Option<Vec<Option<usize>>>,
    cells: Vec<Point>,
}

/// The picture of a `goal grid` or a `goal pattern`.
#[derive(Serialize)]
struct PageGoal {
    stamps: Vec<PageStamp>,
    size: Size,
    words: String,
}

#[derive(Serialize)]
struct PageLegendLine {
    icons: Vec<String>,
    name: String,
}

impl PageStage {
    /// It gets all the drawings that the atlas has so far.
    pub fn new(atlas: &mut Atlas, controller: &Controller) -> Self {
        let painter = atlas.painter;
        let stage = painter.stage;
        let level = stage.level;
        // These add to the atlas, and so must come before its drawings are taken.
        let fixed = track(atlas, &painter.fixed(&Scene::start(stage)));
        let pieces = (0..stage.pieces.len())
            .map(|body| PagePiece::new(atlas, body))
            .collect();
        let goal = Scene::goal(stage).map(|goal| PageGoal::new(atlas, &goal));

        let guide = controller.guide();
        let legend = stage
            .legend()
            .into_iter()
            .map(|entry| PageLegendLine::new(painter, entry));
        Self {
            briefing: cleaned(&stage.briefing(true)),
            bounds: painter.bounds(),
            cell: CELL,
            grid: (!level.rules.is_boardless).then(|| PageGrid::new(painter.geometry)),
            bearings: bearings(level.board.lattice()),
            bars: lowest_points_of_bars(painter),
            fixed,
            pieces,
            player: level.avatar(),
            goal,
            legend: legend.collect(),
            directions: guide.directions.iter().map(|dir| dir as u8).collect(),
            buttons: cleaned(&guide.buttons),
            needs_pointer: guide.needs_pointer,
            is_steered: guide.is_steered,
            counts_moves: level.rules.counts_moves(),
            lessons: guide.lessons,
            sprites: SpriteDefinitions::of(level).markup(),
            drawings: atlas.entries().to_vec(),
        }
    }
}

fn cleaned(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| clean(text).into()).collect()
}

/// For each direction, its angle in the picture if it has one.
fn bearings(lattice: Lattice) -> Vec<Option<i64>> {
    let angle = |dir: Dir| lattice.compass().has(dir).then(|| bearing(lattice, dir));
    Dir::ALL.into_iter().map(angle).collect()
}

fn lowest_points_of_bars(painter: &Painter) -> Vec<Point> {
    let mut points = Vec::new();
    for (index, gauge) in painter.stage.gauges.iter().enumerate() {
        for place in 0..gauge.places() {
            points.push(painter.points(TapSpot::Bar { gauge: index, place })[0]);
        }
    }
    points
}

impl PageGrid {
    fn new(geometry: BoardGeometry) -> Self {
        let topology = geometry.topology;
        let first_cell = |floor| geometry.centre(Cell::new(1, 1).on_floor(floor));
        Self {
            floors: (topology.lowest_floor()..=topology.last().floor)
                .map(first_cell)
                .collect(),
            pitch: geometry.span(Cell::new(1, 1)),
            size: [topology.cols, topology.rows],
        }
    }
}

impl PagePiece {
    fn new(atlas: &mut Atlas, body: BodyId) -> Self {
        let painter = atlas.painter;
        let geometry = painter.geometry;
        let shape = &painter.stage.level.bodies[body].shape;
        // Only the drawings are wanted, so any place will do, and any heading gives the nose.
        let at = geometry.topology.last();
        let design = &painter.stage.pieces[body];
        let figure = design.figure.clone();
        let stamps = painter.piece(&PlacedPiece {
            body,
            figure,
            at,
            shape: shape.clone(),
            heading: Some(Dir::E),
            is_in_a_pile: false,
        });
        // Besides its nose, a piece that can be torn apart has a stamp for each cell.
        let is_in_parts = stamps.len() > 2;
        let cells = if is_in_parts {
            vec![Point::ORIGIN]
        } else {
            shape.iter().map(|&offset| geometry.span(offset)).collect()
        };
        let drawings = stamps.iter().map(|stamp| atlas.number(&stamp.art));
        Self {
            name: clean(&painter.stage.piece(body).name).into(),
            drawings: (!design.is_live()).then(|| drawings.collect()),
            cells,
        }
    }
}

impl PageGoal {
    fn new(atlas: &mut Atlas, goal: &Scene) -> Self {
        let painter = atlas.painter;
        let (mut stamps, size) = painter.goal(goal);
        // The player draws these in their order, so the topmost must come last.
        stamps.reverse();

        // Someone who cannot see it is read its picture in text, row by row.
        let view = BoardView { brackets_player: false, ..BoardView::new(goal) };
        let mut rows = Vec::new();
        for line in view.draw(Style::default()).lines {
            rows.push(line.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        Self { stamps: track(atlas, &stamps), size, words: rows.join("; ") }
    }
}

impl PageLegendLine {
    fn new(painter: &Painter, entry: LegendLine) -> Self {
        let icons = entry.specimens.iter().map(|specimen| icon(painter, specimen));
        Self { icons: icons.collect(), name: entry.name }
    }
}
