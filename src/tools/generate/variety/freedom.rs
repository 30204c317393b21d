//! What may change in a level, as a list from which a user can pick.

use super::{Variety, variable_names};
use crate::language::check::{CellRole, Draft};
use crate::language::model::{Level, Owner, Pattern, Symbol, VarName, number_in};
use crate::tools::redrawing::{drawable_symbols, holds};

/// One thing that a variety allows, or does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DegreeOfFreedom<'l> {
    /// Where the tiles with this symbol lie.
    Tiles(Symbol),
    ThinWalls,
    Turns,
    /// Where the piece or the group of this name starts.
    Start(&'l str, Owner),
    Goal,
    /// The start value of the variable of this name.
    Value(&'l str, VarName),
}

impl<'l> DegreeOfFreedom<'l> {
    /// All that makes sense in a level, which includes all that is usual there.
    pub fn all(draft: &Draft, level: &'l Level, usual: &Variety) -> Vec<Self> {
        let mut all = Vec::new();
        if !level.rules.is_boardless {
            let blueprint = &draft.blueprint;
            all.extend(grounds(draft, usual).into_iter().map(Self::Tiles));
            if usual.walls
                || blueprint.lattice().pattern == Pattern::Square && !level.bodies.is_empty()
            {
                all.push(Self::ThinWalls);
            }
            if usual.turns || level.board.has_turn_lists() {
                all.push(Self::Turns);
            }
            all.extend(level.rules.owners().map(|(name, owner)| Self::Start(name, owner)));
            if blueprint
                .written_cells()
                .iter()
                .any(|cell| cell.role == CellRole::Goal)
            {
                all.push(Self::Goal);
            }
        }
        for (name, variable) in variable_names(level) {
            all.push(Self::Value(name, variable));
        }
        all
    }
}

impl Variety {
    pub fn allows(&self, freedom: DegreeOfFreedom) -> bool {
        match freedom {
            DegreeOfFreedom::Tiles(symbol) => {
                self.symbols.contains(&symbol) || self.moving.contains(&symbol)
            }
            DegreeOfFreedom::ThinWalls => self.walls,
            DegreeOfFreedom::Turns => self.turns,
            DegreeOfFreedom::Start(_, owner) => self.pieces.contains(&owner),
            DegreeOfFreedom::Goal => self.goal,
            DegreeOfFreedom::Value(_, variable) => self.variables.contains(&variable),
        }
    }

    /// Allows something if it was not allowed, and otherwise forbids it.
    pub fn toggle(&mut self, freedom: DegreeOfFreedom) {
        let is_new = !self.allows(freedom);
        // Caution would overrule what the user has now asked for by name.
        self.is_cautious &= !is_new;
        match freedom {
            DegreeOfFreedom::Tiles(symbol) => {
                set_membership(&mut self.moving, symbol, false);
                set_membership(&mut self.symbols, symbol, is_new);
            }
            DegreeOfFreedom::ThinWalls => self.walls = is_new,
            DegreeOfFreedom::Turns => self.turns = is_new,
            DegreeOfFreedom::Start(_, owner) => set_membership(&mut self.pieces, owner, is_new),
            DegreeOfFreedom::Goal => self.goal = is_new,
            DegreeOfFreedom::Value(_, variable) => {
                set_membership(&mut self.variables, variable, is_new);
            }
        }
        self.is_chosen = true;
    }
}

/// The symbols that usually vary, and then any other that is drawn or is like none of those.
fn grounds(draft: &Draft, usual: &Variety) -> Vec<Symbol> {
    let blueprint = &draft.blueprint;
    let mut grounds = [&usual.symbols[..], &usual.moving].concat();
    for symbol in drawable_symbols(draft) {
        let is_synonym = !draft.drawing.symbols.contains(&symbol)
            && grounds.iter().any(|&other| blueprint.have_one_ground(symbol, other));
        if !is_synonym && !holds(blueprint, symbol) && !symbol.is_gap_in(blueprint.lattice()) {
            number_in(&mut grounds, symbol);
        }
    }
    grounds
}

fn set_membership<T: PartialEq>(list: &mut Vec<T>, item: T, is_member: bool) {
    list.retain(|other| *other != item);
    if is_member {
        list.push(item);
    }
}
