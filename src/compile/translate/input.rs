//! All that one translation is given.

use std::sync::Arc;

use crate::compile::normal::NormalForm;
use crate::compile::task::{Layout, LeftOut};
use crate::compile::thresholds::Thresholds;
use crate::language::eval::World;

/// A quick look at which ways the pieces try to go. No piece is in another's way, only the first
/// member of each class is tried, and the goal is left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Survey {
    /// A parameter that is a number is tried only until one value changes the state. Most such
    /// numbers say how far a piece goes, and not which way.
    FirstNumbers,
    EveryNumber,
}

impl Survey {
    pub const QUICKEST_FIRST: [Survey; 2] = [Survey::FirstNumbers, Survey::EveryNumber];
}

pub struct TranslationInput<'i> {
    /// `None` for a whole translation.
    pub survey: Option<Survey>,
    pub world: &'i World<'i>,
    pub form: &'i NormalForm,
    /// The stretches that the layout's timeline stands for, as indexes into `NormalForm::after`.
    pub timed_stretches: &'i [usize],
    pub layout: &'i Arc<Layout>,
    pub thresholds: Thresholds,
    pub left_out: &'i LeftOut,
}
