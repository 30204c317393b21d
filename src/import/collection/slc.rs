//! Sokoban's `.slc` format: XML, with a `<Level>` for each board and an `<L>` for each row.

use roxmltree::{Document, Node, ParsingOptions};

use super::alphabet::Alphabet;
use super::squares;
use super::transcript::Transcript;
use crate::diagnostic::text::char_at;
use crate::syntax::ast::PictureForm;

pub fn opens(text: &str) -> bool {
    ["<?xml", "<SokobanLevels"].iter().any(|opening| text.trim_start().starts_with(opening))
}

pub fn read(text: &str, alphabet: &Alphabet, out: &mut Transcript) {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = match Document::parse_with_options(text, options) {
        Ok(document) => document,
        Err(error) => {
            let line = text.split('\n').nth(error.pos().row as usize - 1).unwrap_or(text);
            let at = line.char_indices().nth(error.pos().col as usize - 1);
            let place = char_at(line, at.map_or(line.len(), |(at, _)| at));
            let help = "an `.slc` file has a `<Level>` for each board, with an `<L>` for each row";
            return out.report_bad(place, format!("this is not valid XML: {error}"), help);
        }
    };
    let is = |name| move |node: &Node| node.tag_name().name() == name;
    for level in document.descendants().filter(is("Level")) {
        for row in level.children().filter(is("L")) {
            let published = &text[row.first_child().unwrap_or(row).range()];
            squares::write_rows(row.text().unwrap_or(""), published, alphabet, out);
        }
        let name = level.attribute("Id").map(str::trim).filter(|name| !name.is_empty());
        out.end_board(name, PictureForm::Characters, &text[level.range()]);
    }
}
