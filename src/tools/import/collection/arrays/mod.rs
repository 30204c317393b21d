//! Boards as arrays, in JSON or as source code and NumPy print them.

mod boards;
mod literal;
mod statement;

pub use statement::opens;

use super::common::{Alphabet, Transcript};

pub fn read<'t>(text: &'t str, alphabet: &Alphabet, out: &mut Transcript<'t>) {
    // The boards before an error are still read.
    let mut statements = Vec::new();
    let outcome = statement::read_all(text, &mut statements, out);
    for group in statements.chunk_by(boards::are_rows_of_one_board) {
        boards::write(group, alphabet, out);
    }
    if let Err(error) = outcome {
        out.report_bad(error.place, error.message, error.help);
    }
}
