//! What a name means, and what a cell of a grid is like.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};

use super::document::Document;
use crate::diagnostic::Span;
use crate::model::{Cell, Level, Sides, TurnList, Value};
use crate::render::piece_label;

pub fn hover(document: &Document, place: Span) -> Option<Hover> {
    let (span, value) = cell(document, place)
        .or_else(|| document.mention(place).map(|mention| (mention.span, mention.about.clone())))?;
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::PlainText, value });
    Some(Hover { contents, range: Some(document.lines(span.file).range(span)) })
}

fn cell(document: &Document, place: Span) -> Option<(Span, String)> {
    document.checked.levels.iter().find_map(|checked| {
        let text = checked.draft.as_ref()?.text.as_ref()?;
        let row = text.row_at(place)?;
        let cells = text.cells(&document.sources, row);
        let col = cells.iter().position(|cell| cell.bytes().contains(&(place.start as usize)))?;
        let cell = Cell::new(row as i64 + 1, col as i64 + 1);
        let mut lines = vec![format!("{cell}: row {}, column {}", cell.row, cell.col)];
        lines.extend(checked.level.iter().flat_map(|level| properties(level, cell)));
        Some((cells[col], lines.join("\n")))
    })
}

fn properties(level: &Level, cell: Cell) -> Vec<String> {
    let Some(tile) = level.board.tile(cell) else { return Vec::new() };
    let (rules, traits) = (&level.rules, level.board.traits_of(tile));
    let sides = |sides: Sides| {
        if sides == Sides::NONE {
            "none".into()
        } else {
            sides.iter().map(|side| side.name()).collect::<Vec<_>>().join(" ")
        }
    };
    let mut lines = vec![
        format!("tile {}", tile.symbol.quoted()),
        if tile.wall { "wall".into() } else { format!("doors {}", sides(tile.doors)) },
    ];
    lines.extend((tile.turns != TurnList::EVERY).then(|| format!("turns {}", tile.turns)));
    lines.extend(
        (tile.thin_walls != Sides::NONE).then(|| format!("thin walls {}", sides(tile.thin_walls))),
    );
    for (tag, name) in rules.tags.iter().enumerate().filter(|(tag, _)| traits.has(*tag)) {
        lines.push(match traits.attribute(tag) {
            None => format!("is {}", name.text),
            Some(Value::Scalar(value)) => format!("{} = {}", name.text, rules.write(*value)),
            Some(Value::Set(set)) => {
                format!(
                    "{} = {{{}}}",
                    name.text,
                    set.iter()
                        .take(20)
                        .map(|member| rules.write(member))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
        });
    }
    let held = level
        .bodies
        .iter()
        .enumerate()
        .filter(|(_, body)| body.cells(body.start.cell).any(|covered| covered == cell));
    lines.extend(held.map(|(id, _)| format!("holds {}", piece_label(level, id))));
    lines
}
