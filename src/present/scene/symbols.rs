//! Which symbol shows a cell or a piece in text.
//!
//! The author drew only the start, where a piece hides its cell's floor and no tile has turned, so
//! the symbols for later states must be found. A *holder* is a symbol that only stands for a piece,
//! like Sokoban's `$`. When the piece has left, its cell is shown as a *twin*: a tile that holds
//! nothing and behaves the same.

use std::cell::OnceCell;
use std::iter;

use foldhash::{HashMap, HashSet};

use super::box_drawing;
use crate::language::eval::Face;
use crate::language::model::{
    Angle, Body, BodyId, Cell, Dir, Gate, Level, Oriented, Scalar, Sides, Symbol, Tile, TurnList,
    Use, Value,
};

/// For each angle, what is put after a symbol to show how far its tile has turned.
const TURNED: [&str; 6] = ["", "¹", "²", "³", "⁴", "⁵"];

/// Finds the symbols for the cells and pieces of one level.
pub struct Symbols<'l> {
    level: &'l Level,
    /// The symbols that say something of a cell, and so are not holders.
    of_floors: HashSet<Symbol>,
    /// For each tile, how many cells start with it.
    counts: OnceCell<Vec<usize>>,
    /// For each way to behave, the commonest tile that holds nothing.
    twins: OnceCell<HashMap<Behaviour, usize>>,
    wall: OnceCell<Symbol>,
}

/// All that rules can tell of a tile as it stands, but for its symbol and its thin walls.
#[derive(PartialEq, Eq, Hash)]
struct Behaviour {
    wall: bool,
    gate: Option<Gate>,
    doors: Sides,
    turns: TurnList,
    /// Each tag, with its value if it has one.
    traits: Vec<(usize, Option<Value>)>,
}

impl<'l> Symbols<'l> {
    pub fn new(level: &'l Level) -> Self {
        let board = &level.board;
        let mut of_floors = HashSet::default();
        for tile in &board.tiles {
            // A direction may be just the heading of the piece, but any other value is the cell's.
            let mut values = board.traits_of(tile).values().flat_map(Value::members);
            let has_value = values.any(|value| !matches!(value, Scalar::Dir(_)));
            if !tile.holds || has_value || has_few_doors(level, tile.doors) {
                of_floors.insert(tile.symbol);
            }
        }
        // A word at the end of a link names the place, whoever starts there.
        let ends = level.links.all.iter().flat_map(|link| [link.from, link.to]);
        for tile in ends.filter_map(|cell| board.tile(cell)) {
            if tile.symbol.as_char().is_none() && tile.symbol.to_string().is_ascii() {
                of_floors.insert(tile.symbol);
            }
        }
        Self {
            level,
            of_floors,
            counts: OnceCell::new(),
            twins: OnceCell::new(),
            wall: OnceCell::new(),
        }
    }

    /// Whether a symbol stands for a piece wherever it is drawn.
    pub fn is_holder(&self, symbol: Symbol) -> bool {
        !self.of_floors.contains(&symbol)
    }

    /// How many cells start with a tile.
    pub fn count(&self, tile: usize) -> usize {
        self.counts.get_or_init(|| self.level.board.tile_counts())[tile]
    }

    fn behaviour(&self, tile: &Tile, angle: Angle) -> Behaviour {
        let board = &self.level.board;
        let standing = board.oriented(tile, angle);
        let traits = board.traits_of(tile).tags().map(|tag| (tag, standing.attribute(tag)));
        Behaviour {
            wall: tile.wall,
            gate: board.gate_of(tile),
            doors: standing.doors(),
            turns: standing.turns(),
            traits: traits.collect(),
        }
    }

    /// The commonest tile that holds nothing, and behaves as this one does at an angle.
    pub fn twin(&self, tile: usize, angle: Angle) -> Option<usize> {
        let twins = self.twins.get_or_init(|| self.find_twins());
        twins
            .get(&self.behaviour(&self.level.board.tiles[tile], angle))
            .copied()
    }

    fn find_twins(&self) -> HashMap<Behaviour, usize> {
        let mut twins = HashMap::default();
        for (number, tile) in self.level.board.tiles.iter().enumerate() {
            if tile.is_gap || tile.holds {
                continue;
            }
            let commonest = twins.entry(self.behaviour(tile, 0)).or_insert(number);
            if self.count(number) > self.count(*commonest) {
                *commonest = number;
            }
        }
        twins
    }

    /// A cell without its pieces, with a raised number where no symbol shows how it has turned.
    pub fn floor(&self, face: Face) -> String {
        let board = &self.level.board;
        let standing = board.oriented(&board.tiles[face.tile as usize], face.angle);
        let own = standing.tile.symbol;
        let symbol = if face.angle == 0 && !self.is_holder(own) {
            own
        } else if let Some(twin) = self.twin(face.tile as usize, face.angle) {
            board.tiles[twin].symbol
        } else {
            self.stand_in(standing)
        };
        let hides_turn = symbol == own && standing.doors() != standing.tile.doors;
        let turn = if hides_turn { TURNED[usize::from(face.angle)] } else { "" };
        format!("{symbol}{turn}")
    }

    /// The symbol of a plain wall, for a gate that is shut.
    pub fn wall(&self) -> Symbol {
        *self.wall.get_or_init(|| {
            let board = &self.level.board;
            let is_plain = |tile: &&Tile| {
                tile.wall && tile.symbol != Symbol::BLANK && board.traits_of(tile).is_empty()
            };
            board
                .tiles
                .iter()
                .find(is_plain)
                .map_or('#'.into(), |tile| tile.symbol)
        })
    }

    /// The character that shows a cell's doors. A wall has none, and neither has a tagged tile with
    /// every door, whose symbol says more.
    pub fn doors(&self, face: Face) -> Option<char> {
        let board = &self.level.board;
        let tile = &board.tiles[face.tile as usize];
        let is_told_by_doors = board.lacks_a_door(tile) || board.traits_of(tile).is_empty();
        if tile.wall || !is_told_by_doors {
            return None;
        }
        box_drawing::doors(board.lattice(), board.oriented(tile, face.angle).doors())
    }

    /// A symbol for a tile that has no twin.
    fn stand_in(&self, standing: Oriented) -> Symbol {
        let board = &self.level.board;
        if has_few_doors(self.level, standing.doors())
            && let Some(doors) = box_drawing::doors(board.lattice(), standing.doors())
        {
            doors.into()
        } else if !self.is_holder(standing.tile.symbol) {
            standing.tile.symbol
        } else if board.traits_of(standing.tile).is_empty() {
            '·'.into()
        } else {
            '∘'.into()
        }
    }

    /// A piece's own symbol; or, where that only says what it stands on, as Sokoban's `$` and `*`
    /// do, the one for what it stands on now.
    pub fn piece(&self, id: BodyId, at: Cell) -> Symbol {
        let level = self.level;
        let body = &level.bodies[id];
        if !self.is_holder(body.name) {
            return self.initial(id).into();
        }
        if level.piece_name(id).is_some() || self.has_own_name(id) {
            return body.name;
        }

        // It takes the symbol of a member of its group that starts on such a tile as this.
        let here = level.board.tile(at).map(|tile| self.behaviour(tile, 0));
        let starts_alike = |other: &&Body| {
            let start = other.start.and_then(|start| level.board.tile(start.cell));
            other.group == body.group
                && start.is_some_and(|tile| Some(self.behaviour(tile, 0)) == here)
        };
        let members = &level.bodies[level.rules.pieces.len()..];
        let alike = iter::once(body).chain(members).find(starts_alike);
        alike.unwrap_or(body).name
    }

    /// The letter of a piece that has no symbol to itself.
    fn initial(&self, id: BodyId) -> char {
        let level = self.level;
        let group = level.bodies[id]
            .group
            .map(|group| level.rules.groups[group].text.as_str());
        let name = level.piece_name(id).or(group).unwrap_or_default();
        match name.chars().next() {
            Some(initial) if level.player() != Some(id) => initial.to_ascii_uppercase(),
            _ => '@',
        }
    }

    /// Whether a piece's symbol is its name, and not just a way to place it.
    pub fn has_own_name(&self, id: BodyId) -> bool {
        let level = self.level;
        let body = &level.bodies[id];
        if !self.is_holder(body.name) {
            return false;
        }
        // On a piece that heads south, `v` is an arrow and not a letter.
        let heads_south = body.start.is_some_and(|start| start.heading == Some(Dir::S));
        let is_sign = |char: char| char.is_ascii_punctuation() || char == 'v' && heads_south;
        body.shape.len() > 1
            || !body.name.as_char().is_some_and(is_sign)
            || level.use_of(id, Use::ReadName).is_some()
            || level.goal.picture().is_some()
    }
}

/// Whether these are fewer doors than a tile has that is open all round but has no stairs.
fn has_few_doors(level: &Level, doors: Sides) -> bool {
    doors.iter().count() < level.board.lattice().headings().iter().count()
}
