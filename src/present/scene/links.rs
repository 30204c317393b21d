//! Links as arrows. Two that differ only in their direction are one.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::names::value_in_words;
use super::palette;
use crate::language::model::{Cell, Colour, Level, Link, Scalar, Subject, Value};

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
    let mut lanes: HashMap<[Cell; 2], usize> = HashMap::default();
    // By their start, their end and their words: the arrows that do not go back yet.
    let mut one_way: HashMap<(Cell, Cell, String), VecDeque<usize>> = HashMap::default();
    for mut arrow in level.links.all.iter().filter_map(|link| arrow(level, link)) {
        let reverses = one_way.get_mut(&(arrow.to, arrow.from, arrow.words.clone()));
        if let Some(reverse) = reverses.and_then(VecDeque::pop_front) {
            arrows[reverse].goes_back = true;
            continue;
        }
        let lane = lanes
            .entry([arrow.from.min(arrow.to), arrow.from.max(arrow.to)])
            .or_default();
        arrow.lane = *lane;
        *lane += 1;
        one_way
            .entry((arrow.from, arrow.to, arrow.words.clone()))
            .or_default()
            .push_back(arrows.len());
        arrows.push(arrow);
    }
    arrows
}

/// `None` if it is hidden.
fn arrow(level: &Level, link: &Link) -> Option<Arrow> {
    let values = || link.attributes.iter().map(|(_, value)| value);
    let subjects = values().flat_map(Value::members).map(Subject::EnumValue);
    let look = level.rules.looks.of_all(None, subjects);
    let (kind, colour) = (values().find_map(|value| match *value {
        Value::Scalar(kind @ Scalar::Enum(of, number)) => {
            Some((kind, palette::of_value(level, of, number)))
        }
        _ => None,
    }))
    .unzip();
    let written = |skipped: Option<Scalar>| {
        let shown = values().filter(|value| Some(*value) != skipped.map(Value::Scalar).as_ref());
        shown
            .map(|value| value_in_words(level, value))
            .collect::<Vec<_>>()
            .join(", ")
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
