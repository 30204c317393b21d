//! The maps in which the translation keeps what it has worked out.

use std::cell::RefCell;

use foldhash::HashMap;

/// Room for so many entries is made at the start, which spares small levels all rehashing.
const INITIAL_CAPACITY: usize = 200;

/// A cache that gets about one entry for each operator.
pub fn new_cache<K, V>() -> RefCell<HashMap<K, V>> {
    RefCell::new(HashMap::with_capacity_and_hasher(INITIAL_CAPACITY, Default::default()))
}
