//! All that one translation is given.

use std::sync::Arc;

use crate::compile::normal::NormalForm;
use crate::compile::task::Layout;
use crate::compile::thresholds::Thresholds;
use crate::language::eval::World;

pub struct TranslationInput<'i> {
    /// Whether this is only a quick look at which ways the pieces try to go. No piece is then in
    /// another's way, only the first member of each class is tried, and the goal is left out.
    pub is_survey: bool,
    pub world: &'i World<'i>,
    pub form: &'i NormalForm,
    /// The stretches that the layout's timeline stands for, as indexes into `NormalForm::after`.
    pub timed_stretches: &'i [usize],
    pub layout: &'i Arc<Layout>,
    pub thresholds: Thresholds,
}
