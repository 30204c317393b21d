//! Spoils sample files a little, so that much of each is still understood.

use fastrand::Rng;

/// What tends to upset a parser: brackets, odd characters, huge numbers and stray keywords.
#[rustfmt::skip]
const SCRAPS: [&str; 68] = [
    "{", "}", "(", ")", "[", "]", "\"", "\"\"\"", "'", "\n", ";", ",", "..", ".", "=", "-", "*", "//",
    " ", "\t", "\r", "\0", "\u{1b}", "\u{a0}", "é", "e\u{301}", "👩‍🚀", "┼",
    "0", "-1", "9223372036854775807", "{}", "(0, 0)", "'12'",
    "wall", " in ", " not ", " is ", "set of ", "list of ", "if ", " else ", "try ", " joined", " -> ",
    "level \"x\" {", "grid walls ", "grid words ", "first(x in {}: true)",
    "board hex\n", "board floors wrap\n", "board none\n",
    "map of 1..3 to ", "{1: 0, other: 1}", ":", " with hp = 1", " { var hp: 0..1 = 0 }", ", x in dir",
    "together { ", "cycle ", " by ", "region((1, 1), a -> b: true)", "wall if ", "edge ':' wall if true\n",
    "start grid ", "goal pattern ", " when ", " after \"\"",
];

/// One of the texts, with up to three changes to its words, and now and then a spoilt byte.
pub fn mutated(texts: &[String], rng: &mut Rng) -> Vec<u8> {
    let mut words = words_of_any(texts, rng);
    for _ in 0..rng.usize(1..4) {
        let donor = words_of_any(texts, rng);
        let borrowed = &donor[rng.usize(..donor.len())..];
        mutate(&mut words, borrowed, rng);
    }

    let mut bytes = words.concat().into_bytes();
    if rng.u8(..30) == 0 && !bytes.is_empty() {
        let at = rng.usize(..bytes.len());
        bytes[at] = rng.u8(..);
    }
    bytes
}

/// Each word keeps the character that ends it.
fn words_of_any<'t>(texts: &'t [String], rng: &mut Rng) -> Vec<&'t str> {
    let text = &texts[rng.usize(..texts.len())];
    text.split_inclusive(|char: char| !char.is_alphanumeric()).collect()
}

/// Makes one change. `borrowed` is the tail of another file, from which words may be taken.
fn mutate<'t>(words: &mut Vec<&'t str>, borrowed: &[&'t str], rng: &mut Rng) {
    let at = rng.usize(..=words.len());
    let end = words.len().min(at + rng.usize(..4));
    let ends_line = |word: &&str| word.ends_with('\n');
    match rng.u8(..6) {
        0 => {
            words.drain(at..end);
        }
        1 => {
            words.splice(at..end, [SCRAPS[rng.usize(..SCRAPS.len())]]);
        }
        2 => {
            words.splice(at..at, borrowed.iter().copied().take(rng.usize(..30)));
        }
        // A whole line, or a word for a word, often leaves the file legal.
        3 => {
            let line = borrowed.split_inclusive(ends_line).nth(1).unwrap_or_default();
            let start = words[..at].iter().rposition(ends_line).map_or(0, |last| last + 1);
            words.splice(start..start, line.iter().copied());
        }
        _ if at < words.len() => {
            let ending = words[at].chars().last();
            let mut alike = words.clone();
            alike.retain(|word| word.chars().last() == ending);
            words[at] = alike[rng.usize(..alike.len())];
        }
        _ => words.truncate(rng.usize(..=words.len())),
    }
}
