//! Gives each board its name, which some files put above it and others below.

use std::ops::Range;

use super::lines::{Kind, Line};
use super::transcript::Transcript;
use crate::base::diagnostic::{Code, Diagnostic};

/// The lines between two boards, before the first or after the last.
struct Gap<'l, 't> {
    lines: &'l [Line<'t>],
    /// Its first blank line and its last.
    blanks: Option<(usize, usize)>,
    has_title: bool,
    has_remark: bool,
}

/// The names that a board is offered, the strongest first.
#[derive(Clone, Default)]
struct Offers<'t> {
    title_below: Option<&'t str>,
    /// With whether it was marked as a name.
    above: Option<(&'t str, bool)>,
    remark_below: Option<&'t str>,
}

impl<'l, 't> Gap<'l, 't> {
    fn new(lines: &'l [Line<'t>]) -> Self {
        let is_blank = |line: &Line| line.kind == Kind::Blank;
        Self {
            lines,
            blanks: lines.iter().position(is_blank).zip(lines.iter().rposition(is_blank)),
            has_title: lines.iter().any(|line| matches!(line.kind, Kind::Title(_))),
            has_remark: lines.iter().any(|line| matches!(line.kind, Kind::Remark(_))),
        }
    }

    /// Whether no blank line parts this one from the board above, and from the board below.
    fn touches(&self, index: usize) -> (bool, bool) {
        self.blanks
            .map_or((true, true), |(first, last)| (index < first, index > last))
    }
}

/// Whether there is one of something before every board, and none after the last.
fn leads(mut gaps: impl DoubleEndedIterator<Item = bool>) -> bool {
    gaps.next_back() == Some(false) && gaps.all(|has| has)
}

pub fn of<'t>(
    lines: &[Line<'t>],
    boards: &[Range<usize>],
    out: &mut Transcript,
) -> Vec<Option<&'t str>> {
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    let gaps: Vec<Gap> = starts
        .zip(ends)
        .map(|(start, end)| Gap::new(&lines[start..end]))
        .collect();
    let titles_lead = leads(gaps.iter().map(|gap| gap.has_title));
    let remarks_lead = gaps[0].has_remark && !gaps[boards.len()].has_remark;
    let remarks_follow = !gaps[0].has_remark && gaps[boards.len()].has_remark;
    let mut offers = vec![Offers::default(); gaps.len()];
    for (next, gap) in gaps.iter().enumerate() {
        for (index, line) in gap.lines.iter().enumerate() {
            let is_below = |usually: bool, is_bound: bool| match gap.touches(index) {
                _ if next == 0 || next == boards.len() => next > 0,
                (above, below) if above != below && !is_bound => above,
                _ => usually,
            };
            match line.kind {
                Kind::Title(name) if is_below(!titles_lead, titles_lead) => {
                    offers[next - 1].title_below.get_or_insert(name);
                }
                Kind::Remark(name) if is_below(remarks_follow, remarks_lead) => {
                    offers[next - 1].remark_below.get_or_insert(name);
                }
                Kind::Title(name) | Kind::Remark(name) => offers[next].above = Some((name, true)),
                Kind::Prose => {
                    // A marked name yields only to a line that stands alone, right on the board.
                    let heads_board =
                        gap.blanks.is_some_and(|(_, last)| last + 2 == gap.lines.len());
                    if heads_board || !matches!(offers[next].above, Some((_, true))) {
                        offers[next].above = Some((line.text.trim(), false));
                    }
                }
                _ => {}
            }
        }
    }
    offers.truncate(boards.len());
    warn_of_doubt(&gaps, out);
    // Where the later boards are named from below, what stands above the first is about the file.
    let is_named_below = |offers: &Offers| offers.remark_below.is_some() && offers.above.is_none();
    if remarks_follow || offers.len() > 1 && offers[1..].iter().all(is_named_below) {
        let outranked = offers.iter_mut().filter(|offers| offers.remark_below.is_some());
        for offers in outranked {
            offers.above = None;
        }
    }
    let strongest = |offers: Offers<'t>| {
        offers
            .title_below
            .or(offers.above.map(|(name, _)| name))
            .or(offers.remark_below)
    };
    offers.into_iter().map(strongest).collect()
}

/// With one loose `; name` between each two boards, and one at both ends, either end may be spare.
fn warn_of_doubt(gaps: &[Gap], out: &mut Transcript) {
    let is_loose = |gap: &Gap| {
        let mut remarks = gap.lines.iter().enumerate();
        remarks.all(|(index, line)| match line.kind {
            Kind::Remark(_) => matches!(gap.touches(index), (above, below) if above == below),
            _ => true,
        })
    };
    if let [_, between @ .., last] = gaps
        && !between.is_empty()
        && gaps.iter().all(|gap| gap.has_remark && !gap.has_title)
        && between.iter().all(is_loose)
        && let Some(line) = last.lines.iter().find(|line| matches!(line.kind, Kind::Remark(_)))
    {
        let message =
            "no grid follows this name, and the others were given to the grids below them";
        out.report(
            Diagnostic::warning(Code::AmbiguousLine, out.span(line.text), message)
                .help("if names stand below their grids, remove the `;` lines above the first"),
        );
    }
}
