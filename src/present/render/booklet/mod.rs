//! A booklet: one HTML file, laid out for paper, with a title page, the puzzles and their answers.
//!
//! The browser breaks the pages and numbers them. This code only chooses the sizes of the pictures
//! and which puzzles share a page, so a wrong guess at a text's height costs paper but cuts nothing.

mod answers;
mod heading;
mod legend;
mod paper;
mod puzzle;
mod puzzle_pages;
mod rules;
mod title_page;
mod wording;

pub use puzzle::BookletPuzzle;

use super::svg::{SpriteDefinitions, escaped};
use rules::SharedRules;

/// The whole file. The puzzles are numbered in this order.
pub fn booklet(title: &str, puzzles: &[BookletPuzzle]) -> String {
    let rules = SharedRules::of(puzzles);
    let part = |name| match name {
        "title" => escaped(title),
        "style" => include_str!("booklet.css").into(),
        "definitions" => definitions(puzzles),
        "title page" => title_page::title_page(title, &rules, puzzles),
        "puzzles" => puzzle_pages::pages(puzzles, &rules),
        "answers" => answers::answers(puzzles),
        markup => markup.into(),
    };
    // In the template, each part stands as its name between `%%` and `%%`.
    include_str!("booklet.html").split("%%").map(part).collect()
}

/// All that the pictures refer to.
fn definitions(puzzles: &[BookletPuzzle]) -> String {
    let mut markup = String::new();
    let mut sprites = SpriteDefinitions::default();
    for puzzle in puzzles {
        markup += &puzzle.printed.definitions;
        sprites.add(&puzzle.printed.sprites);
    }
    sprites.markup() + &markup
}
