//! What all the layouts that are tried for one level have in common.

use std::sync::Arc;

use super::autonomy::{Autonomy, Horizon};
use super::classes::{Bodies, interchangeable};
use super::layout;
use super::places::{Mobility, confine};
use super::thresholds::Thresholds;
use crate::base::limits::Limits;
use crate::compile::task::{Layout, Timeline};
use crate::language::eval::World;
use crate::language::model::State;

pub struct Plan<'p> {
    pub world: &'p World<'p>,
    start: &'p State,
    /// Without the timed ones.
    classes: Vec<Bodies>,
    pub timed: Option<Timed<'p>>,
}

/// The part of a state that a timeline stands for.
pub struct Timed<'p> {
    pub autonomy: Autonomy<'p>,
    /// With their places, which are the same in every layout.
    classes: Vec<(Bodies, Option<Vec<u32>>)>,
    timeline: Option<Arc<Timeline>>,
}

impl<'p> Plan<'p> {
    pub fn new(
        (world, limits): (&'p World<'p>, &Limits),
        start: &'p State,
        (thresholds, horizon): (Thresholds, Horizon),
    ) -> Self {
        let plain = Self { world, start, classes: interchangeable(world), timed: None };
        let autonomy = (thresholds.bits_for_timeline < u64::MAX)
            .then(|| Autonomy::of(world))
            .flatten();
        autonomy
            .and_then(|autonomy| plain.with_timeline(autonomy, (thresholds, horizon), limits))
            .unwrap_or(plain)
    }

    fn with_timeline(
        &self,
        autonomy: Autonomy<'p>,
        (thresholds, horizon): (Thresholds, Horizon),
        limits: &Limits,
    ) -> Option<Self> {
        let world = self.world;
        let start = self.start;
        let (own, classes): (Vec<_>, _) = self
            .classes
            .iter()
            .cloned()
            .partition(|bodies| autonomy.has_body(bodies[0]));
        let own = confine(world, start, &own, &Mobility::from_usage(world.level));
        let mut plan = Self {
            world,
            start,
            classes,
            timed: Some(Timed { autonomy, classes: own, timeline: None }),
        };
        let layout = plan.layout(None);
        let timed = plan.timed.as_mut()?;
        let bits = layout
            .slots
            .iter()
            .filter(|slot| slot.is_timed)
            .map(|slot| u64::from(slot.field.mask.count_ones()));
        let is_large = bits.sum::<u64>() >= thresholds.bits_for_timeline;
        timed.timeline = Some(
            is_large
                .then(|| timed.autonomy.timeline((world, limits), &layout, (start, horizon)))??,
        );
        Some(plan)
    }

    /// Without the timed ones.
    pub fn count_pieces(&self) -> usize {
        self.classes.iter().map(Bodies::len).sum()
    }

    /// With no `mobility`, a piece may be on any cell.
    pub fn layout(&self, mobility: Option<&Mobility>) -> Arc<Layout> {
        let mut classes = match mobility {
            Some(mobility) => confine(self.world, self.start, &self.classes, mobility),
            None => self.classes.iter().map(|bodies| (bodies.clone(), None)).collect(),
        };
        classes.extend(self.timed.iter().flat_map(|timed| timed.classes.iter().cloned()));
        let timed = self
            .timed
            .as_ref()
            .map(|timed| (&timed.autonomy, timed.timeline.clone()));
        Arc::new(layout::build(self.world, self.start, classes, timed))
    }
}
