//! Go to definition, and completion.

use lsp_types::{CompletionItem, CompletionItemKind as Kind, CompletionOptions, Location};

use super::document::Document;
use crate::check::{FIELDS, FUNCTIONS, Mention};
use crate::diagnostic::Span;
use crate::disk::{self, Disk};
use crate::model::{Dir, Turn};
use crate::syntax::{DECLARATION_WORDS, OTHER_WORDS, PROPERTY_WORDS, STATEMENT_WORDS};

const FURTHER_WORDS: [&str; 19] = [
    "solid",
    "joined",
    "facing",
    "leaving",
    "cost",
    "solutions",
    "unsolvable",
    "clockwise",
    "counterclockwise",
    "half",
    "none",
    "other",
    "dir",
    "compass",
    "turn",
    "bool",
    "cell",
    "rows",
    "cols",
];

pub fn definition(document: &Document, place: Span) -> Option<Location> {
    match document.program.as_ref()?.uses().find(|path| path.span.contains(place)) {
        Some(path) => {
            let used = disk::beside(&document.sources.get(document.root).name, &path.text);
            let identity = Disk::identity_of(&used.to_string_lossy());
            let (file, _) =
                document.sources.names().find(|(_, name)| Disk::identity_of(name) == identity)?;
            document.location(Span::new(file, 0..0))
        }
        None => document.location(document.mention(place)?.declared),
    }
}

pub fn completion_options() -> CompletionOptions {
    CompletionOptions { trigger_characters: Some(vec![".".into()]), ..CompletionOptions::default() }
}

pub fn completions(document: &Document, place: Span) -> Vec<CompletionItem> {
    let before = &document.sources.get(place.file).text[..place.start as usize];
    let is_in_grid = before.matches("\"\"\"").count() % 2 == 1;
    let before = before.trim_end_matches(|char: char| char.is_alphanumeric() || char == '_');
    if is_in_grid
        || before.ends_with("'.")
        || before.ends_with("..")
        || before.rsplit('\n').next().is_some_and(|line| line.contains("//"))
    {
        return Vec::new();
    }
    let item = |label: &str, kind, detail: Option<&String>| CompletionItem {
        label: label.into(),
        kind: Some(kind),
        detail: detail.cloned(),
        ..Default::default()
    };
    let words =
        |words: &[&str], kind| words.iter().map(|word| item(word, kind, None)).collect::<Vec<_>>();
    let declared =
        document.checked.mentions.iter().filter(|mention| {
            mention.span == mention.declared && is_visible(document, mention, place)
        });
    let named = |mention: &Mention| {
        item(document.sources.text(mention.span), Kind::VARIABLE, Some(&mention.about))
    };
    let mut items: Vec<CompletionItem> = match before.ends_with('.') {
        true => declared
            .filter(|mention| mention.about.starts_with("attribute"))
            .map(named)
            .chain(words(&FIELDS, Kind::FIELD))
            .collect(),
        false => {
            let keywords = [
                &DECLARATION_WORDS.map(|(word, _)| word)[..],
                &PROPERTY_WORDS,
                &STATEMENT_WORDS,
                &OTHER_WORDS,
                &FURTHER_WORDS,
            ]
            .concat();
            let constants = [&Dir::COMPASS.map(Dir::name)[..], &Turn::ALL.map(Turn::name)].concat();
            let built_in = [
                words(&FUNCTIONS, Kind::FUNCTION),
                words(&keywords, Kind::KEYWORD),
                words(&constants, Kind::CONSTANT),
            ];
            declared.map(named).chain(built_in.concat()).collect()
        }
    };
    items.sort_by(|a, b| a.label.cmp(&b.label));
    items.dedup_by(|later, first| later.label == first.label);
    items
}

/// A local is offered only after it, within its own declaration.
fn is_visible(document: &Document, mention: &Mention, place: Span) -> bool {
    let is_local = mention.about.starts_with(['`'])
        || ["parameter", "local"].iter().any(|kind| mention.about.starts_with(kind));
    let shares_declaration = || {
        let mut decls = document.program.iter().flat_map(|program| program.decls());
        decls
            .rfind(|decl| decl.span.start <= place.start)
            .is_some_and(|decl| decl.span.contains(mention.span))
    };
    !is_local || mention.span.end < place.start && shares_declaration()
}
