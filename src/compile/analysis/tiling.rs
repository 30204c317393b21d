//! Gives slots to the cells whose tiles can change or turn.

use std::ops::Range;

use foldhash::HashMap;

use super::changes::{Prospect, Prospects};
use super::rotations::{Membership, Rotations};
use crate::compile::normal::{Node, NormalForm, StmtKind};
use crate::language::eval::{CellKind, Periods, TileSlot, Tiling};
use crate::language::model::{Angle, Board, Level, TileMap};

/// The smallest tiling that these analyses can justify. There are `prospects` if the rules assign
/// symbols.
pub fn choose(level: &Level, form: &NormalForm, prospects: Option<&Prospects>) -> Tiling {
    let board = &level.board;
    let rotations = Rotations::of(level, form);
    if !rotations.exist && prospects.is_none() {
        return Tiling::still(board);
    }
    let periods = if rotations.exist {
        Periods::of(board)
    } else {
        let ones = vec![1; board.tiles.len()];
        Periods { in_place: ones.clone(), swapped: ones }
    };
    let builder = TilingBuilder {
        board,
        rotations: &rotations,
        periods,
        swaps: has_swap(form),
        slots: Vec::new(),
        shared_slots: HashMap::default(),
    };
    if prospects.is_none() && rotations.follow_tiles() {
        builder.tile_by_tile()
    } else {
        builder.cell_by_cell(prospects)
    }
}

fn has_swap(form: &NormalForm) -> bool {
    let mut swaps = false;
    for outermost in form.statements() {
        Node::Stmt(outermost).walk(&mut |node| {
            swaps |= matches!(node, Node::Stmt(stmt) if carries_tiles(&stmt.kind));
        });
    }
    swaps
}

fn carries_tiles(kind: &StmtKind) -> bool {
    matches!(kind, StmtKind::Swap(..) | StmtKind::Cycle { .. })
}

/// A `CellKind` without its faces. Those must wait until the periods of shared slots are known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct KindDraft {
    /// The tile that its cells start with.
    tile: usize,
    slot: Option<u32>,
    is_swappable: bool,
}

/// A tile, and the period with which its angle is counted.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CountedTile {
    tile: usize,
    period: Angle,
}

/// What the cells of a slot can do.
enum Freedom {
    /// They only turn, with this period.
    Turning(Angle),
    /// The one cell can have any of these tiles.
    Changing(Vec<CountedTile>),
}

/// Hands out slots, and then makes the tiling.
struct TilingBuilder<'b> {
    board: &'b Board,
    rotations: &'b Rotations,
    periods: Periods,
    /// Whether the rules have a `swap` or a `cycle`.
    swaps: bool,
    slots: Vec<Freedom>,
    /// One slot serves all cells that only turn, and are in the same targets.
    shared_slots: HashMap<Membership, u32>,
}

impl TilingBuilder<'_> {
    /// Makes a kind of each tile. This never looks at a cell, so it suits the largest boards.
    fn tile_by_tile(mut self) -> Tiling {
        let mut drafts = Vec::new();
        for tile in 0..self.board.tiles.len() {
            let slot = self.turning_slot(tile, Some(self.rotations.having_tile(tile)));
            drafts.push(KindDraft { tile, slot, is_swappable: false });
        }
        self.finish(drafts, None)
    }

    fn cell_by_cell(mut self, prospects: Option<&Prospects>) -> Tiling {
        let area = self.board.topology.area();
        let mut drafts = Vec::new();
        let mut numbers = HashMap::default();
        let mut map = TileMap::Narrow(Vec::with_capacity(area));
        for index in 0..area {
            let draft = self.draft_of_cell(index, prospects.map(|all| all.at(index)));
            let number = *numbers.entry(draft).or_insert_with(|| {
                drafts.push(draft);
                drafts.len() - 1
            });
            map.push(number);
        }
        self.finish(drafts, Some(map))
    }

    fn draft_of_cell(&mut self, index: usize, prospect: Option<&Prospect>) -> KindDraft {
        let tile = self.board.map.get(index);
        let period = self.periods.in_place[tile];
        let slot = if let Some(tiles) = prospect.and_then(|own| self.changing_tiles(own)) {
            Some(self.add_slot(Freedom::Changing(tiles)))
        } else if period == 1 || prospect.is_some_and(|own| !own.may_turn()) {
            None
        } else {
            self.turning_slot(tile, self.rotations.having_cell(self.board, index))
        };
        // Where swapping needs no longer period, to allow it costs nothing and makes fewer kinds.
        let is_assigned = prospect.is_some_and(|own| own.is_assigned);
        let is_swappable = self.swaps && (is_assigned || self.periods.swapped[tile] == period);
        KindDraft { tile, slot, is_swappable }
    }

    /// The tiles that a cell may be given, unless that can change nothing.
    fn changing_tiles(&self, prospect: &Prospect) -> Option<Vec<CountedTile>> {
        if !prospect.is_assigned {
            return None;
        }
        let periods = if self.swaps { &self.periods.swapped } else { &self.periods.in_place };
        let mut tiles = Vec::new();
        for (&tile, &may_turn) in &prospect.tiles {
            tiles.push(CountedTile { tile, period: if may_turn { periods[tile] } else { 1 } });
        }
        if matches!(tiles[..], [] | [CountedTile { period: 1, .. }]) { None } else { Some(tiles) }
    }

    /// The slot of cells that keep their tile, if they need one. `targets` are those that have
    /// them, unless that depends on the state.
    fn turning_slot(&mut self, tile: usize, targets: Option<Membership>) -> Option<u32> {
        let period = self.periods.in_place[tile];
        if period == 1 {
            return None;
        }
        let Some(targets) = targets else { return Some(self.add_slot(Freedom::Turning(period))) };
        if targets.is_empty() && !self.rotations.turn_all {
            return None;
        }
        let Some(&slot) = self.shared_slots.get(&targets) else {
            let slot = self.add_slot(Freedom::Turning(period));
            self.shared_slots.insert(targets, slot);
            return Some(slot);
        };
        // The slot must count until all its tiles look as they did.
        if let Freedom::Turning(shared) = &mut self.slots[slot as usize] {
            *shared = self.board.lattice().common_period(*shared, period);
        }
        Some(slot)
    }

    fn add_slot(&mut self, freedom: Freedom) -> u32 {
        self.slots.push(freedom);
        self.slots.len() as u32 - 1
    }

    fn finish(self, drafts: Vec<KindDraft>, map: Option<TileMap>) -> Tiling {
        let mut tiling = Tiling { map, ..Tiling::default() };
        tiling
            .slots
            .resize_with(self.slots.len(), || TileSlot { faces: 0..0, start: 0 });
        let mut runs: HashMap<Vec<CountedTile>, Range<u32>> = HashMap::default();
        for KindDraft { tile, slot, is_swappable } in drafts {
            let tiles = match slot.map(|slot| &self.slots[slot as usize]) {
                None => vec![CountedTile { tile, period: 1 }],
                Some(&Freedom::Turning(period)) => vec![CountedTile { tile, period }],
                Some(Freedom::Changing(tiles)) => tiles.clone(),
            };
            // The drawn tile at angle 0 comes after every face of the tiles before it.
            let earlier = tiles.iter().take_while(|other| other.tile < tile);
            let start = earlier.map(|other| u16::from(other.period)).sum();
            let run = runs
                .entry(tiles)
                .or_insert_with_key(|tiles| add_run(&mut tiling, tiles));
            if let Some(slot) = slot {
                tiling.slots[slot as usize] = TileSlot { faces: run.clone(), start };
            }
            tiling.kinds.push(CellKind { slot, faces: run.clone(), is_swappable });
        }
        tiling
    }
}

fn add_run(tiling: &mut Tiling, tiles: &[CountedTile]) -> Range<u32> {
    let first = tiling.faces.len() as u32;
    for counted in tiles {
        tiling.push_faces(counted.tile, counted.period);
    }
    first..tiling.faces.len() as u32
}
