//! A message may quote the user, whose words can be of any length.

// These count characters, and are meant to be more than any of our own words and messages have.
const LONGEST_WORD: usize = 120;
const LONGEST_MESSAGE: usize = 1200;

/// Leaves out the middle of a long message, and of each long word in it.
pub fn shortened(message: &str) -> String {
    let message = cropped(message, LONGEST_MESSAGE);
    let words: Vec<String> = message.split(' ').map(|word| cropped(word, LONGEST_WORD)).collect();
    words.join(" ")
}

/// Keeps the start and a shorter end of a text that has more than `most` characters.
fn cropped(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        return text.into();
    }
    let head: String = text.chars().take(most / 2).collect();
    let tail_start = text.char_indices().nth_back(most / 4).map_or(0, |(at, _)| at);
    format!("{head}…{}", &text[tail_start..])
}
