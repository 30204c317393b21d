//! What a cell and a piece look like in a state. The author drew only the start, where a piece
//! hides its cell's floor and no tile has turned.

use foldhash::{HashMap, HashSet};

use super::box_drawing;
use crate::eval::{Replay, World};
use crate::model::{Angle, BodyId, Cell, Goal, Level, Oriented, Route, State, Symbol, Tile, Use};

/// By angle: after a symbol, how far its tile has turned.
const TURNED: [&str; 6] = ["", "¹", "²", "³", "⁴", "⁵"];

/// Chooses the symbol that shows a cell's floor, whatever stood on it at the start.
pub struct Looks<'w> {
    world: &'w World<'w>,
    /// The symbols that stand for pieces wherever they are drawn.
    holders: HashSet<Symbol>,
    /// By tile and angle.
    floors: HashMap<(Tile, Angle), Symbol>,
}

impl<'w> Looks<'w> {
    pub fn new(world: &'w World<'w>) -> Self {
        let (level, board) = (world.level, &world.level.board);
        let mut holders: HashSet<Symbol> = level.bodies.iter().map(|body| body.name).collect();
        let covered: HashSet<Cell> =
            (0..level.bodies.len()).flat_map(|body| level.start_cells(body)).collect();
        for (index, cell) in board.cells() {
            let tile = board.tile_at(index);
            let says_more = board.lacks_a_door(tile)
                || board.traits_of(tile).attributes.iter().any(Option::is_some);
            if !holders.is_empty()
                && holders.contains(&tile.symbol)
                && (says_more || !covered.contains(&cell))
            {
                holders.remove(&tile.symbol);
            }
        }
        Self { world, holders, floors: HashMap::default() }
    }

    pub fn is_holder(&self, symbol: Symbol) -> bool {
        self.holders.contains(&symbol)
    }

    /// Whether a tile, as it stands, behaves as `other` does.
    fn is_like(&self, standing: Oriented, other: &Tile) -> bool {
        let [own, others] =
            [standing.tile, other].map(|tile| self.world.level.board.traits_of(tile));
        (standing.tile.wall, standing.doors(), standing.turns())
            == (other.wall, other.doors, other.turns)
            && (0..self.world.level.rules.tags.len()).all(|tag| {
                own.has(tag) == others.has(tag)
                    && standing.attribute(tag).as_ref() == others.attribute(tag)
            })
    }

    /// A cell without its pieces.
    pub fn floor(&mut self, state: &State, index: usize) -> Symbol {
        let (board, standing) = (&self.world.level.board, self.world.tile_at(state, index));
        let key = (*standing.tile, standing.angle);
        if standing.angle == 0 && !self.is_holder(standing.tile.symbol) {
            return standing.tile.symbol;
        } else if let Some(&known) = self.floors.get(&key) {
            return known;
        }
        // An alphabet has tiles that are drawn nowhere, and so hold no piece of this level.
        let is_bare = |tile: &&Tile| {
            !(tile.is_gap
                || self.is_holder(tile.symbol)
                || tile.holds && !board.alphabet.is_empty())
        };
        let alike = board.tiles.iter().filter(is_bare).find(|other| self.is_like(standing, other));
        let symbol = alike.map_or_else(|| self.stand_in(standing), |tile| tile.symbol);
        self.floors.insert(key, symbol);
        symbol
    }

    /// As `floor`, with a raised number where no symbol shows how its doors have turned.
    pub fn floor_text(&mut self, state: &State, index: usize) -> String {
        let (symbol, standing) = (self.floor(state, index), self.world.tile_at(state, index));
        let is_unshown = symbol == standing.tile.symbol && standing.doors() != standing.tile.doors;
        format!("{symbol}{}", TURNED[if is_unshown { usize::from(standing.angle) } else { 0 }])
    }

    /// The shape of a cell's doors, on a board where doors turn. A tagged tile with every door
    /// keeps its symbol.
    pub fn doors(&self, state: &State, index: usize) -> Option<char> {
        let (board, standing) = (&self.world.level.board, self.world.tile_at(state, index));
        let tile = standing.tile;
        let is_told_by_doors =
            board.lacks_a_door(tile) || !board.traits_of(tile).tags.contains(&true);
        (!state.tile_slots().is_empty() && !tile.wall && is_told_by_doors && board.has_doors())
            .then(|| box_drawing::doors(board.lattice(), standing.doors()))?
    }

    fn stand_in(&self, standing: Oriented) -> Symbol {
        let board = &self.world.level.board;
        match standing.tile {
            tile if board.lacks_a_door(tile) => {
                let own = if self.is_holder(tile.symbol) { '·'.into() } else { tile.symbol };
                box_drawing::doors(board.lattice(), standing.doors()).map_or(own, Symbol::from)
            }
            tile if board.limits_turns(tile) && !self.is_holder(tile.symbol) => tile.symbol,
            tile if board.traits_of(tile).tags.contains(&true) => '∘'.into(),
            _ => '·'.into(),
        }
    }

    /// A piece's own symbol; or, where that only says what it stands on, as Sokoban's `$` and `*`
    /// do, the one for what it stands on now.
    pub fn piece(&self, id: BodyId, at: Cell) -> Symbol {
        let level = self.world.level;
        let body = &level.bodies[id];
        if !self.is_holder(body.name) {
            let name = level
                .piece_name(id)
                .or(body.group.map(|group| level.rules.groups[group].text.as_str()));
            let initial =
                name.and_then(|name| name.chars().next()).filter(|_| level.player() != Some(id));
            return initial.map_or('@', |initial| initial.to_ascii_uppercase()).into();
        } else if has_own_name(level, id) {
            return body.name;
        }
        let stands_alike = |other: &&crate::model::Body| {
            let tiles = other
                .start
                .and_then(|start| level.board.tile(start.cell))
                .zip(level.board.tile(at));
            other.group.is_some()
                && other.group == body.group
                && tiles.is_some_and(|(a, b)| self.is_like(level.board.oriented(a, 0), b))
        };
        let members = level.bodies[level.rules.pieces.len()..].iter();
        [body].into_iter().chain(members).find(stands_alike).map_or(body.name, |other| other.name)
    }
}

fn has_own_name(level: &Level, id: BodyId) -> bool {
    let body = &level.bodies[id];
    level.piece_name(id).is_some()
        || body.shape.len() > 1
        || body.name.as_char().is_none_or(|char| !char.is_ascii_punctuation())
        || level.use_of(id, Use::ReadName).is_some()
        || matches!(level.goal, Goal::Picture(_))
}

/// "car B", "theseus".
pub fn piece_label(level: &Level, id: BodyId) -> String {
    let body = &level.bodies[id];
    let Some(group) = body.group.map(|group| level.rules.groups[group].text.as_str()) else {
        return level.piece_name(id).unwrap_or_default().into();
    };
    let hisses = ["xes", "ches", "shes", "sses"].iter().any(|ending| group.ends_with(ending));
    let singular =
        group.strip_suffix(if hisses { "es" } else { "s" }).filter(|_| !group.ends_with("ies"));
    format!("{} {}", singular.unwrap_or(group), body.name)
}

/// Whether a route is worth drawing. One of a joined piece would only hide the board.
pub fn is_walk(level: &Level) -> bool {
    level.player().is_some_and(|player| level.bodies[player].shape.len() == 1)
}

/// The state at the end of a route, if there is more to see there than where the player is.
pub fn telling_end(world: &World, route: &Route) -> Option<State> {
    let level = world.level;
    let changes_more = level.bodies.len() > 1 || !is_walk(level) || level.rules.assigns_symbols;
    (!route.steps.is_empty() && changes_more).then(|| end_of(world, route))
}

pub fn end_of(world: &World, route: &Route) -> State {
    let mut replay = Replay::new(world, world.start());
    route.moves().for_each(|taken| _ = replay.make(&taken.choice));
    replay.state
}
