//! Which symbol shows a cell or a piece. The author drew only the start, where a piece hides its
//! cell's floor and no tile has turned.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::box_drawing;
use crate::language::eval::Face;
use crate::language::model::{
    Angle, Body, BodyId, Cell, Dir, Goal, Level, Oriented, Scalar, Sides, Symbol, Tile, TurnList,
    Use, Value,
};

/// By angle: after a symbol, how far its tile has turned.
const TURNED: [&str; 6] = ["", "¹", "²", "³", "⁴", "⁵"];

pub struct Symbols<'l> {
    level: &'l Level,
    /// Those that say something of a cell, and so do not just stand for a piece.
    of_floors: HashSet<Symbol>,
    /// By tile: how many cells start with it.
    counts: OnceCell<Vec<usize>>,
    /// The commonest tile that holds nothing, for each way to behave.
    twins: OnceCell<HashMap<Behaviour, usize>>,
}

/// All that rules can tell of a tile as it stands, but its symbol and its thin walls.
#[derive(PartialEq, Eq, Hash)]
struct Behaviour {
    wall: bool,
    doors: Sides,
    turns: TurnList,
    traits: Vec<(usize, Option<Value>)>,
}

impl<'l> Symbols<'l> {
    pub fn new(level: &'l Level) -> Self {
        let board = &level.board;
        let says_more = |tile: &&Tile| {
            let mut values = board.traits_of(tile).values().flat_map(Value::members);
            let has_value = values.any(|value| !matches!(value, Scalar::Dir(_)));
            !tile.holds || has_value || tile.doors.iter().count() < flat_doors(level)
        };
        // The end of a link is a place with a name, whoever starts there.
        let ends = level.links.all.iter().flat_map(|link| [link.from, link.to]);
        let places = ends
            .filter_map(|cell| board.tile(cell))
            .filter(|tile| tile.symbol.as_char().is_none() && tile.symbol.to_string().is_ascii());
        let of_floors = board
            .tiles
            .iter()
            .filter(says_more)
            .chain(places)
            .map(|tile| tile.symbol);
        let (counts, twins) = Default::default();
        Self { level, of_floors: of_floors.collect(), counts, twins }
    }

    /// Whether a symbol stands for a piece wherever it is drawn.
    pub fn is_holder(&self, symbol: Symbol) -> bool {
        !self.of_floors.contains(&symbol)
    }

    pub fn count(&self, tile: usize) -> usize {
        self.counts.get_or_init(|| self.level.board.tile_counts())[tile]
    }

    fn behaviour(&self, tile: &Tile, angle: Angle) -> Behaviour {
        let board = &self.level.board;
        let standing = board.oriented(tile, angle);
        let traits = board.traits_of(tile).tags().map(|tag| (tag, standing.attribute(tag)));
        Behaviour {
            wall: tile.wall,
            doors: standing.doors(),
            turns: standing.turns(),
            traits: traits.collect(),
        }
    }

    /// The commonest tile that holds nothing, and behaves as this one does at an angle.
    pub fn twin(&self, tile: usize, angle: Angle) -> Option<usize> {
        let tiles = &self.level.board.tiles;
        let twins = self.twins.get_or_init(|| {
            let mut twins = HashMap::default();
            for (number, tile) in tiles.iter().enumerate() {
                if tile.is_gap || tile.holds {
                    continue;
                }
                let commonest = twins.entry(self.behaviour(tile, 0)).or_insert(number);
                if self.count(number) > self.count(*commonest) {
                    *commonest = number;
                }
            }
            twins
        });
        twins.get(&self.behaviour(&tiles[tile], angle)).copied()
    }

    /// A cell without its pieces, with a raised number where no symbol shows how it has turned.
    pub fn floor(&self, face: Face) -> String {
        let board = &self.level.board;
        let standing = board.oriented(&board.tiles[face.tile as usize], face.angle);
        let own = standing.tile.symbol;
        let symbol = if face.angle == 0 && !self.is_holder(own) {
            own
        } else {
            (self.twin(face.tile as usize, face.angle))
                .map_or_else(|| self.stand_in(standing), |twin| board.tiles[twin].symbol)
        };
        let is_unshown = symbol == own && standing.doors() != standing.tile.doors;
        format!("{symbol}{}", TURNED[if is_unshown { usize::from(face.angle) } else { 0 }])
    }

    /// The shape of a cell's doors. A tagged tile with every door keeps its symbol.
    pub fn doors(&self, face: Face) -> Option<char> {
        let board = &self.level.board;
        let tile = &board.tiles[face.tile as usize];
        let is_told_by_doors = board.lacks_a_door(tile) || board.traits_of(tile).is_empty();
        let doors = board.oriented(tile, face.angle).doors();
        box_drawing::doors(board.lattice(), doors).filter(|_| !tile.wall && is_told_by_doors)
    }

    fn stand_in(&self, standing: Oriented) -> Symbol {
        let board = &self.level.board;
        let tile = standing.tile;
        let own = Some(tile.symbol).filter(|&symbol| !self.is_holder(symbol));
        let doors = box_drawing::doors(board.lattice(), standing.doors()).map(Symbol::from);
        let is_tagged = !board.traits_of(tile).is_empty();
        let doors = doors.filter(|_| standing.doors().iter().count() < flat_doors(self.level));
        doors.or(own).unwrap_or(if is_tagged { '∘' } else { '·' }.into())
    }

    /// A piece's own symbol; or, where that only says what it stands on, as Sokoban's `$` and `*`
    /// do, the one for what it stands on now.
    pub fn piece(&self, id: BodyId, at: Cell) -> Symbol {
        let level = self.level;
        let body = &self.level.bodies[id];
        if !self.is_holder(body.name) {
            let group = body.group.map(|group| level.rules.groups[group].text.as_str());
            let initial = level.piece_name(id).or(group).and_then(|name| name.chars().next());
            let initial = initial.filter(|_| level.player() != Some(id));
            return initial.map_or('@', |initial| initial.to_ascii_uppercase()).into();
        } else if level.piece_name(id).is_some() || self.has_own_name(id) {
            return body.name;
        }
        let here = level.board.tile(at).map(|tile| self.behaviour(tile, 0));
        let stands_alike = |other: &&Body| {
            let start = other.start.and_then(|start| level.board.tile(start.cell));
            other.group == body.group
                && start.is_some_and(|own| Some(self.behaviour(own, 0)) == here)
        };
        let members = level.bodies[level.rules.pieces.len()..].iter();
        [body]
            .into_iter()
            .chain(members)
            .find(stands_alike)
            .map_or(body.name, |other| other.name)
    }

    /// Whether a piece's symbol is its name, and not just a way to place it.
    pub fn has_own_name(&self, id: BodyId) -> bool {
        let level = self.level;
        let body = &self.level.bodies[id];
        let is_arrow =
            |char| char == 'v' && body.start.is_some_and(|start| start.heading == Some(Dir::S));
        self.is_holder(body.name)
            && (body.shape.len() > 1
                || body
                    .name
                    .as_char()
                    .is_none_or(|char| !char.is_ascii_punctuation() && !is_arrow(char))
                || level.use_of(id, Use::ReadName).is_some()
                || matches!(level.goal, Goal::Picture(_)))
    }
}

/// How many doors a tile has that is open all round, but has no stairs.
fn flat_doors(level: &Level) -> usize {
    level.board.lattice().headings().iter().count()
}
