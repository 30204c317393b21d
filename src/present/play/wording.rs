//! A move in a player's words: "slide car B west 2".

use super::attempt::Attempt;
use super::roles::{Role, Roles};
use crate::language::model::{Move, Scalar, State, Value};
use crate::present::scene::{Stage, direction_in_words, spaced, value_in_words};

/// The name of the first piece among its parameters goes between the two parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    pub verb: String,
    pub rest: String,
}

impl Phrase {
    pub(super) fn new(stage: &Stage, roles: &Roles, state: &State, attempt: &Attempt) -> Self {
        let level = stage.level;
        let Move::Rule(rule, args) = &attempt.choice else {
            let way = level.leaving.map_or("", |(dir, _)| direction_in_words(dir));
            return Self { verb: "set out".into(), rest: way.into() };
        };
        let verb = spaced(&level.rules.moves[*rule].name.text);
        let line = |noun: &str, number: i64| {
            if verb.split(' ').any(|word| word.len() > 2 && noun.starts_with(word)) {
                number.to_string()
            } else {
                format!("{noun} {number}")
            }
        };
        let mut words = Vec::new();
        let mut has_pointed = false;
        let mut has_piece = false;
        for (param, &arg) in args.iter().enumerate() {
            let place = match (arg, roles.of(attempt, param)) {
                (Scalar::Piece(body, _), _) if std::mem::replace(&mut has_piece, true) => {
                    state.cell(body).to_string()
                }
                (Scalar::Piece(..), _) => String::new(),
                (Scalar::Cell(cell), _) => cell.to_string(),
                (Scalar::Link(link), _) => {
                    let link = &level.links.all[link];
                    let values =
                        link.attributes.iter().map(|(_, value)| value_in_words(level, value));
                    words.push(format!("to {}", stage.place_name(link.to)));
                    words.extend(values.map(|value| format!("({value})")));
                    continue;
                }
                (Scalar::Int(col), Some(Role::Column)) => line("column", col),
                (Scalar::Int(row), Some(Role::Row)) => line("row", row),
                (Scalar::Int(place), Some(Role::Bar(gauge))) => {
                    format!("{} {place}", stage.gauges[gauge].name)
                }
                _ => {
                    words.push(value_in_words(level, &Value::Scalar(arg)));
                    continue;
                }
            };
            let is_second = std::mem::replace(&mut has_pointed, true);
            words.extend(
                (!place.is_empty()).then(|| if is_second { format!("to {place}") } else { place }),
            );
        }
        Self { verb, rest: words.join(" ") }
    }

    pub fn with_piece(&self, name: Option<&str>) -> String {
        let parts = [self.verb.as_str(), name.unwrap_or_default(), &self.rest];
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
