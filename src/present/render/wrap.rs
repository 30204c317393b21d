//! Breaks text into lines, by `textwrap`'s first fit.
//!
//! Its `fill` would find the words and measure them itself. But one of our words, such as a move,
//! may have blanks inside it; and `textwrap` adds up the widths of single characters, which is too
//! much for an emoji that is made of several. So it is given words that are already measured.

use textwrap::core::Word;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_width::UnicodeWidthStr;

/// Fills lines up to `width` columns, each after `indent`. No word is ever split, however long it is.
/// Without words, it gives one blank line.
pub fn wrap<'w>(words: impl IntoIterator<Item = &'w str>, indent: &str, width: usize) -> String {
    let measured = |word: &'w str| Word { word, width: word.width(), whitespace: " ", penalty: "" };
    let words: Vec<Word> = words.into_iter().map(measured).collect();
    if words.is_empty() { "\n".into() } else { fill(&words, indent, width) }
}

/// As `wrap`, for words that give their own width and the blanks to follow them. Without words, it
/// gives nothing.
pub(super) fn fill(words: &[Word], indent: &str, width: usize) -> String {
    let room = width as f64 - indent.len() as f64;
    let mut text = String::new();
    for line in wrap_first_fit(words, &[room]) {
        let Some((last, others)) = line.split_last() else { continue };
        text += indent;
        for word in others {
            text.extend([word.word, word.whitespace]);
        }
        text.extend([last.word, "\n"]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_stays_whole_and_counts_by_its_columns() {
        assert_eq!(wrap(["a", "push(1, 2)", "b"], "  ", 8), "  a\n  push(1, 2)\n  b\n");
        assert_eq!(wrap(["迷路", "👩‍🚀", "c"], "", 7), "迷路 👩‍🚀\nc\n");
        assert_eq!(wrap([], "  ", 8), "\n");
    }
}
