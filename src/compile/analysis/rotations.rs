//! Which cells the `rotate` statements turn. Cells that always turn together can share a slot.
//!
//! A *target* is the cells that one statement names. Two cells turn together if every target is
//! the same in all states, and has either both of them or neither.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use crate::compile::normal::{
    Effects, Expr, ExprKind, Node, NormalForm, Resource, StmtKind, write_back,
};
use crate::language::eval::{Machine, World};
use crate::language::model::{Board, Level, State, TileSet};

/// The numbers of the targets that have some cell. Equal lists stand for equal sets.
pub type Membership = Vec<usize>;

/// What the `rotate` statements of a level turn.
#[derive(Default)]
pub struct Rotations {
    /// Whether there is any.
    pub exist: bool,
    /// Whether one of them is `rotate all`.
    pub turn_all: bool,
    /// For each tile, the targets that have all its cells.
    by_tile: HashMap<usize, Membership>,
    /// For each cell's index, the other targets that have it.
    by_cell: Vec<CellInTarget>,
    depends_on_cell: bool,
    depends_on_state: bool,
}

/// Says that a target has a cell. Lists of these are kept sorted.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CellInTarget {
    index: usize,
    target: usize,
}

/// What is known of the cells that a statement names.
enum RotationTarget {
    /// All the cells of these tiles, however that is written.
    Tiles(BTreeSet<usize>),
    /// The cells with these indexes, in every state.
    Cells(Vec<usize>),
    /// They depend on the state.
    Any,
}

impl Rotations {
    pub fn of(level: &Level, form: &NormalForm) -> Rotations {
        let mut rotations = Rotations::default();
        let mut targets = Vec::new();
        // A statement in a body that several calls share counts once.
        let mut seen = HashSet::default();
        for outermost in form.statements() {
            Node::Stmt(outermost).walk(&mut |node| {
                if let Node::Stmt(stmt) = node
                    && let StmtKind::Rotate { cells, .. } = &stmt.kind
                    && seen.insert(stmt.id)
                {
                    rotations.exist = true;
                    rotations.turn_all |= cells.is_none();
                    targets.extend(cells);
                }
            });
        }
        if targets.is_empty() {
            return rotations;
        }

        let world = World::as_drawn(level);
        let classifier = Classifier::new(&world);
        for (number, cells) in targets.into_iter().enumerate() {
            rotations.add(number, classifier.classify(cells));
        }
        rotations.by_cell.sort_unstable();
        rotations
    }

    fn add(&mut self, number: usize, target: RotationTarget) {
        match target {
            RotationTarget::Tiles(tiles) => {
                for tile in tiles {
                    self.by_tile.entry(tile).or_default().push(number);
                }
            }
            RotationTarget::Cells(cells) => {
                self.depends_on_cell = true;
                let entries = cells.into_iter().map(|index| CellInTarget { index, target: number });
                self.by_cell.extend(entries);
            }
            RotationTarget::Any => self.depends_on_state = true,
        }
    }

    /// Whether the tile that a cell is drawn with says which targets have the cell.
    pub fn follow_tiles(&self) -> bool {
        !self.depends_on_cell && !self.depends_on_state
    }

    /// The targets that have all the cells of a tile.
    pub fn having_tile(&self, tile: usize) -> Membership {
        self.by_tile.get(&tile).cloned().unwrap_or_default()
    }

    /// The targets that have a cell that keeps its tile. `None` if that depends on the state.
    pub fn having_cell(&self, board: &Board, index: usize) -> Option<Membership> {
        if self.depends_on_state {
            return None;
        }
        let mut targets = self.having_tile(board.map.get(index));
        let first = self.by_cell.partition_point(|entry| entry.index < index);
        let own = self.by_cell[first..].iter().take_while(|entry| entry.index == index);
        targets.extend(own.map(|entry| entry.target));
        Some(targets)
    }
}

/// Tells what each target is, with one look at the board for all of them.
struct Classifier<'w, 'l> {
    world: &'w World<'l>,
    start: State,
    tiles_by_tag: HashMap<usize, BTreeSet<usize>>,
    /// By tile, how many cells have it.
    cell_counts: OnceCell<Vec<usize>>,
}

impl<'w, 'l> Classifier<'w, 'l> {
    fn new(world: &'w World<'l>) -> Self {
        let board = &world.level.board;
        let mut tiles_by_tag: HashMap<usize, BTreeSet<usize>> = HashMap::default();
        for (number, tile) in board.tiles.iter().enumerate() {
            for tag in board.traits_of(tile).tags() {
                tiles_by_tag.entry(tag).or_default().insert(number);
            }
        }
        Self { world, start: world.start(), tiles_by_tag, cell_counts: OnceCell::new() }
    }

    fn classify(&self, cells: &Expr) -> RotationTarget {
        if let Some(tiles) = self.tagged_tiles(cells) {
            return RotationTarget::Tiles(tiles);
        }
        let Some(cells) = self.fixed_cells(cells) else { return RotationTarget::Any };

        // Listed cells may happen to be all those of their tiles, and then no map of cells is needed.
        let level = self.world.level;
        let tiles: BTreeSet<usize> =
            cells.iter().map(|&index| level.board.map.get(index)).collect();
        let counts = self.cell_counts.get_or_init(|| level.board.tile_counts());
        let of_those_tiles: usize = tiles.iter().map(|&tile| counts[tile]).sum();
        if of_those_tiles == cells.len() && !level.rules.assigns_symbols {
            RotationTarget::Tiles(tiles)
        } else {
            RotationTarget::Cells(cells)
        }
    }

    /// The tiles of a set that is made of tags alone, for which no cell need be looked at.
    fn tagged_tiles(&self, set: &Expr) -> Option<BTreeSet<usize>> {
        let kind = set.inner_kind();
        if let ExprKind::Union(a, b) = kind {
            Some(&self.tagged_tiles(a)? | &self.tagged_tiles(b)?)
        } else if let ExprKind::Difference(a, b) = kind {
            Some(&self.tagged_tiles(a)? - &self.tagged_tiles(b)?)
        } else if let ExprKind::Tiles(TileSet::Tag(tag)) = kind {
            Some(self.tiles_by_tag.get(tag).cloned().unwrap_or_default())
        } else {
            None
        }
    }

    /// The indexes of some cells, if they are the same in every state and all on the board.
    fn fixed_cells(&self, cells: &Expr) -> Option<Vec<usize>> {
        let level = self.world.level;
        let never_changes =
            |resource: &Resource| *resource == Resource::Tiles && !level.rules.assigns_symbols;
        if !Effects::of_expr(cells).reads.iter().all(never_changes) {
            return None;
        }
        let value = Machine::new(self.world)
            .constant(&write_back(cells, level)?, &self.start, &[])
            .ok()?;
        value.members().map(|cell| level.board.index(cell.cell())).collect()
    }
}
