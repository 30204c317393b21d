//! Lets members of groups come and go, each with its target if it needs one.

use fastrand::Rng;

use super::chance::{OFFERS, one_of};
use super::layout::{BoardLayout, DrawnPiece};
use super::tiles::VariedTiles;
use crate::language::check::{Design, Draft};
use crate::language::model::{Domain, Expr, ExprKind, Level, Node};
use crate::tools::generate::variety::{Variety, goal_has};

/// A group may gain this many members, or more if the board has grown by more. The states of a level
/// multiply with each, and a search of the largest should still be quick.
const LEAST_GAIN: usize = 3;

/// What is known of each group, by its index.
pub struct VariedGroups(Vec<VariedGroup>);

struct VariedGroup {
    /// The symbol of the tiles, if the goal wants as many of them as there are members.
    target: Option<usize>,
    /// The most members that it may come to have. It is `None` if only tidying changes their number.
    most: Option<usize>,
}

/// Whether the goal speaks of a group.
pub fn is_in_goal(level: &Level, group: usize) -> bool {
    goal_has(level, &|node| match node {
        Node::Domain(Domain::Members(named) | Domain::On { group: named, .. })
        | Node::Expr(Expr { kind: ExprKind::Covered(named), .. }) => *named == group,
        _ => false,
    })
}

impl VariedGroups {
    /// `level` was built from `design`.
    pub fn new(
        draft: &Draft,
        level: &Level,
        variety: &Variety,
        design: &Design,
        layout: &BoardLayout,
    ) -> Self {
        let blueprint = &draft.blueprint;
        let area = design.drawing.area();
        let mut counts = vec![0; design.drawing.symbols.len()];
        for ground in (0..area).filter_map(|cell| layout.ground_at(design, cell)) {
            counts[ground] += 1;
        }
        let size_of = |group: usize| {
            let members = level
                .members(group)
                .filter(|&body| level.bodies[body].start.is_some())
                .count();
            let is_target = |&symbol: &usize| {
                counts[symbol] == members && blueprint.goal_reads(design.drawing.symbols[symbol])
            };
            let target = (0..counts.len()).find(is_target).filter(|_| is_in_goal(level, group));
            let in_proportion = members.saturating_mul(area) / draft.drawing.area().max(1);
            let most = if variety.counts_members(level, group) {
                area
            } else {
                in_proportion.max(members + LEAST_GAIN)
            };
            VariedGroup { target, most: variety.resizes(level, group).then_some(most) }
        };
        Self((0..level.rosters.len()).map(size_of).collect())
    }

    /// The symbol of the tiles that must be as many as the members of a group.
    pub fn target_of(&self, group: usize) -> Option<usize> {
        self.0[group].target
    }

    pub fn is_target(&self, symbol: usize) -> bool {
        self.0.iter().any(|size| size.target == Some(symbol))
    }

    /// The drawn members that may go, or be copied, each with its group. One that needs a target may
    /// only if targets vary too.
    pub fn optional_members(
        &self,
        design: &Design,
        layout: &BoardLayout,
        tiles: &VariedTiles,
    ) -> Vec<(DrawnPiece, usize)> {
        let varies = |target| {
            tiles.floor.is_some()
                && (tiles.counted.contains(&target) || tiles.painted.contains(&target))
        };
        let with_group = |piece: DrawnPiece| {
            let symbol = layout.pictures[piece.picture].at(design, piece.cell)?;
            let group = symbol.group.filter(|_| symbol.bare.is_some())?;
            self.target_of(group).is_none_or(varies).then_some((piece, group))
        };
        layout
            .movable_pieces(design)
            .into_iter()
            .filter_map(with_group)
            .collect()
    }

    /// Those of them whose groups may grow and shrink from try to try.
    pub fn changeable_members(
        &self,
        design: &Design,
        layout: &BoardLayout,
        tiles: &VariedTiles,
    ) -> Vec<(DrawnPiece, usize)> {
        let mut members = self.optional_members(design, layout, tiles);
        members.retain(|&(_, group)| self.0[group].most.is_some());
        members
    }

    /// Adds a member like a random one, or takes that one away. The last of a group stays.
    pub fn change_one(
        &self,
        design: &mut Design,
        layout: &BoardLayout,
        tiles: &VariedTiles,
        rng: &mut Rng,
    ) {
        let members = self.changeable_members(design, layout, tiles);
        let Some((piece, group)) = one_of(&members, rng) else { return };
        let count = members.iter().filter(|(_, other)| *other == group).count();
        let target = self.target_of(group).zip(tiles.floor);

        // Only a change that is whole is kept.
        let mut changed = design.clone();
        let is_whole = if count > 1 && (Some(count) >= self.0[group].most || rng.bool()) {
            layout.pictures[piece.picture].lift(&mut changed, layout.topology, piece.cell);
            target.is_none_or(|(target, floor)| {
                repaint_one(&mut changed, layout, tiles, target, floor, rng)
            })
        } else {
            add_copy(&mut changed, layout, piece, rng)
                && target.is_none_or(|(target, floor)| {
                    repaint_one(&mut changed, layout, tiles, floor, target, rng)
                })
        };
        if is_whole {
            *design = changed;
        }
    }
}

/// Puts another piece like this one on a random cell. It says whether it could.
fn add_copy(design: &mut Design, layout: &BoardLayout, piece: DrawnPiece, rng: &mut Rng) -> bool {
    let picture = &layout.pictures[piece.picture];
    let Some(own) = picture.at(design, piece.cell) else { return false };
    let mut copy = picture.copy(design, layout.topology, piece.cell);
    if own.is_joined {
        let drawing = picture.role.of(design);
        let is_spare = |&symbol: &usize| {
            picture.get(symbol).is_some_and(|other| other.group == own.group)
                && (0..drawing.area()).all(|cell| drawing.map.get(cell) != symbol)
        };
        let Some(spare) = (0..drawing.symbols.len()).find(is_spare) else { return false };
        copy.symbol = spare;
    }
    layout.scatter(design, picture, &copy, rng)
}

/// Gives a random cell with the ground `old` the ground `new`. It says whether it could.
fn repaint_one(
    design: &mut Design,
    layout: &BoardLayout,
    tiles: &VariedTiles,
    old: usize,
    new: usize,
    rng: &mut Rng,
) -> bool {
    let mut cells = tiles.cells.clone();
    cells.retain(|&cell| layout.ground_at(design, cell) == Some(old));
    (0..OFFERS)
        .any(|_| one_of(&cells, rng).is_some_and(|cell| layout.set_ground(design, cell, new)))
}
