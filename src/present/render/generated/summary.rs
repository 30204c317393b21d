//! How a run is going and how it went, in words.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::level::{merits, shortcomings, wanted};
use crate::base::diagnostic::{counted, grouped};
use crate::base::limits::Limit;
use crate::present::render::style::clean;
use crate::tools::generate::{
    Aim, Batch, Gain, Harvest, KeptLevel, OptionNames, Variety, Yardstick,
};

/// What is shown while the generator runs. Each level may have `most_tries`.
pub fn progress<W>(harvest: &Harvest<W>, most_tries: u64, batch: Batch) -> String {
    let tries = grouped(harvest.tally.tries.load(Relaxed));
    let levels = harvest.levels();
    let highest = levels.iter().map(|level| level.find.solution.cost).max();
    let (course, costs) = match batch {
        Batch::One => {
            let is_tidying = harvest.tally.is_tidying.load(Relaxed);
            let task = if is_tidying { ", tidying" } else { "" };
            (format!("try {tries} of {}{task}", grouped(most_tries)), "best cost")
        }
        Batch::Rising(count) | Batch::Random(count) => {
            let found = format!("{} of {}", grouped(levels.len()), counted(count, "level"));
            (format!("try {tries}, {found}"), "costs up to")
        }
    };
    match highest {
        Some(highest) => format!("{course}, {costs} {}", grouped(highest)),
        None => course,
    }
}

/// What has come of a run.
pub struct Summary<'a, W> {
    pub aim: &'a Aim,
    pub variety: &'a Variety,
    pub batch: Batch,
    pub harvest: &'a Harvest<W>,
    /// The levels that the user gets, in their order.
    pub levels: &'a [Arc<KeptLevel<W>>],
    pub names: &'a [String],
    /// What cut the run short.
    pub limit: Option<Limit>,
    pub option_names: &'a OptionNames,
}

impl<W> Summary<'_, W> {
    /// Says that no level was found, and what to try.
    pub fn of_nothing(&self) -> String {
        format!("{} {}{}\n", self.verdict(), self.course(), self.closing_advice())
    }

    /// How the level compares with the original, if there is one of each.
    pub fn gain(&self) -> Option<Gain> {
        let original = self.harvest.original.get().filter(|_| self.batch == Batch::One)?;
        Some(self.levels.first()?.find.gain_over(original, self.aim))
    }

    /// What was found, in one clause.
    pub fn verdict(&self) -> String {
        if self.levels.is_empty() {
            return if self.harvest.has_repeat.load(Relaxed) {
                "found no new level to add".into()
            } else {
                format!("found no {}", self.wanted())
            };
        }
        match self.gain() {
            None if self.batch == Batch::One => "found a level".into(),
            None => format!("found {}", counted(self.levels.len(), "level")),
            // One that is nearer to a wanted cost may well be an easier puzzle.
            Some(Gain::Better) if self.aim.cost.is_some() => "found a level".into(),
            Some(Gain::Better) => "found a better level".into(),
            Some(Gain::Simpler) => "found no better level, only a simpler one".into(),
            Some(Gain::NoneNeeded) => "the original meets the aim already".into(),
            Some(Gain::Nothing) => "found nothing better than the original".into(),
        }
    }

    /// Says what the levels are like, and where they miss the aim.
    pub fn of_levels(&self) -> String {
        let aim = self.aim;
        let mut lines = Vec::new();
        let outcome = match self.batch {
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
        if self.gain().is_some_and(|gain| gain != Gain::Better) {
            lines.push(self.verdict());
        }
        lines.extend(self.remarks());
        lines.extend(self.misses().iter().map(|miss| format!("missed its aim: {miss}")));
        lines.iter().map(|line| format!("{}\n", clean(line))).collect()
    }

    /// A clause for each way in which the levels are not what was asked for.
    pub fn misses(&self) -> Vec<String> {
        let batch = self.batch;
        let mut misses = Vec::new();
        if self.levels.len() < batch.count() {
            let found = grouped(self.levels.len());
            let asked_for = counted(batch.count(), "different level");
            misses.push(format!("it found {found} of {asked_for}{}", self.closing_advice()));
        }
        for (level, name) in self.levels.iter().zip(self.names) {
            let clauses = shortcomings(&level.find, self.aim).into_iter();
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
        let aim = self.aim;
        let Batch::Rising(count) = self.batch else { return None };
        let should_rise = aim.measure != Yardstick::Difficulty
            && aim.cost.is_none_or(|costs| costs.has_room_for(count));
        let cost = |level: &KeptLevel<W>| level.find.solution.cost;
        let ties = self
            .levels
            .windows(2)
            .filter(|pair| cost(&pair[0]) == cost(&pair[1]))
            .count();
        (should_rise && ties > 0)
            .then(|| format!("the cost fails to rise at {}", counted(ties, "level")))
    }

    /// A clause, if the level is called better than the original although it is cheaper.
    fn fall_in_cost(&self) -> Option<String> {
        let is_for_cost = self.aim.measure == Yardstick::Cost && self.aim.cost.is_none();
        let before = self.harvest.original.get()?.solution.cost;
        let has_fallen = self.levels.first()?.find.solution.cost < before;
        (is_for_cost && has_fallen && self.batch == Batch::One).then(|| {
            format!("the original costs {}, but has more than one best solution", grouped(before))
        })
    }

    /// What the author may not expect: a lower cost, each group or tag that is idle in some of the
    /// levels, and each that some lack.
    pub fn remarks(&self) -> Vec<String> {
        let OptionNames { need, condition, .. } = self.option_names;
        let is_one = self.batch == Batch::One;
        let mut lines = Vec::from_iter(self.fall_in_cost());
        for (name, count) in self.tally_names(|level| &level.idle_names) {
            let of =
                if is_one { String::new() } else { format!(" of {}", counted(count, "level")) };
            let help = format!("{} asks that it be needed", need(name));
            lines.push(format!("`{name}` makes no difference to the cost{of}; {help}"));
        }
        for (name, count) in self.tally_names(|level| &level.lost_names) {
            let levels = if is_one { "the level".into() } else { counted(count, "level") };
            let has_some = condition(&format!("count({name}) > 0"));
            let help = format!("{} or {has_some} keeps it", need(name));
            lines.push(format!("`{name}` has gone from {levels}; {help}"));
        }
        lines
    }

    /// Each name that some levels list, and how many of them do.
    fn tally_names(&self, names_of: fn(&KeptLevel<W>) -> &[String]) -> Vec<(&String, usize)> {
        let mut tally: Vec<(&String, usize)> = Vec::new();
        for name in self.levels.iter().flat_map(|level| names_of(level)) {
            match tally.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => tally.push((name, 1)),
            }
        }
        tally
    }

    /// The kind of level that the options ask for.
    fn wanted(&self) -> String {
        let aim = self.aim;
        let mut wanted = wanted(aim);
        if let (Batch::Random(_), Some(costs)) = (self.batch, aim.cost) {
            wanted += &format!(" at cost {costs}");
        }
        if !self.variety.conditions.is_empty() {
            wanted += &format!(" within {}", self.option_names.keep);
        }
        wanted
    }

    /// What to try for more levels, or for a better one.
    pub fn advice(&self) -> Option<String> {
        let OptionNames { seed, tries, .. } = self.option_names;
        let harvest = self.harvest;
        if self.limit.is_some() || harvest.tally.skipped.load(Relaxed) > 0 {
            return None;
        }
        Some(if harvest.tally.has_failed_binding_line.load(Relaxed) {
            "it must meet the `expect` lines that stand outside any level, so move those into one"
                .into()
        } else if harvest.has_repeat.load(Relaxed) {
            format!("try another {seed}, or let more vary")
        } else if harvest.has_unwritable.load(Relaxed) {
            "each changes its meaning when it is written out".into()
        } else if !self.aim.needs.is_empty() {
            format!("let more vary, or raise {tries}; a level seldom needs an obstacle or a chore")
        } else {
            format!("let more vary, or raise {tries}")
        })
    }

    /// The advice as the end of a sentence.
    fn closing_advice(&self) -> String {
        self.advice().map_or(String::new(), |advice| format!("; {advice}"))
    }

    /// How the run went, as the end of a sentence.
    pub fn course(&self) -> String {
        let tally = &self.harvest.tally;
        let tries = tally.tries.load(Relaxed);
        let mut course = format!("in {}", grouped(tries));
        if self.limit.is_some() && self.batch == Batch::One {
            course += &format!(" of {} tries", grouped(self.aim.tries));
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
