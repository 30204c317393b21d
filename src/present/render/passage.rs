//! The parts of an explanation, which each format lays out for itself, and their layout in a terminal.

use fixedbitset::FixedBitSet;

use super::board::{BoardView, WIDTH};
use super::picture::notes;
use super::style::{Ink, Style, clean};
use crate::language::eval::World;
use crate::language::model::Cell;
use crate::present::scene::{Scene, Stage};

/// One part of an explanation. Its texts are not yet safe to show.
pub enum Passage<'a> {
    /// The start, with the indexes of the cells that the player can reach, if they are known.
    Reach(Option<&'a FixedBitSet>),
    /// The start, with some cells marked.
    Marks {
        cells: &'a [Cell],
        meaning: String,
    },
    /// Words that a terminal keeps on one line.
    Line(String),
    Paragraph(String),
    /// The first line of a statement of the rules, and its file and line.
    Statement {
        place: String,
        text: String,
    },
}

pub fn for_terminal(world: &World, passages: &[Passage], style: Style) -> String {
    let mut whole = String::new();
    for passage in passages {
        let text = match passage {
            Passage::Reach(reached) => reach(world, *reached, style),
            Passage::Marks { cells, meaning } => {
                let gap = if whole.is_empty() { "" } else { "\n" };
                format!("{gap}{}", marks(world, cells, meaning, style))
            }
            Passage::Line(text) => format!("  {}\n", clean(text)),
            Passage::Paragraph(text) => paragraph(text),
            Passage::Statement { place, text } => {
                format!("    {} {}\n", style.paint(Ink::Faint, clean(place)), clean(text))
            }
        };
        whole += &text;
    }
    whole
}

fn paragraph(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent("  ")
        .subsequent_indent("  ");
    textwrap::fill(&clean(text), options) + "\n"
}

fn reach(world: &World, reached: Option<&FixedBitSet>, style: Style) -> String {
    let stage = Stage::new(world);
    let scene = Scene::start(&stage);
    let goals = world.goal_cells();
    let view = BoardView { reached, goals: &goals, ..BoardView::new(&scene) };
    let board = view.draw(style).indented() + "\n";
    let Some(reached) = reached.filter(|_| world.level.piece_name(0).is_some()) else {
        return board;
    };

    // A player that cannot leave its cell covers the only round brackets with its own.
    let meaning = (reached.count_ones(..) > 1 || view.is_sketch()).then_some("reached");
    format!("{board}{}\n", view.legend(&notes(&view, meaning), WIDTH, style))
}

fn marks(world: &World, cells: &[Cell], meaning: &str, style: Style) -> String {
    let topology = world.level.board.topology;
    let mut marked = FixedBitSet::with_capacity(topology.area());
    marked.extend(cells.iter().filter_map(|&cell| topology.index(cell)));
    let stage = Stage::new(world);
    let scene = Scene::start(&stage);
    // The player's brackets would hide whether its cell is marked.
    let view =
        BoardView { reached: Some(&marked), brackets_player: false, ..BoardView::new(&scene) };
    let legend = view.legend(&notes(&view, Some(meaning)), WIDTH, style);
    format!("{}\n{legend}\n", view.draw(style).indented())
}
