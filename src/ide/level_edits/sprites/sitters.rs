//! The things of a level that a sprite can be drawn for, each with the `look` that draws it now.

use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::language::check::{Blueprint, Draft};
use crate::language::model::{Owner, Symbol};
use crate::language::syntax::ast::{Decl, DeclKind, LookProp, LookTarget, TileSymbols};
use crate::present::scene::spaced;
use crate::tools::redrawing::drawable_symbols;

/// A sprite as the text has it. With no rows, it stands for having none.
#[derive(Default)]
pub struct WrittenSprite<'a> {
    /// They have blanks between them.
    pub colours: &'a str,
    pub rows: Vec<&'a str>,
}

/// Something that a sprite can be drawn for.
pub struct Sitter<'d> {
    /// What a new `look` for it has before its properties. No other sitter has the same.
    pub target: String,
    /// What it is called in a list.
    pub words: String,
    /// The symbols that draw it.
    pub brushes: Vec<String>,
    /// The `sprite` that it has.
    pub sprite: Option<LookPart<'d>>,
    /// A `label` such as an emoji, which serves as its picture, and would lie over a sprite.
    pub emblem: Option<LookPart<'d>>,
}

/// One property of a `look`.
#[derive(Clone, Copy)]
pub struct LookPart<'d> {
    pub look: &'d Decl,
    pub prop: &'d LookProp,
    pub span: Span,
    /// Of two that say the same thing, the lower wins.
    depth: usize,
}

impl<'d> LookPart<'d> {
    pub fn as_sprite(&self) -> Option<WrittenSprite<'d>> {
        let LookProp::Sprite { colours, rows } = self.prop else { return None };
        let rows = rows.iter().map(|row| row.text.as_str()).collect();
        Some(WrittenSprite { colours: &colours.text, rows })
    }

    /// The look's targets and its `when`, as they are written.
    pub fn head(&self, document: &'d Document) -> &'d str {
        let DeclKind::Look { when, props, .. } = &self.look.kind else { return "" };
        let start = self.look.keyword.end;
        let end = when.as_ref().map_or(props[0].span.start, |when| when.span.end);
        let head = document.sources.text(Span { start, end, ..self.span });
        if when.is_some() {
            return head.trim();
        }
        // A block's brace, and any comment after that, come before the first property.
        head.rsplit_once('{')
            .filter(|(_, rest)| !rest.starts_with('\''))
            .map_or(head, |(head, _)| head)
            .trim()
    }

    fn is_conditional(&self) -> bool {
        matches!(self.look.kind, DeclKind::Look { when: Some(_), .. })
    }

    fn is_for(&self, symbol: Option<Symbol>, names: &[&str]) -> bool {
        let DeclKind::Look { targets, .. } = &self.look.kind else { return false };
        let number = |text: &str| Symbol::new(text).number();
        let is_between = |first: &str, last: &str| {
            symbol.is_some_and(|symbol| (number(first)..=number(last)).contains(&symbol.number()))
        };
        targets.iter().any(|target| match target {
            LookTarget::Name(name) => names.contains(&name.text.as_str()),
            LookTarget::Symbols(TileSymbols::One(one)) => is_between(&one.text, &one.text),
            LookTarget::Symbols(TileSymbols::Range(first, last)) => {
                is_between(&first.text, &last.text)
            }
            LookTarget::Symbols(TileSymbols::Other) => false,
        })
    }
}

/// The level's pieces, then its tiles, and then whatever else has a sprite already.
pub fn sitters(document: &Document, index: usize) -> Result<Vec<Sitter<'_>>, String> {
    let level = document.levels().get(index).ok_or("There is no level yet.")?;
    let draft = level
        .draft
        .as_deref()
        .ok_or("This level has no grid that can be read.")?;
    let parts = look_parts(document, level.span);
    let mut sitters = pieces_and_tiles(draft, &parts);
    for &part in &parts {
        let head = part.head(document);
        let is_listed = |sitter: &Sitter| {
            sitter.target == head || sitter.sprite.is_some_and(|own| own.head(document) == head)
        };
        if part.as_sprite().is_none() || sitters.iter().any(is_listed) {
            continue;
        }
        let rivals = parts.iter().filter(|other| other.head(document) == head);
        sitters.push(Sitter {
            target: head.into(),
            words: head.into(),
            brushes: Vec::new(),
            sprite: strongest(rivals.filter(|other| other.as_sprite().is_some())),
            emblem: None,
        });
    }
    Ok(sitters)
}

/// The properties of all looks that hold in the level with this span, in the order of the text.
fn look_parts(document: &Document, level: Span) -> Vec<LookPart<'_>> {
    let Some(program) = &document.program else { return Vec::new() };
    let shared = program.shared_decls().map(|shared| (shared.decl, shared.depth + 1));
    let own = program
        .own_decls(level)
        .unwrap_or_default()
        .iter()
        .map(|decl| (decl, 0));
    let mut parts = Vec::new();
    for (look, depth) in shared.chain(own) {
        if let DeclKind::Look { props, .. } = &look.kind {
            for prop in props {
                parts.push(LookPart { look, prop: &prop.value, span: prop.span, depth });
            }
        }
    }
    parts
}

/// The one that is furthest in, and of those the last.
fn strongest<'a, 'd: 'a>(
    parts: impl DoubleEndedIterator<Item = &'a LookPart<'d>>,
) -> Option<LookPart<'d>> {
    parts.rev().min_by_key(|part| part.depth).copied()
}

/// A sitter that is known by a symbol, or by some names, or by both. It has no words yet.
fn sitter<'d>(parts: &[LookPart<'d>], symbol: Option<Symbol>, names: &[&str]) -> Sitter<'d> {
    let own = || {
        parts
            .iter()
            .filter(|part| !part.is_conditional() && part.is_for(symbol, names))
    };
    let label = strongest(own().filter(|part| matches!(part.prop, LookProp::Label(_))));
    let is_emblem = |part: &LookPart| match part.prop {
        LookProp::Label(word) => {
            !word.text.is_empty() && !word.text.contains(char::is_alphanumeric)
        }
        _ => false,
    };
    Sitter {
        target: symbol.map_or_else(|| names.concat(), Symbol::quoted),
        words: String::new(),
        brushes: symbol.iter().map(Symbol::to_string).collect(),
        sprite: strongest(own().filter(|part| part.as_sprite().is_some())),
        emblem: label.filter(is_emblem),
    }
}

fn pieces_and_tiles<'d>(draft: &Draft, parts: &[LookPart<'d>]) -> Vec<Sitter<'d>> {
    let blueprint = &draft.blueprint;
    let symbols = drawable_symbols(draft);
    let owners: Vec<(&str, Owner)> = blueprint.rules().owners().collect();
    let mut sitters = Vec::new();
    for &(name, _) in &owners {
        sitters.push(Sitter { words: spaced(name), ..sitter(parts, None, &[name]) });
    }
    for &symbol in symbols.iter().filter(|symbol| !symbol.is_gap_in(blueprint.lattice())) {
        let mut names = Vec::new();
        let owner = first_held(blueprint, symbol);
        if owner.is_none() {
            let tags = blueprint.tags_of(symbol).into_iter();
            names.extend(tags.map(|tag| blueprint.rules().tags[tag].text.as_str()));
        }
        let mut own = sitter(parts, Some(symbol), &names);
        let is_alike = |&other: &Symbol| {
            other != symbol
                && first_held(blueprint, other) == owner
                && blueprint.have_one_ground(other, symbol)
        };
        // A symbol that holds a piece needs its own picture only to differ from others that do.
        match owners.iter().position(|&(_, each)| Some(each) == owner) {
            Some(place) if own.sprite.or(own.emblem).is_none() && !symbols.iter().any(is_alike) => {
                sitters[place].brushes.append(&mut own.brushes);
            }
            _ => {
                let words = spaced(&blueprint.symbol_in_words(symbol));
                own.words = format!("{} {words}", own.target).trim_end().into();
                sitters.push(own);
            }
        }
    }
    sitters
}

fn first_held(blueprint: &Blueprint, symbol: Symbol) -> Option<Owner> {
    blueprint.held_by(symbol).first().map(|held| held.owner)
}
