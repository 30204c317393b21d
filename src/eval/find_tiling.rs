//! Gives slots to the cells whose tiles can change or turn, which completes a level's `World`.

use std::ops::Range;

use foldhash::HashMap;

use super::changes::{Prospect, Prospects};
use super::machine::Machine;
use super::tiling::{Face, Kind, TileSlot, Tiling, has_tile, names_tiles};
use super::world::World;
use crate::model::{Angle, Board, Expr, Level, Node, Part, Scalar, Set, StmtKind, TileMap};

impl<'l> World<'l> {
    pub fn new(level: &'l Level) -> Self {
        let mut world = Self::as_drawn(level);
        world.tiling = find(&world);
        world
    }
}

/// Which cells the `rotate` statements turn.
enum Targets<'l> {
    /// Each target is made of tags.
    ByTile(Vec<&'l Expr>),
    /// Each target is the same cells in every state.
    Fixed(Vec<Set>),
    Any,
}

fn find(world: &World) -> Tiling {
    let (level, board) = (world.level, &world.level.board);
    let (mut turns_all, mut swaps, mut targets) = (false, false, Vec::new());
    level.walk(&mut |node| {
        swaps |= matches!(node, Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::Swap(..)));
        if node.writes(Part::Angles) {
            turns_all |= node.effects().cells.is_none();
            targets.extend(node.effects().cells);
        }
    });
    let rotates = turns_all || !targets.is_empty();
    if !rotates && !level.rules.assigns_symbols {
        return still(board);
    }
    let periods =
        board.tiles.iter().map(|tile| if rotates { board.period(tile) } else { 1 }).collect();
    let mut builder = Builder { turns_all, periods, ..Builder::default() };
    let prospects = level.rules.assigns_symbols.then(|| Prospects::of(level));
    match (Targets::of(world, targets), prospects) {
        (Targets::ByTile(targets), None) => {
            let draft = |tile| builder.turning(tile, Some(by_tile(board, &targets, tile)));
            let drafts = (0..board.tiles.len()).map(draft).collect();
            builder.finish(drafts, None)
        }
        (targets, prospects) => {
            let (drafts, map) = builder.cell_by_cell(board, &targets, prospects.as_ref(), swaps);
            builder.finish(drafts, Some(map))
        }
    }
}

/// Every tile is a kind of one face.
fn still(board: &Board) -> Tiling {
    let tiles = 0..board.tiles.len() as u32;
    Tiling {
        faces: tiles.clone().map(|tile| Face { tile, angle: 0, period: 1 }).collect(),
        kinds: tiles.map(|tile| Kind { slot: None, faces: tile..tile + 1 }).collect(),
        ..Tiling::default()
    }
}

fn by_tile(board: &Board, targets: &[&Expr], tile: usize) -> Vec<bool> {
    targets.iter().map(|target| has_tile(board, target, &board.tiles[tile])).collect()
}

impl<'l> Targets<'l> {
    fn of(world: &World, targets: Vec<&'l Expr>) -> Self {
        if targets.iter().all(|target| names_tiles(target)) {
            return Targets::ByTile(targets);
        }
        let (mut machine, start) = (Machine::new(world), world.start());
        let fixed = |target: &&Expr| {
            world.level.rules.is_fixed(target).then(|| machine.cells(target, &start).ok())?
        };
        targets.iter().map(fixed).collect::<Option<_>>().map_or(Targets::Any, Targets::Fixed)
    }

    /// Which of them have a cell that keeps its tile. `None` if that depends on the state.
    fn membership(&self, board: &Board, index: usize) -> Option<Vec<bool>> {
        let cell = Scalar::Cell(board.topology.cell(index));
        match self {
            Targets::ByTile(targets) => Some(by_tile(board, targets, board.map.get(index))),
            Targets::Fixed(sets) => Some(sets.iter().map(|set| set.contains(cell)).collect()),
            Targets::Any => None,
        }
    }
}

/// A kind, before the periods of shared slots are known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Draft {
    tile: usize,
    slot: Option<u32>,
}

/// What the cells of a slot can do.
enum Freedom {
    /// Only turn, with this period.
    Turning(Angle),
    /// Have any of these tiles, each with its period.
    Changing(Vec<(usize, Angle)>),
}

#[derive(Default)]
struct Builder {
    turns_all: bool,
    /// By tile.
    periods: Vec<Angle>,
    slots: Vec<Freedom>,
    /// One slot serves all cells that are in the same targets.
    by_membership: HashMap<Vec<bool>, u32>,
    faces: Vec<Face>,
    runs: HashMap<Vec<(usize, Angle)>, Range<u32>>,
}

impl Builder {
    fn cell_by_cell(
        &mut self,
        board: &Board,
        targets: &Targets,
        prospects: Option<&Prospects>,
        swaps: bool,
    ) -> (Vec<Draft>, TileMap) {
        let carried = swaps.then(|| self.periods_by_letter(board));
        let (mut drafts, mut numbers) = (Vec::new(), HashMap::default());
        let mut map = TileMap::Narrow(Vec::with_capacity(board.topology.area()));
        for index in 0..board.topology.area() {
            let (tile, prospect) = (board.map.get(index), prospects.map(|all| all.at(index)));
            let period = |tile| {
                carried.as_ref().map_or(self.periods[tile], |all| all[board.letter_of(tile)])
            };
            let draft = match prospect.and_then(|prospect| changing(prospect, period)) {
                Some(tiles) => Draft { tile, slot: self.add_slot(Freedom::Changing(tiles)) },
                None if self.periods[tile] == 1 || prospect.is_some_and(|own| !own.may_turn()) => {
                    Draft { tile, slot: None }
                }
                None => self.turning(tile, targets.membership(board, index)),
            };
            map.push(*numbers.entry(draft).or_insert_with(|| {
                drafts.push(draft);
                drafts.len() - 1
            }));
        }
        (drafts, map)
    }

    /// A tile that is swapped takes its angle along, to where an `at` may show more of it.
    fn periods_by_letter(&self, board: &Board) -> Vec<Angle> {
        let mut periods = vec![1; board.alphabet.len()];
        for (tile, &own) in self.periods.iter().enumerate() {
            let period = &mut periods[board.letter_of(tile)];
            *period = board.lattice().common_period(*period, own);
        }
        periods
    }

    fn turning(&mut self, tile: usize, membership: Option<Vec<bool>>) -> Draft {
        let period = self.periods[tile];
        let slot = match membership {
            _ if period == 1 => None,
            None => self.add_slot(Freedom::Turning(period)),
            Some(targets) if !self.turns_all && !targets.contains(&true) => None,
            Some(targets) => {
                let known = self.by_membership.get(&targets).copied();
                let slot = known.or_else(|| self.add_slot(Freedom::Turning(period)));
                self.by_membership.extend(slot.map(|slot| (targets, slot)));
                slot
            }
        };
        if let Some(Freedom::Turning(shared)) = slot.map(|slot| &mut self.slots[slot as usize]) {
            *shared =
                (1..).map(|times| times * *shared).find(|angle| angle % period == 0).unwrap_or(1);
        }
        Draft { tile, slot }
    }

    fn add_slot(&mut self, freedom: Freedom) -> Option<u32> {
        self.slots.push(freedom);
        Some(self.slots.len() as u32 - 1)
    }

    fn finish(mut self, drafts: Vec<Draft>, map: Option<TileMap>) -> Tiling {
        let mut slots: Vec<_> =
            self.slots.iter().map(|_| TileSlot { faces: 0..0, start: 0 }).collect();
        let kind = |Draft { tile, slot }| {
            let tiles = match slot.map(|slot| &self.slots[slot as usize]) {
                None => vec![(tile, 1)],
                Some(Freedom::Turning(period)) => vec![(tile, *period)],
                Some(Freedom::Changing(tiles)) => tiles.clone(),
            };
            let earlier = tiles.iter().take_while(|(other, _)| *other < tile);
            let start = earlier.map(|&(_, period)| u16::from(period)).sum();
            let faces = self.run(tiles);
            if let Some(slot) = slot {
                slots[slot as usize] = TileSlot { faces: faces.clone(), start };
            }
            Kind { slot, faces }
        };
        let kinds = drafts.into_iter().map(kind).collect();
        Tiling { faces: self.faces, kinds, slots, map }
    }

    fn run(&mut self, tiles: Vec<(usize, Angle)>) -> Range<u32> {
        let run = self.runs.entry(tiles).or_insert_with_key(|tiles| {
            let first = self.faces.len() as u32;
            for &(tile, period) in tiles {
                self.faces.extend((0..period).map(|angle| Face {
                    tile: tile as u32,
                    angle,
                    period,
                }));
            }
            first..self.faces.len() as u32
        });
        run.clone()
    }
}

/// The tiles that a cell may be given, each with its period, unless that can change nothing.
fn changing(prospect: &Prospect, period: impl Fn(usize) -> Angle) -> Option<Vec<(usize, Angle)>> {
    let tiles = prospect.tiles.iter().filter(|_| prospect.is_assigned);
    let tiles: Vec<_> =
        tiles.map(|(&tile, &turns)| (tile, if turns { period(tile) } else { 1 })).collect();
    (!matches!(tiles[..], [] | [(_, 1)])).then_some(tiles)
}
