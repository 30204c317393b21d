//! Replays a player's moves with the plain evaluator, and says whether they win.

use super::controls::Control;
use super::notation::{Letter, Spelling, Written, in_words};
use super::playback::{Interpretation, NotMade, Playback};
use crate::base::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::base::limits::{Limit, Limits};
use crate::language::check::no_such_move;
use crate::language::eval::World;
use crate::language::model::State;
use crate::solve::{Answer, Outcome};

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

/// Makes the moves from the start of the level. It fails if a limit comes before the last move.
pub fn verify(world: &World, list: &[Written], limits: &Limits) -> Result<Verified, Limit> {
    // The readers of moves have already turned down a list that is too long.
    let mut playback = Playback::new(world, u64::MAX);
    let mut failure = None;
    for written in list {
        if let Err(why) = playback.make(written, limits) {
            failure = Some(Box::new(error_of(why, written, &mut playback)?));
            break;
        }
    }

    let Playback { mut machine, mut interpretations, moves, .. } = playback;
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

/// Words why the next move was not made, unless a limit is why.
fn error_of(why: NotMade, written: &Written, playback: &mut Playback) -> Result<Diagnostic, Limit> {
    let level = playback.machine.level;
    let span = written.span;
    let place = format!("move {}", grouped(playback.moves + 1));
    Ok(match (why, &written.spelling) {
        (NotMade::Stopped(limit), _) => return Err(limit),
        (NotMade::Fault(stop), _) => stop.diagnostic(level).related(span, format!("at {place}")),
        (NotMade::Refused(stop), _) => {
            let error = stop.diagnostic(level).label("refused here");
            error.related(span, place).help(HELP_ON_REFUSAL)
        }
        (NotMade::Unclear(letter, meanings), _) => unclear(letter, &meanings, span).label(place),
        (NotMade::NotOffered, Spelling::Name(text)) => unknown_move(playback, text, span),
        (NotMade::AfterTheWin, _) => {
            Diagnostic::error(Code::RefusedMove, span, "the goal is met before this move")
                .help("a solution ends at the first state that meets the goal; leave out the rest")
        }
        (NotMade::NotOffered | NotMade::TooMany, _) => {
            unreachable!("a letter is unclear instead, and there is no end to the allowance")
        }
    })
}

/// The error for a letter that means no move, or several.
fn unclear(letter: Letter, meanings: &[Control], span: Span) -> Diagnostic {
    if meanings.is_empty() {
        let message = format!("no move to {} is possible here", letter.dir);
        return Diagnostic::error(Code::RefusedMove, span, message).help(HELP_ON_REFUSAL);
    }
    Diagnostic::error(Code::UnknownMove, span, format!("this could be {}", in_words(meanings)))
        .help("write the moves by their names, as `maze solve` does")
}

/// The error for a text that is none of the moves of a state, with what it might have been.
fn unknown_move(playback: &mut Playback, written: &str, span: Span) -> Diagnostic {
    let rules = &playback.machine.level.rules;
    let error = |message: String| Diagnostic::error(Code::UnknownMove, span, message);
    let name = written.split('(').next().unwrap_or_default();
    if name.starts_with("...") {
        return error("this list has been shortened".into())
            .help("give the output of `maze solve --json`, which has every move");
    }
    let is_leaving = playback.interpretations[0].state.leaving;
    if !is_leaving && !rules.moves.iter().any(|rule| rule.name.text == name) {
        return no_such_move(rules, name, span);
    }
    error(format!("`{written}` is not a move that can be tried here"))
        .help(playback.alternatives(name))
}
