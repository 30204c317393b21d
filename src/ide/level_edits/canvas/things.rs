//! Sorts a level's symbols into things, so that each has one brush however it is turned, numbered
//! or placed on some ground.

use super::series;
use super::sheet::LevelSheet;
use super::tool::{Tool, ToolChoice, Toolset};
use crate::language::check::Blueprint;
use crate::language::model::{Owner, Symbol};
use crate::tools::redrawing::{Grounds, MOST_NAMED, drawable_symbols, holds};

/// So many symbols of one kind each get a brush, if each has a look of its own. More would crowd a
/// phone's screen.
const MOST_APART: usize = 4;
/// Colours that are nothing else, as on a cube, are most of what such a puzzle has.
const MOST_NAMELESS_APART: usize = 8;

/// A brush for each thing that a symbol can draw.
pub fn toolsets(sheet: &LevelSheet) -> Vec<Toolset> {
    let draft = sheet.draft();
    let sorter =
        ThingSorter { sheet, blueprint: &draft.blueprint, plain: Grounds::new(draft).plain };
    let mut symbols = drawable_symbols(draft);
    // A level that has none of its `other` symbols yet needs a brush for the first.
    if !symbols
        .iter()
        .any(|&symbol| series::is_other(&draft.blueprint, symbol))
    {
        symbols.extend(series::other_symbols(draft, &[]).first());
    }
    let mut toolsets = Vec::new();
    for kind in sorter.kinds(&symbols) {
        sorter.add_toolsets(kind, &mut toolsets);
    }
    toolsets
}

struct ThingSorter<'s> {
    sheet: &'s LevelSheet<'s>,
    blueprint: &'s Blueprint,
    plain: Symbol,
}

impl ThingSorter<'_> {
    /// The symbols that need a brush, with those together that are akin.
    fn kinds(&self, symbols: &[Symbol]) -> Vec<Vec<Symbol>> {
        let blueprint = self.blueprint;
        let is_gap = |symbol: Symbol| symbol.is_gap_in(blueprint.lattice());
        let is_other = |symbol| series::is_other(blueprint, symbol);
        let mut kinds: Vec<Vec<Symbol>> = Vec::new();
        for &symbol in symbols {
            let is_unknown = symbol != Symbol::BLANK && !blueprint.has_tile(symbol);
            if is_unknown || self.is_combination(symbol, symbols) {
                continue;
            }
            let is_akin = |first: Symbol| {
                is_gap(first) == is_gap(symbol)
                    && is_other(first) == is_other(symbol)
                    && blueprint.are_akin(first, symbol)
            };
            match kinds.iter_mut().find(|kind| is_akin(kind[0])) {
                Some(kind) => kind.push(symbol),
                None => kinds.push(vec![symbol]),
            }
        }
        kinds
    }

    /// Whether the symbol is just what comes of painting a piece on some ground.
    fn is_combination(&self, symbol: Symbol, symbols: &[Symbol]) -> bool {
        let blueprint = self.blueprint;
        let holdings = blueprint.holdings(symbol);
        let is_on_plain = |symbol| blueprint.have_one_ground(symbol, self.plain);
        let is_piece =
            |&other: &Symbol| is_on_plain(other) && blueprint.holdings(other) == holdings;
        let is_ground =
            |&other: &Symbol| !holds(blueprint, other) && blueprint.have_one_ground(other, symbol);
        !holdings.is_empty()
            && !series::is_joined(blueprint, symbol)
            && !is_on_plain(symbol)
            && symbols.iter().any(is_piece)
            && symbols.iter().any(is_ground)
    }

    fn add_toolsets(&self, kind: Vec<Symbol>, toolsets: &mut Vec<Toolset>) {
        if let Some(series) = self.series(&kind) {
            toolsets.push(series);
            return;
        }
        if let Some(clockwise) = self.rotations(&kind) {
            toolsets.push(self.toolset(&clockwise, "Tap a cell again to turn it."));
            return;
        }
        let is_nameless = self.blueprint.short_name(kind[0], self.plain).is_none();
        let most_apart = if is_nameless { MOST_NAMELESS_APART } else { MOST_APART };
        let (styled, mut rest): (Vec<Symbol>, Vec<Symbol>) =
            kind.iter().partition(|&&symbol| self.has_own_look(symbol));
        if kind.len() > most_apart {
            let all = [styled, rest].concat();
            toolsets.push(self.toolset(&all, "Tap a cell again for the next."));
            return;
        }
        if let Some(place) = rest.iter().position(|&symbol| symbol == self.plain) {
            rest.swap(0, place);
        }
        if !rest.is_empty() {
            toolsets.push(self.toolset_of_alike(&rest));
        }
        for symbol in styled {
            toolsets.push(self.toolset(&[symbol], ""));
        }
    }

    /// Bare floors and walls may have several spellings, which matter only to rules that read them.
    fn toolset_of_alike(&self, symbols: &[Symbol]) -> Toolset {
        let blueprint = self.blueprint;
        if holds(blueprint, symbols[0]) || !blueprint.tags_of(symbols[0]).is_empty() {
            return self.toolset(symbols, "Tap a cell again for the next.");
        }
        let are_read =
            blueprint.rules().assigns_symbols || self.sheet.places.mentions_field("symbol");
        let offered = if are_read { symbols } else { &symbols[..1] };
        Toolset { cycles: false, hint: "", ..self.toolset(offered, "") }
    }

    /// The symbols in clockwise order, if each is the first turned another way.
    fn rotations(&self, kind: &[Symbol]) -> Option<Vec<Symbol>> {
        let blueprint = self.blueprint;
        let mut clockwise = Vec::new();
        for angle in 0..blueprint.lattice().full_angle() {
            let is_so_turned =
                |&&symbol: &&Symbol| blueprint.angle_between(kind[0], symbol) == Some(angle);
            clockwise.extend(kind.iter().find(is_so_turned));
        }
        (kind.len() > 1 && clockwise.len() == kind.len()).then_some(clockwise)
    }

    fn has_own_look(&self, symbol: Symbol) -> bool {
        let lines = self.blueprint.rules().looks.about(Some(symbol), None);
        lines
            .iter()
            .any(|line| line.look.main_colour().is_some() || line.look.shape.is_some())
    }

    fn is_unseen(&self, symbol: Symbol) -> bool {
        let lines = self.blueprint.rules().looks.about(Some(symbol), None);
        symbol == Symbol::BLANK || lines.iter().any(|line| line.look.is_hidden)
    }

    /// The brush for pieces or places of which each needs a symbol of its own.
    fn series(&self, kind: &[Symbol]) -> Option<Toolset> {
        let blueprint = self.blueprint;
        let first = kind[0];
        let is_joined = series::is_joined(blueprint, first);
        let is_place = !blueprint.is_wall(first) && self.sheet.places.mentions("links");
        let is_open_ended =
            series::is_other(blueprint, first) && (holds(blueprint, first) || is_place);
        let is_group = |owner| matches!(owner, Owner::Group(_));
        let are_members = blueprint.held_by(first).iter().all(|held| is_group(held.owner));
        let is_fleet = is_joined && are_members && kind.len() > 1;
        if !is_open_ended && !is_fleet {
            return None;
        }
        let pool = if is_open_ended {
            series::other_symbols(self.sheet.draft(), kind)
        } else {
            kind.into()
        };
        let name = blueprint.short_name(first, self.plain).unwrap_or("place".into());
        let mut choices = vec![ToolChoice::new(&name, "new", Tool::Series(pool))];
        if !is_joined || kind.iter().any(|&symbol| self.has_own_look(symbol)) {
            choices.extend(kind.iter().take(MOST_NAMED).copied().map(ToolChoice::of_symbol));
        }
        let hint = if is_joined {
            "Drag to make a new one. Start on one to extend it."
        } else {
            "Tap to make a new one. Drag one to move it."
        };
        Some(Toolset::new(&name, hint, choices))
    }

    /// `hint` is for a brush that has several symbols.
    fn toolset(&self, symbols: &[Symbol], hint: &'static str) -> Toolset {
        let blueprint = self.blueprint;
        let first = symbols[0];
        let name = match blueprint.short_name(first, self.plain) {
            _ if first.is_gap_in(blueprint.lattice()) => "no cell".into(),
            Some(name) if name == "wall" && self.is_unseen(first) => "gap".into(),
            Some(name) => name,
            None if first == self.plain && !blueprint.rules().assigns_symbols => "floor".into(),
            None if self.has_own_look(first) => "tile".into(),
            None => "floor".into(),
        };
        let cycles = symbols.len() > 1;
        let hint = if cycles {
            hint
        } else if series::is_joined(blueprint, first) {
            "Drag over all its cells. Start on it to extend it."
        } else {
            ""
        };
        let choices = symbols.iter().take(MOST_NAMED).copied().map(ToolChoice::of_symbol);
        Toolset { cycles, ..Toolset::new(&name, hint, choices.collect()) }
    }
}
