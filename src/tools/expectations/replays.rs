//! Checks the `expect` lines that have moves, by making them.

use super::condition::why_false;
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span, counted, grouped};
use crate::base::limits::{Limit, Limits};
use crate::language::check::{WrittenMove, written_moves};
use crate::language::eval::{Stop, Why, World};
use crate::language::model::{ExpectedReplay, Expr, ReplayClaim};
use crate::tools::notation::{Spelling, Written};
use crate::tools::playback::{MOST_INTERPRETATIONS, NotMade, Playback, successors};

/// The most moves that are run for one line. They take a few seconds.
const MOST_RUN: u64 = 10_000_000;

/// One line, and how far its moves have been made.
struct LineTest<'a, 'w, 'l> {
    line: &'a ExpectedReplay,
    sources: &'a Sources,
    playback: Playback<'w, 'l>,
}

/// The error of a line that does not hold. It fails if a limit comes first.
pub fn check(
    world: &World,
    line: &ExpectedReplay,
    sources: &Sources,
    limits: &Limits,
) -> Result<Option<Diagnostic>, Limit> {
    let mut test = LineTest { line, sources, playback: Playback::new(world, MOST_RUN) };
    let error = test.run(limits)?;
    if !test.playback.has_dropped_some {
        return Ok(error);
    }
    let most = grouped(MOST_INTERPRETATIONS);
    let note = format!("these moves can be read in over {most} ways, and no more were tried");
    Ok(error.map(|error| error.note(note)))
}

impl LineTest<'_, '_, '_> {
    fn run(&mut self, limits: &Limits) -> Result<Option<Diagnostic>, Limit> {
        let written = written_moves(self.sources.text(self.line.moves), self.line.moves);
        let mut moves: Vec<Written> = written
            .filter(|written| written.count > 0)
            .map(WrittenMove::into)
            .collect();
        // The move that must be refused is not made.
        if let (ReplayClaim::Refused, Some(last)) = (&self.line.claim, moves.last_mut()) {
            last.count -= 1;
        }
        for written in &moves {
            if let Err(why) = self.playback.make(written, limits) {
                return self.not_made(why, written).map(Some);
            }
        }
        match (&self.line.claim, moves.last()) {
            (ReplayClaim::Wins, last) => Ok(self.check_win(last)),
            (ReplayClaim::Holds(condition), _) => Ok(self.check_condition(condition)),
            (ReplayClaim::Refused, Some(last)) => self.check_refusal(last),
            (ReplayClaim::Refused, None) => unreachable!("the checker demands a move"),
        }
    }

    fn check_win(&mut self, last: Option<&Written>) -> Option<Diagnostic> {
        let Playback { machine, interpretations, moves, .. } = &mut self.playback;
        let mut has_won = false;
        for interpretation in interpretations {
            match machine.is_goal(&interpretation.state) {
                Ok(is_goal) => has_won |= is_goal,
                Err(stop) => return Some(self.fault_at_end(stop)),
            }
        }
        if has_won {
            return None;
        }
        let finding = format!("is not won after {}", counted(*moves, "move"));
        let error = match last {
            Some(last) => self
                .failure(last.span, &finding)
                .label("the goal does not hold after this"),
            None => self.failure(self.line.span, "is not won at the start"),
        };
        Some(error.help("`maze verify` with these moves shows where they lead"))
    }

    fn check_condition(&mut self, condition: &Expr) -> Option<Diagnostic> {
        let Playback { machine, interpretations, moves, .. } = &mut self.playback;
        let mut holds = false;
        for interpretation in interpretations.iter() {
            match machine.constant(condition, &interpretation.state, &[]) {
                Ok(value) => holds |= value.members().all(|truth| truth.bool()),
                Err(stop) => return Some(self.fault_at_end(stop)),
            }
        }
        if holds {
            return None;
        }
        let falsehood = why_false(machine, condition, &interpretations[0].state, self.sources);
        let finding = match *moves {
            0 => "does not meet this condition at the start".into(),
            moves => format!("does not meet this condition after {}", counted(moves, "move")),
        };
        let error = self.failure(falsehood.span, &finding).label(falsehood.label);
        Some(error.help("`maze verify` with these moves shows where they lead"))
    }

    /// The line holds if, in some interpretation, the move fails however it is read.
    fn check_refusal(&mut self, last: &Written) -> Result<Option<Diagnostic>, Limit> {
        let Playback { machine, interpretations, .. } = &mut self.playback;
        let mut is_refused = false;
        let mut is_allowed = false;
        for interpretation in interpretations {
            match successors(machine, &interpretation.state, &last.spelling) {
                Ok(_) => is_allowed = true,
                Err(NotMade::Refused(_) | NotMade::NotOffered) => is_refused = true,
                Err(NotMade::AfterTheWin) => {}
                Err(why) => return self.not_made(why, last).map(Some),
            }
        }
        if is_refused {
            return Ok(None);
        }
        if !is_allowed {
            return self.not_made(NotMade::AfterTheWin, last).map(Some);
        }
        let error = self.failure(last.span, &format!("allows {}", self.next_move()));
        let help = "add the `require` or `lose` that forbids it, or remove the line";
        Ok(Some(error.label("this was to be refused").help(help)))
    }

    /// Words why the next move was not made, unless a limit is why.
    fn not_made(&mut self, why: NotMade, written: &Written) -> Result<Diagnostic, Limit> {
        let level = self.playback.machine.level;
        let place = self.next_move();
        let span = written.span;
        Ok(match (why, &written.spelling) {
            (NotMade::Stopped(limit), _) => return Err(limit),
            (NotMade::Fault(stop), _) => {
                stop.diagnostic(level).related(span, format!("at {place}"))
            }
            (NotMade::Refused(stop), _) => {
                let verb = if stop.why == Why::Lost { "is lost by" } else { "refuses" };
                self.failure(span, &format!("{verb} {place}"))
                    .related(stop.span, stop.reason(level))
                    .help("`maze play` lists the moves that each state allows")
            }
            (NotMade::NotOffered, Spelling::Name(text)) => {
                let help = self.playback.alternatives(text.split('(').next().unwrap_or_default());
                self.failure(span, &format!("does not offer {place}"))
                    .label("this is none of the moves that can be tried here")
                    .help(help)
            }
            (NotMade::AfterTheWin, _) => self
                .failure(span, &format!("is already won before {place}"))
                .help("no move follows the first state that meets the goal; leave out the rest"),
            (NotMade::TooMany, _) => {
                let message = format!("this line runs more than {} moves", grouped(MOST_RUN));
                Diagnostic::error(Code::TooLarge, span, message)
                    .help("check the count; only moves that go round in a circle may be more")
            }
            (NotMade::NotOffered | NotMade::Unclear(..), _) => unreachable!("no line has letters"),
        })
    }

    fn next_move(&self) -> String {
        format!("move {}", grouped(self.playback.moves.saturating_add(1)))
    }

    /// The error that the rules have in the state after the last move.
    fn fault_at_end(&self, stop: Stop) -> Diagnostic {
        let error = stop.diagnostic(self.playback.machine.level);
        error.related(self.line.moves, "after these moves")
    }

    /// `finding` follows the level's name.
    fn failure(&self, span: Span, finding: &str) -> Diagnostic {
        let message = format!("level \"{}\" {finding}", self.playback.machine.level.name);
        Diagnostic::error(Code::FailedExpect, span, message)
    }
}
