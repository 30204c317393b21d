//! Gives slots to the cells whose tiles can change or turn, which completes a level's `World`.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::changes::{Changes, Prospect, Prospects};
use super::targets::{Membership, Targets};
use super::tiling::{Face, Kind, TileSlot, Tiling};
use super::world::World;
use crate::language::model::{
    Angle, Board, Level, Node, Part, StmtKind, TileMap, VarKind, Variable,
};

/// A set with no more possible members is not worth narrowing. Tests narrow every one.
const SMALL_SET: u64 = if cfg!(test) { 0 } else { 32 };

impl<'l> World<'l> {
    pub fn new(level: &'l Level) -> Self {
        let is_large_set =
            |var: &Variable| var.kind == VarKind::Set && var.domain.len() > SMALL_SET;
        let changes = (level.rules.assigns_symbols || level.vars.iter().any(is_large_set))
            .then(|| Changes::of(level));
        let (mut world, prospects) = match changes {
            Some(Changes { prospects, domains }) => {
                (Self::with_domains(level, domains), Some(prospects))
            }
            None => (Self::as_drawn(level), None),
        };
        world.tiling = find(&world, prospects.filter(|_| level.rules.assigns_symbols));
        world
    }
}

fn find(world: &World, prospects: Option<Prospects>) -> Tiling {
    let level = world.level;
    let board = &world.level.board;
    let mut turns_all = false;
    let mut swaps = false;
    let mut targets = Vec::new();
    // An action that is never called turns nothing, and one that is called twice counts once.
    let rules = &level.rules;
    let mut seen = HashSet::default();
    for stmt in rules
        .moves
        .iter()
        .map(|rule| &rule.body)
        .chain(&rules.after)
        .flatten()
    {
        rules.walk_through(Node::Stmt(stmt), &mut |node| {
            swaps |= matches!(node, Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::Swap(..)));
            if node.writes(Part::Angles) {
                let cells = node.effects().cells;
                turns_all |= cells.is_none();
                targets.extend(cells.filter(|&cells| seen.insert(std::ptr::from_ref(cells))));
            }
        });
    }
    let rotates = turns_all || !targets.is_empty();
    if !rotates && !level.rules.assigns_symbols {
        return still(board);
    }
    let periods = board
        .tiles
        .iter()
        .map(|tile| if rotates { board.period(tile) } else { 1 })
        .collect();
    let mut builder = Builder { turns_all, periods, ..Builder::default() };
    let targets = Targets::of(world, targets);
    let by_tile = (0..board.tiles.len()).map(|tile| targets.having_tile(tile));
    let mut tiling = match by_tile.collect::<Option<Vec<_>>>().filter(|_| prospects.is_none()) {
        Some(memberships) => {
            let draft = |(tile, membership)| builder.turning(tile, Some(membership));
            let drafts = memberships.into_iter().enumerate().map(draft).collect();
            builder.finish(drafts, None)
        }
        None => {
            let (drafts, map) = builder.cell_by_cell(board, &targets, prospects.as_ref(), swaps);
            builder.finish(drafts, Some(map))
        }
    };
    tiling.targets = targets.slots(level, &tiling);
    tiling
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
    by_membership: HashMap<Membership, u32>,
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
        let mut drafts = Vec::new();
        let mut numbers = HashMap::default();
        let mut map = TileMap::Narrow(Vec::with_capacity(board.topology.area()));
        for index in 0..board.topology.area() {
            let tile = board.map.get(index);
            let prospect = prospects.map(|all| all.at(index));
            let period = |tile| {
                carried
                    .as_ref()
                    .map_or(self.periods[tile], |all| all[board.letter_of(tile)])
            };
            let draft = match prospect.and_then(|prospect| changing(prospect, period)) {
                Some(tiles) => Draft { tile, slot: self.add_slot(Freedom::Changing(tiles)) },
                None if self.periods[tile] == 1 || prospect.is_some_and(|own| !own.may_turn()) => {
                    Draft { tile, slot: None }
                }
                None => self.turning(tile, targets.having_cell(board, index)),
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

    fn turning(&mut self, tile: usize, membership: Option<Membership>) -> Draft {
        let period = self.periods[tile];
        let slot = match membership {
            _ if period == 1 => None,
            None => self.add_slot(Freedom::Turning(period)),
            Some(targets) if !self.turns_all && targets.is_empty() => None,
            Some(targets) => {
                let known = self.by_membership.get(&targets).copied();
                let slot = known.or_else(|| self.add_slot(Freedom::Turning(period)));
                self.by_membership.extend(slot.map(|slot| (targets, slot)));
                slot
            }
        };
        if let Some(Freedom::Turning(shared)) = slot.map(|slot| &mut self.slots[slot as usize]) {
            *shared = (1..)
                .map(|times| times * *shared)
                .find(|angle| angle % period == 0)
                .unwrap_or(1);
        }
        Draft { tile, slot }
    }

    fn add_slot(&mut self, freedom: Freedom) -> Option<u32> {
        self.slots.push(freedom);
        Some(self.slots.len() as u32 - 1)
    }

    fn finish(mut self, drafts: Vec<Draft>, map: Option<TileMap>) -> Tiling {
        let mut slots: Vec<_> = self
            .slots
            .iter()
            .map(|_| TileSlot { faces: 0..0, start: 0 })
            .collect();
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
        Tiling { faces: self.faces, kinds, slots, map, targets: Vec::new() }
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
    let tiles: Vec<_> = tiles
        .map(|(&tile, &turns)| (tile, if turns { period(tile) } else { 1 }))
        .collect();
    (!matches!(tiles[..], [] | [(_, 1)])).then_some(tiles)
}
