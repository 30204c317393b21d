//! Works out, once for a whole run, what may change in a level and where.

use super::groups::VariedGroups;
use super::layout::{BoardLayout, MovableLine};
use super::named_cells::{
    NamedCell, SQUARE_SIDES, cells_along, lining, named_by_lines, named_in_passing,
};
use super::outer_wall::{CellZone, zones, zones_of_rectangle};
use super::parts::VariedParts;
use super::passages::{inner_edges, sign_arrows};
use super::resize::resized;
use super::spellings::PieceReader;
use super::tiles::VariedTiles;
use super::variables::PoolMaker;
use crate::language::check::{CellRole, Design, Draft};
use crate::language::model::{Drawing, Level, Owner, number_in};
use crate::tools::generate::variety::{Variety, background};
use crate::tools::redrawing::{Backdrop, Grounds, holds, is_solid};

/// The author's level at the wanted size, and what may change in it. The error is a clause for the
/// user.
pub fn set_up(
    draft: &Draft,
    level: &Level,
    variety: &Variety,
) -> Result<(Design, VariedParts), String> {
    let start_grid = draft
        .start_grid
        .as_ref()
        .map(|grid| without_backdrop(draft, &grid.drawing));
    let mut design = Design::drawn(draft.drawing.clone(), start_grid);
    let Some(size) = variety.size else {
        let parts = PartFinder { draft, original: level, level, variety }.find(&mut design);
        return Ok((design, parts));
    };
    if level.rules.is_boardless {
        return Err("this level has no board, so it cannot be given a size".into());
    }
    let refusal = |cause| format!("the board cannot be {}x{}: {cause}", size.rows, size.cols);
    design = resized(draft, level, variety, design, size).map_err(refusal)?;
    let sized = draft.blueprint.try_varied(&design).map_err(refusal)?;
    let parts = PartFinder { draft, original: level, level: &sized, variety }.find(&mut design);
    Ok((design, parts))
}

/// A `start grid` with one symbol wherever it holds nothing, so that equal starts are equal designs.
fn without_backdrop(draft: &Draft, start: &Drawing) -> Drawing {
    let blueprint = &draft.blueprint;
    let filler = Backdrop::of(draft, &Grounds::new(draft), start).filler;
    let mut bare = Drawing { symbols: vec![filler], ..start.clone() };
    for cell in 0..start.area() {
        let symbol = start.symbol_at(cell);
        let matters = holds(blueprint, symbol) || symbol.is_gap_in(blueprint.lattice());
        bare.map
            .set(cell, if matters { number_in(&mut bare.symbols, symbol) } else { 0 });
    }
    bare
}

struct PartFinder<'a> {
    draft: &'a Draft,
    /// The level as its author wrote it.
    original: &'a Level,
    /// The same at the wanted size.
    level: &'a Level,
    variety: &'a Variety,
}

impl PartFinder<'_> {
    /// The design gains the symbols, the turn lists and the constants that may come to differ.
    fn find(&self, design: &mut Design) -> VariedParts {
        let Self { draft, original, level, variety } = *self;
        let blueprint = &draft.blueprint;
        let topology = level.board.topology;
        let mut tiles = VariedTiles::new(draft, original, variety, &mut design.drawing);
        let pictures = PieceReader { blueprint, level, variety }.read_all(design);
        let zones = (variety.keeps_outer_wall && topology.area() > 0).then(|| self.zones(design));
        let mut layout = BoardLayout {
            topology,
            pictures,
            is_solid: design
                .drawing
                .symbols
                .iter()
                .map(|&symbol| is_solid(blueprint, symbol))
                .collect(),
            is_closed: self.closed_cells(zones.as_deref()),
            is_reserved: vec![false; topology.area()],
            holds_fast: variety.is_cautious,
            lines: Vec::new(),
        };
        let named = named_by_lines(blueprint, design, level);
        for line in &named {
            self.add_line(line, design, &mut layout);
        }
        tiles.choose_cells(&self.free_cells(&named, &layout), design, &layout);
        if variety.is_cautious {
            tiles.leave_out_pinned(blueprint, &design.drawing);
        }

        let edges = if variety.walls {
            inner_edges(&mut design.drawing, topology, zones.as_deref())
        } else {
            Vec::new()
        };
        let arrows = if variety.turns { sign_arrows(level, design) } else { Vec::new() };
        let groups = VariedGroups::new(draft, level, variety, design, &layout);
        let pools = PoolMaker { blueprint, level, variety, layout: &layout }.pools(design);
        VariedParts { layout, tiles, edges, arrows, groups, pools }
    }

    fn zones(&self, design: &Design) -> Vec<CellZone> {
        if design.drawing.size() == self.draft.drawing.size() {
            return zones(self.level);
        }
        let mut sized = zones_of_rectangle(self.level);
        // A board that has grown by a sea of walls has no more of an outer wall than it had before.
        if !zones(self.original).contains(&CellZone::Boundary) {
            for zone in sized.iter_mut().filter(|zone| **zone == CellZone::Boundary) {
                *zone = CellZone::Inside;
            }
        }
        sized
    }

    /// By cell, whether it is no place for anything new.
    fn closed_cells(&self, zones: Option<&[CellZone]>) -> Vec<bool> {
        let level = self.level;
        let is_closed = |index: usize| {
            level.board.tile_at(index).is_gap
                || zones.is_some_and(|zones| zones[index] != CellZone::Inside)
        };
        let mut closed: Vec<bool> = (0..level.board.topology.area()).map(is_closed).collect();
        if self.variety.is_cautious && zones.is_some() {
            let plain = background(self.draft, self.original, &self.variety.conditions);
            for side in SQUARE_SIDES
                .iter()
                .filter(|&side| lining(level, side, plain).is_some())
            {
                for index in cells_along(level, side) {
                    closed[index] = true;
                }
            }
        }
        closed
    }

    /// Notes a line that puts a piece or the goal on a cell.
    fn add_line(&self, line: &NamedCell, design: &mut Design, layout: &mut BoardLayout) {
        let Self { draft, level, variety, .. } = *self;
        let Some(index) = layout.topology.index(line.cell) else { return };
        let is_movable = match line.role {
            CellRole::Goal => variety.goal,
            CellRole::Start(owner @ Owner::Single(_)) => variety.may_move(level, owner),
            // The line of a member adds to the others, so a level cannot override it.
            CellRole::Start(group) => {
                variety.may_move(level, group) && variety.rewrites(&draft.blueprint, line.span)
            }
            CellRole::Landmark | CellRole::LinkEnd => false,
            CellRole::Sign | CellRole::Detail => return,
        };
        if !is_movable || layout.holds_fast && layout.is_closed[index] {
            // Unless the user has asked for it, a wall may not take the place of what a line names.
            layout.is_reserved[index] |=
                variety.is_cautious || matches!(line.role, CellRole::Start(_));
            return;
        }
        let known = design
            .constants
            .iter()
            .position(|constant| constant.span == line.span);
        let constant = known.unwrap_or(design.constants.len());
        if known.is_none() {
            design.constants.push(line.constant());
        }
        let is_optional = matches!(line.role, CellRole::Start(Owner::Group(_)));
        layout.lines.push(MovableLine { constant, is_optional });
    }

    /// The cells whose ground may change, if it is one that varies.
    fn free_cells(&self, named: &[NamedCell], layout: &BoardLayout) -> Vec<usize> {
        let topology = layout.topology;
        let mut is_pinned = layout.is_closed.clone();
        if self.variety.is_cautious {
            let mut has_details = vec![false; topology.area()];
            for line in named
                .iter()
                .filter(|line| matches!(line.role, CellRole::Detail | CellRole::Landmark))
            {
                if let Some(index) = topology.index(line.cell) {
                    has_details[index] = true;
                }
            }
            // An `at` line stays with its cell. Where most cells need one, the others are the odd ones.
            let is_usual = 2 * has_details.iter().filter(|&&has| has).count() > topology.area();
            for (is_pinned, has_details) in is_pinned.iter_mut().zip(has_details) {
                *is_pinned |= has_details != is_usual;
            }
            for index in named_in_passing(self.level)
                .into_iter()
                .filter_map(|cell| topology.index(cell))
            {
                is_pinned[index] = true;
            }
        }
        (0..topology.area()).filter(|&index| !is_pinned[index]).collect()
    }
}
