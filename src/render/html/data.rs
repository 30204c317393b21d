//! A level and its state graph, in the form that `player.js` reads.
//!
//! A page may hold a million moves, so states and exits are arrays rather than objects, and a text
//! is an index into the level's `texts`.

use foldhash::HashMap;
use serde::Serialize;

use crate::analysis::{self, Game, Position};
use crate::eval::World;
use crate::model::BodyId;
use crate::render::looks::piece_label;
use crate::render::style::clean;
use crate::render::svg::{self, Plan, Point};
use crate::render::variables;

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
    /// For each piece, where its parts are and its bearing. One that is off the board has no parts.
    Vec<(Vec<Point>, Option<i64>)>,
    /// The slots of the tiles that change.
    &'a [u16],
    /// The cells that some set holds.
    Vec<Point>,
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
    Option<Point>,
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
        let (level, plan) = (world.level, Plan(world.level.board.topology));
        let exits = exits.iter().map(|exit| Exit::new(plan, exit, texts)).collect();
        let place = |body: BodyId| {
            let at = state.find(body)?;
            let bearing = at.heading.map(|dir| svg::bearing(level.board.lattice(), dir));
            Some((svg::anchors(level, body, at.cell), bearing))
        };
        Self(
            (0..level.bodies.len()).map(|body| place(body).unwrap_or_default()).collect(),
            state.tile_slots(),
            variables::marked_cells(world, state)
                .into_iter()
                .map(|cell| plan.centre(cell))
                .collect(),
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
        plan: Plan,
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
            control.landing.map(|cell| plan.centre(cell)),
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
