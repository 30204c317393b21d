//! Settles where the text puts each piece: by a `holds`, or by a `start` line.

use foldhash::HashMap;

use super::builder::LevelBuilder;
use super::constant::Built;
use super::holdings::{DrawnCell, HeldPiece};
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::language::check::blueprint::StartLine;
use crate::language::model::{Cell, Expr, Given, Name, Owner, Symbol};

/// One piece, as the text places it.
pub struct PiecePlacement<'a> {
    pub owner: Owner,
    /// They are in reading order. There are none if the cell of its `start` line has an error.
    pub cells: Vec<Cell>,
    pub facing: Option<&'a Expr>,
    pub with: &'a [Given],
    /// Where each of `cells` is drawn. It is empty if a `start` line places the piece.
    pub drawn: Vec<DrawnCell>,
    /// It is `None` if a grid holds the piece.
    pub line: Option<&'a StartLine>,
}

impl PiecePlacement<'_> {
    /// Of two for a single piece, the higher wins. So any `start` line overrides the grid.
    fn rank(&self) -> Option<isize> {
        self.line.map(|line| line.rank)
    }
}

impl<'a> LevelBuilder<'a> {
    /// The single pieces, and then the members of each group. A single piece that is nowhere is
    /// reported, and has `None`.
    pub fn placements(&mut self, held: &[HeldPiece<'a>]) -> Vec<Option<PiecePlacement<'a>>> {
        let mut all = self.placements_by_grid(held);
        for line in self.starts {
            if self.omits(&line.cell) {
                continue;
            }
            let cells = Vec::from_iter(self.cell(&line.cell, Built::Links, "a start"));
            all.push(PiecePlacement {
                owner: line.owner,
                cells,
                facing: line.heading.as_ref(),
                with: &line.with,
                drawn: Vec::new(),
                line: Some(line),
            });
        }
        let mut by_owner: HashMap<Owner, Vec<PiecePlacement>> = HashMap::default();
        for placement in all {
            by_owner.entry(placement.owner).or_default().push(placement);
        }
        let mut placements = Vec::new();
        for piece in 0..self.blueprint.pieces.len() {
            let rivals = by_owner.remove(&Owner::Single(piece)).unwrap_or_default();
            placements.push(self.innermost_placement(piece, rivals));
        }
        for group in 0..self.blueprint.groups.len() {
            let members = by_owner.remove(&Owner::Group(group)).unwrap_or_default();
            placements.extend(members.into_iter().map(Some));
        }
        placements
    }

    /// Each `holds` places a piece, except that the cells of one symbol make one `joined` piece.
    fn placements_by_grid(&self, held: &[HeldPiece<'a>]) -> Vec<PiecePlacement<'a>> {
        let mut placements: Vec<PiecePlacement> = Vec::new();
        let mut joined: HashMap<(Owner, Symbol), usize> = HashMap::default();
        for &HeldPiece { owner, facing, with, drawn, .. } in held {
            let DrawnCell { cell, symbol, .. } = drawn;
            let mut number = placements.len();
            if self.blueprint.is_joined(owner) {
                number = *joined.entry((owner, symbol)).or_insert(number);
            }
            match placements.get_mut(number) {
                // A symbol may say `holds` twice, or be on this cell in both grids.
                Some(placement) if placement.cells.last() == Some(&cell) => {}
                Some(placement) => {
                    placement.cells.push(cell);
                    placement.drawn.push(drawn);
                }
                None => {
                    placements.push(PiecePlacement {
                        owner,
                        cells: vec![cell],
                        facing,
                        with,
                        drawn: vec![drawn],
                        line: None,
                    });
                }
            }
        }
        placements
    }

    /// Of all that place a single piece, the one that is furthest in.
    fn innermost_placement(
        &mut self,
        piece: usize,
        mut rivals: Vec<PiecePlacement<'a>>,
    ) -> Option<PiecePlacement<'a>> {
        let name = &self.blueprint.rules.pieces[piece];
        if rivals.is_empty() && !self.may_lack_starts {
            self.report(nowhere(piece, name));
        }
        rivals.sort_by_key(PiecePlacement::rank);

        // The grid may hold the piece many times, so long as a `start` line overrides them all.
        let grid_decides = rivals.last()?.line.is_none();
        let clash = |pair: &&[PiecePlacement]| {
            pair[0].rank() == pair[1].rank() && (pair[0].line.is_some() || grid_decides)
        };
        if let Some([first, second]) = rivals.windows(2).find(clash) {
            self.report(self.placed_twice(&name.text, first, second));
        }
        // A `start` line that gives no heading leaves the piece that of its `holds`.
        let facing_in_grid = if rivals[0].line.is_none() { rivals[0].facing } else { None };
        let innermost = rivals.pop()?;
        Some(PiecePlacement { facing: innermost.facing.or(facing_in_grid), ..innermost })
    }

    fn placed_twice(
        &self,
        name: &str,
        first: &PiecePlacement,
        second: &PiecePlacement,
    ) -> Diagnostic {
        let help = match first.line {
            Some(_) => "remove one".into(),
            None => format!(
                "draw it once; write `pieces {name}` for several, \
                 or `piece {name} joined` for one large piece"
            ),
        };
        let message = format!("`{name}` starts in two places");
        Diagnostic::clash(message, self.placed_at(first, 0), self.placed_at(second, 0)).help(help)
    }

    /// The text that puts a piece on the cell with this index in its `cells`.
    pub fn placed_at(&self, placement: &PiecePlacement, index: usize) -> Span {
        match placement.line {
            Some(line) => line.cell.span,
            None => self.span_of_drawn(placement.drawn[index]),
        }
    }
}

/// The error for a single piece that nothing places.
fn nowhere(piece: usize, declared: &Name) -> Diagnostic {
    let name = &declared.text;
    let is_player = piece == 0;
    let start = if is_player { "start (1, 1)".into() } else { format!("start {name} at (1, 1)") };
    Diagnostic::error(
        Code::MissingStart,
        declared.span,
        format!("`{name}` is nowhere on the board"),
    )
    .help(format!("write `{start}`, or draw it with a symbol that has `holds {name}`"))
}
