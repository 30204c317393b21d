//! Each level's best cost, to be shown beside its name.

use crate::base::diagnostic::{Span, grouped};
use crate::base::limits::{Limits, Stopped, Timer};
use crate::compile::compact_world;
use crate::ide::document::Document;
use crate::language::model::{CostClaim, Level};
use crate::present::render::{Style, answer};
use crate::solve::{Found, Outcome};
use crate::tools::settle::best_or_any;

/// A text to show beside a level.
pub struct CostHint {
    /// The level's name or, if the file is one level, the word `grid`.
    pub span: Span,
    pub text: String,
}

/// The outcome of a search, in a few words.
pub struct CostSummary {
    pub text: String,
    pub tone: Tone,
}

/// How a summary should be coloured.
#[derive(Debug, PartialEq)]
pub enum Tone {
    /// The level is solved, and at the expected cost if there is one.
    Good,
    /// It is unsolvable, or its cost is unknown or unexpected.
    Notice,
    /// The rules have an error.
    Bad,
}

/// Searches the levels in order, each within its own time. None is begun once `limits` are met.
pub fn cost_hints(document: &Document, limits: &Limits, each: Timer) -> Vec<CostHint> {
    let mut hints = Vec::new();
    for level in document.levels().iter().filter_map(|checked| checked.level.as_ref()) {
        if level.span.file != document.root {
            continue;
        }
        if limits.look().is_err() {
            break;
        }
        let text = best_cost(level, &limits.timed(each)).text;
        hints.push(CostHint { span: level.span, text });
    }
    hints
}

/// Solves a level, and holds the cost against its `expect` line.
pub fn best_cost(level: &Level, limits: &Limits) -> CostSummary {
    let world = compact_world(level);
    let outcome = best_or_any(&world, &world.start(), limits, || limits.clone());
    let expected = level.expected.best;
    let is_unexpected = expected.is_some_and(|best| contradicts(&outcome, best.claim));
    let (text, tone) = match outcome {
        Outcome::Solved(solution) => (format!("best cost {}", grouped(solution.cost)), Tone::Good),
        Outcome::Found(Found { route, ruled_out }) => {
            let least = ruled_out.map(|cost| format!("; at least {}", grouped(cost + 1)));
            let text = format!("solvable in {}{}", grouped(route.cost), least.unwrap_or_default());
            (text, Tone::Notice)
        }
        Outcome::Stopped(Stopped { ruled_out: Some(cost), .. }) => {
            (format!("no solution up to cost {}; search stopped", grouped(cost)), Tone::Notice)
        }
        Outcome::Error(error) => (format!("error: {}", error.message), Tone::Bad),
        other => (answer::summary(Some(&other), Style::default()), Tone::Notice),
    };
    if is_unexpected {
        return CostSummary { text: text + ", not as expected", tone: Tone::Notice };
    }
    CostSummary { text, tone }
}

/// Whether the outcome shows that a claim about the best cost is false.
fn contradicts(outcome: &Outcome, claim: CostClaim) -> bool {
    match outcome {
        Outcome::Solved(_) | Outcome::Unsolvable(_) => !claim.allows(outcome.cost()),
        Outcome::Found(found) => match claim {
            CostClaim::Solvable => false,
            CostClaim::Unsolvable => true,
            CostClaim::Between { least, most } => {
                least > found.route.cost || Some(most) <= found.ruled_out
            }
        },
        Outcome::Stopped(_) | Outcome::Error(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::language::model::Route;

    const LEVELS: &str = "
        tile '.'
        grid 1 x 1 of '.'
        var n: 0..50 = 0
        move count { n += 1 }
        level \"near\" { goal n == 2 }
        level \"broken\" { goal m }
        level \"never\" { goal n < 0 }
        level \"faulty\" { goal 1 / (n - 1) == 5 }
    ";

    fn hints(limits: Limits) -> Vec<String> {
        let document = Document::of(LEVELS);
        let hints = cost_hints(&document, &limits, Timer::default());
        hints
            .iter()
            .map(|hint| format!("{} {}", document.sources.text(hint.span), hint.text))
            .collect()
    }

    #[test]
    fn each_level_that_can_run_gets_its_outcome() {
        let hints = hints(Limits::default());
        assert_eq!(hints[..2], ["\"near\" best cost 2", "\"never\" unsolvable"]);
        assert!(hints[2].starts_with("\"faulty\" error: "), "{hints:?}");
    }

    #[test]
    fn a_cost_that_is_not_the_expected_one_says_so() {
        let hint = |claim: &str| {
            let text = LEVELS.replace("goal n == 2", &format!("goal n == 2; expect {claim}"));
            cost_hints(&Document::of(&text), &Limits::default(), Timer::default())
                .remove(0)
                .text
        };
        for claim in ["cost 3", "cost 3..5", "unsolvable"] {
            assert_eq!(hint(claim), "best cost 2, not as expected");
        }
        for claim in ["cost 2", "cost 1..2", "solvable"] {
            assert_eq!(hint(claim), "best cost 2");
        }
    }

    #[test]
    fn only_a_solution_as_expected_is_good() {
        let text = format!("{LEVELS}level \"off\" {{ goal n == 2; expect cost 3 }}");
        let document = Document::of(&text);
        let levels = document.levels().iter().filter_map(|checked| checked.level.as_ref());
        let tones: Vec<_> = levels
            .map(|level| best_cost(level, &Limits::default()).tone)
            .collect();
        assert_eq!(tones, [Tone::Good, Tone::Notice, Tone::Bad, Tone::Notice]);
    }

    #[test]
    fn a_stopped_search_says_what_it_ruled_out() {
        let hint = &hints(Limits { states: Some(10), ..Limits::default() })[1];
        assert!(hint.starts_with("\"never\" no solution up to cost "), "{hint}");
    }

    #[test]
    fn a_route_that_is_not_proved_best_contradicts_only_costs_outside_its_range() {
        let route = Route { cost: 12, ..Route::default() };
        let outcome = Outcome::Found(Found { route, ruled_out: Some(9) });
        let may_hold = |least, most| !contradicts(&outcome, CostClaim::Between { least, most });
        let possible = (0..20).filter(|&cost| may_hold(cost, cost));
        assert_eq!(possible.collect::<Vec<_>>(), [10, 11, 12]);
        assert!(may_hold(0, 10) && may_hold(12, 20) && !may_hold(0, 9) && !may_hold(13, 20));
        assert!(contradicts(&outcome, CostClaim::Unsolvable));
        assert!(!contradicts(&outcome, CostClaim::Solvable));
    }

    #[test]
    fn no_search_begins_after_an_interrupt() {
        let interrupt = Arc::new(AtomicBool::new(true));
        assert!(hints(Limits { interrupt: Some(interrupt), ..Limits::default() }).is_empty());
    }
}
