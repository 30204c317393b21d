//! Which cells the `rotate` statements turn. Cells that always turn together can share a slot.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::machine::Machine;
use super::tiling::Tiling;
use super::world::World;
use crate::language::model::{Board, Expr, ExprKind, Level, State, TileSet};

/// The numbers of the targets that have some cell. Equal lists stand for equal sets.
pub type Membership = Vec<usize>;

pub struct Targets<'l> {
    /// Each after the expression that gives it.
    all: Vec<(&'l Expr, Target)>,
    /// Pairs of a tile and a `Target::Tiles` that has it, ascending.
    by_tile: Vec<(usize, usize)>,
    /// Pairs of a cell's index and a `Target::Cells` that has it, ascending.
    by_cell: Vec<(usize, usize)>,
    depends_on_cell: bool,
    depends_on_state: bool,
}

enum Target {
    /// All the cells of these tiles, however that is written.
    Tiles(BTreeSet<usize>),
    /// The cells with these indexes, in every state.
    Cells(Vec<usize>),
    Any,
}

impl<'l> Targets<'l> {
    pub fn of(world: &World, exprs: Vec<&'l Expr>) -> Self {
        let classifier = Classifier::new(world);
        let all: Vec<_> = exprs
            .into_iter()
            .map(|expr| (expr, classifier.target(expr)))
            .collect();
        let mut by_tile = Vec::new();
        let mut by_cell = Vec::new();
        for (number, (_, target)) in all.iter().enumerate() {
            match target {
                Target::Tiles(tiles) => by_tile.extend(tiles.iter().map(|&tile| (tile, number))),
                Target::Cells(cells) => by_cell.extend(cells.iter().map(|&cell| (cell, number))),
                Target::Any => {}
            }
        }
        by_tile.sort_unstable();
        by_cell.sort_unstable();
        let depends_on_cell = all.iter().any(|(_, target)| matches!(target, Target::Cells(_)));
        let depends_on_state = all.iter().any(|(_, target)| matches!(target, Target::Any));
        Self { all, by_tile, by_cell, depends_on_cell, depends_on_state }
    }

    /// Which of them have the cells of a tile. `None` if that depends on the cell or the state.
    pub fn having_tile(&self, tile: usize) -> Option<Membership> {
        let is_known = !self.depends_on_cell && !self.depends_on_state;
        is_known.then(|| paired_with(tile, &self.by_tile).collect())
    }

    /// Which of them have a cell that keeps its tile. `None` if that depends on the state.
    pub fn having_cell(&self, board: &Board, index: usize) -> Option<Membership> {
        let of_tile = paired_with(board.map.get(index), &self.by_tile);
        let of_cell = paired_with(index, &self.by_cell);
        (!self.depends_on_state).then(|| of_tile.chain(of_cell).collect())
    }

    /// What `Tiling::targets` has, ascending by address.
    pub fn slots(&self, level: &Level, tiling: &Tiling) -> Vec<(usize, Vec<usize>)> {
        let board = &level.board;
        let slots_by_tile = OnceCell::new();
        let mut known = Vec::new();
        for (expr, target) in &self.all {
            let slots: BTreeSet<u32> = match target {
                Target::Tiles(tiles) if tiling.follows_tiles() => {
                    tiles.iter().filter_map(|&tile| tiling.kinds[tile].slot).collect()
                }
                Target::Tiles(tiles) if level.rules.is_fixed(expr) => {
                    let by_tile = slots_by_tile.get_or_init(|| slots_of_tiles(board, tiling));
                    tiles.iter().flat_map(|&tile| &by_tile[tile]).copied().collect()
                }
                Target::Cells(cells) => cells
                    .iter()
                    .filter_map(|&index| tiling.kind_at(board, index).slot)
                    .collect(),
                Target::Tiles(_) | Target::Any => continue,
            };
            let slots = slots.into_iter().map(|slot| slot as usize).collect();
            known.push((std::ptr::from_ref(*expr).addr(), slots));
        }
        known.sort_unstable();
        known
    }
}

/// The second halves of those sorted pairs that begin with `key`.
fn paired_with(key: usize, pairs: &[(usize, usize)]) -> impl Iterator<Item = usize> {
    let first = pairs.partition_point(|pair| pair.0 < key);
    pairs[first..]
        .iter()
        .take_while(move |pair| pair.0 == key)
        .map(|pair| pair.1)
}

/// By tile: the slots of the cells that start with it.
fn slots_of_tiles(board: &Board, tiling: &Tiling) -> Vec<BTreeSet<u32>> {
    let mut slots = vec![BTreeSet::new(); board.tiles.len()];
    for (index, _) in board.cells() {
        slots[board.map.get(index)].extend(tiling.kind_at(board, index).slot);
    }
    slots
}

/// Tells what each target is, with one look at the board for all of them.
struct Classifier<'w, 'l> {
    world: &'w World<'l>,
    start: State,
    tiles_by_tag: HashMap<usize, BTreeSet<usize>>,
    /// By tile: how many cells have it.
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

    fn target(&self, expr: &Expr) -> Target {
        let rules = &self.world.level.rules;
        if let Some(tiles) = self.tagged_tiles(&rules.expanded(expr)) {
            return Target::Tiles(tiles);
        }
        let Some(cells) = self.fixed_cells(expr) else { return Target::Any };
        let map = &self.world.level.board.map;
        let tiles: BTreeSet<usize> = cells.iter().map(|&index| map.get(index)).collect();
        let of_those_tiles: usize = tiles.iter().map(|&tile| self.cell_count(tile)).sum();
        if of_those_tiles == cells.len() && !rules.assigns_symbols {
            Target::Tiles(tiles)
        } else {
            Target::Cells(cells)
        }
    }

    /// `None` unless the set is made of tags alone, in which case no cell need be looked at.
    fn tagged_tiles(&self, set: &Expr) -> Option<BTreeSet<usize>> {
        match &set.kind {
            ExprKind::Union(a, b) => Some(&self.tagged_tiles(a)? | &self.tagged_tiles(b)?),
            ExprKind::Difference(a, b) => Some(&self.tagged_tiles(a)? - &self.tagged_tiles(b)?),
            ExprKind::Tiles(TileSet::Tag(tag)) => {
                Some(self.tiles_by_tag.get(tag).cloned().unwrap_or_default())
            }
            _ => None,
        }
    }

    /// The indexes of its cells, if they are the same in every state and all on the board.
    fn fixed_cells(&self, expr: &Expr) -> Option<Vec<usize>> {
        let level = self.world.level;
        if !level.rules.is_fixed(expr) {
            return None;
        }
        let cells = Machine::new(self.world).cells(expr, &self.start).ok()?;
        cells.iter().map(|cell| level.board.index(cell.cell())).collect()
    }

    fn cell_count(&self, tile: usize) -> usize {
        self.cell_counts.get_or_init(|| self.world.level.board.tile_counts())[tile]
    }
}
