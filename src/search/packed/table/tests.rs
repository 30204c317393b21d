//! The table against a plain map, with several threads and as it grows.

use std::collections::HashMap;

use super::*;

const BATCHES_PER_TURN: usize = 30;

/// What one thread keeps between its turns.
struct TestThread {
    numberer: Numberer,
    rng: fastrand::Rng,
}

/// Some states, and the numbers that the table gave them.
struct NumberedBatch {
    words: Vec<u64>,
    ids: Vec<StateId>,
}

/// Random states, with repeats within a batch and across batches.
fn random_batch(rng: &mut fastrand::Rng, width: usize) -> Vec<u64> {
    let mut words = Vec::new();
    for _ in 0..rng.usize(1..200) {
        let number = rng.u64(..80_000);
        words.extend(std::iter::repeat_n(number % 3, width - 1));
        words.push(number);
    }
    words
}

impl TestThread {
    /// Numbers some batches, but stops early if the table is full.
    fn take_turn(&mut self, table: &StateTable) -> Vec<NumberedBatch> {
        let mut numbered = Vec::new();
        for _ in 0..BATCHES_PER_TURN {
            let words = random_batch(&mut self.rng, table.width);
            if table.intern(&words, &mut self.numberer).is_err() {
                break;
            }
            numbered.push(NumberedBatch { words, ids: self.numberer.ids.clone() });
        }
        numbered
    }
}

#[test]
fn equal_states_get_one_number_whichever_thread_meets_them_and_however_the_table_grows() {
    for width in 1..=3 {
        let first = vec![0; width];
        let mut table = StateTable::new(&first);
        table.is_shared = true;
        let mut model = HashMap::from([(first, 0)]);
        let mut threads = [1, 2, 3].map(|seed| TestThread {
            numberer: Numberer::default(),
            rng: fastrand::Rng::with_seed(seed),
        });
        for _ in 0..20 {
            let numbered: Vec<NumberedBatch> = std::thread::scope(|scope| {
                let running = threads.each_mut().map(|own| scope.spawn(|| own.take_turn(&table)));
                running
                    .into_iter()
                    .flat_map(|thread| thread.join().unwrap())
                    .collect()
            });
            if numbered.len() < threads.len() * BATCHES_PER_TURN {
                table.grow(threads.iter().map(|thread| &thread.numberer), None);
            }
            for NumberedBatch { words, ids } in numbered {
                for (state, &id) in words.chunks(width).zip(&ids) {
                    assert_eq!(*model.entry(state.to_vec()).or_insert(id), id);
                }
                let mut read = Vec::new();
                table.read(ids.into_iter(), &mut read);
                assert_eq!(read, words);
            }
        }
        assert!(table.slots.len() > FIRST_SLOTS);
        assert!(model.iter().all(|(state, &id)| table.find(state) == Some(id)));
        assert_eq!(table.find(&vec![u64::MAX; width]), None);
    }
}

#[test]
fn states_with_one_hash_stay_apart() {
    let table = StateTable::new(&[0, 0]);
    let mut numberer = Numberer::default();
    // The second word cancels what the first adds to the hash.
    let a = [1, hash([1])];
    let b = [2, hash([2])];
    assert_eq!(hash(a), hash(b));
    table.intern(&[a, b, a, b].concat(), &mut numberer).unwrap();
    assert_eq!(numberer.ids, [1, 2, 1, 2]);
}
