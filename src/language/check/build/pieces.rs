//! Puts the pieces on the board.

use foldhash::HashMap;

use super::builder::LevelBuilder;
use super::constant::Known;
use super::holdings::{Held, MAX_PIECE_CELLS};
use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::language::check::blueprint::{PieceKind, StartLine};
use crate::language::eval::Fault;
use crate::language::model::{Body, Cell, Expr, Owner, Place, Symbol};

/// One piece, as the text places it.
struct Placing<'a> {
    owner: Owner,
    /// In reading order.
    cells: Vec<Cell>,
    facing: Option<&'a Expr>,
    /// `None` if the grid holds it.
    line: Option<&'a StartLine>,
}

impl<'a> LevelBuilder<'a> {
    /// False if some piece has no place, so that nothing can be read of the pieces.
    pub fn place_pieces(&mut self, held: &[Held<'a>]) -> bool {
        if let Some(last) = held.get(MAX_PIECE_CELLS) {
            let message = format!("the pieces cover more than {} cells", grouped(MAX_PIECE_CELLS));
            self.report(
                Diagnostic::error(Code::TooLarge, last.span, message)
                    .help("keep what never moves in a tag, or use a `set of cell` variable"),
            );
            return false;
        }
        let mut by_owner: HashMap<Owner, Vec<Placing>> = HashMap::default();
        for placing in self.placings(held) {
            by_owner.entry(placing.owner).or_default().push(placing);
        }
        let singles: Vec<_> = (0..self.blueprint.pieces.len())
            .map(|piece| {
                self.only_placing(piece, by_owner.remove(&Owner::Single(piece)).unwrap_or_default())
            })
            .collect();
        let members = (0..self.blueprint.groups.len())
            .filter_map(|group| by_owner.remove(&Owner::Group(group)))
            .flatten();

        let mut all_placed = true;
        let mut taken = HashMap::default();
        let mut bodies = Vec::new();
        for placing in singles.into_iter().chain(members.map(Some)) {
            let body = placing.and_then(|placing| self.body(&placing, &mut taken));
            all_placed &= body.is_some();
            bodies.extend(body);
        }
        self.findings.failed |= !all_placed;
        if all_placed {
            for body in bodies {
                self.add_body(body);
            }
        }
        all_placed
    }

    fn kind(&self, owner: Owner) -> (&'a PieceKind, &'a str) {
        let blueprint = self.blueprint;
        match owner {
            Owner::Single(piece) => (&blueprint.pieces[piece], &blueprint.rules.pieces[piece].text),
            Owner::Group(group) => (&blueprint.groups[group], &blueprint.rules.groups[group].text),
        }
    }

    fn placings(&mut self, held: &[Held<'a>]) -> Vec<Placing<'a>> {
        let mut placings: Vec<Placing> = Vec::new();
        let mut joined: HashMap<(Owner, Symbol), usize> = HashMap::default();
        for &Held { owner, facing, cell, .. } in held {
            let symbol = self.level.board.tile(cell).map_or(Symbol::BLANK, |tile| tile.symbol);
            let number = if self.kind(owner).0.joined {
                *joined.entry((owner, symbol)).or_insert(placings.len())
            } else {
                placings.len()
            };
            match placings.get_mut(number) {
                Some(placing) if placing.cells.last() == Some(&cell) => {}
                Some(placing) => placing.cells.push(cell),
                None => placings.push(Placing { owner, cells: vec![cell], facing, line: None }),
            }
        }
        for line in self.starts {
            let cell = self
                .scalar(&line.cell, Known::Links, "a start")
                .map(|cell| cell.cell());
            placings.push(Placing {
                owner: line.owner,
                cells: Vec::from_iter(cell),
                facing: line.heading.as_ref(),
                line: Some(line),
            });
        }
        placings
    }

    /// Of all that place a single piece, the one that is furthest in.
    fn only_placing(
        &mut self,
        piece: usize,
        mut placings: Vec<Placing<'a>>,
    ) -> Option<Placing<'a>> {
        let name = &self.blueprint.rules.pieces[piece];
        let rank = |placing: &Placing| placing.line.map(|line| line.rank);
        placings.sort_by_key(rank);
        let from_holds = placings
            .first()
            .filter(|first| first.line.is_none())
            .and_then(|first| first.facing);
        let Some(top) = placings.last().map(rank) else {
            if !self.blueprint.excused.start {
                let start = if piece == 0 {
                    "start (1, 1)".into()
                } else {
                    format!("start {} at (1, 1)", name.text)
                };
                let error = Diagnostic::error(
                    Code::MissingStart,
                    name.span,
                    format!("`{}` is nowhere on the board", name.text),
                );
                self.report(error.help(format!(
                    "write `{start}`, or draw it with a symbol that has `holds {}`",
                    name.text
                )));
            }
            return None;
        };
        let twice = |pair: &&[Placing]| {
            rank(&pair[0]) == rank(&pair[1]) && (pair[0].line.is_some() || top.is_none())
        };
        if let Some([first, second]) = placings.windows(2).find(twice) {
            let help = match first.line {
                Some(_) => "remove one".into(),
                None => format!(
                    "draw it once; write `pieces {0}` for several, or `piece {0} joined` for one large piece",
                    name.text
                ),
            };
            self.report(
                Diagnostic::clash(
                    format!("`{}` starts in two places", name.text),
                    self.place_span(first, 0),
                    self.place_span(second, 0),
                )
                .help(help),
            );
        }
        placings
            .pop()
            .map(|placing| Placing { facing: placing.facing.or(from_holds), ..placing })
    }

    fn place_span(&self, placing: &Placing, index: usize) -> Span {
        placing
            .line
            .map_or_else(|| self.span_of(placing.cells[index]), |line| line.cell.span)
    }

    /// `taken` has the cells of the solid pieces so far, each with its `start` line if it has one.
    fn body(&mut self, placing: &Placing, taken: &mut HashMap<Cell, Option<Span>>) -> Option<Body> {
        let (kind, name) = self.kind(placing.owner);
        let first = *placing.cells.first()?;
        if let Some(line) = placing.line {
            self.on_board(first, line.cell.span)?;
        }
        for (index, &cell) in placing.cells.iter().enumerate() {
            if self.level.board.is_wall(cell) {
                let mut error = Diagnostic::error(
                    Code::BadStart,
                    self.place_span(placing, index),
                    format!("`{name}` starts in a wall, at {cell}"),
                );
                if placing.line.is_some() {
                    error = error.related(self.span_of(cell), "this is the wall");
                }
                self.report(
                    error.help("start on an open cell; cells are `(row, column)`, counted from 1"),
                );
                return None;
            }
            let other = if kind.solid {
                taken.insert(cell, placing.line.map(|line| line.cell.span))
            } else {
                None
            };
            if let Some(other) = other {
                let error = Diagnostic::error(
                    Code::BadStart,
                    self.place_span(placing, index),
                    format!("two solid pieces start on {cell}"),
                );
                self.report(
                    error
                        .related(other.unwrap_or(self.span_of(cell)), "the other one")
                        .help("move one of them, or take `solid` off one"),
                );
                return None;
            }
        }
        let heading = match placing.facing.or(kind.facing.as_ref()) {
            Some(facing) => {
                let dir = self.scalar(facing, Known::Links, "a heading at the start")?.dir();
                if dir.is_vertical() {
                    self.report(
                        Fault::VerticalHeading(dir).at(facing.span).diagnostic(&self.level),
                    );
                }
                Some(dir)
            }
            None => None,
        };
        if let Some((line, dir)) = placing.line.filter(|line| line.leaves).zip(heading) {
            if !self.level.board.lattice().directions().has(dir) {
                self.report(Fault::DiagonalStep(dir).at(line.span).diagnostic(&self.level));
            }
            self.parts().leaving = Some((dir, line.span));
        }
        Some(Body {
            group: if let Owner::Group(group) = placing.owner { Some(group) } else { kind.group },
            name: self.level.board.tile(first)?.symbol,
            solid: kind.solid,
            shape: placing.cells.iter().map(|&cell| cell - first).collect(),
            start: Some(Place { cell: first, heading }),
            is_addable: false,
        })
    }
}
