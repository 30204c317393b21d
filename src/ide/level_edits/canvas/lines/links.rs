//! Draws links between cells, and takes them out of their chains.

use crate::base::diagnostic::Span;
use crate::ide::level_edits::canvas::series::is_other;
use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::canvas::tool::{BoardMark, Tool, ToolChoice, Toolset};
use crate::ide::level_edits::rewrite::Section;
use crate::language::model::{Cell, Colour, Look, Scalar, Subject, number_in};
use crate::language::syntax::ast::{Chain, Decl, DeclKind, Expr, PropKind};

const HINT: &str = "Drag from end to end. Again to remove it.";
/// More kinds of link than this would crowd out the board.
const MOST_KINDS: usize = 12;
/// A new link joins a line that is no longer than this, so that the line stays easy to read.
const MOST_BYTES_TO_JOIN: usize = 72;

/// One `->` or `<->` of a chain.
pub struct ChainArrow<'d> {
    pub from: &'d Expr,
    pub to: &'d Expr,
    goes_back: bool,
}

fn arrows_of(chain: &Chain) -> impl Iterator<Item = ChainArrow<'_>> {
    let ends = chain.ends.windows(2).zip(&chain.goes_back);
    ends.map(|(ends, &goes_back)| ChainArrow { from: &ends[0], to: &ends[1], goes_back })
}

fn chains_of(decl: &Decl) -> &[Chain] {
    match &decl.kind {
        DeclKind::Link { chains, .. } => chains,
        _ => &[],
    }
}

/// All the chains of a `link` line.
fn span_of_chains(decl: &Decl) -> Option<Span> {
    let chains = chains_of(decl);
    Some(
        chains
            .first()?
            .ends
            .first()?
            .span
            .to(chains.last()?.ends.last()?.span),
    )
}

/// The attributes of a `link` line, in one spelling. It gives `None` for any other line.
fn attributes_of(sheet: &LevelSheet, decl: &Decl) -> Option<String> {
    let DeclKind::Link { props, .. } = &decl.kind else { return None };
    let mut written = Vec::new();
    for prop in props {
        if let PropKind::Attribute { name, value } = &prop.kind {
            written.push(format!("{} = {}", name.text, sheet.text(value.span)));
        }
    }
    Some(written.join("; "))
}

/// A brush for each kind of link that any level has, and for the other values of its enum.
pub fn toolsets(sheet: &LevelSheet) -> Vec<Toolset> {
    let mut kinds = Vec::new();
    for attributes in sheet.precedents().filter_map(|decl| attributes_of(sheet, decl)) {
        if kinds.len() < MOST_KINDS {
            number_in(&mut kinds, attributes);
        }
    }
    for known in kinds.clone() {
        let Some((name, value)) = known.split_once(" = ") else { continue };
        let enums = sheet.draft().blueprint.rules().enums.iter();
        for each in enums.filter(|each| each.values.iter().any(|own| own == value)) {
            for value in &each.values {
                number_in(&mut kinds, format!("{name} = {value}"));
            }
        }
    }
    if kinds.is_empty() && sheet.places.mentions("links") {
        kinds.push(String::new());
    }
    kinds
        .iter()
        .take(MOST_KINDS)
        .map(|attributes| toolset(sheet, attributes))
        .collect()
}

fn toolset(sheet: &LevelSheet, attributes: &str) -> Toolset {
    let mut words = Vec::new();
    let mut colour = None;
    for (name, value) in attributes.split("; ").filter_map(|prop| prop.split_once(" = ")) {
        let is_number = value.starts_with(|char: char| char.is_ascii_digit());
        words.push(if is_number { format!("{name} {value}") } else { value.into() });
        colour = colour.or(colour_of(sheet, value));
    }
    let name = if words.is_empty() { "link".into() } else { words.join(", ") };
    let choice = |label, goes_back| {
        let tool = Tool::Link { attributes: attributes.into(), goes_back };
        ToolChoice::new(&format!("link {attributes}"), label, tool)
    };
    let mut toolset =
        Toolset::new(&name, HINT, vec![choice("both ways", true), choice("one way", false)]);
    toolset.colour = colour;
    if sheet.draft().error.is_some() {
        let lines = lines_with(sheet, attributes);
        for arrow in lines.into_iter().flat_map(chains_of).flat_map(arrows_of) {
            let to = sheet.index_of(arrow.to);
            toolset
                .marks
                .extend(sheet.index_of(arrow.from).map(|cell| BoardMark { cell, to }));
        }
    }
    toolset
}

/// The colour that a `look` gives to the value of an enum.
fn colour_of(sheet: &LevelSheet, name: &str) -> Option<Colour> {
    let rules = sheet.draft().blueprint.rules();
    let value = rules.enums.iter().zip(0..).find_map(|(each, kind)| {
        Some(Scalar::Enum(kind, each.values.iter().position(|value| value == name)? as u32))
    })?;
    Look::unconditional(&rules.looks.about(None, Some(Subject::EnumValue(value)))).colour
}

fn lines_with<'d>(sheet: &LevelSheet<'d>, attributes: &str) -> Vec<&'d Decl> {
    let mut lines = sheet.decls.clone();
    lines.retain(|decl| attributes_of(sheet, decl).is_some_and(|own| own == attributes));
    lines
}

/// Links two cells or, if just such a link is there, removes it.
pub fn toggle(
    sheet: &mut LevelSheet,
    attributes: &str,
    goes_back: bool,
    from: Cell,
    to: Cell,
) -> Result<(), EditObstacle> {
    if from == to {
        return Err("A link needs two cells.".into());
    }
    let lines = lines_with(sheet, attributes);
    let mut in_the_way = Vec::new();
    let mut was_there = false;
    for arrow in lines.iter().flat_map(|decl| chains_of(decl)).flat_map(arrows_of) {
        let ends = sheet.cell_of(arrow.from).zip(sheet.cell_of(arrow.to));
        if ends == Some((from, to)) || ends == Some((to, from)) && (goes_back || arrow.goes_back) {
            in_the_way.push(arrow.from.span);
            was_there |= arrow.goes_back == goes_back;
        }
    }
    for decl in &lines {
        remove(sheet, decl, &|arrow| in_the_way.contains(&arrow.from.span))?;
    }
    if was_there {
        return Ok(());
    }
    let arrow = if goes_back { "<->" } else { "->" };
    let link = format!("{} {arrow} {}", written_end(sheet, from), written_end(sheet, to));
    let has_room = |decl: &&&Decl| {
        in_the_way.is_empty()
            && sheet.revision.owns(decl.span)
            && decl.span.bytes().len() <= MOST_BYTES_TO_JOIN
    };
    if let Some(chains) = lines.iter().rfind(has_room).and_then(|decl| span_of_chains(decl)) {
        sheet
            .revision
            .replace(Span { start: chains.end, ..chains }, format!(", {link}"));
    } else if attributes.is_empty() {
        sheet.revision.add_line(Section::Setup, format!("link {link}"));
    } else {
        sheet
            .revision
            .add_line(Section::Setup, format!("link {link} {{ {attributes} }}"));
    }
    Ok(())
}

/// A place that has a name of its own is known by that, so that its links follow when it is moved.
fn written_end(sheet: &LevelSheet, cell: Cell) -> String {
    let draft = sheet.draft();
    let blueprint = &draft.blueprint;
    let drawing = &draft.drawing;
    let symbol = drawing.symbol_at(draft.topology().index(cell).unwrap_or(0));
    let is_name = is_other(blueprint, symbol)
        || blueprint.is_end_of_link(symbol)
        || symbol.as_char().is_none();
    let count = (0..drawing.area())
        .filter(|&index| drawing.symbol_at(index) == symbol)
        .count();
    if is_name && count == 1 { symbol.quoted() } else { cell.to_string() }
}

/// Takes some arrows out of a `link` line. Their chains fall apart there.
pub fn remove(
    sheet: &mut LevelSheet,
    decl: &Decl,
    is_to_go: &dyn Fn(&ChainArrow) -> bool,
) -> Result<(), EditObstacle> {
    let mut pieces: Vec<Span> = Vec::new();
    let mut is_changed = false;
    for arrow in chains_of(decl).iter().flat_map(arrows_of) {
        match pieces.last_mut() {
            _ if is_to_go(&arrow) => is_changed = true,
            Some(piece) if piece.end == arrow.from.span.end => *piece = piece.to(arrow.to.span),
            _ => pieces.push(arrow.from.span.to(arrow.to.span)),
        }
    }
    let Some(chains) = span_of_chains(decl).filter(|_| is_changed) else { return Ok(()) };
    sheet.claim(decl)?;
    let texts: Vec<&str> = pieces.iter().map(|&piece| sheet.text(piece)).collect();
    if texts.is_empty() {
        sheet.revision.remove_code(decl.span);
    } else {
        sheet.revision.replace_list(chains, &texts);
    }
    Ok(())
}
