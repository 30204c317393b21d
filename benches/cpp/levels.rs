//! Seeded levels, in the forms that both sides read.

use fastrand::Rng;

use crate::boards::{self, drawn};

const SIZE: usize = 1000;

/// Codeforces 676D's input, from corner to corner.
fn doors(cells: &[u8]) -> String {
    format!("{SIZE} {SIZE}\n{}\n1 1\n{SIZE} {SIZE}\n", drawn(cells, SIZE))
}

/// The first and last cells have every door, so that the search is not over at once.
pub fn random_doors(among: &[u8]) -> String {
    let mut cells = boards::random(SIZE, among);
    for corner in [0, 1, SIZE, SIZE + 1] {
        cells[corner] = b'+';
        cells[SIZE * SIZE - 1 - corner] = b'+';
    }
    doors(&cells)
}

pub fn corridor() -> String {
    doors(&boards::corridor(SIZE))
}

pub fn crucible() -> String {
    drawn(&boards::random(SIZE, b"123456789"), SIZE) + "\n"
}

/// Boards with a blank line after each.
pub fn collection(boards: impl IntoIterator<Item = String>) -> String {
    boards.into_iter().map(|board| board + "\n\n").collect()
}

/// Shuffled at random, so about half have no solution.
pub fn sliding_tiles(rng: &mut Rng, rows: usize, cols: usize) -> String {
    let mut cells = b".123456789abcdef"[..rows * cols].to_vec();
    rng.shuffle(&mut cells);
    drawn(&cells, cols)
}

/// A room of 6 x 6 with a few pillars. No box starts against the outer wall.
pub fn sokoban(rng: &mut Rng) -> String {
    const SIDE: usize = 8;
    let is_within = |rim: usize, cell: usize| {
        let inner = rim..SIDE - rim;
        inner.contains(&(cell / SIDE)) && inner.contains(&(cell % SIDE))
    };
    let floor = |cell| if is_within(1, cell) { b' ' } else { b'#' };
    let mut cells: Vec<u8> = (0..SIDE * SIDE).map(floor).collect();
    for &symbol in b"$$$$....####@" {
        let rim = if symbol == b'$' { 2 } else { 1 };
        let free = (0..cells.len()).filter(|&cell| is_within(rim, cell) && cells[cell] == b' ');
        let cell = rng.choice(free.collect::<Vec<_>>()).expect("the room has space");
        cells[cell] = symbol;
    }
    drawn(&cells, SIDE)
}

/// The red car at the left of the third row, and as many of twelve others as happen to fit.
pub fn rush_hour(rng: &mut Rng) -> String {
    const SIDE: usize = 6;
    const RED_ROW: usize = 2;
    let mut cells = [b'.'; SIDE * SIDE];
    cells[RED_ROW * SIDE..][..2].fill(b'A');
    let mut name = b'B';
    for _ in 0..100 {
        let length = if rng.u8(..4) == 0 { 3 } else { 2 };
        let is_horizontal = rng.bool();
        let lane = rng.usize(..SIDE);
        let offset = rng.usize(..=SIDE - length);
        let place = |along| if is_horizontal { lane * SIDE + along } else { along * SIDE + lane };
        let covered = (offset..offset + length).map(place);
        let blocks_for_good = is_horizontal && lane == RED_ROW;
        if name <= b'M' && !blocks_for_good && covered.clone().all(|cell| cells[cell] == b'.') {
            for cell in covered {
                cells[cell] = name;
            }
            name += 1;
        }
    }
    drawn(&cells, SIDE)
}
