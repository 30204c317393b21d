//! Finds the places on the board that a level's lines name.

use std::borrow::Cow;

use super::coordinates::{Coordinates, PlaceNames, coordinates_in, coordinates_in_moves};
use crate::base::diagnostic::{FileId, Sources};
use crate::ide::level_edits::rewrite::Revision;
use crate::language::syntax::ast::{Decl, DeclKind, Expect, ExprKind};
use crate::language::syntax::parse_lossless;
use crate::language::syntax::token::{Token, TokenKind};

/// The tokens of a puzzle's files, and which of its names stand for places.
pub struct WrittenPlaces<'d> {
    sources: &'d Sources,
    files: Vec<(FileId, Cow<'d, [Token]>)>,
    names: PlaceNames<'d>,
}

impl<'d> WrittenPlaces<'d> {
    pub fn new(revision: &Revision<'d>) -> Self {
        let document = revision.document;
        let sources = &document.sources;
        let mut places = Self { sources, files: Vec::new(), names: PlaceNames::default() };
        for (file, _) in sources.names() {
            let tokens = if file == document.root {
                Cow::Borrowed(document.tokens())
            } else {
                Cow::Owned(parse_lossless(sources, file).tokens)
            };
            places.files.push((file, tokens));
        }
        places.names.offsets = places.offset_names();
        let decls: Vec<&Decl> =
            revision.own_decls().iter().chain(revision.shared_decls()).collect();
        for decl in &decls {
            match &decl.kind {
                DeclKind::Var { name, keys: Some(keys), .. } => {
                    let keys = sources.text(keys.span);
                    if keys == "cell" || revision.draft.blueprint.has_tag_called(keys) {
                        places.names.maps.push(&name.text);
                    }
                }
                DeclKind::Var { name, domain: Some(domain), .. }
                    if sources.text(domain.base.span) == "cell" =>
                {
                    places.names.values.push(&name.text);
                }
                DeclKind::Def { name, body, .. }
                    if matches!(body.kind, ExprKind::Cell(_))
                        && places.is_shown(&name.text, &decls) =>
                {
                    places.names.values.push(&name.text);
                }
                _ => {}
            }
        }
        places
    }

    /// The names that are added to something or taken from it, as in `p + hop` and `p + p.hop`.
    fn offset_names(&self) -> Vec<&'d str> {
        let mut names = Vec::new();
        for (_, tokens) in &self.files {
            let mut is_added = false;
            for token in tokens.iter().filter(|token| token.kind != TokenKind::Blank) {
                let text = self.sources.text(token.span);
                if token.kind != TokenKind::Name {
                    is_added = matches!(text, "+" | "-" | "+=" | "-=") || is_added && text == ".";
                } else if is_added && !names.contains(&text) {
                    names.push(text);
                }
            }
        }
        names
    }

    /// Whether a name is no offset, and a `goal`, a `start` or a `look` has it.
    fn is_shown(&self, name: &str, decls: &[&Decl]) -> bool {
        let shows = |decl: &&Decl| {
            matches!(decl.kind, DeclKind::Goal(_) | DeclKind::Start(_) | DeclKind::Look { .. })
                && self
                    .tokens_of(decl)
                    .iter()
                    .any(|token| self.sources.text(token.span) == name)
        };
        !self.names.offsets.contains(&name) && decls.iter().any(shows)
    }

    /// Whether any file has this name in its code.
    pub fn mentions(&self, name: &str) -> bool {
        let mut tokens = self.files.iter().flat_map(|(_, tokens)| tokens.iter());
        tokens.any(|token| self.sources.text(token.span) == name)
    }

    /// Whether any file reads this field, as in `c.symbol`.
    pub fn mentions_field(&self, name: &str) -> bool {
        let text = |token: &Token| self.sources.text(token.span);
        let mut pairs = self.files.iter().flat_map(|(_, tokens)| tokens.windows(2));
        pairs.any(|pair| text(&pair[0]) == "." && text(&pair[1]) == name)
    }

    fn tokens_of(&self, decl: &Decl) -> &[Token] {
        let Some((_, tokens)) = self.files.iter().find(|(file, _)| *file == decl.span.file) else {
            return &[];
        };
        let first = tokens.partition_point(|token| token.span.start < decl.span.start);
        let end = tokens.partition_point(|token| token.span.start < decl.span.end);
        &tokens[first..end]
    }

    /// All the coordinates of a declaration but those that are surely offsets.
    pub(super) fn coordinates_in(&self, decl: &Decl) -> Vec<Coordinates> {
        let mut found = coordinates_in(self.sources, decl, self.tokens_of(decl), &self.names);
        if let DeclKind::Expect(
            Expect::Wins(moves) | Expect::Refused(moves) | Expect::After { moves, .. },
        ) = &decl.kind
        {
            found.extend(coordinates_in_moves(self.sources, moves.text));
        }
        found
    }
}
