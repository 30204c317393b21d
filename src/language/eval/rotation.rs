//! The `rotate` statement.
//!
//! To turn cells is to turn their slots. That is right only if the statement names every cell of
//! each of those slots, and if each face has room for the angle. Both are checked here.
//!
//! Most statements name the same cells in every state. Their slots are found and checked once, so
//! a move takes no longer on a huge board than on a small one.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::fault::Fault;
use super::local::LazySet;
use super::machine::Machine;
use super::stop::{Stop, Why};
use super::world::World;
use crate::base::diagnostic::Span;
use crate::language::model::{Angle, Expr, Node, Set, State, Stmt, StmtKind, TileSet};

/// Some of the cells of one kind.
#[derive(Clone, Copy)]
struct Share {
    /// An index into `Tiling::kinds`.
    kind: usize,
    cells: usize,
}

impl Machine<'_, '_> {
    /// Turns some cells, or with `None` all. `span` is that of the statement.
    pub(super) fn rotate(
        &mut self,
        cells: Option<&Expr>,
        by: Angle,
        span: Span,
        state: &mut State,
    ) -> Result<(), Stop> {
        let world = self.world;
        let tiling = &world.tiling;
        let Some(cells) = cells else {
            if !world.can_turn_all() {
                return Err(Fault::NoRoom.at(span));
            }
            for slot in 0..tiling.slots.len() {
                tiling.turn(state, slot, by);
            }
            return Ok(());
        };
        if let Some(slots) = world.turned_by(span) {
            for &slot in slots {
                tiling.turn(state, slot, by);
            }
            return Ok(());
        }

        let cells = self.cells(cells, state)?;
        let shares = world.shares_of(&cells).map_err(|why| why.at(span))?;
        let has_room = shares.iter().all(|share| {
            let face = tiling.face(state, share.kind);
            world.periods().can_turn(&tiling.kinds[share.kind], face)
        });
        match world.whole_slots(shares) {
            Some(slots) if has_room => {
                for slot in slots {
                    tiling.turn(state, slot, by);
                }
                Ok(())
            }
            _ => Err(Fault::NoRoom.at(span)),
        }
    }

    /// The cells that a `rotate` names in some state. `None` if that refuses the move, or is an error.
    fn named_by(
        &mut self,
        cells: &Expr,
        state: &State,
        kinds_by_tag: &KindsByTag,
    ) -> Option<Vec<Share>> {
        let world = self.world;
        self.begin(&[]);
        if !cells.ty.is_set() {
            return world.shares_of(&self.cells(cells, state).ok()?).ok();
        }
        let set = self.set(cells, state).ok()?;
        // A set that is made of tags is not listed, since it may have millions of cells.
        if let Some(kinds) = kinds_by_tag.of_set(&set) {
            let counts = &world.cell_counts().by_kind;
            return Some(
                kinds
                    .into_iter()
                    .map(|kind| Share { kind, cells: counts[kind] })
                    .collect(),
            );
        }
        world.shares_of(&self.list_set(&set, cells.span, state).ok()?).ok()
    }
}

impl World<'_> {
    /// The slots that the `rotate` statement at this place in the source turns, in ascending order,
    /// if they are the same in every state.
    #[inline]
    pub fn turned_by(&self, statement: Span) -> Option<&[usize]> {
        let all = self.cache.fixed_rotations.get_or_init(|| self.fixed_rotations());
        all.get(&statement).map(Vec::as_slice)
    }

    /// A statement that fails here is left out, so that it fails again if a move ever gets to it.
    #[cold]
    fn fixed_rotations(&self) -> HashMap<Span, Vec<usize>> {
        let rules = &self.level.rules;
        let start = self.start();
        let kinds_by_tag = KindsByTag::of(self);
        let mut machine = Machine::new(self);
        let mut all = HashMap::default();
        rules.walk(&mut |node| {
            if let Node::Stmt(Stmt { kind, span, .. }) = node
                && let StmtKind::Rotate { cells: Some(cells), .. } = kind
                && rules.is_fixed(cells)
                && let Some(shares) = machine.named_by(cells, &start, &kinds_by_tag)
                && shares.iter().all(|share| self.can_always_turn(share.kind))
                && let Some(slots) = self.whole_slots(shares)
            {
                all.insert(*span, slots);
            }
        });
        all
    }

    /// One share for each cell of a set.
    fn shares_of(&self, cells: &Set) -> Result<Vec<Share>, Why> {
        let board = &self.level.board;
        let mut shares = Vec::new();
        for cell in cells.iter() {
            let index = board.index(cell.cell()).ok_or(Why::OffBoard(cell.cell()))?;
            shares.push(Share { kind: self.tiling.map(board).get(index), cells: 1 });
        }
        Ok(shares)
    }

    /// The slots of some cells, in ascending order. `None` if one of them also has other cells.
    fn whole_slots(&self, mut shares: Vec<Share>) -> Option<Vec<usize>> {
        let slot_of = |share: &Share| self.tiling.kinds[share.kind].slot;
        shares.sort_unstable_by_key(slot_of);
        let mut slots = Vec::new();
        for together in shares.chunk_by(|a, b| slot_of(a) == slot_of(b)) {
            let Some(slot) = slot_of(&together[0]) else { continue };
            let named: usize = together.iter().map(|share| share.cells).sum();
            if named == self.cell_counts().by_slot[slot as usize] {
                slots.push(slot as usize);
            } else if named > 0 {
                return None;
            }
        }
        Some(slots)
    }

    /// Whether every face of a kind can be turned.
    fn can_always_turn(&self, kind: usize) -> bool {
        let kind = &self.tiling.kinds[kind];
        let faces = self.tiling.run(&kind.faces);
        faces.iter().all(|&face| self.periods().can_turn(kind, face))
    }

    #[inline]
    fn can_turn_all(&self) -> bool {
        *self.cache.can_turn_all.get_or_init(|| {
            let mut kinds = 0..self.tiling.kinds.len();
            kinds.all(|kind| self.is_gap(kind) || self.can_always_turn(kind))
        })
    }

    fn is_gap(&self, kind: usize) -> bool {
        self.level.board.tiles[self.first_tile(kind)].is_gap
    }

    fn first_tile(&self, kind: usize) -> usize {
        self.tiling.run(&self.tiling.kinds[kind].faces)[0].tile as usize
    }
}

/// For each tag, the kinds of cell that have it.
struct KindsByTag(HashMap<usize, BTreeSet<usize>>);

impl KindsByTag {
    /// It is empty if the rules assign symbols. A tag is then no fixed set, and is not asked about.
    fn of(world: &World) -> KindsByTag {
        let board = &world.level.board;
        let mut kinds: HashMap<usize, BTreeSet<usize>> = HashMap::default();
        if !world.level.rules.assigns_symbols {
            for kind in 0..world.tiling.kinds.len() {
                for tag in board.traits_of(&board.tiles[world.first_tile(kind)]).tags() {
                    kinds.entry(tag).or_default().insert(kind);
                }
            }
        }
        KindsByTag(kinds)
    }

    /// The kinds whose cells make up a set, if it is made of tags alone.
    fn of_set(&self, set: &LazySet) -> Option<BTreeSet<usize>> {
        match set {
            LazySet::Tiles(TileSet::Tag(tag)) => Some(self.0.get(tag).cloned().unwrap_or_default()),
            LazySet::Union(both) => Some(&self.of_set(&both.left)? | &self.of_set(&both.right)?),
            LazySet::Difference(both) => {
                Some(&self.of_set(&both.left)? - &self.of_set(&both.right)?)
            }
            LazySet::Tiles(_) | LazySet::Listed(_) | LazySet::Outside | LazySet::AsOf(_) => None,
        }
    }
}
