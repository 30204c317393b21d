//! Grows or shrinks the author's level. What would be cut off, and matters, goes to the nearest cell
//! that has room, and the lines that name cells follow.

use super::cutting::{Obstacles, PictureCutter};
use super::groups::is_in_goal;
use super::named_cells::{NamedCell, named_by_lines, named_in_passing};
use super::outer_wall::CellZone;
use super::outline::NewOutline;
use super::pieces::{LiftedPiece, PictureRole, PieceSymbols};
use super::spellings::PieceReader;
use super::tiles::paintable;
use crate::language::check::{CellRole, Design, Draft, NewConstant};
use crate::language::model::{Cell, Goal, Level, Owner, Scalar, Symbol, Value, number_in};
use crate::tools::generate::variety::{BoardSize, Variety, background};
use crate::tools::redrawing::{holds, is_solid};

/// The author's design at another size. The error is a clause for the user.
pub fn resized(
    draft: &Draft,
    level: &Level,
    variety: &Variety,
    design: Design,
    size: BoardSize,
) -> Result<Design, String> {
    let plain = background(draft, level, &variety.conditions);
    let Some(outline) = NewOutline::new(level, size, plain)? else { return Ok(design) };
    if matches!(level.goal, Goal::Picture(_)) {
        return Err("its `goal grid` has the old size".into());
    }
    let resizer = Resizer::new(draft, level, variety, outline, design, plain);
    if let Some(cell) = named_in_passing(level)
        .into_iter()
        .find(|&cell| resizer.destination(cell) != Some(cell))
    {
        return Err(format!(
            "its goal or an attribute names {cell}, which would not stay where it is"
        ));
    }
    // If the obstacles leave no room for what matters, they go.
    resizer
        .attempt(Obstacles::Kept)
        .or_else(|_| resizer.attempt(Obstacles::Cleared))
}

/// A level, and the outline that it is to have.
struct Resizer<'a> {
    draft: &'a Draft,
    level: &'a Level,
    variety: &'a Variety,
    outline: NewOutline,
    old: Design,
    pictures: Vec<PieceSymbols>,
    /// The symbol that new cells get.
    plain: Symbol,
    /// By symbol of the board, whether it makes no difference how many cells have it.
    is_spare: Vec<bool>,
    lines: Vec<NamedCell>,
}

/// The new design while it is being filled.
struct ResizedDesign {
    design: Design,
    /// The new cells that a line names.
    reserved: Vec<Cell>,
    /// Each old cell whose tile or piece has been put elsewhere, and that new cell.
    moved: Vec<(Cell, Cell)>,
}

impl<'a> Resizer<'a> {
    fn new(
        draft: &'a Draft,
        level: &'a Level,
        variety: &'a Variety,
        outline: NewOutline,
        mut old: Design,
        plain: Symbol,
    ) -> Self {
        let blueprint = &draft.blueprint;
        number_in(&mut old.drawing.symbols, plain);
        let pictures = PieceReader { blueprint, level, variety }.read_all(&mut old);
        let painted = paintable(draft, level, variety);
        let is_spare = |&symbol: &Symbol| {
            let is_bare = blueprint.tags_of(symbol).is_empty()
                && !holds(blueprint, symbol)
                && !blueprint.is_gate(symbol)
                && !blueprint.is_end_of_link(symbol);
            is_bare || symbol == plain || painted.contains(&symbol) || outline.is_lining(symbol)
        };
        let is_spare = old.drawing.symbols.iter().map(is_spare).collect();
        let mut lines = named_by_lines(blueprint, &old, level);
        lines.retain(|line| line.is_literal);
        Self { draft, level, variety, outline, old, pictures, plain, is_spare, lines }
    }

    fn zone(&self, old: Cell) -> CellZone {
        self.level
            .board
            .topology
            .index(old)
            .map_or(CellZone::Outside, |index| self.outline.zones[index])
    }

    fn destination(&self, old: Cell) -> Option<Cell> {
        self.outline.destination(old, self.zone(old))
    }

    fn attempt(&self, obstacles: Obstacles) -> Result<Design, String> {
        let before = self.level.board.topology;
        let mut old = self.old.clone();
        let mut lifted = Vec::new();
        for picture in &self.pictures {
            for first in picture.first_cells(&old) {
                let mut cells = picture
                    .cells_of(&old, first)
                    .into_iter()
                    .map(|index| before.cell(index));
                if cells.any(|cell| self.destination(cell).is_none())
                    && let Some(piece) = picture.lift(&mut old, before, first)
                {
                    lifted.push((picture, piece, before.cell(first)));
                }
            }
        }
        let Self { draft, level, plain, .. } = *self;
        let cutter = PictureCutter {
            draft,
            level,
            outline: &self.outline,
            plain,
            is_spare: &self.is_spare,
            obstacles,
        };
        let staying = self.lines.iter().filter(|line| !is_dispensable(line));
        let mut new = ResizedDesign {
            design: cutter.cut(&old),
            reserved: staying.filter_map(|line| self.destination(line.cell)).collect(),
            moved: Vec::new(),
        };
        for (index, cell) in self.level.board.cells() {
            let symbol = old.drawing.map.get(index);
            let is_door =
                self.zone(cell) == CellZone::Boundary && !self.level.board.tile_at(index).wall;
            if self.destination(cell).is_none() && (is_door || !self.is_spare[symbol]) {
                self.put_tile(&mut new, symbol, cell)?;
            }
        }
        for (picture, piece, cell) in lifted {
            self.put_piece(&mut new, picture, &piece, cell)?;
        }
        for line in &self.lines {
            self.follow(&mut new, line)?;
        }
        Ok(new.design)
    }

    /// Whether a piece could stand on a new cell, and nothing is there yet.
    fn has_room(&self, new: &ResizedDesign, index: usize) -> bool {
        let cell = self.outline.after.cell(index);
        !is_solid(&self.draft.blueprint, new.design.drawing.symbol_at(index))
            && self.outline.lining_at(cell).is_none()
            && !new.reserved.contains(&cell)
            && self
                .pictures
                .iter()
                .all(|picture| picture.at(&new.design, index).is_none())
    }

    /// The index of the new cell that fits and is nearest to an old one, on its floor.
    fn nearest(&self, old: Cell, fits: &dyn Fn(usize) -> bool) -> Option<usize> {
        let cells = self.outline.after.cells().enumerate();
        let fitting = cells.filter(|&(index, cell)| cell.floor == old.floor && fits(index));
        let nearest =
            fitting.min_by_key(|(_, cell)| cell.row.abs_diff(old.row) + cell.col.abs_diff(old.col));
        nearest.map(|(index, _)| index)
    }

    /// Puts a tile that was cut off on another cell. What was in the outer wall stays in it.
    fn put_tile(&self, new: &mut ResizedDesign, symbol: usize, old: Cell) -> Result<(), String> {
        let after = self.outline.after;
        let fits = |index: usize| {
            let cell = after.cell(index);
            let present = new.design.drawing.map.get(index);
            if self.zone(old) == CellZone::Boundary {
                let lining = self.outline.lining_at(cell);
                return lining == Some(new.design.drawing.symbol_at(index))
                    && !self.outline.is_corner(cell);
            }
            self.has_room(new, index) && self.is_spare.get(present) == Some(&true)
        };
        let index = self
            .nearest(old, &fits)
            .ok_or_else(|| no_room(self.old.drawing.symbols[symbol], old))?;
        new.design.drawing.map.set(index, symbol);
        new.moved.push((old, after.cell(index)));
        Ok(())
    }

    /// Puts a piece that was cut off on another cell. If there is no room, a member may be left out.
    fn put_piece(
        &self,
        new: &mut ResizedDesign,
        picture: &PieceSymbols,
        piece: &LiftedPiece,
        old: Cell,
    ) -> Result<(), String> {
        let after = self.outline.after;
        let has_room = |index| self.has_room(new, index);
        let landing = |handle| picture.landing(&new.design, after, piece, handle, &has_room);
        if let Some(landing) = self
            .nearest(old, &|handle| landing(handle).is_some())
            .and_then(landing)
        {
            picture.put_down(&mut new.design, &landing);
            return Ok(());
        }
        // A piece that can be drawn only on its own ground takes that along.
        if picture.role == PictureRole::Board
            && piece.shape.len() == 1
            && self.put_tile(new, piece.symbol, old).is_ok()
        {
            return Ok(());
        }
        let member = picture.get(piece.symbol).filter(|symbol| symbol.is_movable);
        match member.and_then(|symbol| symbol.group) {
            Some(group) if !is_in_goal(self.level, group) => Ok(()),
            _ => Err(no_room(picture.role.of(&self.old).symbols[piece.symbol], old)),
        }
    }

    /// Keeps a line pointing at what it pointed at. If that is gone, the line gets the nearest cell.
    fn follow(&self, new: &mut ResizedDesign, line: &NamedCell) -> Result<(), String> {
        let old = line.cell;
        if self.destination(old) == Some(old) || new.design.constant_at(line.span).is_some() {
            return Ok(());
        }
        let can_be_overridden =
            matches!(line.role, CellRole::Goal | CellRole::Start(Owner::Single(_)));
        if !can_be_overridden && !self.variety.rewrites(&self.draft.blueprint, line.span) {
            return Err(format!(
                "a line that other levels share names {old}, which would not stay where it is"
            ));
        }
        let moved = new.moved.iter().find(|(from, _)| *from == old).map(|&(_, to)| to);
        let is_described = |cell: Cell| {
            self.lines
                .iter()
                .any(|other| is_dispensable(other) && self.destination(other.cell) == Some(cell))
        };
        let moved = moved.filter(|&cell| !is_dispensable(line) || !is_described(cell));
        let cell = match self.destination(old).or(moved) {
            Some(cell) => cell,
            None if is_dispensable(line) => {
                new.design.omitted.push(line.span);
                return Ok(());
            }
            None => {
                let index = self.nearest(old, &|index| self.has_room(new, index));
                let cell = self
                    .outline
                    .after
                    .cell(index.ok_or_else(|| format!("it has no room for what is on {old}"))?);
                new.reserved.push(cell);
                new.moved.push((old, cell));
                cell
            }
        };
        let value = Value::Scalar(Scalar::Cell(cell));
        new.design.constants.push(NewConstant { value, ..line.constant() });
        Ok(())
    }
}

/// Whether a line only describes its cell, and may go with that.
fn is_dispensable(line: &NamedCell) -> bool {
    matches!(line.role, CellRole::Sign | CellRole::Detail)
}

fn no_room(symbol: Symbol, old: Cell) -> String {
    format!("it has no room for the {} on {old}", symbol.quoted())
}
