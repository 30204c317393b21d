//! Paints cells with a symbol. A piece is put on the ground that is there, not in place of it.

use crate::language::check::{Blueprint, Draft, Holding};
use crate::language::model::{Drawing, Owner, Symbol, number_in};
use crate::tools::redrawing::{Grounds, drawable_symbols, holds, is_solid};

/// Whether the symbol holds a single piece to no effect, because a `start` line places that piece.
pub fn is_placed_by_line(draft: &Draft, symbol: Symbol) -> bool {
    let held = draft.blueprint.held_by(symbol);
    draft.blueprint.start_lines().any(|line| {
        matches!(line.owner, Owner::Single(_)) && held.iter().any(|held| held.owner == line.owner)
    })
}

/// A single piece, or a place that a link names, can be drawn only once. So painting it moves it,
/// to the last of the cells. The error is a sentence for the user.
pub fn painted(stroke: &BrushStroke, old: &Drawing, cells: &[usize]) -> Result<Drawing, String> {
    let mut drawing = old.clone();
    if stroke.moves()
        && let Some(&target) = cells.last()
    {
        for cell in (0..drawing.area()).filter(|&cell| cell != target) {
            let left = stroke.left_behind(drawing.symbol_at(cell))?;
            put(&mut drawing, cell, left);
        }
        let arrived = stroke.moved_onto(drawing.symbol_at(target))?;
        put(&mut drawing, target, arrived);
    } else {
        for &cell in cells {
            let old = drawing.symbol_at(cell);
            let both = stroke.standing_on(old, &[]).or(stroke.laid_under(old));
            put(&mut drawing, cell, both.unwrap_or(stroke.brush));
        }
    }
    Ok(drawing)
}

pub fn put(drawing: &mut Drawing, cell: usize, symbol: Symbol) {
    drawing.map.set(cell, number_in(&mut drawing.symbols, symbol));
}

/// Knows what one brush makes of each symbol.
pub struct BrushStroke<'d> {
    blueprint: &'d Blueprint,
    grounds: &'d Grounds<'d>,
    /// The symbols that may stand for a piece together with its ground.
    palette: Vec<Symbol>,
    brush: Symbol,
    /// The single pieces that the brush holds.
    moving: Vec<Owner>,
}

impl<'d> BrushStroke<'d> {
    pub fn new(draft: &'d Draft, grounds: &'d Grounds<'d>, brush: Symbol) -> Self {
        let blueprint = &draft.blueprint;
        let symbols = drawable_symbols(draft).into_iter();
        let palette = symbols.filter(|&symbol| !blueprint.is_end_of_link(symbol)).collect();
        let owners = blueprint.holdings(brush).into_iter().map(|holding| holding.owner);
        let is_single =
            |&owner: &Owner| matches!(owner, Owner::Single(_)) && !blueprint.is_joined(owner);
        Self { blueprint, grounds, palette, brush, moving: owners.filter(is_single).collect() }
    }

    /// Whether painting takes the brush's symbol away from where it was.
    pub fn moves(&self) -> bool {
        !self.moving.is_empty() || self.blueprint.is_end_of_link(self.brush)
    }

    /// What a symbol holds besides the pieces that move.
    fn staying(&self, symbol: Symbol) -> Vec<Holding> {
        let mut holdings = self.blueprint.holdings(symbol);
        holdings.retain(|holding| !self.moving.contains(&holding.owner));
        holdings
    }

    /// What a cell becomes when the brush is moved to some other cell.
    pub fn left_behind(&self, old: Symbol) -> Result<Symbol, String> {
        // The whole place moves, with all that it is.
        if old == self.brush && self.blueprint.is_end_of_link(old) {
            return Ok(self.grounds.plain);
        }
        let staying = self.staying(old);
        if staying.len() == self.blueprint.holdings(old).len() {
            return Ok(old);
        }
        let left = if staying.is_empty() {
            Some(self.grounds.under(old))
        } else {
            self.symbol_for(old, &staying)
        };
        left.filter(|&left| !self.loses(old, left))
            .ok_or_else(|| no_symbol_for_rest(old))
    }

    /// Does the same as `left_behind` in a `start grid`, where `bare` stands for no piece.
    pub fn left_in_start_grid(&self, old: Symbol, bare: Symbol) -> Result<Symbol, String> {
        let staying = self.staying(old);
        if staying.len() == self.blueprint.holdings(old).len() {
            return Ok(old);
        }
        if staying.is_empty() {
            return Ok(bare);
        }
        self.holders_of(&staying)
            .next()
            .ok_or_else(|| no_symbol_for_rest(old))
    }

    /// Does the same as `moved_onto` in a `start grid`, where a symbol's ground does not count.
    pub fn moved_in_start_grid(&self, old: Symbol) -> Result<Symbol, String> {
        let holdings = [self.blueprint.holdings(self.brush), self.staying(old)].concat();
        if old == self.brush {
            return Ok(old);
        }
        self.holders_of(&holdings)
            .next()
            .ok_or_else(|| self.no_symbol_on(old))
    }

    /// Whether the brush is a ground of its own, besides what it holds.
    pub fn has_ground(&self) -> bool {
        let plain_tags = self.blueprint.tags_of(self.grounds.plain);
        let tags = self.blueprint.tags_of(self.brush);
        self.blueprint.is_gate(self.brush) || tags.iter().any(|tag| !plain_tags.contains(tag))
    }

    /// Whether the brush's piece would take the place of ground that matters, since no symbol stands
    /// for the two together.
    pub fn would_erase_ground(&self, drawing: &Drawing, cells: &[usize]) -> bool {
        let blueprint = self.blueprint;
        let reached = if self.moves() { &cells[cells.len() - 1..] } else { cells };
        reached.iter().map(|&cell| drawing.symbol_at(cell)).any(|old| {
            let is_ground = !holds(blueprint, old) && !is_solid(blueprint, old);
            is_ground
                && !blueprint.is_end_of_link(old)
                && !self.has_ground()
                && self.loses(old, self.brush)
                && self.standing_on(old, &[]).is_none()
        })
    }

    /// The symbol for the pieces of `old` on the brush's ground. Painting the ground that they have
    /// already erases them.
    fn laid_under(&self, old: Symbol) -> Option<Symbol> {
        let blueprint = self.blueprint;
        let holdings = blueprint.holdings(old);
        let is_loose = !holdings.iter().any(|holding| blueprint.is_joined(holding.owner));
        let is_new_ground = !holds(blueprint, self.brush)
            && self.has_ground()
            && !blueprint.have_one_ground(old, self.brush);
        if holdings.is_empty() || !is_loose || !is_new_ground {
            return None;
        }
        self.symbol_for(self.brush, &holdings)
    }

    /// What a cell becomes when the brush is moved to it.
    fn moved_onto(&self, old: Symbol) -> Result<Symbol, String> {
        let staying = self.staying(old);
        if let Some(both) = self.standing_on(old, &staying) {
            return Ok(both);
        }
        if old == self.brush || (staying.is_empty() && !self.loses(old, self.brush)) {
            return Ok(self.brush);
        }
        Err(self.no_symbol_on(old))
    }

    fn no_symbol_on(&self, old: Symbol) -> String {
        format!(
            "No symbol stands for `{}` on `{old}`. Declare one, or paint that cell over first.",
            self.brush
        )
    }

    /// The symbol for the brush's pieces and some others, on the ground of `old`.
    fn standing_on(&self, old: Symbol, others: &[Holding]) -> Option<Symbol> {
        let blueprint = self.blueprint;
        let mut holdings = blueprint.holdings(self.brush);

        // A joined piece is known by its symbol, and a brush with a ground of its own paints that
        // too.
        let is_joined = holdings.iter().any(|holding| blueprint.is_joined(holding.owner));
        let is_place = blueprint.is_end_of_link(self.brush) || blueprint.is_end_of_link(old);
        if holdings.is_empty() || is_joined || self.has_ground() || is_place {
            return None;
        }
        holdings.extend_from_slice(others);
        self.symbol_for(old, &holdings)
    }

    /// A symbol that has the ground of another, and holds just these.
    fn symbol_for(&self, ground: Symbol, holdings: &[Holding]) -> Option<Symbol> {
        self.holders_of(holdings)
            .find(|&symbol| self.blueprint.have_one_ground(symbol, ground))
    }

    /// The symbols that hold just these. The brush comes first.
    fn holders_of(&self, holdings: &[Holding]) -> impl Iterator<Item = Symbol> {
        let candidates = std::iter::once(self.brush).chain(self.palette.iter().copied());
        candidates.filter(move |&symbol| {
            let own = self.blueprint.holdings(symbol);
            own.len() == holdings.len() && holdings.iter().all(|holding| own.contains(holding))
        })
    }

    /// Whether something that matters is gone from the board, if `new` takes the place of `old`.
    fn loses(&self, old: Symbol, new: Symbol) -> bool {
        // The tags of the brush move with it, and those of the plain ground are everywhere.
        let mut kept = self.blueprint.tags_of(new);
        kept.extend(self.blueprint.tags_of(self.brush));
        kept.extend(self.blueprint.tags_of(self.grounds.plain));
        let is_gate = |symbol| self.blueprint.is_gate(symbol);
        self.blueprint.is_end_of_link(old)
            || is_gate(old) && !is_gate(new) && !is_gate(self.brush)
            || self.blueprint.tags_of(old).iter().any(|tag| !kept.contains(tag))
    }
}

fn no_symbol_for_rest(old: Symbol) -> String {
    format!(
        "No symbol stands for what would be left of `{old}`. Declare one, or paint that cell over first."
    )
}
