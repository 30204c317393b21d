//! Makes written moves one after another with the plain evaluator, in every way that they can be read.

use super::controls::Control;
use super::notation::{Letter, Spelling, Written};
use crate::base::diagnostic::either;
use crate::base::limits::{Limit, Limits};
use crate::language::check::compact;
use crate::language::eval::{Machine, Stop, Successor, World, write_move};
use crate::language::model::{Level, Move, State};

/// The most moves that an error offers in place of an unknown one. More would not fit on a line.
const MOST_SUGGESTIONS: usize = 6;
/// The most states that one list of moves is followed into at once. Each ambiguous move can
/// multiply them, so only the cheapest are kept.
pub const MOST_INTERPRETATIONS: usize = 10_000;

/// A list of moves, as far as it has been made.
pub struct Playback<'w, 'l> {
    pub machine: Machine<'w, 'l>,
    /// There is at least one, and the cheapest comes first.
    pub interpretations: Vec<Interpretation>,
    /// How many moves have been made.
    pub moves: u64,
    /// Whether there have been more than [`MOST_INTERPRETATIONS`].
    pub has_dropped_some: bool,
    /// How many more moves may be run. Those that only go round a cycle again need not be.
    allowance: u64,
}

/// Where the moves so far may have led. Members of a group that share a cell are written alike, so
/// one list of moves can have several interpretations.
#[derive(Clone)]
pub struct Interpretation {
    pub cost: u64,
    pub state: State,
}

/// Why a written move was not made.
pub enum NotMade {
    /// The level was already won.
    AfterTheWin,
    /// It is none of the moves that can be tried in the state.
    NotOffered,
    /// It was refused, or it lost.
    Refused(Stop),
    /// It is a letter that means no move, or these several.
    Unclear(Letter, Vec<Control>),
    /// The rules have an error.
    Fault(Stop),
    /// The allowance of moves is used up.
    TooMany,
    Stopped(Limit),
}

impl NotMade {
    /// How much it tells. Where interpretations fail in several ways, the most telling is reported.
    fn rank(&self) -> u8 {
        match self {
            NotMade::AfterTheWin => 0,
            NotMade::NotOffered => 1,
            _ => 2,
        }
    }
}

impl<'w, 'l> Playback<'w, 'l> {
    /// Begins at the start of the level. At most `allowance` moves will be run.
    pub fn new(world: &'w World<'l>, allowance: u64) -> Self {
        Self {
            machine: Machine::new(world),
            interpretations: vec![Interpretation { cost: 0, state: world.start() }],
            moves: 0,
            has_dropped_some: false,
            allowance,
        }
    }

    /// Makes a move as often as it is written. A repetition that comes back to where it has been
    /// is found by Brent's method, and its further laps are only counted.
    pub fn make(&mut self, written: &Written, limits: &Limits) -> Result<(), NotMade> {
        let mut mark = Vec::new();
        let mut marked_at = 0;
        let mut made = 0;
        while made < written.count {
            limits.look().map_err(NotMade::Stopped)?;
            self.allowance = self.allowance.checked_sub(1).ok_or(NotMade::TooMany)?;
            self.advance(&written.spelling)?;
            made += 1;
            if let Some(lap_cost) = self.cost_of_lap_since(&mark) {
                let lap = made - marked_at;
                let laps = (written.count - made) / lap;
                self.count_laps(laps * lap, laps.saturating_mul(lap_cost));
                made += laps * lap;
                mark.clear();
            } else if made.is_power_of_two() && made < written.count {
                mark.clone_from(&self.interpretations);
                marked_at = made;
            }
        }
        Ok(())
    }

    /// What has been spent since the mark, if that is all that has changed.
    fn cost_of_lap_since(&self, mark: &[Interpretation]) -> Option<u64> {
        if mark.len() != self.interpretations.len() {
            return None;
        }
        let lap_cost = self.interpretations[0].cost - mark[0].cost;
        let mut pairs = mark.iter().zip(&self.interpretations);
        let is_lap = pairs.all(|(then, now)| {
            then.state == now.state && then.cost.saturating_add(lap_cost) == now.cost
        });
        is_lap.then_some(lap_cost)
    }

    fn count_laps(&mut self, moves: u64, cost: u64) {
        self.moves = self.moves.saturating_add(moves);
        for interpretation in &mut self.interpretations {
            interpretation.cost = interpretation.cost.saturating_add(cost);
        }
    }

    /// Makes one move in every interpretation that allows it. It fails if none does.
    fn advance(&mut self, spelling: &Spelling) -> Result<(), NotMade> {
        let mut next = Vec::new();
        let mut failure = NotMade::AfterTheWin;
        for from in &self.interpretations {
            match successors(&mut self.machine, &from.state, spelling) {
                Ok(made) => next.extend(made.into_iter().map(|made| Interpretation {
                    cost: from.cost.saturating_add(made.cost),
                    state: made.next,
                })),
                Err(error @ (NotMade::Fault(_) | NotMade::Unclear(..))) => return Err(error),
                Err(why) if why.rank() >= failure.rank() => failure = why,
                Err(_) => {}
            }
        }
        if next.is_empty() {
            return Err(failure);
        }
        keep_cheapest(&mut next);
        self.has_dropped_some |= next.len() > MOST_INTERPRETATIONS;
        next.truncate(MOST_INTERPRETATIONS);
        self.interpretations = next;
        self.moves = self.moves.saturating_add(1);
        Ok(())
    }

    /// Says which moves could be made next in place of one with this name.
    pub fn alternatives(&mut self, name: &str) -> String {
        let level = self.machine.level;
        let state = &self.interpretations[0].state;
        let suggestions: Vec<String> = self
            .machine
            .attempts(state)
            .filter(|attempt| attempt.outcome.is_ok())
            .map(|attempt| write_move(level, state, &attempt.choice))
            .filter(|text| state.leaving || text.starts_with(name))
            .take(MOST_SUGGESTIONS)
            .map(|text| format!("`{text}`"))
            .collect();
        if suggestions.is_empty() {
            format!("no `{name}` is possible in this state")
        } else {
            format!("from here, there is {}", either(suggestions))
        }
    }
}

/// Where a written move leads from one state: at least one place, and more if it fits several members.
pub fn successors(
    machine: &mut Machine,
    state: &State,
    spelling: &Spelling,
) -> Result<Vec<Successor>, NotMade> {
    if machine.is_goal(state).map_err(NotMade::Fault)? {
        return Err(NotMade::AfterTheWin);
    }
    match spelling {
        Spelling::Name(text) => successors_by_name(machine, state, text),
        &Spelling::Letter(letter) => {
            let mut meanings = letter.meanings(machine, state).map_err(NotMade::Fault)?;
            if meanings.len() != 1 {
                return Err(NotMade::Unclear(letter, meanings));
            }
            let Control { cost, next, .. } = meanings.remove(0);
            Ok(vec![Successor { cost, next }])
        }
    }
}

fn successors_by_name(
    machine: &mut Machine,
    state: &State,
    text: &str,
) -> Result<Vec<Successor>, NotMade> {
    let level = machine.level;
    // An error counts if it is in the list of moves, or in a move that the text could mean.
    let mut attempts = machine.attempts(state);
    if let Some(stop) = attempts.cut_short {
        return Err(NotMade::Fault(stop));
    }
    let mut made = Vec::new();
    let mut failure = NotMade::NotOffered;
    while let Some(attempt) =
        attempts.next_where(|choice| is_written_as(level, state, choice, text))
    {
        match attempt.outcome {
            Ok(successor) => made.push(successor),
            Err(stop) if stop.is_fault() => return Err(NotMade::Fault(stop)),
            Err(stop) => failure = NotMade::Refused(stop),
        }
    }
    if made.is_empty() { Err(failure) } else { Ok(made) }
}

/// Sorts interpretations by cost, and keeps the cheapest way to each state.
fn keep_cheapest(interpretations: &mut Vec<Interpretation>) {
    if interpretations.len() > 1 {
        interpretations.sort_by_key(|interpretation| interpretation.cost);
        let mut seen = foldhash::HashSet::default();
        interpretations.retain(|interpretation| seen.insert(interpretation.state.clone()));
    }
}

fn is_written_as(level: &Level, state: &State, choice: &Move, text: &str) -> bool {
    let name = match choice {
        Move::Rule(rule, _) => &level.rules.moves[*rule].name.text,
        Move::Leave => "leave",
    };
    // Comparing the name first saves writing out the moves of other rules.
    text.starts_with(name) && compact(&write_move(level, state, choice)) == text
}
