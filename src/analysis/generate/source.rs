//! A generated level as text: by itself, or in a complete file with the author's rules as written.

use unicode_width::UnicodeWidthStr;

use super::design::Design;
use crate::check::{CheckedLevel, Program, replaces};
use crate::diagnostic::{Sources, Span};
use crate::model::{Dir, Drawing, Sides, Symbol};
use crate::solve::Solution;
use crate::syntax::ast::{Decl, DeclKind, PictureForm, PropKind};

/// If `stands_alone`, used files are written in. That can fail to check, where two of them set one
/// property of a tile.
pub fn write_source(
    sources: &Sources,
    program: &Program,
    level: &CheckedLevel,
    (design, solution): (&Design, &Solution),
    stands_alone: bool,
) -> String {
    let own = own_decls(program, level);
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
        let nearer = all_used.iter().filter(|&&(_, other)| other < depth).map(|&(other, _)| other);
        !nearer.chain(outer.iter().copied()).any(|other| replaces(other, decl))
    });
    outer.extend(
        used.iter().map(|&(decl, _)| decl).filter(|decl| !matches!(decl.kind, DeclKind::Grid(_))),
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
    // A file that was one level is that no longer, once it has a `level`.
    let original = own_decls(program, level)
        .map_or(format!("\nlevel \"{}\" {{ }}\n", level.name), |_| String::new());
    original + &level_with(sources, program, (level, name), Vec::new(), found)
}

/// `None` if the file is one level.
fn own_decls<'p>(program: &'p Program, level: &CheckedLevel) -> Option<&'p [Decl]> {
    program.decls().iter().find_map(|decl| match &decl.kind {
        DeclKind::Level { decls, .. } if decl.span == level.span => Some(&decls[..]),
        _ => None,
    })
}

/// `inner` are the declarations that it has besides the original level's.
fn level_with<'p>(
    sources: &Sources,
    program: &'p Program,
    (level, name): (&CheckedLevel, &str),
    mut inner: Vec<&'p Decl>,
    (design, solution): (&Design, &Solution),
) -> String {
    let own = own_decls(program, level).unwrap_or_default().iter();
    inner.extend(own.filter(|decl| !matches!(decl.kind, DeclKind::Expect(_) | DeclKind::Grid(_))));
    let new_start = |decl: &Decl| {
        design.starts.iter().find(|(span, _)| *span == decl.span).map(|&(_, cell)| cell)
    };
    let outer = program.decls().iter().chain(program.used_decls().map(|(decl, _)| decl));
    let overridden = outer
        .filter(|decl| new_start(decl).is_some() && !inner.iter().any(|own| own.span == decl.span));
    inner.extend(overridden.collect::<Vec<_>>());

    let has_floors = level.level.as_ref().is_some_and(|level| level.board.lattice().has_floors);
    let form = level.draft.as_ref().and_then(|draft| Some(draft.text.as_ref()?.form));
    let mut text = format!("\nlevel \"{name}\" {{\n{}", grid(&design.drawing, form, has_floors));
    for decl in inner {
        text += &match (&decl.kind, new_start(decl)) {
            (DeclKind::At { .. }, _) if !design.signs.is_empty() => without_turns(sources, decl),
            (DeclKind::Start(start), Some(cell)) => {
                let (before, after) = (
                    Span { end: start.cell.span.start, ..decl.span },
                    Span { start: start.cell.span.end, ..decl.span },
                );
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
    let (text, line) = (&source.text, source.line_around(span.start as usize));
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
    kept.map(|prop| format!("at {} {}\n", cells.join(", "), sources.text(prop.span))).collect()
}

fn grid(drawing: &Drawing, form: Option<PictureForm>, has_floors: bool) -> String {
    let &Drawing { floors, rows, cols, .. } = drawing;
    let mut texts: Vec<String> =
        (0..drawing.area()).map(|cell| drawing.symbol_at(cell).to_string()).collect();
    let (is_walled, is_words) = (!drawing.thin_walls.is_empty(), form == Some(PictureForm::Words));
    let is_filled = texts.iter().all(|text| *text == texts[0])
        && (form.is_none() || drawing.symbol_at(0) == Symbol::BLANK);
    if is_filled && !is_walled {
        let floors = if has_floors { format!("{floors} x ") } else { String::new() };
        return format!("grid {floors}{rows} x {cols} of {}\n", drawing.symbol_at(0).quoted());
    }
    let width = texts.iter().map(|text| text.width()).max().unwrap_or(1);
    if is_walled || is_words {
        texts.iter_mut().for_each(|text| *text += &" ".repeat(width - text.width()));
    }
    let floor = |floor: usize| -> String {
        let cells = floor * rows * cols..(floor + 1) * rows * cols;
        let lines = match is_walled {
            true => walled(&texts[cells.clone()], &drawing.thin_walls[cells], cols),
            false => texts[cells]
                .chunks(cols)
                .map(|row| row.join(if is_words { " " } else { "" }))
                .collect(),
        };
        lines.iter().map(|line| format!("        {line}").trim_end().to_owned() + "\n").collect()
    };
    let word = match (is_walled, is_words) {
        (true, _) => "walls ",
        (false, true) => "words ",
        (false, false) => "",
    };
    let floors: Vec<String> = (0..floors).map(floor).collect();
    format!("grid {word}\"\"\"\n{}        \"\"\"\n", floors.join("\n"))
}

/// One floor. Its texts have one width.
fn walled(texts: &[String], walls: &[Sides], cols: usize) -> Vec<String> {
    let (has, width) = (|cell: usize, side| walls[cell].has(side), texts[0].width());
    let cells = |row: usize| row * cols..(row + 1) * cols;
    let edges = |row, side| {
        let edge = |cell| if has(cell, side) { "-" } else { " " }.repeat(width + 2) + "+";
        "+".to_owned() + &cells(row).map(edge).collect::<String>()
    };
    let bar = |cell, side| if has(cell, side) { "|" } else { " " };
    let mut lines = vec![edges(0, Dir::N)];
    for row in 0..texts.len() / cols {
        let line: String =
            cells(row).map(|cell| format!(" {} {}", texts[cell], bar(cell, Dir::E))).collect();
        lines.extend([format!("{}{line}", bar(cells(row).start, Dir::W)), edges(row, Dir::S)]);
    }
    lines
}
