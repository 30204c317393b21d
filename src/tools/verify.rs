//! Replays written moves with the plain evaluator, and says whether they win.

use super::controls::Control;
use super::notation::{Letter, Spelling, Written, compact, in_words};
use crate::base::diagnostic::{Code, Diagnostic, Span, closest, either, grouped};
use crate::base::limits::{Limit, Limits};
use crate::language::eval::{Machine, Stop, World, write_move};
use crate::language::model::{Level, Move, State};
use crate::solve::{Answer, Outcome};

/// The most moves that an error offers in place of an unknown one. More would not fit on a line.
const MOST_SUGGESTIONS: usize = 6;
/// The most states that one list of moves is followed into at once. Each ambiguous move can
/// multiply them, so only the cheapest are kept.
const MOST_INTERPRETATIONS: usize = 10_000;

const HELP_ON_REFUSAL: &str = "`maze play` lists the moves that each state allows";

/// What came of making a player's moves.
pub struct Verified {
    pub verdict: MovesVerdict,
    /// The state after the moves that could be made.
    pub state: State,
    /// How many moves could be made.
    pub moves: u64,
    pub cost: u64,
}

/// Whether the moves win, stop short of the goal, or break a rule.
pub enum MovesVerdict {
    Wins,
    FallsShort,
    Fails(Box<Diagnostic>),
}

impl Verified {
    /// Whether no solution is better than moves that win, if the solver's answer decides that.
    pub fn is_best(&self, rival: &Answer) -> Option<bool> {
        let route = rival.route()?;
        let is_beaten = (route.cost, route.steps.len() as u64) < (self.cost, self.moves);
        let is_decided = is_beaten || matches!(rival.outcome, Outcome::Solved(_));
        is_decided.then_some(!is_beaten)
    }
}

/// Where the moves so far may have led. Members of a group that share a cell are written alike, so
/// one list of moves can have several interpretations.
struct Interpretation {
    cost: u64,
    state: State,
}

/// Makes the moves from the start of the level. It fails if a limit comes before the last move.
pub fn verify(world: &World, list: &[Written], limits: &Limits) -> Result<Verified, Limit> {
    let mut machine = Machine::new(world);
    let mut interpretations = vec![Interpretation { cost: 0, state: world.start() }];
    let mut moves = 0;
    let mut failure = None;
    'list: for written in list {
        for _ in 0..written.count {
            limits.look()?;
            match advance(&mut machine, &interpretations, written, moves + 1) {
                Ok(next) => interpretations = next,
                Err(error) => {
                    failure = Some(error);
                    break 'list;
                }
            }
            moves += 1;
        }
    }

    let goal_tests: Vec<_> = interpretations
        .iter()
        .map(|interpretation| machine.is_goal(&interpretation.state))
        .collect();
    let winner = goal_tests.iter().position(|test| *test == Ok(true));
    let verdict = if let Some(error) = failure {
        MovesVerdict::Fails(error)
    } else if winner.is_some() {
        MovesVerdict::Wins
    } else if let Err(stop) = goal_tests[0] {
        MovesVerdict::Fails(stop.diagnostic(world.level).into())
    } else {
        MovesVerdict::FallsShort
    };
    let Interpretation { cost, state } = interpretations.swap_remove(winner.unwrap_or(0));
    Ok(Verified { verdict, state, moves, cost })
}

/// Makes one move, the `number`th, in every interpretation. At least one results, and the cheapest
/// comes first.
fn advance(
    machine: &mut Machine,
    interpretations: &[Interpretation],
    written: &Written,
    number: u64,
) -> Result<Vec<Interpretation>, Box<Diagnostic>> {
    let level = machine.level;
    let at_fault = |stop: Stop| {
        let place = format!("at move {}", grouped(number));
        Box::new(stop.diagnostic(level).related(written.span, place))
    };
    let mut next = Vec::new();
    let mut refusal = None;
    let mut has_ended = false;
    for Interpretation { cost, state } in interpretations {
        if machine.is_goal(state).map_err(at_fault)? {
            has_ended = true;
            continue;
        }
        let text = match &written.spelling {
            Spelling::Name(text) => text,
            Spelling::Letter(letter) => {
                let meanings = letter.meanings(machine, state).map_err(at_fault)?;
                let meant = only_meaning(meanings, *letter, written.span, number)?;
                let cost = cost.saturating_add(meant.cost);
                next.push(Interpretation { cost, state: meant.next });
                continue;
            }
        };
        // An error counts if it is in the list of moves, or in a move that the text could mean.
        let mut attempts = machine.attempts(state);
        if let Some(stop) = attempts.cut_short {
            return Err(at_fault(stop));
        }
        let is_meant = |choice: &Move| is_written_as(level, state, choice, text);
        while let Some(attempt) = attempts.next_where(is_meant) {
            match attempt.outcome {
                Ok(made) => {
                    let cost = cost.saturating_add(made.cost);
                    next.push(Interpretation { cost, state: made.next });
                }
                Err(stop) if stop.is_fault() => return Err(at_fault(stop)),
                Err(stop) => refusal = Some(stop),
            }
        }
    }
    if !next.is_empty() {
        keep_cheapest(&mut next);
        return Ok(next);
    }

    let error = match (refusal, &written.spelling) {
        (Some(stop), _) => stop
            .diagnostic(level)
            .label("refused here")
            .related(written.span, format!("move {}", grouped(number)))
            .help(HELP_ON_REFUSAL),
        (None, Spelling::Name(text)) if !has_ended => {
            unknown_move(machine, &interpretations[0].state, text, written.span)
        }
        _ => Diagnostic::error(Code::RefusedMove, written.span, "the goal is met before this move")
            .help("a solution ends at the first state that meets the goal; leave out the rest"),
    };
    Err(Box::new(error))
}

/// Sorts interpretations by cost, and keeps the cheapest way to each state.
fn keep_cheapest(interpretations: &mut Vec<Interpretation>) {
    if interpretations.len() > 1 {
        interpretations.sort_by_key(|interpretation| interpretation.cost);
        let mut seen = foldhash::HashSet::default();
        interpretations.retain(|interpretation| {
            seen.len() < MOST_INTERPRETATIONS && seen.insert(interpretation.state.clone())
        });
    }
}

/// The one move that a letter means. It is an error if there is none, or if there are several.
fn only_meaning(
    mut meanings: Vec<Control>,
    letter: Letter,
    span: Span,
    number: u64,
) -> Result<Control, Box<Diagnostic>> {
    let error = match meanings.len() {
        1 => return Ok(meanings.remove(0)),
        0 => {
            let message = format!("no move to {} is possible here", letter.dir);
            Diagnostic::error(Code::RefusedMove, span, message).help(HELP_ON_REFUSAL)
        }
        _ => {
            let message = format!("this could be {}", in_words(&meanings));
            Diagnostic::error(Code::UnknownMove, span, message)
                .help("write the moves by their names, as `maze solve` does")
        }
    };
    Err(Box::new(error.label(format!("move {}", grouped(number)))))
}

fn is_written_as(level: &Level, state: &State, choice: &Move, text: &str) -> bool {
    let name = match choice {
        Move::Rule(rule, _) => &level.rules.moves[*rule].name.text,
        Move::Leave => "leave",
    };
    // Comparing the name first saves writing out the moves of other rules.
    text.starts_with(name) && compact(&write_move(level, state, choice)) == text
}

/// The error for a text that is none of the moves of a state, with what it might have been.
fn unknown_move(machine: &mut Machine, state: &State, written: &str, span: Span) -> Diagnostic {
    let level = machine.level;
    let error = |message: String| Diagnostic::error(Code::UnknownMove, span, message);
    let name = written.split('(').next().unwrap_or_default();
    let names = || level.rules.moves.iter().map(|rule| rule.name.text.as_str());
    if name.starts_with("...") {
        return error("this list has been shortened".into())
            .help("give the output of `maze solve --json`, which has every move");
    }
    if !state.leaving && !names().any(|known| known == name) {
        let help = match closest(name, names()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("write {}", either(names().map(|name| format!("`{name}`")))),
        };
        return error(format!("there is no move called `{name}`")).help(help);
    }

    let suggestions: Vec<String> = machine
        .attempts(state)
        .filter(|attempt| attempt.outcome.is_ok())
        .map(|attempt| write_move(level, state, &attempt.choice))
        .filter(|text| state.leaving || text.starts_with(name))
        .take(MOST_SUGGESTIONS)
        .map(|text| format!("`{text}`"))
        .collect();
    let help = if suggestions.is_empty() {
        format!("no `{name}` is possible in this state")
    } else {
        format!("from here, there is {}", either(suggestions))
    };
    error(format!("`{written}` is not a move that can be tried here")).help(help)
}
