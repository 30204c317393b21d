//! All that one translation is given.

use std::sync::Arc;

use super::profile::Profile;
use crate::compile::normal::NormalForm;
use crate::compile::task::Layout;
use crate::compile::thresholds::Thresholds;
use crate::language::eval::World;

pub struct TranslationInput<'i> {
    pub profile: Profile,
    pub world: &'i World<'i>,
    pub form: &'i NormalForm,
    /// The stretches that the layout's timeline stands for, as indexes into `NormalForm::after`.
    pub timed_stretches: &'i [usize],
    pub layout: &'i Arc<Layout>,
    pub thresholds: Thresholds,
}
