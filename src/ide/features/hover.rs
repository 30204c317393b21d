//! What a word means, and what a cell of a grid is like.

use super::context::CursorContext;
use super::description::describe;
use super::glossary::{explain_implicit, explain_keyword, explain_shape};
use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::language::check::{BuiltIn, CheckedLevel, GridText, Referent, Role};
use crate::language::model::{Cell, Drawing, Gate, Level, Shape, Sides};
use crate::language::syntax::token::TokenKind;
use crate::present::render::value;
use crate::present::scene::piece_label;

/// What is shown when the pointer rests on the text.
pub struct Hover {
    /// The word or the cell that it is about.
    pub span: Span,
    /// Plain text, perhaps of several lines.
    pub text: String,
}

/// Describes the cell or the word at an offset.
pub fn hover(document: &Document, offset: usize) -> Option<Hover> {
    let mut levels = document.levels().iter();
    levels
        .find_map(|checked| level_hover(document, checked, offset))
        .or_else(|| word_hover(document, offset))
}

/// Describes the cell at an offset, if that lies in this level's `grid` or `start grid`.
fn level_hover(document: &Document, checked: &CheckedLevel, offset: usize) -> Option<Hover> {
    let draft = checked.draft.as_ref()?;
    let ground = draft.text.as_ref().map(|text| (&draft.drawing, text));
    let start = draft.start_grid.as_ref().map(|grid| (&grid.drawing, &grid.text));
    let mut pictures = ground.into_iter().chain(start);
    pictures.find_map(|(drawing, text)| cell_hover(document, checked, drawing, text, offset))
}

fn word_hover(document: &Document, offset: usize) -> Option<Hover> {
    use TokenKind::{Constant, Keyword, Name};
    let token = document.token_at(offset, &[Name, Keyword, Constant])?;
    let span = token.span;
    let word = document.sources.text(span);
    let context = CursorContext::at(document, span.start as usize);
    let text = match document.referent(span) {
        _ if token.kind != Name => explain_keyword(word, &context)?,
        // A local that needs no declaration counts as declared by what it belongs to.
        Some(referent @ Referent::Declared { at, .. }) if document.sources.text(*at) != word => {
            explain_implicit(word).unwrap_or_else(|| describe(word, referent))
        }
        Some(referent) => describe(word, referent),
        None if context.inner.previous() == "shape" => explain_shape(Shape::from_name(word)?),
        None => by_spelling(document, span, &context)?,
    };
    Some(Hover { span, text })
}

/// Describes what a name most likely is, where the checker has not noted that: in a broken line, or
/// where the grammar knows a quantifier by its spelling.
fn by_spelling(document: &Document, name: Span, context: &CursorContext) -> Option<String> {
    let word = document.sources.text(name);
    let built_in = |roles: &[Role]| {
        BuiltIn::find(roles, word).map(|built_in| describe(word, &Referent::BuiltIn(built_in)))
    };
    let declared = || {
        context
            .look_up(document, word)
            .map(|referent| describe(word, referent))
    };
    if context.inner.previous() == "." {
        built_in(&[Role::Field])
    } else if document.is_called(name) {
        built_in(&[Role::Quantifier])
            .or_else(declared)
            .or_else(|| built_in(&[Role::Function]))
    } else {
        declared().or_else(|| built_in(&[Role::Value, Role::Domain, Role::Type]))
    }
}

/// Describes the cell at an offset, if that lies in `grid`, the text of one of the level's drawings.
fn cell_hover(
    document: &Document,
    checked: &CheckedLevel,
    drawing: &Drawing,
    grid: &GridText,
    offset: usize,
) -> Option<Hover> {
    // These count from 0, and the rows go on through all floors.
    let row = grid.row_at(document.place(offset))?;
    let spans = grid.cells(&document.sources, row);
    let col = spans.iter().position(|span| span.bytes().contains(&offset))?;
    let lattice = checked.draft.as_ref()?.blueprint.lattice();
    if drawing.symbol_at(row * drawing.cols + col).is_gap_in(lattice) {
        return None;
    }

    let floor = if lattice.has_floors { (row / drawing.rows) as i64 + 1 } else { 0 };
    let cell = Cell::new((row % drawing.rows) as i64 + 1, col as i64 + 1).on_floor(floor);
    let floor = if lattice.has_floors { format!("floor {floor}, ") } else { String::new() };
    let mut lines = vec![format!("{cell}: {floor}row {}, column {}", cell.row, cell.col)];
    if let Some(level) = &checked.level {
        lines.extend(properties(document, level, cell));
    }
    Some(Hover { span: spans[col], text: lines.join("\n") })
}

/// A line for each property of a cell, much as a `tile` would declare it.
fn properties(document: &Document, level: &Level, cell: Cell) -> Vec<String> {
    let Some(tile) = level.board.tile(cell) else { return Vec::new() };
    let rules = &level.rules;
    let traits = level.board.traits_of(tile);
    let mut lines = vec![
        format!("tile {}", tile.symbol.quoted()),
        if tile.wall { "wall".into() } else { format!("doors {}", listed(tile.doors)) },
    ];
    let condition = |gate: Gate| document.sources.text(rules.gates[gate.condition].span);
    if let Some(gate) = traits.gate {
        lines.push(format!("wall if {}", condition(gate)));
    }
    if level.board.limits_turns(tile) {
        lines.push(format!("turns {}", tile.turns));
    }
    if tile.thin_walls != Sides::NONE {
        lines.push(format!("thin walls {}", listed(tile.thin_walls)));
    }
    for side in level.board.lattice().headings().iter() {
        for gate in level.board.gates_on(cell, side) {
            lines.push(format!("thin wall {} if {}", side.name(), condition(gate)));
        }
    }
    for tag in traits.tags() {
        let name = &rules.tags[tag];
        lines.push(match traits.attribute(tag) {
            None => format!("is {}", name.text),
            Some(attribute) => value::named(level, &name.text, attribute),
        });
    }
    for id in 0..level.bodies.len() {
        if level.start_cells(id).any(|covered| covered == cell) {
            lines.push(format!("holds {}", piece_label(level, id)));
        }
    }
    let links = level.links.all.iter().filter(|link| link.from == cell);
    lines.extend(links.map(|link| format!("link {}", link.text)));
    lines
}

fn listed(sides: Sides) -> String {
    let names: Vec<_> = sides.iter().map(|side| side.name()).collect();
    if names.is_empty() { "none".into() } else { names.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(marked: &str) -> Option<String> {
        let (document, offset) = Document::with_cursor(marked);
        hover(&document, offset).map(|hover| hover.text)
    }

    #[test]
    fn a_declared_name_shows_its_kind_and_type() {
        for (marked, expected) in [
            ("var fuel: 0..9 = 0\ngoal fu$el > 1", "variable `fuel`: a number"),
            ("var fuel: 0..9 = 0\ngoal (fuel$) > 1", "variable `fuel`: a number"),
            ("move go($d: dir) {}", "`d`: a direction"),
            ("move $go {}", "move `go`"),
            ("enum Key { red }\ndef k = $red", "enum value `red`: a `Key` value"),
            ("tile 'x' n = 1\ndef k = (1, 1).$n", "attribute `n`: a number"),
            (
                "var m: map of dir to 0..1 = 0\ngoal $m[N] > 0",
                "map `m`: a number for each direction",
            ),
            ("piece p { var hp: 0..3 = 1 }\ngoal p.$hp > 1", "piece's variable `hp`: a number"),
            ("def r = region((1, 1), a -> b: $b == a)", "`b`: a cell"),
            ("def n = count(a in dir, b in turn: a + $b == N)", "`b`: a turn"),
        ] {
            assert_eq!(said(marked).as_deref(), Some(expected));
        }
        assert_eq!(said("def a = $1"), None);
    }

    #[test]
    fn a_built_in_shows_its_types_and_help_unless_it_is_hidden() {
        let min = "function `min(a number, a number)`: a number\nThe lesser of two numbers.";
        assert_eq!(said("def a = $min(1, 2)").unwrap(), min);
        for (marked, start) in [
            ("def min(a: int) = a\ndef b = $min(1)", "def `min`"),
            ("def a = $count({1})", "function `count(a set)`"),
            ("def a = $count(d in dir: true)", "quantifier `count("),
            ("def a = ($any(d in dir: true))", "quantifier `any("),
            ("def a = $region((1, 1), a -> b: true)", "quantifier `region(SEED, a -> b: COND)`"),
            ("def a = $last([1])", "function `last(a list)`"),
            ("def a = (1, 1).$row", "field `row` of a cell: a number"),
            ("def a(c: $cell) = 1", "type `cell`"),
            ("move a(c: $cell) {}", "domain `cell`: a set of cells"),
        ] {
            assert!(said(marked).unwrap().starts_with(start), "{marked}");
        }
    }

    #[test]
    fn a_keyword_is_explained_in_the_sense_of_its_place() {
        let step = "keyword `step`\nMoves a piece by one cell. The move is refused if anything is \
            in the way.\nAs in `step hero N`.";
        assert_eq!(said("move go { st$ep p N }").unwrap(), step);
        for (marked, part) in [
            ("$after { }", "The world's turn"),
            ("expect true $after \"\"", "from the start"),
            ("move go $cost 2 {}", "What the move costs"),
            ("expect $cost 2", "As in `expect cost 12`"),
            ("tile 'a' $is ice", "Tags the cell"),
            ("tile 'a' { wall; $is ice }", "Tags the cell"),
            ("goal a $is b", "the same piece"),
            ("tile 'a' wall $if true", "The wall is there"),
            ("after { if true { } else $if true { } }", "Runs the block"),
            ("piece p { $var hp: bool = true }", "has its own"),
            ("move go { $require", "Refuses the move"),
            ("tile 'a' doors $N", "North is up"),
            ("board floors; tile 'a' doors $U", "Up a floor"),
            ("def t = $L", "To the left"),
            ("piece p; look p shape $ring", "An open circle"),
            ("piece p; look p label $it.row", "this look"),
            ("tile '1' n = int($symbol)", "is drawn with"),
            ("goal $abs(1) &&", "without its sign"),
            ("piece hero\ngoal $hero in", "piece `hero`"),
            ("pieces cars; piece red in $cars", "group `cars`"),
        ] {
            assert!(said(marked).is_some_and(|text| text.contains(part)), "{marked}");
        }
    }

    #[test]
    fn every_word_of_the_examples_is_explained() {
        for example in crate::tools::import::EXAMPLES {
            let document = Document::of(example.text);
            for token in document.tokens() {
                if matches!(token.kind, TokenKind::Keyword | TokenKind::Constant | TokenKind::Name)
                {
                    let said = word_hover(&document, token.span.start as usize);
                    assert!(said.is_some(), "{}", document.sources.text(token.span));
                }
            }
        }
    }

    #[test]
    fn a_cell_shows_where_it_is_and_its_properties() {
        let text = "tile 'a' { doors none; ways = {N, E}; all = 1..99; holds p }\ntile '.'\n\
            piece p\ngoal (1, 1)\ngrid \"\"\"\n.$a\n\"\"\"";
        let expected = "(1, 2): row 1, column 2\ntile 'a'\ndoors none\n\
            ways = {N, E}\nall has 99 members\nholds p";
        assert_eq!(said(text).unwrap(), expected);
    }

    #[test]
    fn a_cell_shows_its_gates_in_the_grid_and_in_the_start_grid() {
        let text = "tile '.'; tile 'G' wall if shut; tile '@' holds p; edge ':' wall if not shut\n\
            piece p; var shut: bool = true; goal (1, 1)\n\
            grid walls \"\"\"\n+-+-+\n|.:G|\n+-+-+\n\"\"\"\nstart grid \"\"\"\n.@\n\"\"\"";
        let expected = "(1, 2): row 1, column 2\ntile 'G'\ndoors N E S W\nwall if shut\n\
            thin walls N E S\nthin wall W if not shut\nholds p";
        assert_eq!(said(&text.replace(":G", ":$G")).unwrap(), expected);
        assert_eq!(said(&text.replace(".@", ".$@")).unwrap(), expected);
    }

    #[test]
    fn a_cell_of_any_board_is_named_as_a_program_writes_it() {
        let said = |board, rows| {
            let rules = "tile '.', 'a'; var n: bool = true; goal n; link 'a' -> 'a'";
            said(&format!("board {board}\n{rules}\ngrid \"\"\"\n{rows}\n\"\"\""))
        };
        let on_floors = said("floors", "..\n..\n\n.$a\n..").unwrap();
        assert!(on_floors.starts_with("(2, 1, 2): floor 2, row 1, column 2\ntile 'a'"));
        assert!(on_floors.ends_with("doors N E S W U D\nlink 'a' -> 'a'"), "{on_floors}");
        assert!(
            said("hex", "   . .\n  . $a")
                .unwrap()
                .starts_with("(2, 3): row 2, column 3\ntile 'a'")
        );
        assert_eq!(said("hex", "   . .\n  .$ a"), None);
    }
}
