//! One thing that stands under the board.

use super::form::GaugeForm;
use crate::language::model::{BodyId, Level, Map, Scalar, Subject};
use crate::present::scene::observable::Observable;

/// No more keys of a map, or members of a group, are listed.
pub const MOST_ENTRIES: usize = 32;
/// The entries of such a list are set in lines of about so many characters.
const LINE_WIDTH: usize = 44;

/// The display of one variable, map or `def` under the board.
pub struct Gauge<'l> {
    pub source: GaugeSource<'l>,
    pub name: String,
    pub form: GaugeForm,
    /// The most characters that a line of its value is likely to need.
    pub width: usize,
    /// The most lines that its value needs.
    pub height: usize,
    pub(super) entries_in_a_line: usize,
}

/// What a gauge shows. Variables are indexes into `Level::vars`.
pub enum GaugeSource<'l> {
    Observable(Observable<'l>),
    /// A variable of a piece that has a name.
    Single {
        var: usize,
    },
    /// The variable of one name that each of some members has.
    Members {
        vars: Vec<(BodyId, usize)>,
    },
}

impl<'l> Gauge<'l> {
    /// A gauge that writes out one value of this width.
    pub(super) fn new(source: GaugeSource<'l>, name: String, width: usize) -> Self {
        Self { source, name, form: GaugeForm::Words, width, height: 1, entries_in_a_line: 1 }
    }

    /// The same gauge, with room for so many values, each after a key of this width.
    pub(super) fn listing(self, entries: usize, key_width: usize) -> Self {
        let entries = entries.clamp(1, MOST_ENTRIES);
        let pitch = key_width + " = , ".len() + self.width;
        let entries_in_a_line = (LINE_WIDTH / pitch).clamp(1, entries);
        let width = entries_in_a_line * pitch - ", ".len();
        Self { width, height: entries.div_ceil(entries_in_a_line), entries_in_a_line, ..self }
    }

    /// The map that it shows, if it shows one.
    pub fn map<'m>(&self, level: &'m Level) -> Option<&'m Map> {
        match self.source {
            GaugeSource::Observable(Observable { subject: Subject::Map(map), .. }) => {
                Some(&level.maps[map])
            }
            _ => None,
        }
    }

    /// How many bars or stacks it has.
    pub fn places(&self) -> usize {
        match &self.form {
            GaugeForm::Words => 0,
            GaugeForm::Bars(bars) => bars.count,
            GaugeForm::Stacks(stacks) => stacks.keys.len(),
        }
    }

    /// What one of its bars or stacks is called: "jug 1".
    pub fn name_of_place(&self, place: usize) -> String {
        match &self.form {
            GaugeForm::Stacks(stacks) => stacks.caption(&self.name, place),
            _ => format!("{} {}", self.name, place + 1),
        }
    }

    /// The index of the bar or the stack that the rules call by this value.
    pub fn place_of(&self, level: &Level, key: Scalar) -> Option<usize> {
        let place = match (self.map(level), key) {
            (Some(map), _) => map.keys.rank(key)?,
            (None, Scalar::Int(number)) => u64::try_from(number.checked_sub(1)?).ok()?,
            (None, _) => return None,
        };
        usize::try_from(place).ok().filter(|&place| place < self.places())
    }
}
