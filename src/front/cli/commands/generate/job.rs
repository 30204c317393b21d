//! Runs the generator, on a thread of its own.

use std::sync::atomic::Ordering::Relaxed;

use super::round_trip::{Manuscript, Transcription};
use crate::base::diagnostic::Span;
use crate::base::limits::{Limit, Limits};
use crate::language::model::Level;
use crate::tools::generate::{
    Aim, Batch, Commission, Find, Harvest, KeptLevel, OptionNames, Variety, Workshop, best_level,
    rising_levels, sample_levels,
};

/// All that the generator's threads need.
pub struct GenerateJob {
    pub manuscript: Manuscript,
    pub variety: Variety,
    pub aim: Aim,
    pub harvest: Harvest<Transcription>,
}

/// How the job ended.
pub enum JobEnd {
    Finished,
    CutShort(Limit),
    /// There can be no candidates, for this reason.
    Unworkable(String),
}

impl GenerateJob {
    pub fn run(&self, limits: &Limits) -> JobEnd {
        let loaded = &self.manuscript.loaded;
        let original = &loaded.levels[0];
        let Some((draft, level)) = original.draft.as_deref().zip(original.level.as_ref()) else {
            return JobEnd::Finished;
        };
        let workshop = match Workshop::new(draft, level, &self.variety, &OptionNames::FLAGS) {
            Ok(workshop) => workshop,
            Err(cause) => return JobEnd::Unworkable(cause),
        };
        let commission = &Commission {
            workshop: &workshop,
            aim: &self.aim,
            sources: &loaded.sources,
            binding_lines: &self.binding_lines(level),
            limits,
            tally: &self.harvest.tally,
            is_watched: false,
        };
        let keep = |place, find: &Find, limits: &Limits| {
            self.keep(place, find, workshop.is_original(&find.design), limits)
        };
        let ending = match self.manuscript.batch {
            Batch::One => best_level(commission, |find, limits| keep(0, find, limits)),
            Batch::Rising(count) => rising_levels(commission, count, &keep),
            Batch::Random(count) => sample_levels(commission, count, &keep),
        };
        ending.map_or_else(JobEnd::CutShort, |()| JobEnd::Finished)
    }

    /// A level that is added to a file has the `expect` lines that stand outside any level.
    fn binding_lines(&self, level: &Level) -> Vec<Span> {
        if self.manuscript.saved.is_none() {
            return Vec::new();
        }
        let program = &self.manuscript.loaded.program;
        let lines = level.expected.lines_that_may_fail();
        lines.filter(|&line| !program.is_in_some_level(line)).collect()
    }

    /// Notes a level if it survives being written out, and says whether it does.
    fn keep(
        &self,
        place: usize,
        find: &Find,
        is_the_original: bool,
        limits: &Limits,
    ) -> Result<bool, Limit> {
        if is_the_original {
            self.harvest.original.get_or_init(|| find.clone());
        }
        let Some(mut transcription) = self.manuscript.transcribe(find, limits)? else {
            self.harvest.has_unwritable.store(true, Relaxed);
            return Ok(false);
        };
        transcription.is_in_the_file |= is_the_original && self.manuscript.saved.is_some();
        // One level alone is still the best that this seed gives, and the user is told so.
        if transcription.is_in_the_file {
            self.harvest.has_repeat.store(true, Relaxed);
            if self.manuscript.batch != Batch::One {
                return Ok(false);
            }
        }
        let mut kept = KeptLevel::new(find, transcription);
        if !matches!(self.manuscript.batch, Batch::Random(_))
            && let Some(original) = &self.manuscript.loaded.levels[0].level
        {
            kept.compare_with(original, limits);
        }
        self.harvest.put(place, kept);
        Ok(true)
    }
}
