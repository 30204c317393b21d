//! Reports the rows of a grid that are longer or shorter than the rest.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::cells::{cut, invisible};
use super::text::GridText;
use crate::base::diagnostic::{Code, Diagnostic, Sources, counted, grouped};
use crate::language::check::findings::Findings;
use crate::language::syntax::ast::PictureForm;

/// Blames each row that is not as wide as most are. `widths` counts the cells of each row.
pub fn report(sources: &Sources, text: &GridText, widths: &[usize], findings: &mut Findings) {
    let Some(model) = first_usual_row(widths) else { return };
    let usual = widths[model];
    for (row, &width) in widths.iter().enumerate() {
        if findings.has_had_enough() {
            return;
        }
        if width == usual {
            continue;
        }
        let span = text.rows[row];
        let cells = counted(width, "cell");
        let message =
            format!("row {} has {cells}, but row {} has {}", row + 1, model + 1, grouped(usual));
        let help = how_to_mend(sources.text(span), text.form, width, usual);
        findings.report(
            Diagnostic::error(Code::RaggedRow, span, message)
                .label(cells)
                .help(help),
        );
    }
}

/// The first row whose width is as common as any.
fn first_usual_row(widths: &[usize]) -> Option<usize> {
    let mut counts: HashMap<usize, usize> = HashMap::default();
    for &width in widths {
        *counts.entry(width).or_default() += 1;
    }
    (0..widths.len()).min_by_key(|&row| Reverse(counts[&widths[row]]))
}

fn how_to_mend(row: &str, form: PictureForm, width: usize, usual: usize) -> String {
    for char in cut(row, form).flat_map(str::chars) {
        if let Some(what) = invisible(char) {
            return format!("it has {what} (U+{:04X}) in it; take that out", char as u32);
        }
    }
    let difference = counted(width.abs_diff(usual), "cell");
    if row.contains("//") {
        "a grid has no comments; move this one out of it".into()
    } else if width < usual {
        format!("add {difference}; or declare `tile ' '`, and short rows are filled with it")
    } else {
        format!("remove {difference}, or make the other rows as long")
    }
}
