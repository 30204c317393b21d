//! Reads the picture of a `sprite`.

use crate::base::diagnostic::{Code, Diagnostic, Span, counted};
use crate::language::model::{Colour, Sprite};
use crate::language::syntax::ast::Word;

/// `span` is that of the colours, which stand for a sprite that has no rows.
pub fn read(colours: Vec<Colour>, rows: &[Word], span: Span) -> Result<Sprite, Box<Diagnostic>> {
    let error = |span: Span, message: String, help: &str| {
        Box::new(Diagnostic::error(Code::BadLook, span, message).help(help))
    };
    let Some(first) = rows.first() else {
        let help = "draw rows of digits between the fences, with `.` where it is clear";
        return Err(error(span, "this sprite has no rows".into(), help));
    };
    let size = first.text.chars().count();
    if size > Sprite::MAX_SIZE {
        let message = format!("a sprite may be {} wide, but this is {size}", Sprite::MAX_SIZE);
        return Err(error(first.span, message, "draw it with fewer pixels"));
    }

    let mut pixels = Vec::new();
    for row in rows {
        for (at, char) in row.text.char_indices() {
            let start = row.span.start as usize + at;
            let span = Span::new(row.span.file, start..start + char.len_utf8());
            pixels.push(pixel(char, colours.len(), span)?);
        }
        if row.text.len() != size {
            let found = counted(row.text.len(), "pixel");
            let message = format!("this row has {found}, but the sprite's first has {size}");
            return Err(error(row.span, message, "fill each row up with `.`, which is clear"));
        }
    }
    if rows.len() != size {
        let height = counted(rows.len(), "row");
        let width = counted(size, "pixel");
        let message = format!("a sprite is square, but this has {height} of {width}");
        return Err(error(first.span, message, "add rows or columns of `.`, which is clear"));
    }
    Ok(Sprite { colours, size, pixels })
}

fn pixel(char: char, colours: usize, span: Span) -> Result<Option<u8>, Box<Diagnostic>> {
    let error = |message: String| Diagnostic::error(Code::BadLook, span, message);
    match char.to_digit(10) {
        None if char == '.' => Ok(None),
        Some(digit) if (digit as usize) < colours => Ok(Some(digit as u8)),
        Some(digit) => {
            let help = format!("its colours count from 0, so the last is {}", colours - 1);
            Err(error(format!("this sprite has no colour {digit}")).help(help).into())
        }
        None => {
            let help = "write the digit of a colour, or `.` where it is clear";
            Err(error(format!("`{char}` is no pixel of a sprite")).help(help).into())
        }
    }
}
