//! Links as arrows. Two links that differ only in their direction make one line.

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;

use super::names::value_in_words;
use super::palette;
use crate::language::model::{
    Cell, Colour, Level, Link, Look, LookLine, Scalar, Sprite, Subject, Value,
};

/// The colour of a link that has neither a look nor an enum's value.
const PLAIN: Colour = Colour::hex(0x4a7fb5);

/// The appearance of a link, or of a pair of opposite links.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Arrow {
    pub from: Cell,
    pub to: Cell,
    /// Whether it also stands for a link the other way.
    pub goes_back: bool,
    pub colour: Colour,
    /// The enum's value that its colour stands for.
    pub kind: Option<Scalar>,
    /// The author's label, and the values that its colour does not show.
    pub label: String,
    pub sprite: Option<Arc<Sprite>>,
    /// All of its values, in words.
    pub words: String,
    /// How many arrows between the same two cells come before it.
    pub lane: usize,
}

/// `settle` gives the look that some lines come to.
pub fn arrows(level: &Level, settle: impl Fn(&[&LookLine]) -> Look) -> Vec<Arrow> {
    let mut arrows: Vec<Arrow> = Vec::new();
    // How many arrows there are between each pair of cells, the lesser cell first.
    let mut lanes: HashMap<[Cell; 2], usize> = HashMap::default();
    // The arrows that do not go back yet, by their start, their end and their words.
    let mut one_way: HashMap<(Cell, Cell, String), VecDeque<usize>> = HashMap::default();
    for mut arrow in level.links.all.iter().filter_map(|link| arrow(level, link, &settle)) {
        let Arrow { from, to, .. } = arrow;
        let opposites = one_way.get_mut(&(to, from, arrow.words.clone()));
        if let Some(opposite) = opposites.and_then(VecDeque::pop_front) {
            arrows[opposite].goes_back = true;
            continue;
        }
        let used = lanes.entry([from.min(to), from.max(to)]).or_default();
        arrow.lane = *used;
        *used += 1;
        one_way
            .entry((from, to, arrow.words.clone()))
            .or_default()
            .push_back(arrows.len());
        arrows.push(arrow);
    }
    arrows
}

/// The arrow of one link by itself, unless it is hidden.
fn arrow(level: &Level, link: &Link, settle: impl Fn(&[&LookLine]) -> Look) -> Option<Arrow> {
    let values = || link.attributes.iter().map(|(_, value)| value);
    let subjects = values().flat_map(Value::members).map(Subject::EnumValue);
    let look = settle(&level.rules.looks.about(None, subjects));
    if look.is_hidden {
        return None;
    }

    // The first enum value is shown by the colour, and so is left out of the label.
    let mut kind = None;
    let mut colour = PLAIN;
    for value in values() {
        if let Value::Scalar(member @ Scalar::Enum(enum_id, number)) = *value {
            kind = Some(member);
            colour = palette::of_value(level, enum_id, number);
            break;
        }
    }
    let shown_by_colour = kind.map(Value::Scalar);
    let others = values().filter(|&value| Some(value) != shown_by_colour.as_ref());
    let label = format!("{} {}", look.label.as_deref().unwrap_or_default(), listed(level, others));
    Some(Arrow {
        from: link.from,
        to: link.to,
        goes_back: false,
        colour: look.colour.unwrap_or(colour),
        kind,
        label: label.trim().into(),
        sprite: look.sprite,
        words: listed(level, values()),
        lane: 0,
    })
}

fn listed<'v>(level: &Level, values: impl Iterator<Item = &'v Value>) -> String {
    let words: Vec<String> = values.map(|value| value_in_words(level, value)).collect();
    words.join(", ")
}
