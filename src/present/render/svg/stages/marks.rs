//! The markup of a stage's lines, numbers and signs. All are black and white, and differ by shape.

use super::cut::RouteCut;
use super::line::{BESIDE_SIGN, MarkedLine, NUMBER_RADIUS};
use super::room::trimmed;
use crate::present::render::svg::canvas::text_width;
use crate::present::render::svg::point::{Point, Vector};

const HEAD_LENGTH: f64 = 17.0;
const WAKE_HEAD_LENGTH: f64 = 12.0;
const SIGN_FONT: i64 = 19;
const WHITE_STROKE: &str = " stroke=\"#fff\"";

/// The paths and texts that are drawn alike.
#[derive(Default)]
struct MarkLayers {
    shafts: String,
    heads: String,
    /// A path of no length with round ends is a disc. These are the stops, starts and numbers.
    stops: String,
    starts: String,
    discs: String,
    numbers: String,
    signs: String,
}

/// It is empty if the caption tells all.
pub fn marks(cut: &RouteCut) -> String {
    let lines = &cut.plan.lines;
    let mut layers = MarkLayers::default();
    for (line, number) in lines.iter().zip(1..) {
        layers.add(line, (lines.len() > 1).then_some(number));
    }
    let mut wakes = String::new();
    let mut wake_heads = String::new();
    for wake in &cut.wakes {
        wakes += &path(wake);
        wake_heads += &head(wake, WAKE_HEAD_LENGTH);
    }

    // A white border keeps a mark apart from a dark wall or piece.
    let MarkLayers { shafts, heads, stops, starts, discs, numbers, signs } = layers;
    let mut markup = [
        stroked(&format!("{shafts}{heads}"), 9, WHITE_STROKE),
        stroked(&format!("{wakes}{wake_heads}"), 7, WHITE_STROKE),
        stroked(&discs, 2 * NUMBER_RADIUS as i64 + 3, WHITE_STROKE),
        stroked(&wakes, 3, " stroke-dasharray=\"1 6\""),
        stroked(&wake_heads, 3, ""),
        stroked(&shafts, 5, ""),
        stroked(&heads, 1, " fill=\"#000\""),
        stroked(&stops, 13, ""),
        stroked(&starts, 17, ""),
        signs,
        stroked(&discs, 2 * NUMBER_RADIUS as i64, ""),
    ]
    .concat();
    if !numbers.is_empty() {
        markup += &format!("<g fill=\"#fff\" stroke=\"none\">{numbers}</g>");
    }
    if markup.is_empty() {
        return markup;
    }
    format!(
        "<g fill=\"none\" stroke=\"#000\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         font-size=\"{SIGN_FONT}\" font-weight=\"bold\" text-anchor=\"middle\">{markup}</g>\n"
    )
}

impl MarkLayers {
    /// A line that is alone on its board needs no number.
    fn add(&mut self, line: &MarkedLine, number: Option<usize>) {
        let Some(&first) = line.points.first() else { return };
        let shaft = line.shaft();
        if line.ends_on_a_sign() {
            self.shafts += &path(&shaft);
        } else if !shaft.is_empty() {
            self.shafts += &path(&trimmed(&shaft, 0.0, HEAD_LENGTH / 2.0));
            self.heads += &(head(&shaft, HEAD_LENGTH) + "z");
        }
        if line.has_strides {
            self.stops.extend(line.stops.iter().map(|&stop| dot(stop)));
        }
        for post in &line.signposts {
            self.signs += &sign(&post.text(), post.at);
        }
        if line.repeats > 0 {
            self.signs += &sign(&format!("×{}", line.repeats + 1), first);
        }

        let start = shaft.first().copied().unwrap_or(first);
        if line.starts_on_a_sign() || line.repeats > 0 {
            if let Some(number) = number {
                self.add_number(number, first + BESIDE_SIGN);
            }
        } else if number.is_some() || shaft.is_empty() {
            self.add_number(number.unwrap_or(1), start);
        } else {
            self.starts += &dot(start);
        }
    }

    fn add_number(&mut self, number: usize, at: Vector) {
        let Point { x, y } = at.rounded();
        self.discs += &dot(at);
        self.numbers += &if number < 10 {
            format!("<text x=\"{x}\" y=\"{}\">{number}</text>", y + 7)
        } else {
            format!("<text x=\"{x}\" y=\"{}\" font-size=\"15\">{number}</text>", y + 5)
        };
    }
}

/// Its text is of our own letters and numbers, so it needs no escaping.
fn sign(text: &str, at: Vector) -> String {
    let Point { x, y } = at.rounded();
    let width = text_width(text, SIGN_FONT) * 6 / 5 + 10;
    format!(
        "<rect x=\"{}\" y=\"{}\" width=\"{width}\" height=\"26\" fill=\"#fff\" stroke-width=\"2\"/>\
         <text x=\"{x}\" y=\"{}\" fill=\"#000\" stroke=\"none\">{text}</text>",
        x - width / 2,
        y - 13,
        y + 7
    )
}

fn stroked(path: &str, width: i64, attributes: &str) -> String {
    if path.is_empty() {
        return String::new();
    }
    format!("<path d=\"{path}\" stroke-width=\"{width}\"{attributes}/>")
}

fn path(points: &[Vector]) -> String {
    let mut path = String::new();
    for point in points {
        path += &format!("{}{}", if path.is_empty() { 'M' } else { 'L' }, point.rounded());
    }
    path
}

fn dot(at: Vector) -> String {
    format!("M{}h.1", at.rounded())
}

/// The two sides of an arrowhead at the end of a line.
fn head(points: &[Vector], length: f64) -> String {
    let [.., before, tip] = *points else { return String::new() };
    let back = (before - tip) * (length / (before - tip).length());
    let aside = back.turned_right() * 0.55;
    path(&[tip + back + aside, tip, tip + back - aside])
}
