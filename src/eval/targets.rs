//! Which cells the `rotate` statements turn. Cells that always turn together can share a slot.

use super::machine::Machine;
use super::tiling::Tiling;
use super::world::World;
use crate::model::{Board, Expr, ExprKind, Level, Scalar, Set, Tile, TileSet};

/// Each after the expression that gives it.
pub struct Targets<'l>(Vec<(&'l Expr, Target)>);

enum Target {
    /// All the cells of some tiles, however that is written: for each tile, whether it is one.
    Tiles(Vec<bool>),
    /// The same cells of the board in every state.
    Cells(Set),
    Any,
}

impl<'l> Targets<'l> {
    pub fn of(world: &World, targets: Vec<&'l Expr>) -> Self {
        Self(targets.into_iter().map(|target| (target, Target::of(world, target))).collect())
    }

    /// Which of them have the cells of a tile. `None` if that depends on the cell or the state.
    pub fn having_tile(&self, tile: usize) -> Option<Vec<bool>> {
        let has_it = |(_, target): &(_, Target)| {
            if let Target::Tiles(all) = target { Some(all[tile]) } else { None }
        };
        self.0.iter().map(has_it).collect()
    }

    /// Which of them have a cell that keeps its tile. `None` if that depends on the state.
    pub fn having_cell(&self, board: &Board, index: usize) -> Option<Vec<bool>> {
        let has_it = |(_, target): &(_, Target)| match target {
            Target::Tiles(all) => Some(all[board.map.get(index)]),
            Target::Cells(cells) => Some(cells.contains(Scalar::Cell(board.topology.cell(index)))),
            Target::Any => None,
        };
        self.0.iter().map(has_it).collect()
    }

    /// What `Tiling::targets` has.
    pub fn slots(&self, level: &Level, tiling: &Tiling) -> Vec<(usize, Vec<usize>)> {
        let board = &level.board;
        let of_target = |(expr, target): &(&Expr, Target)| {
            let kinds: Vec<_> = match target {
                Target::Tiles(all) if tiling.follows_tiles() => tiling
                    .kinds
                    .iter()
                    .zip(all)
                    .filter(|(_, is_one)| **is_one)
                    .map(|(kind, _)| kind)
                    .collect(),
                Target::Tiles(all) if level.rules.is_fixed(expr) => {
                    let cells = board.cells().filter(|&(index, _)| all[board.map.get(index)]);
                    cells.map(|(index, _)| tiling.kind_at(board, index)).collect()
                }
                Target::Cells(cells) => cells
                    .iter()
                    .filter_map(|cell| board.index(cell.cell()))
                    .map(|index| tiling.kind_at(board, index))
                    .collect(),
                Target::Tiles(_) | Target::Any => return None,
            };
            let mut slots: Vec<usize> =
                kinds.into_iter().filter_map(|kind| Some(kind.slot? as usize)).collect();
            slots.sort_unstable();
            slots.dedup();
            Some((std::ptr::from_ref(*expr).addr(), slots))
        };
        self.0.iter().filter_map(of_target).collect()
    }
}

impl Target {
    fn of(world: &World, target: &Expr) -> Self {
        let (rules, board) = (&world.level.rules, &world.level.board);
        let expanded = rules.expanded(target);
        if let Some(tiles) =
            board.tiles.iter().map(|tile| has_tile(board, &expanded, tile)).collect()
        {
            return Target::Tiles(tiles);
        }
        let cells =
            rules.is_fixed(target).then(|| Machine::new(world).cells(target, &world.start()).ok());
        let Some(cells) =
            cells.flatten().filter(|cells| cells.iter().all(|cell| board.contains(cell.cell())))
        else {
            return Target::Any;
        };
        let mut tiles = vec![false; board.tiles.len()];
        cells
            .iter()
            .filter_map(|cell| board.index(cell.cell()))
            .for_each(|index| tiles[board.map.get(index)] = true);
        let of_those_tiles =
            board.cells().filter(|&(index, _)| tiles[board.map.get(index)]).count();
        if of_those_tiles as u64 == cells.len() && !rules.assigns_symbols {
            Target::Tiles(tiles)
        } else {
            Target::Cells(cells)
        }
    }
}

/// `None` unless the set is made of tags alone, in which case no cell need be looked at.
fn has_tile(board: &Board, target: &Expr, tile: &Tile) -> Option<bool> {
    match &target.kind {
        ExprKind::Union(a, b) => Some(has_tile(board, a, tile)? | has_tile(board, b, tile)?),
        ExprKind::Difference(a, b) => Some(has_tile(board, a, tile)? & !has_tile(board, b, tile)?),
        ExprKind::Tiles(set @ TileSet::Tag(_)) => Some(board.is_in(*set, Some(tile))),
        _ => None,
    }
}
