//! The pictures of one level, each apart, for a document that lays them out itself.

use super::atlas::Atlas;
use super::colour_tags::ColourTags;
use super::figure::{FIGURE_MARGIN, SvgFigure};
use super::geometry::CELL;
use super::legend::icon;
use super::painter::Painter;
use super::point::{Point, Rectangle, Size};
use super::sprites::SpriteDefinitions;
use super::stages::{DrawnAnswer, puzzle_and_answer};
use crate::language::model::Route;
use crate::present::scene::{Scene, Stage};

/// A hexagon is a little taller than a cell is wide.
const ICON_MARGIN: i64 = 5;

/// All that a booklet shows of one level.
pub struct PrintedLevel {
    /// The `defs` element to which its figures refer. The document must hold it once.
    pub definitions: String,
    /// The sprites to which they refer, which levels can share.
    pub sprites: SpriteDefinitions,
    pub puzzle: SvgFigure,
    /// The picture of a `goal grid` or a `goal pattern`.
    pub goal: Option<SvgFigure>,
    /// Whether that is a pattern, which may be made anywhere on the board.
    pub is_goal_anywhere: bool,
    pub legend: Vec<LegendEntry>,
    /// Whether letters stand for colours in the puzzle, its goal and its legend.
    pub has_colour_tags: bool,
    pub answer: Option<DrawnAnswer>,
}

/// One thing of a legend. Its icons refer only to sprites, so those of two levels can be compared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LegendEntry {
    pub icons: Vec<SvgFigure>,
    pub name: String,
}

/// `number` must be different for each level of a document, since it begins the ids.
pub fn printed(stage: &Stage, route: Option<&Route>, number: usize) -> PrintedLevel {
    let painter = &Painter::new(stage);
    let mut atlas = Atlas::new(painter, format!("b{number}-"));
    let start = Scene::start(stage);
    let (mut puzzle, answer) = match route.map(|route| puzzle_and_answer(&mut atlas, route)) {
        Some((puzzle, answer)) => (puzzle, Some(answer)),
        None => (SvgFigure::of_board(painter, &atlas.scene(&start)), None),
    };
    let tags = ColourTags::new(&start);
    puzzle.markup += &SvgFigure::of_board(painter, &tags.on_scene(&start)).markup;
    let goal_scene = Scene::goal(stage);
    let goal = goal_scene.as_ref().map(|scene| {
        let (stamps, size) = painter.goal(scene);
        let markup = atlas.arranged(&stamps) + &tags.on_scene(scene);
        SvgFigure::new(&markup, Rectangle::at_origin(size), FIGURE_MARGIN)
    });
    PrintedLevel {
        definitions: atlas.definitions(),
        sprites: SpriteDefinitions::of(stage.level),
        puzzle,
        goal,
        is_goal_anywhere: goal_scene.is_some_and(|scene| scene.is_pattern()),
        legend: legend_entries(painter, &tags),
        has_colour_tags: !tags.is_empty(),
        answer,
    }
}

fn legend_entries(painter: &Painter, tags: &ColourTags) -> Vec<LegendEntry> {
    let top_left = Point::new(-CELL / 2, -CELL / 2);
    let cell = Rectangle { top_left, size: Size { width: CELL, height: CELL } };
    let mut entries = Vec::new();
    for line in painter.stage.legend() {
        let drawn = |specimen| {
            let markup = icon(painter, specimen) + &tags.on_icon(painter.stage, specimen);
            SvgFigure::new(&markup, cell, ICON_MARGIN)
        };
        let icons = line.specimens.iter().map(drawn).collect();
        entries.push(LegendEntry { icons, name: line.name });
    }
    entries
}
