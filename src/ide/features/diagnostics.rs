//! What is wrong with a document, and the edits that would mend it.

use crate::base::diagnostic::{Diagnostic, Fix};
use crate::ide::document::Document;

/// An edit of the root file that mends one diagnostic.
pub struct QuickFix<'d> {
    pub title: String,
    pub edit: &'d Fix,
    pub mends: &'d Diagnostic,
}

/// The diagnostics of every file that was read. An error in a used file is also marked at the first
/// `use`, since that file may not be open.
pub fn diagnostics(document: &Document) -> Vec<Diagnostic> {
    let mut all = document.checked.diagnostics.clone();
    let is_elsewhere =
        |found: &&Diagnostic| found.is_error() && found.label.span.file != document.root;
    if let Some(found) = all.iter().find(is_elsewhere)
        && let Some(program) = &document.program
        && let Some(path) = program.uses().next()
    {
        let message = format!("a used file has an error: {}", found.message);
        let echo = Diagnostic::error(found.code, path.span, message);
        all.push(echo.related(found.label.span, "here"));
    }
    all
}

/// The fixes that lie in the root file, which is the only one that the editor has open for sure.
pub fn quick_fixes(document: &Document) -> impl Iterator<Item = QuickFix<'_>> {
    document.checked.diagnostics.iter().filter_map(|found| {
        let edit = found.fix.as_ref().filter(|fix| fix.span.file == document.root)?;
        let title = match edit.replacement.as_str() {
            "" => "Remove this".into(),
            replacement => format!("Write `{replacement}`"),
        };
        Some(QuickFix { title, edit, mends: found })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_in_a_used_file_is_marked_there_and_at_the_use() {
        let document = Document::of("use \"rules\"");
        let found = diagnostics(&document);
        let places: Vec<_> = found
            .iter()
            .map(|found| document.sources.text(found.label.span))
            .collect();
        assert_eq!(places, ["oops", "\"rules\""]);
        assert_eq!(found[1].message, "a used file has an error: nothing is called `oops`");
    }

    #[test]
    fn a_slip_is_mended_in_this_file_only() {
        let document = Document::of("use \"rules\"\ndef hoops = distanse((1, 1), (2, 2))");
        let fixes: Vec<_> = quick_fixes(&document)
            .map(|fix| (document.sources.text(fix.edit.span), fix.title))
            .collect();
        assert_eq!(fixes, [("distanse", "Write `distance`".into())]);
    }
}
