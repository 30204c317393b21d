//! A PNG image, a pixel to a cell.
//!
//! An image has no text for a diagnostic to point into, so it is given one: the board that it is
//! read as, in which a pixel's row and column are a line and a column.

mod legend;
mod pixels;

use std::num::NonZeroUsize;

use super::common::{Alphabet, Transcript};
use crate::base::diagnostic::{Code, Diagnostic, Span, either};
use crate::language::check::{END_OF_FIELD, Program, cut};
use crate::language::model::Colour;
use crate::language::syntax::MAX_FILE_BYTES;
use crate::language::syntax::ast::PictureForm;
use legend::Legend;
use pixels::{Image, Pixel};

pub use pixels::opens;

/// Half of `Colour::brightness`'s scale.
const DARKEST_LIGHT: u32 = 128;

/// The board that an image is read as.
#[derive(Default)]
pub struct ImageBoard {
    /// Its rows, in the form of `PictureForm::Fields`.
    rows: String,
    /// The first dark pixel that no `look` explains.
    first_dark: Option<Pixel>,
    /// The first light pixel that no `look` explains.
    first_light: Option<Pixel>,
    /// The first pixel whose colour is lost, since another colour stands for the same symbol.
    lost: Option<LostColour>,
}

/// The warning for a pixel that is read as the same symbol as one of another colour.
struct LostColour {
    row: usize,
    column: usize,
    message: String,
}

/// Decodes an image, and finds the symbol of each pixel.
pub fn read(
    bytes: &[u8],
    program: &Program,
    alphabet: &Alphabet,
    whole_file: Span,
) -> Result<ImageBoard, Box<Diagnostic>> {
    let error = |message: String, help: &str| {
        Box::new(Diagnostic::error(Code::BadGrid, whole_file, message).help(help))
    };
    if alphabet.lattice.is_hex() {
        return Err(error("an image cannot show a hex board".into(), "draw the board as text"));
    }
    let image = Image::decode(bytes, whole_file)?;
    let legend = Legend::of(program, alphabet);
    let mut board = ImageBoard::default();
    for row in 0..image.height {
        for (column, pixel) in image.row(row).enumerate() {
            let colour = pixel.colour();
            let this =
                || format!("the pixel in row {}, column {} is {colour}", row + 1, column + 1);
            let symbol = match legend.with_colour(colour) {
                [only] => only,
                [] => board.by_shade(pixel, row, column, &legend).ok_or_else(|| {
                    let kind = if is_dark(colour) { "is a wall" } else { "is open and empty" };
                    let help =
                        format!("give a symbol that colour, as in `look '.' color \"{colour}\"`");
                    error(format!("{}, which no `look` has, and no tile {kind}", this()), &help)
                })?,
                several => {
                    let symbols = either(several.iter().map(|symbol| format!("`{symbol}`")));
                    let help = "give each of these symbols a `look` colour of its own";
                    return Err(error(format!("{}, which could be {symbols}", this()), help));
                }
            };
            board.rows.push_str(symbol);
            board.rows.push(END_OF_FIELD);
            if board.rows.len() > MAX_FILE_BYTES {
                let help = "use shorter symbols, or a smaller image";
                return Err(error("this image makes too large a text".into(), help));
            }
        }
        board.rows.push('\n');
    }
    Ok(board)
}

fn is_dark(colour: Colour) -> bool {
    colour.brightness() < DARKEST_LIGHT
}

impl ImageBoard {
    /// The symbol for a pixel whose colour no `look` has.
    fn by_shade<'l>(
        &mut self,
        pixel: Pixel,
        row: usize,
        column: usize,
        legend: &'l Legend,
    ) -> Option<&'l String> {
        let is_dark = is_dark(pixel.colour());
        let symbol = if is_dark { &legend.first_wall } else { &legend.first_open };
        let symbol = symbol.as_ref()?;
        let first_of_shade = if is_dark { &mut self.first_dark } else { &mut self.first_light };
        let first = *first_of_shade.get_or_insert(pixel);
        if first != pixel && self.lost.is_none() {
            let shade = if is_dark { "dark" } else { "light" };
            let message = format!(
                "this pixel is {pixel} and an earlier one {first}, but both are {shade} \
                 and so are read as `{symbol}`"
            );
            self.lost = Some(LostColour { row, column, message });
        }
        Some(symbol)
    }

    /// What diagnostics show of the image.
    pub fn text(&self) -> String {
        self.rows.replace(END_OF_FIELD, "")
    }

    /// Writes the board. `text` is the copy of `self.text()` that `out` points into.
    pub fn write(&self, text: &str, width: Option<NonZeroUsize>, out: &mut Transcript) {
        for (index, (row, shown)) in self.rows.lines().zip(text.lines()).enumerate() {
            out.write(row, shown);
            out.end_row();
            if let Some(lost) = &self.lost
                && lost.row == index
            {
                let mut lengths = cut(row, PictureForm::Fields).map(str::len);
                let start: usize = lengths.by_ref().take(lost.column).sum();
                let cell = &shown[start..][..lengths.next().unwrap_or(0)];
                let help = "if the colours mean different things, give each to a symbol, \
                            as in `look 'S' color \"red\"`";
                out.warn(cell, &lost.message, help);
            }
        }
        if width.is_some() {
            out.warn(&text[..0], "an image has a width of its own", "leave out `--width`");
        }
        out.end_board(None, PictureForm::Fields, text);
    }
}
