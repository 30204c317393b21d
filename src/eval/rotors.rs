//! A *rotor* is a set of cells that always turn together. A state holds one angle for each.

use foldhash::HashMap;

use super::machine::Machine;
use crate::model::{Board, Expr, ExprKind, Level, Node, Scalar, State, Stmt, StmtKind, Tile};

#[derive(Default)]
pub struct Rotors {
    /// After how many quarters each rotor is the same again: 2 or 4.
    pub periods: Vec<u8>,
    map: Map,
}

/// Cells that never turn, or that turning does not change, have no rotor.
#[derive(Default)]
enum Map {
    #[default]
    None,
    ByTile(Vec<Option<u32>>),
    ByCell(Vec<Option<u32>>),
}

impl Rotors {
    pub(super) fn new<'l>(level: &'l Level, machine: &mut Machine<'_, 'l>, start: &State) -> Self {
        let (mut turns_all, mut targets) = (false, Vec::new());
        level.walk(&mut |node| match node {
            Node::Stmt(Stmt { kind: StmtKind::Rotate { cells: Some(cells), .. }, .. }) => {
                targets.push(cells)
            }
            Node::Stmt(Stmt { kind: StmtKind::Rotate { cells: None, .. }, .. }) => turns_all = true,
            _ => {}
        });
        if !turns_all && targets.is_empty() {
            return Self::default();
        }
        let board = &level.board;
        let periods: Vec<u8> = board.tiles.iter().map(|tile| board.period(tile)).collect();
        let mut classes = Classes { turns_all, ..Classes::default() };
        if targets.iter().all(|target| names_tiles(target)) {
            let map = (board.tiles.iter().zip(&periods))
                .map(|(tile, &period)| {
                    classes.rotor(
                        period,
                        targets.iter().map(|target| has_tile(board, target, tile)).collect(),
                    )
                })
                .collect();
            return Self { periods: classes.periods, map: Map::ByTile(map) };
        }
        let fixed: Option<Vec<_>> = (targets.iter())
            .map(|target| {
                level.rules.is_fixed(target).then(|| machine.cells(target, start).ok()).flatten()
            })
            .collect();
        let rotor = |(index, cell)| match (&fixed, periods[board.map.get(index)]) {
            (Some(sets), period) => classes
                .rotor(period, sets.iter().map(|set| set.contains(Scalar::Cell(cell))).collect()),
            (None, period) => (period > 1).then(|| classes.add(period)),
        };
        let map = board.cells().enumerate().map(rotor).collect();
        Self { periods: classes.periods, map: Map::ByCell(map) }
    }

    #[inline]
    pub fn of_cell(&self, board: &Board, index: usize) -> Option<usize> {
        match &self.map {
            Map::None => None,
            Map::ByTile(rotors) => rotors[board.map.get(index)],
            Map::ByCell(rotors) => rotors[index],
        }
        .map(|rotor| rotor as usize)
    }

    /// Whether cells with the same tile always turn together.
    pub fn follow_tiles(&self) -> bool {
        self.periods.is_empty() || !matches!(self.map, Map::ByCell(_))
    }

    /// Only if `follow_tiles`.
    pub fn of_tile(&self, tile: usize) -> Option<usize> {
        match &self.map {
            Map::ByTile(rotors) => rotors[tile].map(|rotor| rotor as usize),
            _ => None,
        }
    }

    /// The rotors that a `rotate` of whole kinds of tile turns. Only if `follow_tiles`.
    pub fn turned_by(&self, board: &Board, target: &Expr) -> Vec<usize> {
        let tiles =
            (0..board.tiles.len()).filter(|&tile| has_tile(board, target, &board.tiles[tile]));
        tiles.filter_map(|tile| self.of_tile(tile)).collect()
    }

    /// Whether `turned_by` can answer for this target.
    pub fn knows(&self, target: &Expr) -> bool {
        self.follow_tiles() && names_tiles(target)
    }
}

/// Gives one rotor to all cells that are in the same targets.
#[derive(Default)]
struct Classes {
    turns_all: bool,
    by_membership: HashMap<Vec<bool>, u32>,
    periods: Vec<u8>,
}

impl Classes {
    fn rotor(&mut self, period: u8, membership: Vec<bool>) -> Option<u32> {
        if period == 1 || !(self.turns_all || membership.contains(&true)) {
            return None;
        }
        let rotor =
            self.by_membership.get(&membership).copied().unwrap_or_else(|| self.add(period));
        self.by_membership.insert(membership, rotor);
        self.periods[rotor as usize] = period.max(self.periods[rotor as usize]);
        Some(rotor)
    }

    fn add(&mut self, period: u8) -> u32 {
        self.periods.push(period);
        self.periods.len() as u32 - 1
    }
}

/// Whether a set of cells is made of tags alone.
fn names_tiles(target: &Expr) -> bool {
    match &target.kind {
        ExprKind::Union(a, b) | ExprKind::Difference(a, b) => names_tiles(a) && names_tiles(b),
        kind => matches!(kind, ExprKind::Tag(_)),
    }
}

fn has_tile(board: &Board, target: &Expr, tile: &Tile) -> bool {
    match &target.kind {
        ExprKind::Union(a, b) => has_tile(board, a, tile) || has_tile(board, b, tile),
        ExprKind::Difference(a, b) => has_tile(board, a, tile) && !has_tile(board, b, tile),
        kind => matches!(kind, ExprKind::Tag(tag) if board.traits_of(tile).has(*tag)),
    }
}
