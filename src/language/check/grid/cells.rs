//! Cuts one line of a grid into cells, in each of its forms.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::language::syntax::ast::PictureForm;

/// The characters that may indent a row, or part its words.
pub const BLANKS: [char; 2] = [' ', '\t'];

/// Follows each cell of `PictureForm::Fields`. No decoded text holds it.
pub const END_OF_FIELD: char = '\0';

/// The cells of a row of characters, words or fields.
pub fn cut(row: &str, form: PictureForm) -> Box<dyn Iterator<Item = &str> + '_> {
    match form {
        PictureForm::Words => Box::new(row.split(BLANKS).filter(|word| !word.is_empty())),
        PictureForm::Fields => Box::new(row.split_terminator(END_OF_FIELD)),
        _ => Box::new(row.graphemes(true)),
    }
}

/// The text of each cell in a line of a picture of walls: its symbol, or else its first blank.
/// `posts` are the columns that part the cells.
pub fn between_posts<'t>(line: &'t str, posts: &[usize]) -> Vec<&'t str> {
    let mut cells: Vec<&str> = Vec::new();
    for mark in all_marks(line, posts) {
        // What stands on a post, or outside the picture, is in no cell.
        let Err(next_post) = posts.binary_search(&mark.column) else { continue };
        if next_post == 0 || next_post == posts.len() {
            continue;
        }
        let cell = next_post - 1;
        if cell == cells.len() {
            cells.push(mark.text);
        } else if next_post == cells.len() && mark.text != " " {
            cells[cell] = mark.text;
        }
    }
    cells
}

/// One character of a picture of walls.
#[derive(Clone, Copy)]
pub struct WallMark<'t> {
    pub column: usize,
    pub text: &'t str,
}

/// The characters of a line, less its indentation and its blanks. `posts` may be empty, if they are
/// not yet known.
pub fn marks<'t>(line: &'t str, posts: &[usize]) -> impl Iterator<Item = WallMark<'t>> + use<'t> {
    all_marks(line, posts)
        .skip_while(|mark| matches!(mark.text, " " | "\t"))
        .filter(|mark| mark.text != " ")
}

/// Each character of a line. Columns count characters, unless the line was lined up by eye around
/// wide ones, such as emoji. That shows in which way of counting ends the line on a post.
fn all_marks<'t>(line: &'t str, posts: &[usize]) -> impl Iterator<Item = WallMark<'t>> + use<'t> {
    let ends_on_post = |length: usize| length > 0 && posts.binary_search(&(length - 1)).is_ok();
    let by_eye = !line.is_ascii()
        && ends_on_post(line.width())
        && !ends_on_post(line.graphemes(true).count());
    let mut column = 0;
    line.graphemes(true).map(move |text| {
        let mark = WallMark { column, text };
        column += if by_eye { text.width() } else { 1 };
        mark
    })
}

/// What to call a character that looks like a blank or like nothing.
pub fn invisible(char: char) -> Option<&'static str> {
    match char {
        ' ' => None,
        '\t' => Some("a tab"),
        '\u{a0}' | '\u{202f}' => Some("a no-break space"),
        '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => Some("an invisible character"),
        _ if char.is_whitespace() => Some("an unusual space"),
        _ => char.is_control().then_some("a control character"),
    }
}
