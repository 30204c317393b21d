//! Square boards that the benchmarks run, as their symbols in reading order.

/// Symbols drawn from `among`, which are the same on every run.
pub fn random(size: usize, among: &[u8]) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..size * size).map(|_| among[rng.usize(..among.len())]).collect()
}

/// Rotating doors with one winding way, so that each layer of the search has very few states.
pub fn corridor(size: usize) -> Vec<u8> {
    let is_open = |row: usize, col: usize| match row % 4 {
        1 => col == size - 1,
        3 => col == 0 || row == size - 1,
        _ => true,
    };
    let symbol = |cell| if is_open(cell / size, cell % size) { b'+' } else { b'*' };
    (0..size * size).map(symbol).collect()
}

/// A line for each row, with no line end after the last.
pub fn drawn(cells: &[u8], cols: usize) -> String {
    cells
        .chunks(cols)
        .map(String::from_utf8_lossy)
        .collect::<Vec<_>>()
        .join("\n")
}
