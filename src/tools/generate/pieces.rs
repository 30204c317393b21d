//! Moves pieces to other cells, and keeps their number and the ground under them.
//!
//! Cells are given by index, and symbols by their numbers in the drawing.

use std::cmp::Reverse;

use fastrand::Rng;
use foldhash::HashMap;

use super::design::{Variety, index_below};
use crate::base::diagnostic::Span;
use crate::language::check::Blueprint;
use crate::language::eval::{Machine, World};
use crate::language::model::{Cell, Drawing, Level, Owner, Topology, Use, Value, number_in};

/// No more of the symbols that tiles name are tried as stand-ins. A range may have thousands, and
/// each is compared with all the others.
const MOST_NAMED: usize = 256;
/// How often a piece is offered a cell before its move is given up. On a crowded board most cells
/// have no room, but an offer costs far less than the search that a move leads to.
const OFFERS: usize = 8;

/// Knows how the symbols of a drawing change when a piece goes from one cell to another.
pub struct PieceMover {
    topology: Topology,
    /// The symbols that hold a piece that may move.
    pieces: HashMap<usize, PieceSymbol>,
    /// The symbols on which a `start` line cannot put a piece.
    walls: Vec<usize>,
}

/// Which picture of a level a drawing is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PictureRole {
    Board,
    /// Only the `holds` of its symbols count, so all have one ground.
    StartGrid,
}

/// A symbol that stands for a piece on some ground.
struct PieceSymbol {
    /// Whether all cells with this symbol are one piece.
    is_joined: bool,
    /// What its cell becomes when the piece has left, if any symbol will do.
    bare: Option<usize>,
    /// The other pieces with which it can change places.
    peers: Vec<usize>,
    /// For each symbol that the piece can come to stand on, what that becomes.
    on: HashMap<usize, usize>,
}

impl PieceMover {
    /// The drawing gains the symbols that may be needed, such as that of a box on a goal.
    pub fn new(
        blueprint: &Blueprint,
        level: &Level,
        drawing: &mut Drawing,
        role: PictureRole,
        variety: &Variety,
    ) -> Self {
        let wall_tiles = level.board.tiles.iter().filter(|tile| tile.wall);
        let walls = wall_tiles
            .filter_map(|tile| drawing.symbols.iter().position(|&symbol| symbol == tile.symbol))
            .collect();
        let pieces = if variety.pieces.is_empty() {
            HashMap::default()
        } else {
            piece_symbols(blueprint, level, drawing, role, variety)
        };
        Self { topology: level.board.topology, pieces, walls }
    }

    /// Whether a symbol holds a piece that may move.
    pub fn moves(&self, symbol: usize) -> bool {
        self.pieces.contains_key(&symbol)
    }

    /// What is left of such a symbol when its piece has gone.
    pub fn ground_of(&self, symbol: usize) -> Option<usize> {
        self.pieces.get(&symbol)?.bare
    }

    /// The cells on which movable pieces are drawn.
    fn covered(&self, drawing: &Drawing) -> Vec<usize> {
        if self.pieces.is_empty() {
            return Vec::new();
        }
        (0..drawing.area())
            .filter(|&cell| self.moves(drawing.map.get(cell)))
            .collect()
    }

    /// How many cells have a piece that could really leave them.
    pub fn count(&self, drawing: &Drawing) -> usize {
        self.covered(drawing)
            .into_iter()
            .map(|cell| &self.pieces[&drawing.map.get(cell)])
            .filter(|piece| piece.bare.is_some() || !piece.peers.is_empty())
            .count()
    }

    /// Tries to move a random piece, whether it is drawn or one of the `starts` places it.
    pub fn move_one(&self, drawing: &mut Drawing, starts: &mut [(Span, Cell)], rng: &mut Rng) {
        let covered = self.covered(drawing);
        let chosen = index_below(covered.len() + starts.len(), rng);
        for _ in 0..OFFERS {
            let to = index_below(drawing.area(), rng);
            if let Some(&from) = covered.get(chosen) {
                if self.move_drawn(drawing, &covered, from, to) {
                    return;
                }
            } else if !self.walls.contains(&drawing.map.get(to)) {
                let (_, cell) = &mut starts[chosen - covered.len()];
                *cell = self.topology.cell(to);
                return;
            }
        }
    }

    /// Moves the piece on one cell so that this cell comes to another, if there is room there or a
    /// peer. It says whether it did.
    fn move_drawn(&self, drawing: &mut Drawing, covered: &[usize], from: usize, to: usize) -> bool {
        let symbol = drawing.map.get(from);
        let piece = &self.pieces[&symbol];
        let own_cells = self.cells_of_piece(drawing, covered, from);
        let other = drawing.map.get(to);
        if own_cells.len() == 1 && piece.peers.contains(&other) {
            if self.cells_of_piece(drawing, covered, to).len() != 1 {
                return false;
            }
            drawing.map.set(from, other);
            drawing.map.set(to, symbol);
            return true;
        }

        let Some(bare) = piece.bare else { return false };
        let topology = self.topology;
        let offset = topology.cell(to) - topology.cell(from);
        let mut landings = Vec::new();
        for &cell in &own_cells {
            let Some(target) = topology.index(topology.cell(cell) + offset) else { return false };
            let ground = if own_cells.contains(&target) { bare } else { drawing.map.get(target) };
            let Some(&standing) = piece.on.get(&ground) else { return false };
            landings.push((target, standing));
        }
        for cell in own_cells {
            drawing.map.set(cell, bare);
        }
        for (target, standing) in landings {
            drawing.map.set(target, standing);
        }
        true
    }

    /// All the cells of the piece that is drawn on one of the `covered` ones.
    fn cells_of_piece(&self, drawing: &Drawing, covered: &[usize], cell: usize) -> Vec<usize> {
        let symbol = drawing.map.get(cell);
        if !self.pieces[&symbol].is_joined {
            return vec![cell];
        }
        covered
            .iter()
            .copied()
            .filter(|&other| drawing.map.get(other) == symbol)
            .collect()
    }
}

/// Finds the symbols that hold movable pieces, among those that are drawn and those that tiles
/// name.
fn piece_symbols(
    blueprint: &Blueprint,
    level: &Level,
    drawing: &mut Drawing,
    role: PictureRole,
    variety: &Variety,
) -> HashMap<usize, PieceSymbol> {
    let first_undrawn = drawing.symbols.len();
    for symbol in blueprint.named_symbols().take(MOST_NAMED) {
        number_in(&mut drawing.symbols, symbol);
    }
    let symbols = &drawing.symbols;
    let mut counts = vec![0usize; symbols.len()];
    for cell in 0..drawing.area() {
        counts[drawing.map.get(cell)] += 1;
    }
    let held: Vec<_> = symbols.iter().map(|&symbol| blueprint.held_by(symbol)).collect();
    let is_movable =
        |symbol: usize| held[symbol].iter().any(|held| variety.may_move(level, held.owner));
    let same_ground = |a: usize, b: usize| {
        role == PictureRole::StartGrid || blueprint.have_one_ground(symbols[a], symbols[b])
    };
    let holdings: Vec<_> = symbols.iter().map(|&symbol| blueprint.holdings(symbol)).collect();

    // Of several spellings of one ground, a piece leaves behind the one that the author uses most.
    let lattice = level.board.lattice();
    let mut grounds: Vec<usize> = (0..symbols.len())
        .filter(|&symbol| held[symbol].is_empty() && !symbols[symbol].is_gap_in(lattice))
        .collect();
    grounds.sort_by_key(|&symbol| Reverse(counts[symbol]));

    let mut pieces = HashMap::default();
    for own in (0..symbols.len()).filter(|&own| is_movable(own)) {
        let bare = grounds.iter().copied().find(|&ground| same_ground(own, ground));
        let peers = (0..first_undrawn)
            .filter(|&other| other != own && is_movable(other) && same_ground(own, other))
            .collect();
        let is_joined = held[own].iter().any(|held| blueprint.is_joined(held.owner));

        // On another ground a piece needs another symbol, unless its symbol says more than what it
        // is: which cells belong together, where it faces, or a name that the rules read.
        let is_name_read = |owner| {
            level
                .owned_by(owner)
                .any(|body| level.use_of(body, Use::ReadName).is_some())
        };
        let keeps_symbol = is_joined
            || held[own]
                .iter()
                .any(|held| held.has_heading || is_name_read(held.owner));
        let mut spellings = vec![own];
        if !keeps_symbol {
            let holds_the_same =
                |&other: &usize| held[other] == held[own] && holdings[other] == holdings[own];
            spellings.extend((0..symbols.len()).filter(holds_the_same));
        }
        let mut on = HashMap::default();
        for &ground in &grounds {
            if let Some(&standing) = spellings.iter().find(|&&symbol| same_ground(symbol, ground)) {
                on.insert(ground, standing);
            }
        }
        pieces.insert(own, PieceSymbol { is_joined, bare, peers, on });
    }
    pieces
}

/// The `start` lines that may change, each with its cell.
pub fn movable_starts(
    blueprint: &Blueprint,
    level: &Level,
    variety: &Variety,
) -> Vec<(Span, Cell)> {
    if variety.pieces.is_empty() {
        return Vec::new();
    }
    let world = World::as_drawn(level);
    let mut starts = Vec::new();
    for line in blueprint.start_lines() {
        // A level can replace any line of a single piece. That of a member only adds up, so it must
        // be among the lines that are written anew.
        let can_be_replaced = matches!(line.owner, Owner::Single(_))
            || line.is_in_a_level
            || variety.is_whole_file && line.span.file == level.span.file;
        if can_be_replaced
            && variety.may_move(level, line.owner)
            && let Ok(Value::Scalar(cell)) =
                Machine::new(&world).constant(line.cell, &world.start(), &[])
        {
            starts.push((line.span, cell.cell()));
        }
    }
    starts
}
