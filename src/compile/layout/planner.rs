//! What all the layouts that are tried for one level have in common.

use std::cell::OnceCell;
use std::sync::Arc;

use super::allot::{TimedParts, allot};
use super::classes::{Bodies, interchangeable};
use super::constants::Constants;
use super::places::{ConfinedClass, Mobility, confine};
use crate::base::limits::Limits;
use crate::compile::normal::{NormalForm, normalise};
use crate::compile::task::{Layout, Timeline};
use crate::compile::thresholds::Thresholds;
use crate::compile::timeline::{Autonomy, Horizon, TimelineRequest, simulate};
use crate::language::eval::World;
use crate::language::model::State;

/// Makes the layouts of one level. They differ only in where each piece may be.
pub struct Planner<'p> {
    pub world: &'p World<'p>,
    start: &'p State,
    /// It is made when it is first needed, which for a tiny level is never.
    form: OnceCell<NormalForm>,
    constants: Constants,
    /// The classes of the pieces that are not timed.
    classes: Vec<Bodies>,
    timed: Option<Timed>,
    /// See `Thresholds::most_listed_places`.
    most_listed: usize,
}

/// The part of a state that a timeline stands for.
struct Timed {
    autonomy: Autonomy,
    /// Their places are the same in every layout, since the rows are packed with them.
    classes: Vec<ConfinedClass>,
    timeline: Arc<Timeline>,
}

impl<'p> Planner<'p> {
    /// Works out a timeline too, if the level repays one. `limits` only cut that short.
    pub fn new(
        world: &'p World<'p>,
        start: &'p State,
        thresholds: Thresholds,
        horizon: Horizon,
        limits: &Limits,
    ) -> Self {
        let form = OnceCell::new();
        let constants = Constants::of(world.level, || form.get_or_init(|| normalise(world.level)));
        let classes = interchangeable(world, &constants);
        let most_listed = thresholds.most_listed_places;
        let mut planner = Self { world, start, form, constants, classes, timed: None, most_listed };
        if world.level.rules.after.is_empty() || thresholds.bits_for_timeline == u64::MAX {
            return planner;
        }
        let first_ticks = thresholds.first_ticks;
        let request = TimelineRequest { start, horizon, first_ticks, limits };
        if let Some(timed) = planner.find_timed(request, thresholds.bits_for_timeline) {
            planner
                .classes
                .retain(|bodies| !timed.autonomy.parts.has_body(bodies[0]));
            planner.timed = Some(timed);
        }
        planner
    }

    /// What evolves by itself, if that takes at least `least_bits` and its timeline is not too long.
    fn find_timed(&self, request: TimelineRequest, least_bits: u64) -> Option<Timed> {
        let world = self.world;
        let autonomy = Autonomy::of(world, self.form())?;
        let (timed, untimed): (Vec<Bodies>, Vec<Bodies>) = self
            .classes
            .iter()
            .cloned()
            .partition(|bodies| autonomy.parts.has_body(bodies[0]));
        let mobility = Mobility::from_usage(world.level);
        let classes = confine(world, self.start, &timed, &mobility, self.most_listed);

        // Rows are packed by a layout, so there is first one that has timed slots but no timeline.
        let untimed = untimed.iter().map(ConfinedClass::anywhere);
        let all_classes = untimed.chain(classes.iter().cloned()).collect();
        let parts = TimedParts { autonomy: &autonomy, timeline: None };
        let layout = allot(world, self.start, &self.constants, all_classes, Some(parts));
        let timed_slots = layout.slots.iter().filter(|slot| slot.is_timed);
        let bits: u64 = timed_slots.map(|slot| u64::from(slot.field.mask.count_ones())).sum();
        if bits < least_bits {
            return None;
        }

        let timeline = Arc::new(simulate(world, self.form(), &autonomy, &layout, request)?);
        Some(Timed { autonomy, classes, timeline })
    }

    /// The normal form of the level's rules.
    pub fn form(&self) -> &NormalForm {
        self.form.get_or_init(|| normalise(self.world.level))
    }

    /// The stretches that the timeline stands for, as ascending indexes into `NormalForm::after`.
    pub fn timed_stretches(&self) -> &[usize] {
        self.timed.as_ref().map_or(&[], |timed| &timed.autonomy.stretches)
    }

    /// How many pieces are not timed.
    pub fn count_pieces(&self) -> usize {
        self.classes.iter().map(Bodies::len).sum()
    }

    /// A layout for pieces that move at most so. With no `mobility`, a piece may be on any cell.
    pub fn layout(&self, mobility: Option<&Mobility>) -> Arc<Layout> {
        let mut classes = match mobility {
            Some(mobility) => {
                confine(self.world, self.start, &self.classes, mobility, self.most_listed)
            }
            None => self.classes.iter().map(ConfinedClass::anywhere).collect(),
        };
        let mut parts = None;
        if let Some(timed) = &self.timed {
            classes.extend(timed.classes.iter().cloned());
            let timeline = Some(timed.timeline.clone());
            parts = Some(TimedParts { autonomy: &timed.autonomy, timeline });
        }
        Arc::new(allot(self.world, self.start, &self.constants, classes, parts))
    }
}

/// A layout that rests on no analysis of the rules: a piece may be anywhere, and every variable may
/// change. Of the start it knows only the headings, as they are before any forced step.
pub fn roomy_layout(world: &World) -> Layout {
    let start = &world.start();
    let constants = Constants::default();
    let classes = interchangeable(world, &constants);
    allot(world, start, &constants, classes.iter().map(ConfinedClass::anywhere).collect(), None)
}
