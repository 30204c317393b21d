//! Changes a design at random: a little, or all that may vary at once.

use fastrand::Rng;

use super::chance::{index_below, one_in, one_of};
use super::groups::VariedGroups;
use super::layout::BoardLayout;
use super::passages::{InnerEdge, SignArrow};
use super::pool::VariablePool;
use super::tiles::VariedTiles;
use crate::language::check::Design;

/// Something is moved at least once for this many changes of cells, walls and arrows. Pieces are few
/// beside those, and would otherwise hardly ever move.
const CHANGES_PER_MOVE: usize = 3;
/// A member comes or goes once for this many other changes. It changes a level far more than they do.
const CHANGES_PER_MEMBER: usize = 12;
/// In a sample, each piece is moved so often. On a crowded board many moves find no room.
const MOVES_PER_PIECE: usize = 3;
/// If the author has drawn no thin wall or no arrow, a sample has one in this many.
const USUAL_RARITY: u32 = 3;

/// All that may change in the designs of one workshop.
pub struct VariedParts {
    pub layout: BoardLayout,
    pub tiles: VariedTiles,
    pub edges: Vec<InnerEdge>,
    pub arrows: Vec<SignArrow>,
    pub groups: VariedGroups,
    pub pools: Vec<VariablePool>,
}

/// A kind of small change.
#[derive(Clone, Copy, PartialEq)]
pub enum Mutation {
    Paint,
    ThinWall,
    Arrow,
    MoveTile,
    MovePiece,
    MoveLine,
    /// A piece is drawn with a symbol that gives it other values.
    Recast,
    /// A start value changes, in the pool with this index.
    Value(usize),
    /// A group gains or loses a member.
    Member,
}

impl VariedParts {
    /// The changes that can be made to the first design, each with how often it should be chosen.
    pub fn mutations(&self, first: &Design) -> Vec<(Mutation, usize)> {
        let Self { layout, tiles, .. } = self;
        let mut mutations = vec![
            (Mutation::Paint, tiles.count_paintable(first, layout)),
            (Mutation::ThinWall, self.edges.len()),
            (Mutation::Arrow, self.arrows.len()),
        ];
        let pieces = layout.movable_pieces(first);
        let movable = pieces
            .iter()
            .filter(|&&piece| layout.can_leave(first, piece, &pieces));
        let mut moves = vec![
            (Mutation::MoveTile, tiles.counted_cells(first, layout).len()),
            (Mutation::MovePiece, movable.count()),
            (Mutation::MoveLine, layout.lines.len()),
            (Mutation::Recast, layout.recastable_pieces(first).len()),
        ];
        for (index, pool) in self.pools.iter().enumerate() {
            moves.push((Mutation::Value(index), pool.weight(first)));
        }
        let total =
            |list: &[(Mutation, usize)]| list.iter().map(|(_, weight)| weight).sum::<usize>();
        let factor = total(&mutations)
            .div_ceil(CHANGES_PER_MOVE * total(&moves).max(1))
            .max(1);
        mutations.extend(
            moves
                .into_iter()
                .map(|(mutation, weight)| (mutation, weight * factor)),
        );

        if !self.groups.changeable_members(first, layout, tiles).is_empty() {
            mutations.push((Mutation::Member, total(&mutations).div_ceil(CHANGES_PER_MEMBER)));
        }
        mutations.retain(|&(_, weight)| weight > 0);
        mutations
    }

    /// Makes a random change of one kind. It may find none that can be made.
    pub fn mutate(&self, mutation: Mutation, design: &mut Design, rng: &mut Rng) {
        let Self { layout, tiles, .. } = self;
        match mutation {
            Mutation::Paint => tiles.paint_one(design, layout, rng),
            Mutation::ThinWall => {
                let edge = self.edges[index_below(self.edges.len(), rng)];
                let stands = edge.has_wall(&design.drawing);
                edge.set(&mut design.drawing, !stands);
            }
            Mutation::Arrow => {
                let arrow = self.arrows[index_below(self.arrows.len(), rng)];
                arrow.set(design, !arrow.is_drawn(design));
            }
            Mutation::MoveTile => tiles.move_one(design, layout, rng),
            Mutation::MovePiece => {
                if let Some(piece) = one_of(&layout.movable_pieces(design), rng) {
                    layout.move_piece(design, piece, rng);
                }
            }
            Mutation::MoveLine => {
                let line = layout.lines[index_below(layout.lines.len(), rng)];
                layout.move_line(design, line, rng);
            }
            Mutation::Recast => {
                if let Some(piece) = one_of(&layout.recastable_pieces(design), rng) {
                    layout.recast(design, piece, rng);
                }
            }
            Mutation::Value(pool) => self.pools[pool].change(design, rng),
            Mutation::Member => self.groups.change_one(design, layout, tiles, rng),
        }
    }

    /// Draws everything afresh, with about the shares that the design has.
    pub fn sample(&self, design: &mut Design, rng: &mut Rng) {
        let layout = &self.layout;
        self.tiles.sample(design, layout, rng);
        let walls = self
            .edges
            .iter()
            .filter(|edge| edge.has_wall(&design.drawing))
            .count();
        for edge in &self.edges {
            edge.set(&mut design.drawing, is_drawn(walls, self.edges.len(), rng));
        }
        let drawn = self.arrows.iter().filter(|arrow| arrow.is_drawn(design)).count();
        for arrow in &self.arrows {
            arrow.set(design, is_drawn(drawn, self.arrows.len(), rng));
        }
        for _ in 0..MOVES_PER_PIECE {
            for piece in layout.movable_pieces(design) {
                layout.move_piece(design, piece, rng);
            }
        }
        for &line in &layout.lines {
            layout.move_line(design, line, rng);
        }
        for piece in layout.recastable_pieces(design) {
            if rng.bool() {
                layout.recast(design, piece, rng);
            }
        }
        for pool in self.pools.iter().filter(|pool| !pool.domain.is_empty()) {
            pool.sample(design, rng);
        }
    }
}

/// Whether a sample has a wall or an arrow in one of `all` places, of which the author has filled
/// some. A sketch that has none of them, or all, says nothing of their share.
fn is_drawn(filled: usize, all: usize, rng: &mut Rng) -> bool {
    if filled == 0 || filled == all {
        one_in(USUAL_RARITY, rng)
    } else {
        index_below(all, rng) < filled
    }
}
