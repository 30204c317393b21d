//! Links as arrows. Two that differ only in their direction are one.

use foldhash::HashMap;

use super::names::value_in_words;
use super::palette;
use crate::model::{Cell, Colour, Level, Link, Scalar, Subject, Value};

const PLAIN: Colour = Colour::hex(0x4a7fb5);

#[derive(Clone)]
pub struct Arrow {
    pub from: Cell,
    pub to: Cell,
    pub goes_back: bool,
    pub colour: Colour,
    /// The enum's value that its colour stands for.
    pub kind: Option<Scalar>,
    /// Its other values, or the author's label.
    pub label: String,
    /// All of its values.
    pub words: String,
    /// How many arrows between the same two cells come before it.
    pub lane: usize,
}

pub fn arrows(level: &Level) -> Vec<Arrow> {
    let mut arrows: Vec<Arrow> = Vec::new();
    let mut between: HashMap<[Cell; 2], Vec<usize>> = HashMap::default();
    for mut arrow in level.links.all.iter().filter_map(|link| arrow(level, link)) {
        let others =
            between.entry([arrow.from.min(arrow.to), arrow.from.max(arrow.to)]).or_default();
        let is_reverse = |&&other: &&usize| {
            let other: &Arrow = &arrows[other];
            !other.goes_back && other.from == arrow.to && other.words == arrow.words
        };
        match others.iter().find(is_reverse) {
            Some(&reverse) => arrows[reverse].goes_back = true,
            None => {
                arrow.lane = others.len();
                others.push(arrows.len());
                arrows.push(arrow);
            }
        }
    }
    arrows
}

/// `None` if it is hidden.
fn arrow(level: &Level, link: &Link) -> Option<Arrow> {
    let values = || link.attributes.iter().map(|(_, value)| value);
    let look = level.rules.looks.matching(|subject| {
        values().flat_map(Value::members).any(|own| *subject == Subject::EnumValue(own))
    });
    let (kind, colour) = (values().find_map(|value| match *value {
        Value::Scalar(kind @ Scalar::Enum(of, number)) => {
            Some((kind, palette::of_value(level, of, number)))
        }
        _ => None,
    }))
    .unzip();
    let written = |skipped: Option<Scalar>| {
        let shown = values().filter(|value| Some(*value) != skipped.map(Value::Scalar).as_ref());
        shown.map(|value| value_in_words(level, value)).collect::<Vec<_>>().join(", ")
    };
    let label = format!("{} {}", look.label.as_deref().unwrap_or_default(), written(kind));
    (!look.is_hidden).then(|| Arrow {
        from: link.from,
        to: link.to,
        goes_back: false,
        colour: look.colour.or(colour).unwrap_or(PLAIN),
        kind,
        label: label.trim().into(),
        words: written(None),
        lane: 0,
    })
}
