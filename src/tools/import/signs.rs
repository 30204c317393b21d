//! Reads the signs of one cell in UVa 816, such as `WLF NR *`.

use super::scanner::{ScanResult, Scanner, bad_input};
use crate::language::model::{Dir, Turn, TurnList};

const HEADINGS: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];
const TURNS: [Turn; 3] = [Turn::F, Turn::L, Turn::R];

/// The kinds of byte in well-formed signs, as a bit for each.
const BLANK: u8 = 1;
const HEADING: u8 = 2;
const TURN: u8 = 4;

/// What one byte means. A sign allows what its heading and one of its turns have in common.
#[derive(Clone, Copy)]
struct SignByte {
    kind: u8,
    /// The kinds of byte that it may follow.
    follows: u8,
    /// For a heading, every turn after it.
    heading: TurnList,
    /// For a turn, that turn after every heading.
    turn: TurnList,
    /// What it leaves of the heading before it.
    kept: TurnList,
}

/// The meaning of every byte. It is worked out at compile time, where `for` loops are not allowed.
static SIGN_BYTES: [SignByte; 256] = {
    const NONE: TurnList = TurnList::NONE;
    const WRONG: SignByte = SignByte { kind: 0, follows: 0, heading: NONE, turn: NONE, kept: NONE };
    let mut all = [WRONG; 256];
    let mut byte = 0;
    while byte < u8::MAX {
        if let Some(dir) = heading_of(byte) {
            let heading = TurnList::of(&[dir], &TURNS);
            all[byte as usize] = SignByte { kind: HEADING, follows: BLANK, heading, ..WRONG };
        } else if let Some(turn) = turn_of(byte) {
            let turn = TurnList::of(&HEADINGS, &[turn]);
            let kept = TurnList::of(&HEADINGS, &TURNS);
            all[byte as usize] =
                SignByte { kind: TURN, follows: HEADING | TURN, turn, kept, ..WRONG };
        } else if byte.is_ascii_whitespace() {
            all[byte as usize] = SignByte { kind: BLANK, follows: BLANK | HEADING | TURN, ..WRONG };
        }
        byte += 1;
    }
    all
};

const fn heading_of(letter: u8) -> Option<Dir> {
    match letter {
        b'N' => Some(Dir::N),
        b'E' => Some(Dir::E),
        b'S' => Some(Dir::S),
        b'W' => Some(Dir::W),
        _ => None,
    }
}

const fn turn_of(letter: u8) -> Option<Turn> {
    match letter {
        b'F' => Some(Turn::F),
        b'L' => Some(Turn::L),
        b'R' => Some(Turn::R),
        _ => None,
    }
}

/// Reads up to and including the `*`.
#[inline]
pub fn read_turns(scanner: &mut Scanner) -> ScanResult<TurnList> {
    match scanner.read_through(b'*', well_formed) {
        Some(turns) => Ok(turns),
        None => word_by_word(scanner),
    }
}

/// What some signs allow, or `None` if they have a mistake. Most of an input is signs, and no
/// processor can guess their letters, so nothing here branches on one.
#[inline]
fn well_formed(signs: &[u8]) -> Option<TurnList> {
    let mut turns = TurnList::NONE;
    let mut heading = TurnList::NONE;
    let mut previous = BLANK;
    let mut is_sound = true;
    for &byte in signs {
        let meaning = &SIGN_BYTES[usize::from(byte)];
        is_sound &= previous & meaning.follows != 0;
        previous = meaning.kind;
        heading = heading.intersection(meaning.kept).union(meaning.heading);
        turns = turns.union(heading.intersection(meaning.turn));
    }
    is_sound.then_some(turns)
}

/// Reads more slowly, but can say where a mistake is.
#[cold]
fn word_by_word(scanner: &mut Scanner) -> ScanResult<TurnList> {
    let mut turns = TurnList::NONE;
    loop {
        let word = scanner.word();
        if word.text == "*" {
            return Ok(turns);
        }
        let Some(heading) = word.text.bytes().next().and_then(heading_of) else {
            let help = "a sign is a heading and its turns in capitals, such as `WLF`; end each cell's signs with `*`";
            return Err(word.unexpected("a sign or the closing `*`", help));
        };
        for (at, letter) in word.text.char_indices().skip(1) {
            if letter == '*' && at + 1 == word.text.len() {
                return Ok(turns);
            }
            let Some(turn) = u8::try_from(letter).ok().and_then(turn_of) else {
                let message = format!("`{letter}` is not a turn");
                let help = "write F, L or R, and put an ordinary blank between two signs";
                return Err(bad_input(word.span_of(at, letter), message, help));
            };
            turns = turns.with(heading, turn);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Sources;

    #[test]
    fn the_table_takes_just_the_signs_that_read_word_by_word() {
        let file = Sources::default().add("signs", String::new());
        let mut random = fastrand::Rng::with_seed(816);
        let mut taken = 0;
        for _ in 0..5000 {
            let parts =
                [" N", " E", "\nS", "\tW", "F", "L", "R", "F", "L", " ", "N", "*", " * ", "é"];
            let text: String = (0..6).map(|_| parts[random.usize(..parts.len())]).collect();
            let mut by_table = Scanner::new(&text, file);
            let mut by_words = by_table.clone();
            let turns = by_table.read_through(b'*', well_formed);
            assert_eq!(turns, word_by_word(&mut by_words).ok(), "{text:?}");
            if turns.is_some() {
                assert_eq!(by_table.word().span, by_words.word().span, "{text:?}");
                taken += 1;
            }
        }
        assert!(taken > 500, "only {taken} were well formed");
    }
}
