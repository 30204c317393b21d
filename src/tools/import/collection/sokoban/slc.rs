//! Sokoban's `.slc` format: XML, with a `<Level>` for each board and an `<L>` for each row.

use encoding_rs::Encoding;
use roxmltree::{Document, Node, ParsingOptions, TextPos};

use super::squares;
use crate::base::diagnostic::text::char_at;
use crate::base::diagnostic::{Code, Diagnostic, Span, counted};
use crate::language::syntax::ast::PictureForm;
use crate::tools::import::collection::common::{Alphabet, Transcript};

const LAYOUT: &str = "an `.slc` file has a `<Level>` for each board, with an `<L>` for each row";
/// A declaration has three short attributes, so it ends well within this many bytes.
const LONGEST_DECLARATION: usize = 256;

/// Whether a text starts as a file of this format does.
pub fn opens(text: &str) -> bool {
    ["<?xml", "<SokobanLevels"]
        .iter()
        .any(|opening| text.trim_start().starts_with(opening))
}

/// The encoding that the XML declaration names, if the file starts with one.
pub fn declared_encoding(
    bytes: &[u8],
    whole_file: Span,
) -> Result<Option<&'static Encoding>, Box<Diagnostic>> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_DECLARATION)]);
    let Some(label) = encoding_label(&head) else { return Ok(None) };
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        Some(encoding) => Ok(Some(encoding.output_encoding())),
        None => {
            let message = format!("this file declares the unknown encoding `{label}`");
            let error = Diagnostic::error(Code::BadEncoding, whole_file, message);
            Err(Box::new(error.help("save it as UTF-8, and declare that")))
        }
    }
}

/// The `name` in `<?xml version="1.0" encoding="name"?>`.
fn encoding_label(head: &str) -> Option<&str> {
    let (declaration, _) = head.strip_prefix("<?xml")?.split_once("?>")?;
    let (_, value) = declaration.split_once("encoding")?;
    value.split(['"', '\'']).nth(1)
}

fn has_tag(node: Node, name: &str) -> bool {
    node.tag_name().name() == name
}

pub fn read(text: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = match Document::parse_with_options(text, options) {
        Ok(document) => document,
        Err(error) => {
            let place = char_at_position(text, error.pos());
            return out.report_bad(place, format!("this is not valid XML: {error}"), LAYOUT);
        }
    };
    for node in document.descendants() {
        if has_tag(node, "Level") {
            write_level(node, alphabet, out);
        } else if let Some(message) = misplaced(node) {
            out.warn(published(node).trim(), message, LAYOUT);
        }
    }
}

/// The character at a line and a column, which both count from 1.
fn char_at_position(text: &str, position: TextPos) -> &str {
    let line = text.split('\n').nth(position.row as usize - 1).unwrap_or(text);
    let found = line.char_indices().nth(position.col as usize - 1);
    char_at(line, found.map_or(line.len(), |(at, _)| at))
}

/// A node as the file has it, with its tags and escapes.
fn published<'t>(node: Node<'_, 't>) -> &'t str {
    &node.document().input_text()[node.range()]
}

/// Why a node is passed over, unless the format makes it a row or a note.
fn misplaced(node: Node) -> Option<&'static str> {
    let parent = node.parent()?;
    let is_visible_text = node.is_text() && !node.text()?.trim().is_empty();
    let holds_boards = ["Level", "LevelCollection", "SokobanLevels"]
        .iter()
        .any(|name| has_tag(parent, name));
    if has_tag(node, "L") {
        (!has_tag(parent, "Level")).then_some("this row is in no `<Level>`, and is passed over")
    } else if node.is_element() {
        has_tag(parent, "Level").then_some("this element is not an `<L>`, and is passed over")
    } else {
        (is_visible_text && holds_boards).then_some("this text is in no `<L>`, and is passed over")
    }
}

fn write_level(level: Node, alphabet: &Alphabet, out: &mut Transcript) {
    for row in level.children().filter(|node| has_tag(*node, "L")) {
        write_row(row, alphabet, out);
    }
    check_sizes(level, out);
    let name = level.attribute("Id").map(str::trim).filter(|name| !name.is_empty());
    out.end_board(name, PictureForm::Characters, published(level));
}

fn write_row(row: Node, alphabet: &Alphabet, out: &mut Transcript) {
    if let Some(element) = row.first_element_child() {
        return out.report_bad(published(element), "a row holds only text", LAYOUT);
    }
    // A comment cuts the text of a row in two.
    let pieces = row.children().filter(Node::is_text);
    let squares: String = pieces.filter_map(|piece| piece.text()).collect();
    let inside = match row.first_child().filter(|only| !only.has_siblings()) {
        Some(only) => published(only),
        None => published(row),
    };
    if squares.contains('\n') {
        return out.report_bad(inside, "this row has several lines", LAYOUT);
    }
    squares::write_rows(&squares, inside, alphabet, out);
}

/// Holds the rows that were just written against the level's `Width` and `Height`.
fn check_sizes(level: Node, out: &mut Transcript) {
    let Some(drawn) = out.unfinished() else { return };
    let widest = |length: fn(&str) -> usize| drawn.lines().map(length).max().unwrap_or(0);
    let height = drawn.lines().count();
    // Some writers count the blanks at the end of a row, and some do not.
    let widths = widest(|row| row.trim_end().chars().count())..=widest(|row| row.chars().count());
    for (name, sizes, noun) in [("Width", widths, "column"), ("Height", height..=height, "row")] {
        let Some(attribute) = level.attribute_node(name) else { continue };
        let declared = attribute.value().trim().parse();
        if !declared.is_ok_and(|size| sizes.contains(&size)) {
            let place = &level.document().input_text()[attribute.range()];
            let message = format!("this level has {}", counted(sizes.start(), noun));
            out.warn(place, message, "see whether a row is missing or cut; or correct this number");
        }
    }
}
