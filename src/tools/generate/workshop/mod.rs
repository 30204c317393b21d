//! Makes candidates from one level, and levels from candidates.
//!
//! `setup` works out once what may change, after `resize` has given the board its size. That is the
//! `VariedParts`: `tiles`, the pieces of the `layout`, the sizes of `groups`, `passages`, and each
//! `pool` of variables. `parts` changes them at random, and `things` and `dead_parts` take them away.

mod chance;
mod conditions;
mod cutting;
mod dead_parts;
mod groups;
mod habits;
mod layout;
mod named_cells;
mod outer_wall;
mod outline;
mod parts;
mod passages;
mod pieces;
mod pool;
mod resize;
mod setup;
mod spellings;
#[cfg(test)]
mod tests;
mod things;
mod tiles;
mod variables;

use fastrand::Rng;

pub use things::Thing;

use super::option_names::OptionNames;
use super::variety::Variety;
use crate::base::limits::{Limit, Limits};
use crate::language::check::{Design, Draft, Signposts};
use crate::language::model::{Drawing, Expr, Lattice, Level, Symbol};
use chance::{by_weight, one_in};
use parts::{Mutation, VariedParts};

/// One change in this many is followed by another, to get past a level that no single one improves.
/// More changes at once are more likely to spoil the level.
const FURTHER_ODDS: u32 = 4;
/// Where members may come and go, a sample has up to so many such changes.
const MOST_MEMBER_CHANGES: u32 = 4;

/// Knows what may change in one level.
pub struct Workshop<'d> {
    draft: &'d Draft,
    first: Design,
    /// Whether `first` differs from the author's level, since it has been given a size.
    is_resized: bool,
    /// The level of `first`, if turn lists vary and it can simply be given others.
    signposts: Option<Signposts>,
    parts: VariedParts,
    mutations: Vec<Mutation>,
    /// How often each of `mutations` is chosen.
    weights: Vec<usize>,
    /// What must hold at the start.
    conditions: Vec<Expr>,
}

impl<'d> Workshop<'d> {
    /// The error is a clause for the user, which says why there can be no candidates.
    pub fn new(
        draft: &'d Draft,
        level: &Level,
        variety: &Variety,
        names: &OptionNames,
    ) -> Result<Self, String> {
        let (first, parts) = setup::set_up(draft, level, variety)?;
        let weighted = parts.mutations(&first);
        if weighted.is_empty() {
            return Err(why_nothing_varies(level, variety, names.vary));
        }
        let (mutations, weights) = weighted.into_iter().unzip();
        let mut signposts = None;
        if !first.signs.is_empty() {
            signposts = draft.blueprint.build_varied(&first).and_then(Signposts::of);
        }
        let is_resized = variety.size.is_some() && !first.drawing.looks_like(&draft.drawing);
        Ok(Self {
            draft,
            first,
            is_resized,
            signposts,
            parts,
            mutations,
            weights,
            conditions: variety.conditions.clone(),
        })
    }

    /// The author's own level, at the wanted size.
    pub fn first(&self) -> Design {
        self.first.clone()
    }

    /// Whether a design is the author's own level, with nothing changed.
    pub fn is_original(&self, design: &Design) -> bool {
        !self.is_resized && *design == self.first
    }

    /// A design with one or a few random changes. They may leave it as it was.
    pub(super) fn mutated(&self, design: &Design, rng: &mut Rng) -> Design {
        let mut design = design.clone();
        loop {
            let mutation = self.mutations[by_weight(&self.weights, rng)];
            self.parts.mutate(mutation, &mut design, rng);
            if !one_in(FURTHER_ODDS, rng) {
                return design;
            }
        }
    }

    /// A design in which all that may vary is drawn afresh, with about the author's shares.
    pub(super) fn sampled(&self, rng: &mut Rng) -> Design {
        let mut design = self.first();
        if self.mutations.contains(&Mutation::Member) {
            for _ in 0..rng.u32(..=MOST_MEMBER_CHANGES) {
                self.parts.mutate(Mutation::Member, &mut design, rng);
            }
        }
        self.parts.sample(&mut design, rng);
        design
    }

    /// Gives `None` if the design has an error, such as two starts, or if no grid can draw it.
    pub(super) fn build(&self, design: &Design) -> Option<Level> {
        let blueprint = &self.draft.blueprint;
        if !can_be_written(&design.drawing, blueprint.lattice()) {
            return None;
        }
        match &self.signposts {
            Some(signposts) if design.differs_only_in_signs(&self.first) => {
                Some(signposts.with(&design.signs))
            }
            _ => blueprint.build_varied(design),
        }
    }

    /// How far the start of a level is from meeting the conditions. It is 0 only if it meets them.
    pub(super) fn broken_conditions(&self, level: &Level) -> usize {
        conditions::distance_from(&self.conditions, level)
    }

    /// What might be taken away: members, then special tiles, and walls last.
    pub(super) fn things(&self, design: &Design) -> Vec<Thing> {
        let mut things = self.parts.loose_things(design);
        things.extend(self.parts.walls(design));
        things
    }

    pub(super) fn without(&self, design: &Design, things: &[Thing]) -> Design {
        let mut design = design.clone();
        for &thing in things {
            self.parts.take_away(thing, &mut design);
        }
        design
    }

    /// How many things a design has, not counting walls.
    pub(super) fn clutter(&self, design: &Design) -> usize {
        self.parts.loose_things(design).len()
    }

    /// The design with its sealed pockets filled, and without the arrows that no play can follow.
    /// The rules may read such a part from afar, so the solution may change.
    pub(super) fn without_dead_parts(
        &self,
        design: &Design,
        level: &Level,
        limits: &Limits,
    ) -> Result<Design, Limit> {
        let mut design = design.clone();
        self.parts.clear_dead_parts(&mut design, level, limits)?;
        Ok(design)
    }
}

fn why_nothing_varies(level: &Level, variety: &Variety, option: &str) -> String {
    if !variety.is_chosen {
        return format!(
            "nothing in this level can change by default; name something with {option}"
        );
    }
    let place = if level.rules.is_boardless { "in this level" } else { "on this board" };
    let mut message = format!("{option} leaves nothing {place} that can change");
    if !variety.pieces.is_empty() {
        message +=
            "; a drawn piece can leave its cell only if some symbol has the same tile without it";
    } else if !variety.variables.is_empty() {
        message +=
            "; a variable needs a choice of values that can be written, and a list needs items";
    } else if variety.symbols.len() == 1 {
        message += "; give two or more symbols, which may then take each other's places";
    }
    message
}

/// Whether a `grid` can draw this. Blanks at a row's end never widen a board, so a last column of
/// them needs a picture of walls, or a board of nothing else. Among floors, a blank row would part
/// them.
fn can_be_written(drawing: &Drawing, lattice: Lattice) -> bool {
    let is_blank = |cell| drawing.symbol_at(cell) == Symbol::BLANK;
    if !drawing.thin_walls.is_empty() || (0..drawing.area()).all(is_blank) {
        return true;
    }
    let rows = || {
        (0..drawing.area())
            .step_by(drawing.cols)
            .map(|first| first..first + drawing.cols)
    };
    let keeps_width = !rows().all(|row| is_blank(row.end - 1));
    let keeps_floors =
        !lattice.has_floors || lattice.is_hex() || !rows().any(|mut row| row.all(is_blank));
    keeps_width && keeps_floors
}
