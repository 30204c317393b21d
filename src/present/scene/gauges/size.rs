//! How much room a gauge's value needs.

use unicode_width::UnicodeWidthStr;

use crate::language::model::{Level, Scalar, Set, Value, VarKind};
use crate::present::scene::names::{MOST_MEMBERS, scalar_in_words, value_in_words};

/// A domain may be huge, so the width of its values is judged by so many, and by the last.
const VALUES_MEASURED: u64 = 64;

/// How much a gauge must have room for, so that it keeps its place from state to state.
#[derive(Default)]
pub struct GaugeSize {
    pub members: usize,
    /// The greatest number among the members.
    pub greatest: i64,
    /// The characters of the whole value in words.
    pub width: usize,
}

impl GaugeSize {
    pub fn of_variable(level: &Level, var: usize) -> Self {
        let domain = &level.vars[var].domain;
        let members = match level.vars[var].kind {
            VarKind::Scalar => 1,
            VarKind::Set => usize::try_from(domain.len()).unwrap_or(usize::MAX),
            VarKind::List { longest, .. } => longest,
        };
        let last = domain.len().checked_sub(1).map(|rank| domain.nth(rank));
        let greatest = if let Some(Scalar::Int(number)) = last { number } else { 0 };

        let widest = widest_of(level, domain);
        let width = if members == 1 {
            widest
        } else {
            // Each member is followed by a blank, and an ellipsis may come last.
            let words = members.min(MOST_MEMBERS + 1);
            (words * (widest + 1)).max("none".len())
        };
        Self { members, greatest, width }
    }

    /// A `def` has no domain, so it is judged by its value at the start. Its members may pour into
    /// one, and its text may grow a little.
    pub fn of_value(level: &Level, start: &Value) -> Self {
        Self {
            members: start.members().count(),
            greatest: start.members().map(Scalar::int).fold(0, i64::saturating_add),
            width: value_in_words(level, start).width() + 2,
        }
    }
}

/// About the most characters that a member of a set needs.
pub fn widest_of(level: &Level, set: &Set) -> usize {
    let ranks = (0..set.len().min(VALUES_MEASURED)).chain(set.len().checked_sub(1));
    ranks
        .map(|rank| scalar_in_words(level, set.nth(rank)).width())
        .max()
        .unwrap_or(0)
}
