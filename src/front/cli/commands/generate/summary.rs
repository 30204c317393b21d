//! How a run is going and how it went, in words.

use std::sync::atomic::Ordering::Relaxed;

use super::harvest::KeptLevel;
use super::job::GenerateJob;
use super::options::Batch;
use crate::base::diagnostic::{counted, grouped};
use crate::base::limits::Limit;
use crate::present::render::clean;
use crate::present::render::generated::{merits, shortcomings, wanted};
use crate::tools::generate::Yardstick;

/// The line that is shown while the generator runs.
pub fn progress(job: &GenerateJob) -> String {
    let tries = grouped(job.harvest.tally.tries.load(Relaxed));
    let levels = job.harvest.levels();
    let costs = levels.iter().map(|level| level.find.solution.cost);
    let highest = grouped(costs.max().unwrap_or(0));
    match job.manuscript.batch {
        Batch::One => {
            format!("generating: try {tries} of {}, best cost {highest}", grouped(job.aim.tries))
        }
        Batch::Rising(count) | Batch::Random(count) => {
            let found = format!("{} of {}", grouped(levels.len()), counted(count, "level"));
            format!("generating: try {tries}, {found}, costs up to {highest}")
        }
    }
}

/// A run that has ended.
pub struct Summary<'a> {
    pub job: &'a GenerateJob,
    /// The levels that the user gets, in their order.
    pub levels: &'a [KeptLevel],
    pub names: &'a [String],
    /// What cut the run short.
    pub limit: Option<Limit>,
}

impl Summary<'_> {
    /// Says that no level was found, and what to try.
    pub fn of_nothing(&self) -> String {
        let wanted = if self.job.harvest.has_repeat.load(Relaxed) {
            "new level to add".into()
        } else {
            self.wanted()
        };
        format!("found no {wanted} {}{}\n", self.course(), self.advice())
    }

    /// Says what the levels are like, and where they miss the aim.
    pub fn of_levels(&self) -> String {
        let aim = &self.job.aim;
        let mut lines = Vec::new();
        let outcome = match self.job.manuscript.batch {
            Batch::One => format!("{},", merits(&self.levels[0].find, aim)),
            Batch::Rising(_) => {
                for (level, name) in self.levels.iter().zip(self.names) {
                    lines.push(format!("level \"{name}\": {}", merits(&level.find, aim)));
                }
                counted(self.levels.len(), "level")
            }
            Batch::Random(_) => counted(self.levels.len(), "level"),
        };
        lines.push(format!("{outcome} {}", self.course()));
        lines.extend(self.idleness());
        lines.extend(self.misses().iter().map(|miss| format!("missed its aim: {miss}")));
        lines.iter().map(|line| format!("{}\n", clean(line))).collect()
    }

    /// A clause for each way in which the levels are not what was asked for.
    pub fn misses(&self) -> Vec<String> {
        let batch = self.job.manuscript.batch;
        let mut misses = Vec::new();
        if self.levels.len() < batch.count() {
            let found = grouped(self.levels.len());
            let asked_for = counted(batch.count(), "different level");
            misses.push(format!("it found {found} of {asked_for}{}", self.advice()));
        }
        for (level, name) in self.levels.iter().zip(self.names) {
            let clauses = shortcomings(&level.find, &self.job.aim).into_iter();
            misses.extend(clauses.map(|clause| match batch {
                Batch::One => clause,
                Batch::Rising(_) | Batch::Random(_) => format!("level \"{name}\": {clause}"),
            }));
        }
        misses.extend(self.ties());
        misses
    }

    /// A clause, if the costs of a set should each be higher than the last and are not.
    fn ties(&self) -> Option<String> {
        let aim = &self.job.aim;
        let Batch::Rising(count) = self.job.manuscript.batch else { return None };
        let should_rise = aim.measure != Yardstick::Difficulty
            && aim.cost.is_none_or(|costs| costs.has_room_for(count));
        let cost = |level: &KeptLevel| level.find.solution.cost;
        let ties = self
            .levels
            .windows(2)
            .filter(|pair| cost(&pair[0]) == cost(&pair[1]))
            .count();
        (should_rise && ties > 0)
            .then(|| format!("the cost fails to rise at {}", counted(ties, "level")))
    }

    /// A line for each group or tag that is idle in some of the levels, and for each that some lack.
    fn idleness(&self) -> Vec<String> {
        let is_one = self.job.manuscript.batch == Batch::One;
        let mut lines = Vec::new();
        for (name, count) in self.tally_names(|level| &level.idle_names) {
            let of =
                if is_one { String::new() } else { format!(" of {}", counted(count, "level")) };
            let help = format!("`--need {name}` asks that it be needed");
            lines.push(format!("`{name}` makes no difference to the cost{of}; {help}"));
        }
        for (name, count) in self.tally_names(|level| &level.lost_names) {
            let levels = if is_one { "the level".into() } else { counted(count, "level") };
            let help = format!("`--need {name}` or `--keep 'count({name}) > 0'` keeps it");
            lines.push(format!("`{name}` has gone from {levels}; {help}"));
        }
        lines
    }

    /// Each name that some levels list, and how many of them do.
    fn tally_names(&self, names_of: fn(&KeptLevel) -> &[String]) -> Vec<(&String, usize)> {
        let mut tally: Vec<(&String, usize)> = Vec::new();
        for name in self.levels.iter().flat_map(names_of) {
            match tally.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => tally.push((name, 1)),
            }
        }
        tally
    }

    /// The kind of level that the options ask for.
    fn wanted(&self) -> String {
        let aim = &self.job.aim;
        let mut wanted = wanted(aim);
        if let (Batch::Random(_), Some(costs)) = (self.job.manuscript.batch, aim.cost) {
            wanted += &format!(" at cost {costs}");
        }
        if !self.job.variety.conditions.is_empty() {
            wanted += " within `--keep`";
        }
        wanted
    }

    /// What to try for more levels, as the end of a sentence.
    fn advice(&self) -> &'static str {
        let harvest = &self.job.harvest;
        if self.limit.is_some() || harvest.tally.skipped.load(Relaxed) > 0 {
            ""
        } else if harvest.tally.has_failed_binding_line.load(Relaxed) {
            "; it must meet the `expect` lines that stand outside any level, so move those into one"
        } else if harvest.has_repeat.load(Relaxed) {
            "; try another `--seed`, or let more vary"
        } else if harvest.has_unwritable.load(Relaxed) {
            "; each changes its meaning when it is written out"
        } else if !self.job.aim.needs.is_empty() {
            "; let more vary, or raise `--tries`; a level seldom needs an obstacle or a chore"
        } else {
            "; let more vary, or raise `--tries`"
        }
    }

    /// How the run went, as the end of a sentence.
    fn course(&self) -> String {
        let tally = &self.job.harvest.tally;
        let tries = tally.tries.load(Relaxed);
        let mut course = format!("in {}", grouped(tries));
        if self.limit.is_some() && self.job.manuscript.batch == Batch::One {
            course += &format!(" of {} tries", grouped(self.job.aim.tries));
        } else {
            course += if tries == 1 { " try" } else { " tries" };
        }
        match self.limit {
            Some(Limit::Interrupt) => course += "; Ctrl-C cut the run short",
            Some(limit) => course += &format!("; the {} limit cut the run short", limit.name()),
            None => {}
        }
        if let skipped @ 1.. = tally.skipped.load(Relaxed) {
            course += &format!("; skipped {} at the state limit", counted(skipped, "candidate"));
        }
        course
    }
}
