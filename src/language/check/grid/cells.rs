//! Cuts one line of a grid into cells, in each of its forms.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::language::syntax::ast::PictureForm;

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

/// The symbol of each cell in a line of cells, or else its first blank.
pub fn between_posts<'t>(line: &'t str, posts: &[usize]) -> Vec<&'t str> {
    let mut cells: Vec<&str> = Vec::new();
    for (column, mark) in columns(line, posts) {
        match posts.binary_search(&column) {
            Err(after) if after == cells.len() + 1 && after < posts.len() => cells.push(mark),
            Err(after) if after == cells.len() && after > 0 && mark != " " => {
                cells[after - 1] = mark;
            }
            _ => {}
        }
    }
    cells
}

/// Each character of a line, with its column. Columns count characters, unless the line was
/// lined up by eye around wide ones.
fn columns<'t>(line: &'t str, posts: &[usize]) -> impl Iterator<Item = (usize, &'t str)> + use<'t> {
    let ends_on_post = |length: usize| posts.binary_search(&length.wrapping_sub(1)).is_ok();
    let by_eye = !line.is_ascii()
        && ends_on_post(line.width())
        && !ends_on_post(line.graphemes(true).count());
    line.graphemes(true).scan(0, move |column, mark| {
        let here = *column;
        *column += if by_eye { mark.width() } else { 1 };
        Some((here, mark))
    })
}

/// The visible characters of a line, each with its column.
pub fn marks<'t>(
    line: &'t str,
    posts: &[usize],
) -> impl Iterator<Item = (usize, &'t str)> + use<'t> {
    columns(line, posts)
        .skip_while(|(_, mark)| matches!(*mark, " " | "\t"))
        .filter(|(_, mark)| *mark != " ")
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
