//! Gives each board its name, which some files put above it and others below.

use std::ops::Range;

use super::lines::{LineKind, TextLine};
use super::transcript::Transcript;
use crate::base::diagnostic::{Code, Diagnostic};

/// The lines between two boards, before the first or after the last.
struct BetweenBoards<'l, 't> {
    lines: &'l [TextLine<'t>],
    first_blank: Option<usize>,
    last_blank: Option<usize>,
    has_title: bool,
    has_remark: bool,
    follows_board: bool,
    precedes_board: bool,
}

/// One of the two boards that a name stands between.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NamedBoard {
    Previous,
    Next,
}

/// Where a file puts the names of one kind, as far as its layout shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Convention {
    /// They stand above their boards, even where they touch another.
    Above,
    /// A name goes to the one board that it touches, or else to this one.
    Touching { otherwise: NamedBoard },
}

/// The lines that could name one board, the strongest first.
#[derive(Clone, Default)]
struct NameCandidates<'t> {
    title_below: Option<&'t str>,
    above: Option<&'t str>,
    /// Whether the line above has a mark that makes it a name.
    is_above_marked: bool,
    remark_below: Option<&'t str>,
}

/// The name of each board, if it has one.
pub fn of<'t>(
    lines: &[TextLine<'t>],
    boards: &[Range<usize>],
    out: &mut Transcript,
) -> Vec<Option<&'t str>> {
    let gaps: Vec<BetweenBoards> = (0..=boards.len())
        .map(|next| BetweenBoards::new(lines, boards, next))
        .collect();
    warn_of_doubt(&gaps, out);
    let first = &gaps[0];
    let last = &gaps[boards.len()];

    let titles = if !last.has_title && gaps[..boards.len()].iter().all(|gap| gap.has_title) {
        Convention::Above
    } else {
        Convention::Touching { otherwise: NamedBoard::Previous }
    };
    let remarks_follow = !first.has_remark && last.has_remark;
    let remarks = if remarks_follow {
        Convention::Touching { otherwise: NamedBoard::Previous }
    } else if first.has_remark && !last.has_remark {
        Convention::Above
    } else {
        Convention::Touching { otherwise: NamedBoard::Next }
    };
    let mut all = candidates(&gaps, titles, remarks);

    // Where the later boards are named from below, what stands above the first is about the file.
    let is_named_below = |own: &NameCandidates| own.remark_below.is_some() && own.above.is_none();
    if remarks_follow || all.len() > 1 && all[1..].iter().all(is_named_below) {
        for own in all.iter_mut().filter(|own| own.remark_below.is_some()) {
            own.above = None;
        }
    }
    all.into_iter()
        .map(|own| own.title_below.or(own.above).or(own.remark_below))
        .collect()
}

/// Offers each line between the boards to one of them.
fn candidates<'t>(
    gaps: &[BetweenBoards<'_, 't>],
    titles: Convention,
    remarks: Convention,
) -> Vec<NameCandidates<'t>> {
    let mut all = vec![NameCandidates::default(); gaps.len()];
    for (next, gap) in gaps.iter().enumerate() {
        for (index, line) in gap.lines.iter().enumerate() {
            match line.kind {
                LineKind::Title(name) if gap.named_by(index, titles) == NamedBoard::Previous => {
                    all[next - 1].title_below.get_or_insert(name);
                }
                LineKind::Remark(name) if gap.named_by(index, remarks) == NamedBoard::Previous => {
                    all[next - 1].remark_below.get_or_insert(name);
                }
                LineKind::Title(name) | LineKind::Remark(name) => {
                    all[next].above = Some(name);
                    all[next].is_above_marked = true;
                }
                // A marked name yields only to a line that stands alone, right on the board.
                LineKind::Prose if gap.ends_with_lone_line() || !all[next].is_above_marked => {
                    all[next].above = Some(line.text.trim());
                    all[next].is_above_marked = false;
                }
                _ => {}
            }
        }
    }
    // No board follows the last gap.
    all.pop();
    all
}

impl<'l, 't> BetweenBoards<'l, 't> {
    /// The lines before the board with the index `next`, or after all boards if there is none.
    fn new(lines: &'l [TextLine<'t>], boards: &[Range<usize>], next: usize) -> Self {
        let start = boards[..next].last().map_or(0, |board| board.end);
        let end = boards.get(next).map_or(lines.len(), |board| board.start);
        let lines = &lines[start..end];
        let is_blank = |line: &TextLine| line.kind == LineKind::Blank;
        Self {
            lines,
            first_blank: lines.iter().position(is_blank),
            last_blank: lines.iter().rposition(is_blank),
            has_title: lines.iter().any(|line| matches!(line.kind, LineKind::Title(_))),
            has_remark: lines.iter().any(is_remark),
            follows_board: next > 0,
            precedes_board: next < boards.len(),
        }
    }

    /// The board from which no blank line parts this line, if there is just one such board.
    fn touched_by(&self, index: usize) -> Option<NamedBoard> {
        if index < self.first_blank? {
            Some(NamedBoard::Previous)
        } else if index > self.last_blank? {
            Some(NamedBoard::Next)
        } else {
            None
        }
    }

    /// The board that a name on this line is for.
    fn named_by(&self, index: usize, convention: Convention) -> NamedBoard {
        match convention {
            _ if !self.follows_board => NamedBoard::Next,
            _ if !self.precedes_board => NamedBoard::Previous,
            Convention::Above => NamedBoard::Next,
            Convention::Touching { otherwise } => self.touched_by(index).unwrap_or(otherwise),
        }
    }

    /// Whether just one line stands between the last blank one and the next board.
    fn ends_with_lone_line(&self) -> bool {
        self.last_blank.is_some_and(|blank| blank + 2 == self.lines.len())
    }

    /// Whether some `; name` touches one board and not the other, which shows whose it is.
    fn has_attached_remark(&self) -> bool {
        let mut lines = self.lines.iter().enumerate();
        lines.any(|(index, line)| is_remark(line) && self.touched_by(index).is_some())
    }
}

fn is_remark(line: &TextLine) -> bool {
    matches!(line.kind, LineKind::Remark(_))
}

/// With one loose `; name` between each two boards, and one at both ends, either end may be spare.
fn warn_of_doubt(gaps: &[BetweenBoards], out: &mut Transcript) {
    if let [_, between @ .., last] = gaps
        && !between.is_empty()
        && gaps.iter().all(|gap| gap.has_remark && !gap.has_title)
        && !between.iter().any(BetweenBoards::has_attached_remark)
        && let Some(line) = last.lines.iter().find(|line| is_remark(line))
    {
        let message =
            "no grid follows this name, and the others were given to the grids below them";
        out.report(
            Diagnostic::warning(Code::AmbiguousLine, out.span(line.text), message)
                .help("if names stand below their grids, remove the `;` lines above the first"),
        );
    }
}
