//! A move in a player's words: "slide car B west 2".

use super::roles::{NumberRole, Roles};
use crate::language::eval::Attempt;
use crate::language::model::{Move, Scalar, State, Value};
use crate::present::scene::{Stage, direction_in_words, spaced, value_in_words};

/// The words of a move, but for the name of the first piece among its parameters, which goes
/// between the two parts. That is left out because a page's graph does not keep like pieces apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    pub verb: String,
    pub rest: String,
}

impl Phrase {
    pub(super) fn new(stage: &Stage, roles: &Roles, state: &State, attempt: &Attempt) -> Self {
        let level = stage.level;
        let Move::Rule(rule, args) = &attempt.choice else {
            let way = level.leaving.map_or("", |step| direction_in_words(step.dir));
            return Self { verb: "set out".into(), rest: way.into() };
        };
        let verb = spaced(&level.rules.moves[*rule].name.text);
        let mut words = Vec::new();
        let mut has_piece = false;
        let mut has_place = false;
        for (param, &arg) in args.iter().enumerate() {
            let place = match (arg, roles.of(attempt, param)) {
                (Scalar::Piece(..), _) if !has_piece => {
                    has_piece = true;
                    has_place = true;
                    continue;
                }
                (Scalar::Piece(body, _), _) => state.cell(body).to_string(),
                (Scalar::Cell(cell), _) => cell.to_string(),
                (Scalar::Int(col), Some(NumberRole::Column)) => line_in_words(&verb, "column", col),
                (Scalar::Int(row), Some(NumberRole::Row)) => line_in_words(&verb, "row", row),
                (Scalar::Int(place), Some(NumberRole::Bar { gauge })) => {
                    format!("{} {place}", stage.gauges[gauge].name)
                }
                (Scalar::Link(link), _) => {
                    words.push(link_in_words(stage, link));
                    continue;
                }
                _ => {
                    words.push(value_in_words(level, &Value::Scalar(arg)));
                    continue;
                }
            };
            // Any place after the first is where the move goes.
            words.push(if has_place { format!("to {place}") } else { place });
            has_place = true;
        }
        Self { verb, rest: words.join(" ") }
    }

    pub fn with_piece(&self, name: Option<&str>) -> String {
        let mut parts = vec![self.verb.as_str(), name.unwrap_or_default(), &self.rest];
        parts.retain(|part| !part.is_empty());
        parts.join(" ")
    }
}

/// "column 3"; or just "3" after a verb that says as much, like "shift col".
fn line_in_words(verb: &str, noun: &str, number: i64) -> String {
    let is_said = verb.split(' ').any(|word| word.len() > 2 && noun.starts_with(word));
    if is_said { number.to_string() } else { format!("{noun} {number}") }
}

/// "to pier (bus)".
fn link_in_words(stage: &Stage, link: usize) -> String {
    let link = &stage.level.links.all[link];
    let mut words = format!("to {}", stage.place_name(link.to));
    for (_, value) in &link.attributes {
        words += &format!(" ({})", value_in_words(stage.level, value));
    }
    words
}
