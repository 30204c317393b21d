//! The lists of moves and cells in a record, which may be very long.

use serde::{Serialize, Serializer};

use super::write::{Verbatim, written};
use crate::language::model::Route;

/// So many entries of a list are written at once. They are few enough to stay in the cache.
const BATCH: usize = 1024;

/// A route's moves as they are written; an empty list if there is no route.
pub struct MoveList<'a> {
    pub route: Option<&'a Route>,
}

impl Serialize for MoveList<'_> {
    /// Each different move is escaped only once.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let no_route = Route::default();
        let Route { distinct, steps, .. } = self.route.unwrap_or(&no_route);
        let texts: Vec<_> = distinct.iter().map(|taken| written(&taken.text)).collect();
        list(steps, serializer, |&step, out| out.extend_from_slice(&texts[step as usize]))
    }
}

/// Some cells, each by its floor, row and column. One is written as `[row, column]`, or as
/// `[floor, row, column]` on a board of floors.
pub struct CellList<T>(pub T);

impl<T: AsRef<[[u32; 3]]>> Serialize for CellList<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        list(self.0.as_ref(), serializer, |&[floor, row, col], out| {
            out.push(b'[');
            if floor > 0 {
                write_number(floor, b',', out);
            }
            write_number(row, b',', out);
            write_number(col, b']', out);
        })
    }
}

/// Serializes a list, each of whose entries `write` gives as JSON.
#[inline(always)]
fn list<T, S: Serializer>(
    entries: &[T],
    serializer: S,
    write: impl Fn(&T, &mut Vec<u8>),
) -> Result<S::Ok, S::Error> {
    let mut usual_length = 0;
    serializer.collect_seq(entries.chunks(BATCH).map(|batch| {
        let mut json = Vec::with_capacity(usual_length);
        for entry in batch {
            write(entry, &mut json);
            json.push(b',');
        }
        usual_length = json.capacity();
        json.pop();
        Verbatim(json)
    }))
}

/// Writes a number, and the character that ends it.
#[inline(always)]
fn write_number(mut number: u32, end: u8, out: &mut Vec<u8>) {
    // The text is put together in a register, since to copy a few bytes would take a call.
    let mut text = u128::from(end);
    let mut length = out.len() + 1;
    loop {
        text = text << 8 | u128::from(b'0' + (number % 10) as u8);
        length += 1;
        number /= 10;
        if number == 0 {
            break;
        }
    }
    out.extend_from_slice(&text.to_le_bytes());
    out.truncate(length);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_several_batches_is_written_as_serde_would_write_it() {
        let cells: Vec<_> = (0..2500).map(|n| [n % 3, n, u32::MAX >> (n % 32)]).collect();
        let lists = cells
            .iter()
            .map(|cell| if cell[0] == 0 { &cell[1..] } else { &cell[..] });
        let expected = serde_json::to_vec(&lists.collect::<Vec<_>>()).unwrap();
        assert_eq!(written(&CellList(&cells)), expected);
        assert_eq!(written(&CellList([])), b"[]");
    }
}
