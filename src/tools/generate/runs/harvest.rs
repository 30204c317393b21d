//! What the runs have found so far. Whoever waits for them shares it, so it outlasts a job that is
//! abandoned.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::commission::Tally;
use super::find::Find;
use crate::base::limits::Limits;
use crate::language::model::Level;
use crate::tools::ablation::{idle_names, lost_names};
use crate::tools::generate::aim::Yardstick;

/// `W` is what a front end knows of how a level is written.
pub struct Harvest<W> {
    pub tally: Tally,
    /// The best level so far for each place.
    places: Mutex<Vec<Option<Arc<KeptLevel<W>>>>>,
    /// The author's own level, if it has the wanted size and meets the demands.
    pub original: OnceLock<Find>,
    /// Whether some good level changed its meaning when it was written out.
    pub has_unwritable: AtomicBool,
    /// Whether some good level is not to be added, since the file has it already.
    pub has_repeat: AtomicBool,
}

/// A level that has survived being written out.
pub struct KeptLevel<W> {
    pub find: Find,
    pub written: W,
    /// The groups and tags without which it costs the same.
    pub idle_names: Vec<String>,
    /// The author's groups and tags of which it has nothing.
    pub lost_names: Vec<String>,
}

impl<W> KeptLevel<W> {
    pub fn new(find: &Find, written: W) -> Self {
        Self { find: find.clone(), written, idle_names: Vec::new(), lost_names: Vec::new() }
    }

    /// Finds out what has become of the author's groups and tags.
    pub fn compare_with(&mut self, original: &Level, limits: &Limits) {
        // This is only for a remark, which is not worth losing the level to a limit.
        self.idle_names = idle_names(&self.find.level, limits).unwrap_or_default();
        self.lost_names = lost_names(original, &self.find.level);
    }
}

impl<W> Default for Harvest<W> {
    fn default() -> Self {
        Self {
            tally: Tally::default(),
            places: Mutex::default(),
            original: OnceLock::new(),
            has_unwritable: AtomicBool::default(),
            has_repeat: AtomicBool::default(),
        }
    }
}

impl<W> Harvest<W> {
    /// Replaces whatever had this place.
    pub fn put(&self, place: usize, level: KeptLevel<W>) {
        let mut places = self.places();
        if places.len() <= place {
            places.resize(place + 1, None);
        }
        places[place] = Some(Arc::new(level));
    }

    /// They are in the order of their places.
    pub fn levels(&self) -> Vec<Arc<KeptLevel<W>>> {
        self.places().iter().flatten().cloned().collect()
    }

    fn places(&self) -> MutexGuard<'_, Vec<Option<Arc<KeptLevel<W>>>>> {
        self.places.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Puts the levels of a set in the order of their difficulty if that is the measure, and otherwise
/// of their cost. Of those that play alike only the first stays.
pub fn in_rising_order<W>(
    levels: Vec<Arc<KeptLevel<W>>>,
    measure: Yardstick,
) -> Vec<Arc<KeptLevel<W>>> {
    let height = |find: &Find| match measure {
        Yardstick::Difficulty => find.figures.measured,
        Yardstick::Cost | Yardstick::Decisions => find.solution.cost as f64,
    };
    let mut rising: Vec<Arc<KeptLevel<W>>> = Vec::new();
    for level in levels {
        let find = &level.find;
        if !rising.iter().any(|other| other.find.plays_like(find)) {
            let place = rising.partition_point(|other| height(&other.find) <= height(find));
            rising.insert(place, level);
        }
    }
    rising
}
