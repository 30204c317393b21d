//! Parts the rules into those that the title page tells, and those that stand by one puzzle.

use super::legend::MergedLegend;
use super::puzzle::BookletPuzzle;
use crate::present::render::svg::LegendEntry;

/// What holds for every puzzle of a booklet.
#[derive(Default)]
pub struct SharedRules<'p> {
    pub about: Option<&'p str>,
    pub goal: Option<&'p str>,
    pub moves: Vec<&'p str>,
    pub legend: MergedLegend,
}

impl<'p> SharedRules<'p> {
    pub fn of(puzzles: &'p [BookletPuzzle]) -> Self {
        let Some(first) = puzzles.first() else { return Self::default() };
        let mut shared = Self {
            about: first.rules.about.as_deref(),
            goal: first.rules.goal.as_deref(),
            moves: first.rules.moves.iter().map(String::as_str).collect(),
            legend: MergedLegend::default(),
        };
        for BookletPuzzle { rules, printed, .. } in puzzles {
            shared.goal = shared.goal.filter(|&goal| rules.goal.as_deref() == Some(goal));
            shared
                .moves
                .retain(|&common| rules.moves.iter().any(|own| own == common));
            shared.legend.add(&printed.legend);
        }
        shared
    }

    /// The paragraphs that stand by a puzzle: its notes, and its rules that the title page lacks.
    pub fn notes_of(&self, puzzle: &BookletPuzzle) -> Vec<String> {
        let mut notes = puzzle.notes.clone();
        if self.goal.is_none() {
            notes.extend(puzzle.rules.goal.clone());
        }
        for own in &puzzle.rules.moves {
            if !self.moves.contains(&own.as_str()) {
                notes.push(format!("A move here is {own}."));
            }
        }
        notes
    }

    /// The entries of a puzzle's legend on which the title page would mislead.
    pub fn legend_of(&self, puzzle: &'p BookletPuzzle) -> Vec<&'p LegendEntry> {
        let own = &puzzle.printed.legend;
        own.iter()
            .filter(|entry| self.legend.contradicts(entry, own))
            .collect()
    }
}
