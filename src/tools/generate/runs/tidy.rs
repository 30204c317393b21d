//! Takes away whatever does not matter to a level's solution.

use super::appraiser::{Appraisal, AppraisedDesign, Appraiser, Scrutiny};
use super::commission::Commission;
use super::find::Tidiness;
use super::merit::Merit;
use crate::base::limits::{Limit, Limits};
use crate::language::check::Design;

/// Tidying may try as many designs as the run, and at least so many.
const LEAST_TRIALS: u64 = 5000;
/// Without one of its things a level may have so many times its states, and so many more. Taking
/// away a wall that keeps two parts of a board apart can multiply them beyond any patience.
const GROWTH_OF_STATES: u64 = 16;
const FURTHER_STATES: u64 = 200_000;

/// A level with as little on it as its solution allows.
pub struct Tidied {
    pub candidate: Box<AppraisedDesign>,
    pub tidiness: Tidiness,
    /// How many designs were tried on the way.
    pub trials: u64,
}

/// The result meets the same demands at the same cost, and has no more best solutions. It has yet
/// to be measured.
pub fn tidy<'g>(
    candidate: Box<AppraisedDesign>,
    commission: &'g Commission<'g>,
    appraiser: &mut Appraiser<'g>,
    limits: &Limits,
) -> Result<Tidied, Limit> {
    let states = candidate.merit.states;
    let scrutiny = Scrutiny {
        most_states: Some(states * GROWTH_OF_STATES + FURTHER_STATES),
        most_broken_conditions: 0,
        measures: false,
    };
    let tidied = Tidied { candidate, tidiness: Tidiness::Tidy, trials: 0 };
    let mut tidier = Tidier { commission, appraiser, scrutiny, limits, tidied };
    // One thing may have mattered only because of another that has now gone.
    while tidier.take_things_away()? {}
    tidier.clear_dead_parts()?;
    Ok(tidier.tidied)
}

struct Tidier<'t, 'g> {
    commission: &'g Commission<'g>,
    appraiser: &'t mut Appraiser<'g>,
    scrutiny: Scrutiny,
    limits: &'t Limits,
    tidied: Tidied,
}

impl Tidier<'_, '_> {
    /// Goes once through the things, and says whether any went. It takes more at a time for as long
    /// as that succeeds, since on a large board most do not matter.
    fn take_things_away(&mut self) -> Result<bool, Limit> {
        let workshop = self.commission.workshop;
        let most_trials = self.commission.aim.tries.max(LEAST_TRIALS);
        let things = workshop.things(&self.tidied.candidate.design);
        self.tidied.tidiness = Tidiness::Tidy;
        let mut has_taken_any = false;
        let mut rest = &things[..];
        let mut at_a_time = 1;
        while !rest.is_empty() {
            if self.tidied.trials >= most_trials {
                self.tidied.tidiness = Tidiness::Unfinished;
                return Ok(false);
            }
            let (some, others) = rest.split_at(at_a_time.min(rest.len()));
            if self.adopt(workshop.without(&self.tidied.candidate.design, some))? {
                has_taken_any = true;
                at_a_time = 2 * some.len();
                rest = others;
            } else if some.len() > 1 {
                at_a_time = 1;
            } else {
                rest = others;
            }
        }
        Ok(has_taken_any)
    }

    fn clear_dead_parts(&mut self) -> Result<(), Limit> {
        let AppraisedDesign { design, level, .. } = &*self.tidied.candidate;
        match self
            .commission
            .workshop
            .without_dead_parts(design, level, self.limits)
        {
            Ok(cleared) => {
                self.adopt(cleared)?;
            }
            Err(Limit::States) => self.tidied.tidiness = Tidiness::Unfinished,
            Err(limit) => return Err(limit),
        }
        Ok(())
    }

    /// Goes on with a design if it is as good as the present one, and says whether it is.
    fn adopt(&mut self, design: Design) -> Result<bool, Limit> {
        let present = &self.tidied.candidate;
        let Some(wanted) = present.merit.figures else { return Ok(false) };
        if design == present.design {
            return Ok(false);
        }
        self.limits.look()?;
        self.tidied.trials += 1;
        let is_as_good = |merit: &Merit| {
            merit
                .if_acceptable()
                .is_some_and(|own| own.cost == wanted.cost && own.doublings <= wanted.doublings)
        };
        match self.appraiser.examine(design, self.scrutiny, is_as_good)? {
            Appraisal::Examined(lesser) => match self.commission.admits(&lesser.level, self.limits)
            {
                Ok(true) => {
                    self.tidied.candidate = lesser;
                    return Ok(true);
                }
                Ok(false) => {}
                Err(Limit::States) => self.tidied.tidiness = Tidiness::Unfinished,
                Err(limit) => return Err(limit),
            },
            Appraisal::TooLarge | Appraisal::AtStateLimit => {
                self.tidied.tidiness = Tidiness::Unfinished;
            }
            Appraisal::Dropped => {}
        }
        Ok(false)
    }
}
