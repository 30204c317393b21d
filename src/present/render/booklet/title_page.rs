//! The first page of a booklet: its title, a picture, and the rules.

use super::legend::legend_markup;
use super::paper::{PAGE_HEIGHT, PAGE_WIDTH, PaperSize, elements, line_count, sized};
use super::puzzle::BookletPuzzle;
use super::rules::SharedRules;
use crate::base::diagnostic::counted;
use crate::present::render::svg::escaped;

/// The picture is an ornament, so it takes only what the rules leave, and no more than this.
const MOST_PICTURE: PaperSize = PaperSize { width: 140.0, height: 95.0 };
const LEAST_PICTURE_HEIGHT: f64 = 35.0;
const MOST_CELL: f64 = 16.0;

/// The height of the line under the title, three headings, an aside, and the room between them all.
const FIXED_HEIGHT: f64 = 92.0;
/// How many times larger than usual the title and the rules are set, and the height of their lines.
const TITLE_SCALE: f64 = 3.6;
const TITLE_LINE: f64 = 14.0;
const RULES_SCALE: f64 = 1.2;
const RULES_LINE: f64 = 6.0;
/// The room for an icon of the legend, and about that for a name.
const ICON_PITCH: f64 = 12.0;
const NAME_WIDTH: f64 = 30.0;

pub fn title_page(title: &str, rules: &SharedRules, puzzles: &[BookletPuzzle]) -> String {
    let about: Vec<&str> = rules.about.iter().flat_map(|text| text.lines()).collect();
    let aim: Vec<&str> = rules.goal.into_iter().chain([challenge(puzzles)]).collect();
    let texts = [about.as_slice(), &rules.moves, &aim].concat();

    let mut page = format!("<section class=\"title-page\">\n<h1>{}</h1>\n", escaped(title));
    let answers = if puzzles.len() == 1 { "its answer" } else { "answers" };
    let contents = format!("{}, with {answers} at the back", counted(puzzles.len(), "puzzle"));
    page += &format!("<p class=\"contents\">{contents}</p>\n");
    page += &picture(puzzles, PAGE_HEIGHT - text_height(title, &texts, rules));

    let moves = elements("li", &rules.moves);
    let moves =
        if moves.is_empty() { moves } else { format!("<ul class=\"moves\">\n{moves}</ul>\n") };
    let mut legend = legend_markup(&rules.legend.entries);
    if puzzles.iter().any(|puzzle| puzzle.printed.has_colour_tags) {
        legend += "<p class=\"aside\">Where only colour tells things apart, a small letter stands for it.</p>\n";
    }
    let parts = [
        ("The rules", elements("p", &about)),
        ("The moves", moves),
        ("Your aim", elements("p", &aim)),
        ("In the pictures", legend),
    ];
    for (heading, body) in parts {
        if !body.is_empty() {
            page += &format!("<h2>{heading}</h2>\n{body}");
        }
    }
    page + "</section>\n"
}

/// Explains the figure that stands over each puzzle.
fn challenge(puzzles: &[BookletPuzzle]) -> &'static str {
    if puzzles.iter().all(|puzzle| puzzle.is_proved_best) {
        "Each puzzle's heading gives the best that can be done. Can you match it?"
    } else {
        "Each puzzle's heading gives the best that can be done, or else the best that is known, \
         which you might beat."
    }
}

/// About how much of the page is taken without the picture.
fn text_height(title: &str, texts: &[&str], rules: &SharedRules) -> f64 {
    let mut height = FIXED_HEIGHT + line_count(title, PAGE_WIDTH / TITLE_SCALE) * TITLE_LINE;
    for text in texts {
        // Half a line parts two paragraphs.
        height += (line_count(text, PAGE_WIDTH / RULES_SCALE) + 0.5) * RULES_LINE;
    }
    let entries = rules.legend.entries.iter();
    let length: f64 = entries
        .map(|entry| entry.icons.len() as f64 * ICON_PITCH + NAME_WIDTH)
        .sum();
    height + (length / PAGE_WIDTH).ceil() * ICON_PITCH
}

/// The first puzzle's board, if so much height is enough for it.
fn picture(puzzles: &[BookletPuzzle], height: f64) -> String {
    let Some(first) = puzzles.first().filter(|_| height >= LEAST_PICTURE_HEIGHT) else {
        return String::new();
    };
    let figure = &first.printed.puzzle;
    let room = PaperSize { height: height.min(MOST_PICTURE.height), ..MOST_PICTURE };
    sized(figure, PaperSize::of(figure, 1.0).factor_to_fill(room).min(MOST_CELL))
}
