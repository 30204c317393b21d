//! Go to definition.

use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::language::check::Referent;
use crate::language::syntax::token::TokenKind;

/// Where the name at the cursor is declared; for the path of a `use`, the start of that file.
pub fn definition(document: &Document, offset: usize) -> Option<Span> {
    if let Some(file) = document.program.as_ref()?.file_used_at(document.place(offset)) {
        return Some(Span::new(file, 0..0));
    }
    match *document.referent(document.token_at(offset, &[TokenKind::Name])?.span)? {
        Referent::Declared { at, .. } => Some(at),
        Referent::BuiltIn(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(marked: &str) -> Option<(String, u32)> {
        let (document, offset) = Document::with_cursor(marked);
        let span = definition(&document, offset)?;
        Some((document.sources.get(span.file).name.clone(), span.start))
    }

    #[test]
    fn a_name_leads_to_the_declaration_that_is_in_sight() {
        assert_eq!(target("def n = 1\ndef f = $n"), Some(("test.maze".into(), 4)));
        assert_eq!(target("def n = 1\ndef f(n: int) = n$"), Some(("test.maze".into(), 16)));
        assert_eq!(target("def n = ro$ws"), None);
    }

    #[test]
    fn a_variable_of_a_piece_is_reached_from_a_field_and_from_with() {
        for line in ["goal p.$hp == 1", "tile 'x' holds p with $hp = 2", "look p label it.$hp"] {
            let marked = format!("piece p {{ var hp: 0..3 = 1 }}\n{line}");
            assert_eq!(target(&marked), Some(("test.maze".into(), 14)), "{line}");
        }
    }

    #[test]
    fn a_used_file_is_reached_by_its_path_and_by_its_names() {
        assert_eq!(target("use \"ru$les\""), Some(("rules".into(), 0)));
        assert_eq!(target("use \"rules\"\ndef n = sha$red"), Some(("rules".into(), 4)));
    }
}
