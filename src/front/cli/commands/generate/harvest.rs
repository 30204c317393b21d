//! What a run has found so far. The main thread shares it, so it outlasts an abandoned job.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::round_trip::Transcription;
use crate::tools::generate::{Find, Tally};

#[derive(Default)]
pub struct Harvest {
    pub tally: Tally,
    /// The best level so far for each place.
    places: Mutex<Vec<Option<KeptLevel>>>,
    /// Whether some good level changed its meaning when it was written out.
    pub has_unwritable: AtomicBool,
    /// Whether some good level is not to be added, since the file has it already.
    pub has_repeat: AtomicBool,
}

/// A level that has survived being written out.
#[derive(Clone)]
pub struct KeptLevel {
    pub find: Arc<Find>,
    pub transcription: Arc<Transcription>,
    /// The groups and tags without which it costs the same.
    pub idle_names: Vec<String>,
    /// The author's groups and tags of which it has nothing.
    pub lost_names: Vec<String>,
}

impl AsRef<Find> for KeptLevel {
    fn as_ref(&self) -> &Find {
        &self.find
    }
}

impl Harvest {
    /// Replaces whatever had this place.
    pub fn put(&self, place: usize, level: KeptLevel) {
        let mut places = self.places();
        if places.len() <= place {
            places.resize(place + 1, None);
        }
        places[place] = Some(level);
    }

    /// They are in the order of their places.
    pub fn levels(&self) -> Vec<KeptLevel> {
        self.places().iter().flatten().cloned().collect()
    }

    fn places(&self) -> MutexGuard<'_, Vec<Option<KeptLevel>>> {
        self.places.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
