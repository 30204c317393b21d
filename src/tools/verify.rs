//! Replays written moves with the plain evaluator.

use super::controls::Control;
use super::notation::{Letter, in_words};
use super::notation::{Spelling, Written, compact};
use crate::base::diagnostic::{Code, Diagnostic, Span, closest, either, grouped};
use crate::base::limits::{Limit, Limits};
use crate::language::eval::{Machine, Stop, World, write_move};
use crate::language::model::{Move, State};
use crate::solve::{Outcome, Request, solve};

const MOST_SUGGESTIONS: usize = 6;
/// The most states that one list of moves may be followed into at once.
const MOST_READINGS: usize = 10_000;

/// What came of making a player's moves.
pub struct Verified {
    pub verdict: MovesVerdict,
    /// After the moves that could be made.
    pub state: State,
    pub moves: u64,
    pub cost: u64,
}

/// Whether the moves win, stop short of the goal, or break a rule.
pub enum MovesVerdict {
    /// With the best that can be done.
    Wins(Outcome),
    FallsShort,
    Fails(Box<Diagnostic>),
}

impl Verified {
    /// `None` if the moves win but the best is not known.
    pub fn is_best(&self) -> Option<bool> {
        match &self.verdict {
            MovesVerdict::Wins(Outcome::Solved(best)) => {
                Some((best.cost, best.route.steps.len() as u64) == (self.cost, self.moves))
            }
            MovesVerdict::Wins(_) => None,
            _ => Some(false),
        }
    }
}

/// Members on one cell are written alike, so the moves may have several readings, each with its cost.
type Readings = Vec<(u64, State)>;

/// Fails if a limit comes before the last move.
pub fn verify(world: &World, written: &[Written], limits: &Limits) -> Result<Verified, Limit> {
    let mut machine = Machine::new(world);
    let mut readings = vec![(0, world.start())];
    let mut moves = 0;
    let mut failure = None;
    for written in written
        .iter()
        .flat_map(|written| (0..written.count).map(move |_| written))
    {
        limits.look()?;
        match advance(&mut machine, &readings, written, moves + 1) {
            Ok(next) => (readings, moves) = (next, moves + 1),
            Err(error) => {
                failure = Some(error);
                break;
            }
        }
    }
    let ends: Vec<_> = readings.iter().map(|(_, state)| machine.is_goal(state)).collect();
    let winner = ends.iter().position(|end| *end == Ok(true));
    let verdict = match (failure, winner, ends[0]) {
        (Some(error), ..) => MovesVerdict::Fails(error),
        (_, Some(_), _) => MovesVerdict::Wins(solve(world, Request::ROUTE, limits).outcome),
        (_, _, Err(stop)) => MovesVerdict::Fails(stop.diagnostic(world.level).into()),
        _ => MovesVerdict::FallsShort,
    };
    let (cost, state) = readings.swap_remove(winner.unwrap_or(0));
    Ok(Verified { verdict, state, moves, cost })
}

/// The cheapest reading comes first.
fn advance(
    machine: &mut Machine,
    readings: &Readings,
    written: &Written,
    number: u64,
) -> Result<Readings, Box<Diagnostic>> {
    let level = machine.level;
    let mut next = Readings::new();
    let mut choices = Vec::new();
    let mut refusal = None;
    let mut has_ended = false;
    let at_fault = |stop: Stop| {
        Box::new(
            stop.diagnostic(level)
                .related(written.span, format!("at move {}", grouped(number))),
        )
    };
    for (cost, state) in readings {
        if machine.is_goal(state).map_err(at_fault)? {
            has_ended = true;
            continue;
        }
        let text = match &written.spelling {
            Spelling::Name(text) => text,
            Spelling::Letter(letter) => {
                let meanings = letter.meanings(machine, state).map_err(at_fault)?;
                let meant = only_meaning(meanings, *letter, written.span, number)?;
                next.push((cost.saturating_add(meant.cost), meant.next));
                continue;
            }
        };
        machine.choices(state, &mut choices).map_err(at_fault)?;
        for choice in choices
            .iter()
            .filter(|choice| is_written(machine, state, choice, text))
            .collect::<Vec<_>>()
        {
            let mut after = state.clone();
            match machine.make(choice, &mut after) {
                Ok(more) => next.push((cost.saturating_add(more), after)),
                Err(stop) if stop.is_fault() => return Err(at_fault(stop)),
                Err(stop) => refusal = Some(stop),
            }
        }
    }
    next.sort_by_key(|(cost, _)| *cost);
    if next.len() > 1 {
        let mut seen = foldhash::HashSet::default();
        next.retain(|(_, state)| seen.len() < MOST_READINGS && seen.insert(state.clone()));
    }
    Err(Box::new(match (refusal, &written.spelling) {
        _ if !next.is_empty() => return Ok(next),
        (Some(stop), _) => (stop.diagnostic(level).label("refused here"))
            .related(written.span, format!("move {}", grouped(number)))
            .help("`maze play` lists the moves that each state allows"),
        (None, Spelling::Name(text)) if !has_ended => {
            unknown(machine, &readings[0].1, &choices, (text, written.span))
        }
        _ => Diagnostic::error(Code::RefusedMove, written.span, "the goal is met before this move")
            .help("a solution ends at the first state that meets the goal; leave out the rest"),
    }))
}

fn only_meaning(
    mut meanings: Vec<Control>,
    letter: Letter,
    span: Span,
    number: u64,
) -> Result<Control, Box<Diagnostic>> {
    let error = match meanings.len() {
        1 => return Ok(meanings.remove(0)),
        0 => Diagnostic::error(
            Code::RefusedMove,
            span,
            format!("no move to {} is possible here", letter.dir),
        )
        .help("`maze play` lists the moves that each state allows"),
        _ => Diagnostic::error(
            Code::UnknownMove,
            span,
            format!("this could be {}", in_words(&meanings)),
        )
        .help("write the moves by their names, as `maze solve` does"),
    };
    Err(Box::new(error.label(format!("move {}", grouped(number)))))
}

fn is_written(machine: &Machine, state: &State, choice: &Move, text: &str) -> bool {
    let name = if let Move::Rule(rule, _) = choice {
        &machine.level.rules.moves[*rule].name.text
    } else {
        "leave"
    };
    text.starts_with(name) && compact(&write_move(machine.level, state, choice)) == text
}

fn unknown(
    machine: &mut Machine,
    state: &State,
    choices: &[Move],
    (written, span): (&str, Span),
) -> Diagnostic {
    let level = machine.level;
    let error = |message: String| Diagnostic::error(Code::UnknownMove, span, message);
    let name = written.split('(').next().unwrap_or_default();
    let names = || level.rules.moves.iter().map(|rule| rule.name.text.as_str());
    if name.starts_with("...") {
        return error("this list has been shortened".into())
            .help("give the output of `maze solve --json`, which has every move");
    } else if !state.leaving && !names().any(|known| known == name) {
        let error = error(format!("there is no move called `{name}`"));
        return match closest(name, names()) {
            Some(meant) => error.help(format!("did you mean `{meant}`?")),
            None => {
                error.help(format!("write {}", either(names().map(|name| format!("`{name}`")))))
            }
        };
    }
    let legal = choices
        .iter()
        .filter(|choice| machine.make(choice, &mut state.clone()).is_ok());
    let legal = legal
        .map(|choice| write_move(level, state, choice))
        .filter(|text| state.leaving || text.starts_with(name));
    let legal: Vec<String> = legal.take(MOST_SUGGESTIONS).map(|text| format!("`{text}`")).collect();
    error(format!("`{written}` is not a move that can be tried here")).help(if legal.is_empty() {
        format!("no `{name}` is possible in this state")
    } else {
        format!("from here, there is {}", either(legal))
    })
}
