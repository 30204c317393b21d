//! Gives each cell its tile.

use std::collections::BTreeMap;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::constant::{Known, needs};
use super::site::Site;
use crate::check::findings::clash;
use crate::check::grid::invisible;
use crate::check::palette::{Property, PropertyKind};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::model::{
    Cell, Drawing, Expr, Node, Owner, Scalar, Sides, Stmt, StmtKind, Symbol, Tile, Traits, TurnList,
};
use crate::syntax::ast::PictureForm;

/// One `holds` on one cell.
pub struct Held<'a> {
    pub owner: Owner,
    pub facing: Option<&'a Expr>,
    pub cell: Cell,
    /// The property itself, which tells two `holds` on one symbol apart.
    pub span: Span,
}

/// The properties of a kind of cell, the outermost first.
type Props<'a> = SmallVec<[&'a Property; 4]>;

/// Cells that are alike: all that is needed to make their tile.
struct Kind<'a> {
    symbol: Symbol,
    thin_walls: Sides,
    props: Props<'a>,
}

impl<'a> Site<'a> {
    pub fn lay_board(&mut self, mut drawing: Drawing) -> Vec<Held<'a>> {
        (self.level.board.rows, self.level.board.cols) = (drawing.rows, drawing.cols);
        let mut kinds: Vec<Kind> = (drawing.symbols.iter())
            .map(|&symbol| Kind {
                symbol,
                thin_walls: Sides::NONE,
                props: self.props_of(symbol, &drawing, None),
            })
            .collect();
        let mut walled: HashMap<(usize, Sides), usize> = HashMap::default();
        for (index, &thin_walls) in drawing.thin_walls.iter().enumerate() {
            let plain = drawing.map.get(index);
            let kind = *walled.entry((plain, thin_walls)).or_insert_with(|| {
                kinds.push(Kind { thin_walls, props: kinds[plain].props.clone(), ..kinds[plain] });
                kinds.len() - 1
            });
            drawing.map.set(index, kind);
        }
        let singled_out = self.at_lines();
        for (&index, props) in &singled_out {
            let plain = &kinds[drawing.map.get(index)];
            let props =
                plain.props.iter().copied().chain(props.iter().map(|(prop, _)| *prop)).collect();
            kinds.push(Kind { props, ..*plain });
            drawing.map.set(index, kinds.len() - 1);
        }
        self.level.board.map = drawing.map;

        let reads_board = |prop: &&Property| match &prop.kind {
            PropertyKind::Attribute(_, Some(value)) => self
                .blueprint
                .rules
                .find(Node::Expr(value), &|node| needs(node).0 == Known::Tags)
                .is_some(),
            _ => false,
        };
        if kinds.iter().flat_map(|kind| &kind.props).any(reads_board) {
            self.make_tiles(&kinds, false);
        }
        self.make_tiles(&kinds, true);
        let held = self.visit_cells(&kinds);
        self.lint_signs(&singled_out);
        self.lint_trailing_blanks();
        self.merge_tiles(kinds.len() > drawing.symbols.len());
        held
    }

    /// `text` is where the drawing is written, if that is not the level's grid.
    pub fn props_of(
        &mut self,
        symbol: Symbol,
        drawing: &Drawing,
        text: Option<&crate::check::GridText>,
    ) -> Props<'a> {
        let (palette, text) = (&self.blueprint.palette, text.or(self.text));
        let odd = symbol.as_char().and_then(invisible).filter(|_| !palette.names(symbol));
        match palette.properties(symbol.number()) {
            Some(props) if odd.is_none() => return props.collect(),
            _ if symbol == Symbol::BLANK && (!drawing.thin_walls.is_empty()) => {
                return Props::new();
            }
            _ if self.blueprint.excused.tile || self.findings.has_had_enough() => {
                self.findings.failed = true
            }
            _ => {
                let Some(index) = (0..drawing.rows * drawing.cols)
                    .find(|&index| drawing.symbol_at(index) == symbol)
                else {
                    return Props::new();
                };
                let (row, col) = (index / drawing.cols, index % drawing.cols);
                let span = match self.sources.zip(text) {
                    Some((sources, text)) => text.span_of(sources, row, col),
                    None => self.span_of(Cell::new(1, 1)),
                };
                let error = self.unknown_symbol(symbol, odd, span);
                self.report(if text.is_some() {
                    error.label(format!("row {}, column {} of this grid", row + 1, col + 1))
                } else {
                    error
                });
            }
        }
        Props::new()
    }

    fn unknown_symbol(&self, symbol: Symbol, odd: Option<&str>, span: Span) -> Diagnostic {
        if let Some(what) = odd {
            return Diagnostic::error(
                Code::OddCharacter,
                span,
                format!("this cell is {what} (U+{:04X})", symbol.number()),
            )
            .help("type an ordinary blank or another symbol in its place");
        }
        let text = symbol.to_string();
        let lookalike = match text.as_str() {
            "0" => "O",
            "O" => "0",
            "l" | "I" => "1",
            "–" | "—" => "-",
            "·" => ".",
            _ => "",
        };
        let candidates = [text.to_uppercase(), text.to_lowercase(), lookalike.to_owned()];
        let meant = candidates
            .into_iter()
            .find(|other| !other.is_empty() && self.blueprint.palette.names(Symbol::new(other)));
        let shown = if symbol == Symbol::BLANK { "a blank".into() } else { format!("`{text}`") };
        let error = Diagnostic::error(
            Code::UnknownSymbol,
            span,
            format!("no tile is declared for {shown}"),
        );
        let declare =
            format!("declare it, for example `tile {0}` or `tile {0} wall`", symbol.quoted());
        match meant {
            Some(meant) if self.text.is_some() => {
                error.help(format!("{declare}; or did you mean `{meant}`?")).fix(meant)
            }
            _ if symbol == Symbol::BLANK => error
                .help(format!("{declare}; for cells with blanks between them, write `grid words`")),
            _ => error.help(declare),
        }
    }

    /// The properties that `at` lines give each cell, with their ranks.
    fn at_lines(&mut self) -> BTreeMap<usize, SmallVec<[(&'a Property, isize); 2]>> {
        let mut by_cell: BTreeMap<usize, SmallVec<[(&Property, isize); 2]>> = BTreeMap::new();
        for at in &self.blueprint.ats {
            for written in &at.cells {
                let Some(cell) =
                    self.scalar(written, Known::Size, "a cell of `at`").map(Scalar::cell)
                else {
                    continue;
                };
                let Some(index) = self.on_board(cell, written.span) else { continue };
                let given = by_cell.entry(index).or_default();
                for prop in &at.props {
                    let rival = |slot| {
                        given
                            .iter()
                            .rev()
                            .find(|(other, rank)| *rank == at.rank && other.slot() == Some(slot))
                    };
                    match prop.slot().and_then(|slot| Some((slot, rival(slot)?.0))) {
                        Some((_, other)) if other.span == prop.span => {}
                        Some((slot, other)) => self.report(
                            clash(
                                format!(
                                    "`{}` is set twice for {cell}",
                                    slot.name(&self.blueprint.rules)
                                ),
                                other.span,
                                prop.span,
                            )
                            .help("say it all in one of them, and remove the other"),
                        ),
                        None => given.push((prop, at.rank)),
                    }
                }
            }
        }
        by_cell
    }

    fn make_tiles(&mut self, kinds: &[Kind], with_values: bool) {
        let tag_count = self.blueprint.rules.tags.len();
        let mut numbers: HashMap<Traits, u32> = HashMap::default();
        let mut tiles = Vec::with_capacity(kinds.len());
        for &Kind { symbol, thin_walls, ref props } in kinds {
            let mut tile = Tile {
                symbol,
                wall: false,
                doors: Sides::ALL,
                turns: TurnList::EVERY,
                thin_walls,
                traits: 0,
            };
            let mut traits =
                Traits { tags: vec![false; tag_count], attributes: vec![None; tag_count] };
            for prop in winning(props) {
                match &prop.kind {
                    PropertyKind::Wall => tile.wall = true,
                    PropertyKind::Doors(doors) => tile.doors = *doors,
                    PropertyKind::Turns(turns, _) => tile.turns = *turns,
                    PropertyKind::Tag(tag) => traits.tags[*tag] = true,
                    PropertyKind::Attribute(tag, value) => {
                        traits.tags[*tag] = true;
                        let value = value.as_ref().filter(|_| with_values);
                        traits.attributes[*tag] = value.and_then(|value| {
                            self.constant(
                                value,
                                &[Scalar::Symbol(symbol)],
                                Known::Tags,
                                "an attribute",
                            )
                        });
                    }
                    PropertyKind::Holds(..) => {}
                }
            }
            let next = numbers.len() as u32;
            tiles.push(Tile { traits: *numbers.entry(traits).or_insert(next), ..tile });
        }
        let mut traits: Vec<_> = numbers.into_iter().collect();
        traits.sort_by_key(|(_, number)| *number);
        self.level.board.traits = traits.into_iter().map(|(traits, _)| traits).collect();
        self.level.board.tiles = tiles;
    }

    /// Finds what the cells hold, and the attributes that `at` still owes them.
    fn visit_cells(&mut self, kinds: &[Kind<'a>]) -> Vec<Held<'a>> {
        let matters = |prop: &&Property| {
            matches!(prop.kind, PropertyKind::Holds(..) | PropertyKind::Attribute(_, None))
        };
        let notable: Vec<Props> =
            kinds.iter().map(|kind| winning(&kind.props).filter(matters).collect()).collect();
        let mut held = Vec::new();
        if notable.iter().all(|props| props.is_empty()) {
            return held;
        }
        for (index, cell) in self.level.board.cells().enumerate() {
            for prop in &notable[self.level.board.map.get(index)] {
                match &prop.kind {
                    PropertyKind::Holds(owner, facing)
                        if held.len() <= super::pieces::MAX_PIECE_CELLS =>
                    {
                        held.push(Held {
                            owner: *owner,
                            facing: facing.as_ref(),
                            cell,
                            span: prop.span,
                        });
                    }
                    PropertyKind::Attribute(tag, _) if !self.blueprint.excused.at => {
                        let name = &self.blueprint.rules.tags[*tag].text;
                        let error = Diagnostic::error(
                            Code::MissingAttribute,
                            self.span_of(cell),
                            format!("the cell {cell} is given no `{name}`"),
                        );
                        self.report(
                            error
                                .related(prop.span, "each such cell needs one")
                                .help(format!("add `at {cell} {name} = ...`")),
                        );
                        if self.findings.has_had_enough() || self.text.is_none() {
                            return held;
                        }
                    }
                    _ => {}
                }
            }
        }
        held
    }

    /// Leaves each different tile once, and only those that some cell has.
    fn merge_tiles(&mut self, has_spares: bool) {
        let board = &mut self.level.board;
        if !has_spares {
            return;
        }
        let (mut numbers, mut tiles) = (HashMap::default(), Vec::new());
        let mut renumbered = vec![None; board.tiles.len()];
        let mut map = crate::model::TileMap::Narrow(Vec::with_capacity(board.area()));
        for old in (0..board.area()).map(|index| board.map.get(index)) {
            map.push(*renumbered[old].get_or_insert_with(|| {
                *numbers.entry(board.tiles[old]).or_insert_with(|| {
                    tiles.push(board.tiles[old]);
                    tiles.len() - 1
                })
            }));
        }
        (board.tiles, board.map) = (tiles, map);
    }

    fn lint_signs(&mut self, singled_out: &BTreeMap<usize, SmallVec<[(&Property, isize); 2]>>) {
        let mut rotates = false;
        self.blueprint.rules.walk(&mut |node| {
            rotates |= matches!(node, Node::Stmt(Stmt { kind: StmtKind::Rotate { .. }, .. }))
        });
        for (&index, props) in singled_out.iter().filter(|_| !rotates) {
            let cell = self.level.board.cell(index);
            let last_list = props.iter().rev().find_map(|(prop, _)| {
                if let PropertyKind::Turns(_, exits) = &prop.kind { Some(exits) } else { None }
            });
            for &(side, span) in last_list.into_iter().flatten() {
                let place = match self.level.board.tile(cell + side.offset()) {
                    _ if !self.findings.wants_warnings() => return,
                    None => "off the board",
                    Some(tile) if tile.wall || tile.thin_walls.has(side.opposite()) => {
                        "into a wall"
                    }
                    Some(_) => continue,
                };
                self.report(
                    Diagnostic::warning(Code::BlindSign, span, format!("this sign points {place}"))
                        .label(format!("leaves {cell} going {side}"))
                        .help("a turn counts from the heading on arrival, so `S: L` leaves going E; mend the turn or remove it"),
                );
            }
        }
    }

    fn lint_trailing_blanks(&mut self) {
        let Some(span) = self
            .text
            .filter(|text| text.form == PictureForm::Characters)
            .and_then(|text| text.trailing_blanks)
        else {
            return;
        };
        let board = &self.level.board;
        let blank_is_wall = self
            .blueprint
            .palette
            .properties(Symbol::BLANK.number())
            .into_iter()
            .flatten()
            .any(|prop| matches!(prop.kind, PropertyKind::Wall));
        let mut last_column = (1..=board.rows).map(|row| board.tile_at(row * board.cols - 1));
        if !blank_is_wall && last_column.any(|tile| !tile.wall && tile.symbol != Symbol::BLANK) {
            self.report(
                Diagnostic::warning(
                    Code::TrailingBlanks,
                    span,
                    "blanks at the end of a row do not make the board wider",
                )
                .help("remove them; to add a column, draw one of its cells with a visible symbol"),
            );
        }
    }
}

/// The properties that nothing further in replaces.
fn winning<'p, 'a>(props: &'p [&'a Property]) -> impl Iterator<Item = &'a Property> + 'p {
    let is_last = |index: usize| {
        props[index]
            .slot()
            .is_none_or(|slot| props[index + 1..].iter().all(|later| later.slot() != Some(slot)))
    };
    (0..props.len()).filter(move |&index| is_last(index)).map(|index| props[index])
}
