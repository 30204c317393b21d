//! A generated level as text: by itself, or in a complete file with the author's rules as written.

use super::design::Design;
use crate::base::diagnostic::{Sources, Span};
use crate::language::check::{CheckedLevel, Program, replaces};
use crate::language::syntax::ast::{Decl, DeclKind, PropKind};
use crate::language::syntax::format;
use crate::solve::Solution;

/// If `stands_alone`, used files are written in. That can fail to check, where two of them set one
/// property of a tile.
pub fn write_source(
    sources: &Sources,
    program: &Program,
    level: &CheckedLevel,
    (design, solution): (&Design, &Solution),
    stands_alone: bool,
) -> String {
    let own = program.own_decls(level.span);
    let mut used: Vec<(&Decl, usize)> = program.used_decls().filter(|_| stands_alone).collect();
    let moves_in = !used.is_empty();
    let mut outer: Vec<&Decl> = Vec::new();
    let mut inner: Vec<&Decl> = Vec::new();
    // With used files written in, the file's own declarations go into the level to still win.
    for decl in program.decls() {
        match decl.kind {
            DeclKind::Level { .. } | DeclKind::Expect(_) | DeclKind::Grid(_) => {}
            DeclKind::Use(_) if stands_alone => {}
            DeclKind::Title(_) | DeclKind::About(_) => outer.push(decl),
            DeclKind::At { .. } | DeclKind::Start(_) if own.is_none() => inner.push(decl),
            _ if moves_in => inner.push(decl),
            _ => outer.push(decl),
        }
    }
    let all_used = used.clone();
    used.retain(|&(decl, depth)| {
        let nearer = all_used
            .iter()
            .filter(|&&(_, other)| other < depth)
            .map(|&(other, _)| other);
        !nearer.chain(outer.iter().copied()).any(|other| replaces(other, decl))
    });
    outer.extend(
        used.iter()
            .map(|&(decl, _)| decl)
            .filter(|decl| !matches!(decl.kind, DeclKind::Grid(_))),
    );
    inner.retain(|decl| !own.unwrap_or_default().iter().any(|other| replaces(other, decl)));
    let text: String = outer.iter().map(|decl| with_comments(sources, decl.span)).collect();
    text + &level_with(sources, program, (level, &level.name), inner, (design, solution))
}

/// A level to go after the file's others.
pub fn write_level(
    sources: &Sources,
    program: &Program,
    (level, name): (&CheckedLevel, &str),
    found: (&Design, &Solution),
) -> String {
    keep_lone_level(program, level)
        + &level_with(sources, program, (level, name), Vec::new(), found)
}

/// What must be added before any other level: a file that was one level is that no longer, once it
/// has a `level`.
pub fn keep_lone_level(program: &Program, level: &CheckedLevel) -> String {
    program
        .own_decls(level.span)
        .map_or(format!("\nlevel \"{}\" {{ }}\n", level.name), |_| String::new())
}

/// The original's, with the first number that makes it new.
pub fn free_name(program: &Program, original: &str) -> String {
    let is_taken = |wanted: &String| {
        let is_it = |decl: &Decl| matches!(&decl.kind, DeclKind::Level { name, .. } if name.text == *wanted);
        program.decls().iter().any(is_it)
    };
    (2..)
        .map(|number| format!("{original} {number}"))
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}

/// What is written here has no layout yet.
pub fn formatted(rough: String) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add("", rough);
    format(&sources, file).ok()
}

/// `inner` are the declarations that it has besides the original level's.
fn level_with<'p>(
    sources: &Sources,
    program: &'p Program,
    (level, name): (&CheckedLevel, &str),
    mut inner: Vec<&'p Decl>,
    (design, solution): (&Design, &Solution),
) -> String {
    let own = program.own_decls(level.span).unwrap_or_default().iter();
    inner.extend(own.filter(|decl| !matches!(decl.kind, DeclKind::Expect(_) | DeclKind::Grid(_))));
    let new_start = |decl: &Decl| {
        design
            .starts
            .iter()
            .find(|(span, _)| *span == decl.span)
            .map(|&(_, cell)| cell)
    };
    let outer = program
        .decls()
        .iter()
        .chain(program.used_decls().map(|(decl, _)| decl));
    let overridden = outer
        .filter(|decl| new_start(decl).is_some() && !inner.iter().any(|own| own.span == decl.span));
    inner.extend(overridden.collect::<Vec<_>>());

    let grid = level
        .draft
        .as_ref()
        .map_or(String::new(), |draft| draft.write(&design.drawing, ""));
    let mut text = format!("\nlevel \"{name}\" {{\n{grid}\n");
    for decl in inner {
        text += &match (&decl.kind, new_start(decl)) {
            (DeclKind::At { .. }, _) if !design.signs.is_empty() => without_turns(sources, decl),
            (DeclKind::Start(start), Some(cell)) => {
                let before = Span { end: start.cell.span.start, ..decl.span };
                let after = Span { start: start.cell.span.end, ..decl.span };
                format!("{}{cell}{}\n", sources.text(before), sources.text(after))
            }
            _ => with_comments(sources, decl.span),
        };
    }
    for (cell, turns) in &design.signs {
        text += &format!("at {cell} turns {turns}\n");
    }
    text + &format!("expect cost {}\nexpect solutions {}\n}}\n", solution.cost, solution.count)
}

/// A declaration on lines of its own, with the comments and the blank line that go with it.
fn with_comments(sources: &Sources, span: Span) -> String {
    let source = sources.get(span.file);
    let text = &source.text;
    let line = source.line_around(span.start as usize);
    let is_first = text[line.start..span.start as usize].trim().is_empty();
    let above = text[..line.start]
        .lines()
        .rev()
        .take_while(|line| is_first && (line.trim().is_empty() || line.trim().starts_with("//")));
    let mut lines: Vec<&str> = above.collect();
    lines.reverse();
    let rest = &text[span.end as usize..source.line_around(span.end as usize).end];
    let whole =
        format!("{}{}", sources.text(span), if rest.trim().starts_with("//") { rest } else { "" });
    lines.push(&whole);
    lines.join("\n") + "\n"
}

fn without_turns(sources: &Sources, decl: &Decl) -> String {
    let DeclKind::At { cells, props } = &decl.kind else { return String::new() };
    let cells: Vec<&str> = cells.iter().map(|cell| sources.text(cell.span)).collect();
    let kept = props.iter().filter(|prop| !matches!(prop.kind, PropKind::Turns(_)));
    kept.map(|prop| format!("at {} {}\n", cells.join(", "), sources.text(prop.span)))
        .collect()
}
