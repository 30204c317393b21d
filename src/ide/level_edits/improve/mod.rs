//! Runs the generator on a level of a document, and offers what it finds as edits.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::rewrite::{Revision, replacements};
use crate::base::diagnostic::{Sources, Span};
use crate::base::limits::{Limit, Limits};
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::language::check::{CheckedLevel, Files, conditions};
use crate::language::model::Level;
use crate::solve::Solution;
use crate::tools::expectations::unmet_lines;
use crate::tools::generate::{
    Aim, Batch, Commission, Find, Harvest, KeptLevel, LevelWriter, NewLevel, OptionNames, Variety,
    Workshop, best_level, formatted, free_names, in_rising_order, rising_levels, solved_alike,
};

/// Which level is to be improved, and how.
pub struct ImproveRequest<'a> {
    /// The level's place among the document's levels.
    pub level: usize,
    pub variety: Variety,
    /// What must hold at the start, as the user wrote it.
    pub conditions: &'a [String],
    pub aim: Aim,
    /// How many levels a set is to have. With `None`, the one level is improved.
    pub count: Option<usize>,
    pub option_names: &'a OptionNames,
}

/// How a new level goes into the document. Each edit has been read back, and solved to the same
/// answer.
pub struct WrittenLevel {
    /// The level as it was read back.
    pub level: Level,
    /// This puts it in place of the original, whose span it has. Only the lines that must change
    /// do. A level of a set has none, and neither has one that the original's lines cannot say.
    pub replacement: Option<Edit>,
    /// The original's `expect` lines that it must leave out.
    unmet: Vec<Span>,
}

/// The best levels so far.
pub struct Improvement {
    pub levels: Vec<Arc<KeptLevel<WrittenLevel>>>,
    /// The names that they get if they are added.
    pub names: Vec<String>,
    /// This adds them after the other levels, unless one fails an `expect` line that it would share.
    pub addition: Option<Edit>,
}

/// The generator, ready to run on one level.
pub struct Improver<'d> {
    pub request: ImproveRequest<'d>,
    pub harvest: Arc<Harvest<WrittenLevel>>,
    pub original: &'d Level,
    unchanged: Revision<'d>,
    /// The document's, and the texts of the conditions.
    sources: Sources,
    workshop: Workshop<'d>,
}

impl<'d> Improver<'d> {
    /// The error is a clause for the user.
    pub fn new(document: &'d Document, mut request: ImproveRequest<'d>) -> Result<Self, String> {
        let has_errors = "this level has errors";
        let unchanged = Revision::new(document, request.level).ok_or(has_errors)?;
        let checked = &document.levels()[request.level];
        let original = checked.level.as_ref().ok_or(has_errors)?;

        let mut sources = document.sources.clone();
        let typed = conditions(request.conditions, &mut sources, unchanged.program, checked.span);
        request.variety.conditions = typed.map_err(|errors| {
            let help = errors[0]
                .help
                .as_ref()
                .map_or(String::new(), |help| format!("; {help}"));
            format!("the condition has an error: {}{help}", errors[0].message)
        })?;
        let workshop =
            Workshop::new(unchanged.draft, original, &request.variety, request.option_names)?;
        Ok(Self { request, harvest: Arc::default(), original, unchanged, sources, workshop })
    }

    pub fn batch(&self) -> Batch {
        self.request.count.map_or(Batch::One, Batch::Rising)
    }

    /// Calls `on_find` whenever the harvest has gained a level. It fails with the limit that ends
    /// the work early.
    pub fn run(
        &self,
        limits: &Limits,
        files: &mut (dyn Files + Send),
        on_find: &(dyn Fn() + Sync),
    ) -> Result<(), Limit> {
        let lines = self.original.expected.lines_that_may_fail();
        // A set can only be added. A single level can also replace the original, and all its lines.
        let is_binding = |&line: &Span| match self.request.count {
            Some(_) => self.would_be_shared(line),
            None => !self.unchanged.owns(line),
        };
        let binding_lines: Vec<Span> = lines.filter(is_binding).collect();
        let commission = &Commission {
            workshop: &self.workshop,
            aim: &self.request.aim,
            sources: &self.sources,
            binding_lines: &binding_lines,
            limits,
            tally: &self.harvest.tally,
            // The runs of a set look at each other's levels, so more of those could change it.
            is_watched: self.request.count.is_none(),
        };
        let files = Mutex::new(files);
        let keep = |place, find: &Find, limits: &Limits| {
            let mut files = files.lock().unwrap_or_else(PoisonError::into_inner);
            let is_kept = self.keep(place, find, limits, &mut **files)?;
            if is_kept {
                on_find();
            }
            Ok(is_kept)
        };
        match self.request.count {
            None => best_level(commission, |find, limits| keep(0, find, limits)),
            Some(count) => rising_levels(commission, count, &keep),
        }
    }

    pub fn improvement(&self) -> Improvement {
        let levels = in_rising_order(self.harvest.levels(), self.request.aim.measure);
        let names: Vec<String> = self.free_names().take(levels.len()).collect();
        let needs = &self.request.aim.needed_names();
        let mut new_levels = Vec::new();
        for (level, name) in levels.iter().zip(&names) {
            let Find { design, solution, .. } = &level.find;
            new_levels.push(NewLevel {
                name,
                design,
                solution,
                unmet: &level.written.unmet,
                needs,
            });
        }
        let mut unmet = new_levels.iter().flat_map(|new| new.unmet);
        let can_be_added = !levels.is_empty() && !unmet.any(|&line| self.would_be_shared(line));
        let addition = if can_be_added { self.addition(&new_levels) } else { None };
        Improvement { levels, names, addition }
    }

    /// Whether a level that is added has this line too, as it has all of a file that is one level.
    fn would_be_shared(&self, line: Span) -> bool {
        !self.unchanged.program.is_in_some_level(line)
    }

    fn checked(&self) -> &'d CheckedLevel {
        &self.unchanged.document.levels()[self.request.level]
    }

    fn free_names(&self) -> impl Iterator<Item = String> {
        free_names(self.unchanged.program, &self.checked().name)
    }

    /// Notes a level if it survives being written out, and says whether it does.
    fn keep(
        &self,
        place: usize,
        find: &Find,
        limits: &Limits,
        files: &mut dyn Files,
    ) -> Result<bool, Limit> {
        if self.workshop.is_original(&find.design) {
            self.harvest.original.get_or_init(|| find.clone());
            // A set is added to the text, which has this level already.
            if self.request.count.is_some() {
                self.harvest.has_repeat.store(true, Relaxed);
                return Ok(false);
            }
        }
        let Some(written) = self.write(find, limits, files)? else {
            self.harvest.has_unwritable.store(true, Relaxed);
            return Ok(false);
        };
        let mut kept = KeptLevel::new(find, written);
        kept.compare_with(self.original, limits);
        self.harvest.put(place, kept);
        Ok(true)
    }

    /// Gives `None` if the level changes its meaning when it is added to the text.
    fn write(
        &self,
        find: &Find,
        limits: &Limits,
        files: &mut dyn Files,
    ) -> Result<Option<WrittenLevel>, Limit> {
        let Find { design, solution, .. } = find;
        let document = self.unchanged.document;
        let unmet = unmet_lines(&find.level, &self.sources, limits)?;
        let name = &self.free_names().next().unwrap_or_default();
        let needs = &self.request.aim.needed_names();
        let new = NewLevel { name, design, solution, unmet: &unmet, needs };

        let Some(addition) = self.addition(&[new]) else { return Ok(None) };
        let added = document.edited(&addition, files);
        let Some(level) = faithful(added.levels().last(), solution, limits)? else {
            return Ok(None);
        };
        let mut replacement = None;
        if self.request.count.is_none() {
            for edit in replacements(&self.unchanged, &new, files) {
                let replaced = document.edited(&edit, files);
                if faithful(replaced.levels().get(self.request.level), solution, limits)?.is_some()
                {
                    replacement = Some(edit);
                    break;
                }
            }
        }
        Ok(Some(WrittenLevel { level: level.clone(), replacement, unmet }))
    }

    fn addition(&self, levels: &[NewLevel]) -> Option<Edit> {
        let Revision { document, program, .. } = self.unchanged;
        let writer =
            LevelWriter { sources: &self.sources, program, original: self.checked(), levels };
        let text = formatted(writer.as_addition())?;
        Some(document.append(&format!("\n{text}")))
    }
}

/// A level that was read back, if it has the answer that the generator found.
fn faithful<'d>(
    read: Option<&'d CheckedLevel>,
    solution: &Solution,
    limits: &Limits,
) -> Result<Option<&'d Level>, Limit> {
    let Some(level) = read.and_then(|checked| checked.level.as_ref()) else { return Ok(None) };
    Ok(solved_alike(level, solution, limits)?.then_some(level))
}

#[cfg(test)]
mod tests;
