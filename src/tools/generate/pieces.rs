//! Moves pieces to other cells, and keeps their number and the ground under them.

use foldhash::HashMap;

use crate::base::diagnostic::Span;
use crate::language::check::Blueprint;
use crate::language::eval::{Machine, World};
use crate::language::model::{
    Cell, Drawing, Level, Owner, Symbol, Topology, Use, Value, number_in,
};

/// No more of the symbols that tiles name are tried as stand-ins. A range may have thousands.
const MOST_NAMED: usize = 256;
/// How often a piece is offered a cell, before its move is given up.
const OFFERS: usize = 8;

/// Symbols are given by their numbers in the drawing.
pub struct Mover {
    topology: Topology,
    /// Those that hold a piece that may move.
    holders: HashMap<usize, Holder>,
    /// Those on which a `start` line cannot put a piece.
    walls: Vec<usize>,
}

struct Holder {
    is_joined: bool,
    /// What its cell becomes when the piece has left, if any symbol will do.
    bare: Option<usize>,
    /// The other pieces with which it can change places.
    peers: Vec<usize>,
    /// For each symbol that the piece can come to stand on, what that becomes.
    on: HashMap<usize, usize>,
}

impl Mover {
    /// Also gives the `start` lines that may change. The drawing gains the symbols that may be needed.
    pub fn new(
        (blueprint, level): (&Blueprint, &Level),
        drawing: &mut Drawing,
        owners: &[Owner],
        is_whole_file: bool,
    ) -> (Self, Vec<(Span, Cell)>) {
        let is_wanted = |owner: Owner| {
            owners.contains(&owner)
                || matches!(owner, Owner::Single(piece) if level.bodies[piece].group.is_some_and(|group| owners.contains(&Owner::Group(group))))
        };
        let walls = level.board.tiles.iter().filter(|tile| tile.wall);
        let walls = walls
            .filter_map(|tile| drawing.symbols.iter().position(|&symbol| symbol == tile.symbol))
            .collect();
        let mut mover = Self { topology: level.board.topology, holders: HashMap::default(), walls };
        if owners.is_empty() {
            return (mover, Vec::new());
        }
        let mut counts = vec![0; drawing.symbols.len()];
        for index in 0..drawing.area() {
            counts[drawing.map.get(index)] += 1;
        }
        let named = blueprint.named_symbols().take(MOST_NAMED);
        for symbol in named {
            _ = number_in(&mut drawing.symbols, symbol);
        }
        let symbols = &drawing.symbols;
        let held: Vec<_> = symbols.iter().map(|&symbol| blueprint.held_by(symbol)).collect();
        let is_gap = |symbol: Symbol| symbol.is_gap_in(level.board.lattice());
        let mut grounds: Vec<usize> = (0..symbols.len())
            .filter(|&symbol| held[symbol].is_empty() && !is_gap(symbols[symbol]))
            .collect();
        grounds.sort_by_key(|&symbol| usize::MAX - counts.get(symbol).unwrap_or(&0));
        let alike = |a: usize, b: usize| blueprint.have_one_ground(symbols[a], symbols[b]);
        let is_held = |symbol: usize| held[symbol].iter().any(|&(owner, _)| is_wanted(owner));
        for own in (0..symbols.len()).filter(|&own| is_held(own)) {
            let bare = grounds.iter().copied().find(|&ground| alike(own, ground));
            let peers: Vec<usize> = (0..counts.len())
                .filter(|&other| other != own && is_held(other) && alike(own, other))
                .collect();
            let is_joined = held[own].iter().any(|&(owner, _)| blueprint.is_joined(owner));
            let is_own_name = |&(owner, has_heading): &(Owner, bool)| {
                has_heading
                    || level
                        .owned_by(owner)
                        .any(|body| level.use_of(body, Use::ReadName).is_some())
            };
            let may_change = !is_joined && !held[own].iter().any(is_own_name);
            let others = (0..symbols.len()).filter(|&other| may_change && held[other] == held[own]);
            let on = |&ground: &usize| {
                Some((
                    ground,
                    [own]
                        .into_iter()
                        .chain(others.clone())
                        .find(|&symbol| alike(symbol, ground))?,
                ))
            };
            mover.holders.insert(
                own,
                Holder { is_joined, bare, peers, on: grounds.iter().filter_map(on).collect() },
            );
        }
        (mover, movable_lines(blueprint, level, &is_wanted, is_whole_file))
    }

    pub fn moves(&self, symbol: usize) -> bool {
        self.holders.contains_key(&symbol)
    }

    pub fn ground_of(&self, symbol: usize) -> Option<usize> {
        self.holders.get(&symbol)?.bare
    }

    fn covered(&self, drawing: &Drawing) -> Vec<usize> {
        let indexes = if self.holders.is_empty() { 0..0 } else { 0..drawing.area() };
        indexes.filter(|&index| self.moves(drawing.map.get(index))).collect()
    }

    /// The cells of drawn pieces that may move.
    pub fn count(&self, drawing: &Drawing) -> usize {
        let can_move = |holder: &Holder| holder.bare.is_some() || !holder.peers.is_empty();
        self.covered(drawing)
            .into_iter()
            .filter(|&index| can_move(&self.holders[&drawing.map.get(index)]))
            .count()
    }

    /// `any` gives a random number below the one that it is given.
    pub fn move_one(
        &self,
        drawing: &mut Drawing,
        starts: &mut [(Span, Cell)],
        any: &mut dyn FnMut(usize) -> usize,
    ) {
        let covered = self.covered(drawing);
        let chosen = any(covered.len() + starts.len());
        for _ in 0..OFFERS {
            let to = any(drawing.area());
            let has_moved = match covered.get(chosen) {
                Some(&from) => self.carry(drawing, &covered, from, to).is_some(),
                None if self.walls.contains(&drawing.map.get(to)) => false,
                None => {
                    starts[chosen - covered.len()].1 = self.topology.cell(to);
                    true
                }
            };
            if has_moved {
                return;
            }
        }
    }

    /// Moves the piece on one cell so that this cell comes to another, if there is room or a peer.
    fn carry(
        &self,
        drawing: &mut Drawing,
        covered: &[usize],
        from: usize,
        to: usize,
    ) -> Option<()> {
        let topology = self.topology;
        let symbol = drawing.map.get(from);
        let holder = &self.holders[&symbol];
        let offset = topology.cell(to) - topology.cell(from);
        let is_own =
            |&index: &usize| index == from || holder.is_joined && drawing.map.get(index) == symbol;
        let own: Vec<usize> = covered.iter().copied().filter(is_own).collect();
        let other = drawing.map.get(to);
        if own.len() == 1 && holder.peers.contains(&other) {
            let is_single = !self.holders[&other].is_joined
                || covered
                    .iter()
                    .filter(|&&index| drawing.map.get(index) == other)
                    .count()
                    == 1;
            return is_single.then(|| {
                [(from, other), (to, symbol)]
                    .into_iter()
                    .for_each(|(index, new)| drawing.map.set(index, new));
            });
        }
        let bare = holder.bare?;
        let landing = |&index: &usize| {
            let target = topology.index(topology.cell(index) + offset)?;
            let ground = if own.contains(&target) { bare } else { drawing.map.get(target) };
            Some((target, *holder.on.get(&ground)?))
        };
        let landings: Vec<(usize, usize)> = own.iter().map(landing).collect::<Option<_>>()?;
        for index in own {
            drawing.map.set(index, bare);
        }
        for (index, symbol) in landings {
            drawing.map.set(index, symbol);
        }
        Some(())
    }
}

/// A level can replace any line of a single piece. One of a member only adds up, so it must be
/// among the lines that are written anew.
fn movable_lines(
    blueprint: &Blueprint,
    level: &Level,
    is_wanted: &dyn Fn(Owner) -> bool,
    is_whole_file: bool,
) -> Vec<(Span, Cell)> {
    let world = World::as_drawn(level);
    let lines = blueprint.start_lines().filter(|line| {
        is_wanted(line.owner)
            && (matches!(line.owner, Owner::Single(_))
                || line.is_in_a_level
                || is_whole_file && line.span.file == level.span.file)
    });
    let cell = |cell| match Machine::new(&world).constant(cell, &world.start(), &[]) {
        Ok(Value::Scalar(cell)) => Some(cell.cell()),
        _ => None,
    };
    lines.filter_map(|line| Some((line.span, cell(line.cell)?))).collect()
}
