//! Tests renamings, quickly or by a proof, and cuts a family down to the parts that pass.

use super::checker::{Interrupted, SymmetryChecker};
use super::family::SymmetryFamily;
use super::renaming::Renaming;
use super::trial::Trials;
use crate::compile::task::{FactoredTask, Layout};
use crate::search::algorithm::SearchBudget;

/// A member is compared with so many classes of a family, and a family is given up if none of so
/// many first members are alike. A wrong guess would otherwise take a test for every pair.
const MOST_CLASSES_TRIED: usize = 4;

/// The two tests of a renaming.
pub struct Examiner<'e, 'l> {
    layout: &'e Layout,
    trials: &'e mut Trials,
    checker: SymmetryChecker<'e, 'l>,
}

impl<'e, 'l> Examiner<'e, 'l> {
    pub fn new(
        task: &'e FactoredTask,
        trials: &'e mut Trials,
        steps: u64,
        budget: &'e mut SearchBudget<'l>,
    ) -> Self {
        let checker = SymmetryChecker::new(&task.task, steps, budget);
        Self { layout: &task.task.layout, trials, checker }
    }

    pub fn seems_a_symmetry(&mut self, renaming: &Renaming) -> Result<bool, Interrupted> {
        let passes = self.trials.passes(renaming);
        self.checker.spend(self.trials.take_steps())?;
        Ok(passes && self.checker.may_keep_goal(renaming)?)
    }

    pub fn proves(&mut self, renaming: &Renaming) -> Result<bool, Interrupted> {
        let is_proved = self.checker.proves(renaming, &mut |own| self.trials.partners(own))?;
        self.checker.spend(self.trials.take_steps())?;
        Ok(is_proved)
    }

    /// The parts of a family within which a test lets members be exchanged. Each member is tested
    /// against one other of its part, and those exchanges generate all the rest.
    pub fn split(
        &mut self,
        family: &SymmetryFamily,
        test: fn(&mut Self, &Renaming) -> Result<bool, Interrupted>,
    ) -> Result<Vec<SymmetryFamily>, Interrupted> {
        // Most often all members are alike, which two renamings are enough to show.
        if family.members.len() > 3
            && test(self, &family.exchange(self.layout, 0, 1))?
            && test(self, &family.rotation(self.layout))?
        {
            return Ok(vec![family.clone()]);
        }

        // The class that has last gained a member comes last.
        let mut classes: Vec<Vec<usize>> = Vec::new();
        for member in 0..family.members.len() {
            let mut class = Vec::new();
            for index in (0..classes.len()).rev().take(MOST_CLASSES_TRIED) {
                if test(self, &family.exchange(self.layout, classes[index][0], member))? {
                    class = classes.remove(index);
                    break;
                }
            }
            class.push(member);
            classes.push(class);
            if member == MOST_CLASSES_TRIED && classes.len() > member {
                break;
            }
        }
        classes.retain(|class| class.len() > 1);
        Ok(classes.iter().map(|class| family.part(class)).collect())
    }
}
