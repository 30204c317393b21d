//! A level and its state graph, in the form that `player.js` reads.
//!
//! A page may hold a million moves, so states and exits are arrays rather than objects, and a text
//! is an index into the level's `texts`.

use foldhash::HashMap;
use serde::Serialize;

use crate::analysis::{self, Game, Position};
use crate::eval::World;
use crate::model::{BodyId, Cell};
use crate::render::looks::piece_label;
use crate::render::style::clean;
use crate::render::{svg, variables};

#[derive(Serialize)]
pub struct Level<'a> {
    name: &'a str,
    order: &'a [BodyId],
    picture: String,
    pieces: Vec<String>,
    texts: Vec<String>,
    states: Vec<State<'a>>,
}

#[derive(Serialize)]
struct State<'a>(
    /// Each piece's row, column and heading.
    Vec<(i64, i64, Option<u8>)>,
    /// The angles of the tiles that turn.
    &'a [u16],
    /// The cells that some set holds.
    Vec<[i64; 2]>,
    /// The text of the variables.
    usize,
    /// Whether it meets the goal.
    bool,
    /// The least cost from here.
    Option<u64>,
    /// The exit that a hint names.
    Option<usize>,
    Vec<Exit<'a>>,
);

#[derive(Serialize)]
struct Exit<'a>(
    /// The text of the move.
    usize,
    /// The state that it leads to.
    usize,
    /// Its cost.
    u64,
    /// The piece that must be chosen first.
    Option<BodyId>,
    /// Its direction.
    Option<u8>,
    /// Its length in cells.
    u64,
    /// Where the piece lands.
    Option<[i64; 2]>,
    /// Which piece here each piece of the next state was, if their order changes.
    Option<&'a [BodyId]>,
);

/// Each different text, once.
#[derive(Default)]
struct Texts {
    in_order: Vec<String>,
    indexes: HashMap<String, usize>,
}

impl<'a> Level<'a> {
    pub fn new(world: &'a World, game: &'a Game, picture_id: &str) -> Self {
        let mut texts = Texts::default();
        let state = |position| State::new(world, game, position, &mut texts);
        Self {
            name: &world.level.name,
            order: &game.originals,
            picture: svg::playable(world, picture_id),
            pieces: (0..game.originals.len()).map(|body| piece_label(world.level, body)).collect(),
            states: game.positions.iter().map(state).collect(),
            texts: texts.in_order,
        }
    }
}

impl<'a> State<'a> {
    fn new(world: &World, game: &Game, position: &'a Position, texts: &mut Texts) -> Self {
        let Position { state, is_goal, exits, to_go } = position;
        let exits = exits.iter().map(|exit| Exit::new(exit, texts)).collect();
        let places = state.pieces().map(|(_, place)| place);
        Self(
            places.map(|at| (at.cell.row, at.cell.col, at.heading.map(|dir| dir as u8))).collect(),
            state.tile_slots(),
            variables::marked_cells(world, state).into_iter().map(row_and_column).collect(),
            texts.index(variables::written(world, state)),
            *is_goal,
            to_go.map(|(cost, _)| cost),
            game.hint(position),
            exits,
        )
    }
}

impl<'a> Exit<'a> {
    fn new(
        analysis::Exit { control, to, originals }: &'a analysis::Exit,
        texts: &mut Texts,
    ) -> Self {
        let is_reordered = originals.iter().enumerate().any(|(now, &was)| now != was);
        Self(
            texts.index(control.text.clone()),
            *to,
            control.cost,
            control.piece,
            control.dir.map(|dir| dir as u8),
            control.length,
            control.landing.map(row_and_column),
            is_reordered.then_some(originals),
        )
    }
}

impl Texts {
    fn index(&mut self, text: String) -> usize {
        *self.indexes.entry(text).or_insert_with_key(|text| {
            self.in_order.push(clean(text).into_owned());
            self.in_order.len() - 1
        })
    }
}

fn row_and_column(cell: Cell) -> [i64; 2] {
    [cell.row, cell.col]
}
