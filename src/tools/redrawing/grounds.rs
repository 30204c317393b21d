//! Chooses the symbols that a change needs and the user did not paint: those of new cells, and of
//! the cell that a piece has left. None of them may add anything to the puzzle.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::symbols::drawable_symbols;
use crate::language::check::{Blueprint, Draft};
use crate::language::model::Symbol;

/// The symbols that can stand for a bare cell of one level.
pub struct Grounds<'d> {
    blueprint: &'d Blueprint,
    /// The symbols that hold no piece and may be drawn many times, the plainest first.
    ranked: Vec<Symbol>,
    /// Whether a blank is among the symbols that may be chosen.
    may_be_blank: bool,
    /// What a cell with nothing on it is drawn with.
    pub plain: Symbol,
}

impl<'d> Grounds<'d> {
    pub fn new(draft: &'d Draft) -> Self {
        let blueprint = &draft.blueprint;
        let drawing = &draft.drawing;
        let mut counts: HashMap<Symbol, usize> = HashMap::default();
        for index in 0..drawing.area() {
            *counts.entry(drawing.symbol_at(index)).or_default() += 1;
        }
        let count = |symbol: Symbol| counts.get(&symbol).copied().unwrap_or(0);

        let mut ranked = drawable_symbols(draft);
        ranked.retain(|&symbol| {
            blueprint.held_by(symbol).is_empty()
                && !blueprint.is_end_of_link(symbol)
                && !symbol.is_gap_in(blueprint.lattice())
        });
        let open = ranked.iter().filter(|&&symbol| !blueprint.is_wall(symbol));
        let open_cells: usize = open.map(|&symbol| count(symbol)).sum();

        // A landmark is an exit, a target, a gate or the like. The goal may also read the floor itself, as
        // in a puzzle of painting every cell, but then that covers most of the board.
        let is_landmark = |symbol: Symbol| {
            let is_rare = count(symbol) < 2 && !is_usual_floor(symbol);
            let is_goal = blueprint.goal_reads(symbol) && 2 * count(symbol) <= open_cells.max(2);
            is_goal
                || blueprint.is_gate(symbol)
                || (is_rare && !blueprint.tags_of(symbol).is_empty())
        };
        // A wall adds less to a puzzle than another landmark does, so landmarks come last.
        ranked.sort_by_cached_key(|&symbol| {
            (
                is_landmark(symbol),
                blueprint.is_wall(symbol),
                !blueprint.tags_of(symbol).is_empty(),
                blueprint.goal_reads(symbol),
                !(is_usual_floor(symbol) && count(symbol) > 0),
                Reverse(count(symbol)),
            )
        });
        let plain = ranked
            .first()
            .or(drawing.symbols.first())
            .copied()
            .unwrap_or(Symbol::BLANK);
        Self { blueprint, ranked, may_be_blank: true, plain }
    }

    /// The same, for a place where a grid cannot have a blank, such as the end of its longest row.
    pub fn without_blanks(self) -> Self {
        let visible = Self { may_be_blank: false, ..self };
        let alike = visible.alike(visible.plain).find(|&symbol| symbol != Symbol::BLANK);
        let wall = visible.plainest_wall(|_| true);
        Self { plain: alike.or(wall).unwrap_or(visible.plain), ..visible }
    }

    /// What is left of a symbol when all that it holds has gone.
    pub fn under(&self, symbol: Symbol) -> Symbol {
        let usable = self.alike(symbol).find(|&ground| self.is_usable(ground));
        usable.or(self.alike(symbol).next()).unwrap_or(self.plain)
    }

    /// The plainest of the symbols that are wanted, and are no walls.
    pub fn plainest_open(&self, wanted: &[Symbol]) -> Option<Symbol> {
        let mut ranked = self.ranked.iter().copied();
        ranked.find(|symbol| wanted.contains(symbol) && !self.blueprint.is_wall(*symbol))
    }

    /// The plainest of the walls that are wanted.
    pub fn plainest_wall(&self, is_wanted: impl Fn(Symbol) -> bool) -> Option<Symbol> {
        let mut walls = self
            .ranked
            .iter()
            .copied()
            .filter(|&symbol| self.blueprint.is_wall(symbol));
        walls.find(|&symbol| self.is_usable(symbol) && is_wanted(symbol))
    }

    /// The bare symbols that have the ground of this one, the plainest first.
    fn alike(&self, symbol: Symbol) -> impl Iterator<Item = Symbol> {
        let ranked = self.ranked.iter().copied();
        ranked.filter(move |&ground| self.blueprint.have_one_ground(symbol, ground))
    }

    pub fn is_usable(&self, symbol: Symbol) -> bool {
        self.may_be_blank || symbol != Symbol::BLANK
    }
}

/// Whether authors draw a bare floor with this symbol, by custom.
pub fn is_usual_floor(symbol: Symbol) -> bool {
    matches!(symbol.as_char(), Some('.' | ' '))
}
