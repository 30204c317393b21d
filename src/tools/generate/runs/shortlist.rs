//! The best level of one run: tidied and handed over every so often, and not at each improvement.

use std::sync::atomic::Ordering::Relaxed;

use super::appraiser::{Appraisal, AppraisedDesign, Appraiser, Scrutiny};
use super::commission::Commission;
use super::find::{Find, Tidiness};
use super::merit::{Scoring, Standing};
use super::tidy::{Tidied, tidy};
use crate::base::limits::{Limit, Limits};

/// Nothing is tidied before this try. The first improvements come quickly, and would waste the tidying.
const FIRST_OFFER: u64 = 200;
/// After an offer the run makes so many tries for each design that was tried in tidying, which
/// keeps that to a small share of the time.
const TRIES_PER_TRIAL: u64 = 4;
/// It also makes a try for each so many that it has made. A limit then loses just a small share.
const TRIES_PER_FURTHER_TRY: u64 = 3;

/// Takes a level that is the best so far, and says whether it could use it.
pub type Recipient<'r> = dyn FnMut(&Find, &Limits) -> Result<bool, Limit> + 'r;

/// Knows the best level that a run has come to, and the best that it has handed over.
pub struct Shortlist<'g> {
    commission: &'g Commission<'g>,
    limits: Limits,
    /// The highest rank of a candidate, before any tidying.
    highest: Option<Standing>,
    /// The candidate of that rank, until it has been offered.
    waiting: Option<Box<AppraisedDesign>>,
    /// No offer is due before this try.
    next_offer: u64,
    /// Whether the next candidate that waits is to be put to the recipient as it is.
    wants_a_stand_in: bool,
    best: Option<Find>,
}

impl<'g> Shortlist<'g> {
    pub fn new(commission: &'g Commission<'g>) -> Self {
        let limits = commission.repeatable_limits();
        let next_offer = if commission.aim.is_tidy { FIRST_OFFER } else { 0 };
        Self {
            commission,
            limits,
            highest: None,
            waiting: None,
            next_offer,
            wants_a_stand_in: true,
            best: None,
        }
    }

    /// The best level that the recipient has taken.
    pub fn best(&self) -> Option<&Find> {
        self.best.as_ref()
    }

    /// The same, unless it only stands in until a level has been tidied.
    pub fn finished_best(&self) -> Option<&Find> {
        let is_tidy = self.commission.aim.is_tidy;
        self.best()
            .filter(|best| !is_tidy || best.tidiness != Tidiness::Untouched)
    }

    /// Notes a candidate if it is the best so far. It gives false for one that would be, but that
    /// fails a binding line.
    pub fn consider(
        &mut self,
        candidate: &AppraisedDesign,
        scoring: &Scoring,
    ) -> Result<bool, Limit> {
        let Some(figures) = candidate.merit.if_acceptable() else { return Ok(true) };
        let rank = Some(scoring.rank(&figures));
        if rank <= self.highest {
            return Ok(true);
        }
        let admission = self.commission.admits(&candidate.level, &self.limits);
        if self.commission.tally.skip_if_too_large(admission)? != Some(true) {
            return Ok(false);
        }
        self.highest = rank;
        self.wants_a_stand_in |= self.commission.is_watched && self.finished_best().is_none();
        self.waiting = Some(Box::new(candidate.clone()));
        Ok(true)
    }

    /// Whether a candidate has waited long enough, or may end the run.
    pub fn is_due(&self, attempt: u64, scoring: &Scoring) -> bool {
        let figures = self.waiting.as_ref().and_then(|candidate| candidate.merit.figures);
        figures.is_some_and(|figures| attempt >= self.next_offer || scoring.is_met_by(&figures))
    }

    /// Hands over an early candidate as it is. If a limit comes before an offer has been made, an
    /// untidy level is better than none.
    pub fn provide_a_stand_in(&mut self, keep: &mut Recipient) -> Result<(), Limit> {
        if self.wants_a_stand_in
            && let Some(candidate) = self.waiting.clone()
        {
            self.wants_a_stand_in = false;
            self.hand_over(&candidate, Tidiness::Untouched, keep)?;
        }
        Ok(())
    }

    /// Tidies the candidate that is waiting, and hands it over if it is still the best then.
    pub fn offer(
        &mut self,
        attempt: u64,
        appraiser: &mut Appraiser<'g>,
        scoring: &Scoring,
        keep: &mut Recipient,
    ) -> Result<(), Limit> {
        let Some(candidate) = self.waiting.take() else { return Ok(()) };
        self.next_offer = attempt + attempt / TRIES_PER_FURTHER_TRY;
        if !self.commission.aim.is_tidy {
            return self.hand_over(&candidate, Tidiness::Untouched, keep);
        }

        let is_tidying = &self.commission.tally.is_tidying;
        is_tidying.store(true, Relaxed);
        let Tidied { candidate, tidiness, trials } =
            tidy(candidate, self.commission, appraiser, &self.limits)?;
        is_tidying.store(false, Relaxed);
        self.next_offer = self.next_offer.max(attempt + trials * TRIES_PER_TRIAL);
        let scrutiny = Scrutiny { most_states: None, most_broken_conditions: 0, measures: true };
        let appraisal = appraiser.examine(candidate.design, scrutiny, |_| true)?;
        let Appraisal::Examined(measured) = appraisal else { return Ok(()) };
        let rank = measured.merit.figures.map(|figures| scoring.rank(&figures));
        if rank > self.finished_best().map(|best| scoring.rank(&best.figures)) {
            self.hand_over(&measured, tidiness, keep)?;
        }
        Ok(())
    }

    fn hand_over(
        &mut self,
        candidate: &AppraisedDesign,
        tidiness: Tidiness,
        keep: &mut Recipient,
    ) -> Result<(), Limit> {
        let tally = self.commission.tally;
        let found = Find::of(candidate, tidiness, &self.limits);
        if let Some(find) = tally.skip_if_too_large(found)?.flatten()
            && tally.skip_if_too_large(keep(&find, &self.limits))? == Some(true)
        {
            self.best = Some(find);
        }
        Ok(())
    }
}
