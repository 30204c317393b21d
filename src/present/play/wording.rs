//! A move in a player's words: "slide car B west 2".

use super::pointing::locates_a_member;
use super::roles::{NumberRole, Roles};
use crate::language::eval::{Attempt, Face};
use crate::language::model::{BodyId, Cell, Dir, Move, Scalar, State, Symbol, Value};
use crate::present::scene::{Stage, direction_in_words, hue_name, spaced, value_in_words};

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
        let mut errands = Vec::new();
        for (param, &arg) in args.iter().enumerate() {
            if let Some(body) = roles.sent_by(attempt, param) {
                errands.extend(errand(stage, state, body, arg.cell()));
                continue;
            }
            if matches!(arg, Scalar::Cell(_)) && locates_a_member(level, &attempt.choice, param) {
                continue;
            }
            let place = match (arg, roles.of(attempt, param)) {
                (Scalar::Piece(body, _), _) if !has_piece => {
                    words.extend(particulars(stage, state, body));
                    has_piece = true;
                    has_place = true;
                    continue;
                }
                (Scalar::Piece(body, _), _) => state.cell(body).to_string(),
                (Scalar::Cell(cell), _) => cell.to_string(),
                (Scalar::Int(col), Some(NumberRole::Column)) => line_in_words(&verb, "column", col),
                (Scalar::Int(row), Some(NumberRole::Row)) => line_in_words(&verb, "row", row),
                (key, Some(NumberRole::Bar { gauge }))
                    if let Some(place) = stage.gauges[gauge].place_of(level, key) =>
                {
                    stage.gauges[gauge].name_of_place(place)
                }
                (Scalar::Symbol(symbol), _) if let Some(colour) = colour_of(stage, symbol) => {
                    words.push(colour.into());
                    continue;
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
        if !errands.is_empty() {
            words.insert(0, errands.join(", "));
        }
        Self { verb, rest: words.join(" ") }
    }

    /// A turn is told by the direction of its key. "Go left" would send a player to the wrong one.
    pub(super) fn with_key(self, choice: &Move, key: Option<Dir>) -> Self {
        match (choice.args(), key) {
            ([Scalar::Turn(_)], Some(dir)) => Self { rest: direction_in_words(dir).into(), ..self },
            _ => self,
        }
    }

    pub fn with_piece(&self, name: Option<&str>) -> String {
        let mut parts = vec![self.verb.as_str(), name.unwrap_or_default(), &self.rest];
        parts.retain(|part| !part.is_empty());
        parts.join(" ")
    }
}

/// "ada east", or "ada to (2, 5)". Nothing is said of a piece that stays.
fn errand(stage: &Stage, state: &State, body: BodyId, to: Cell) -> Option<String> {
    let name = &stage.piece(body).name;
    let from = state.cell(body);
    let mut neighbours = stage.level.board.topology.neighbours(from);
    match neighbours.find(|&(_, next)| next == to) {
        _ if from == to => None,
        Some((dir, _)) => Some(format!("{name} {}", direction_in_words(dir))),
        None => Some(format!("{name} to {to}")),
    }
}

/// "(size 2)", for a member that shares its cell with another of its group.
fn particulars(stage: &Stage, state: &State, body: BodyId) -> Option<String> {
    let level = stage.level;
    let vars = &level.bodies[body].vars;
    let mut others = level
        .members(level.bodies[body].group?)
        .filter(|&other| other != body);
    if vars.is_empty() || !others.any(|other| stage.world.covers(state, other, state.cell(body))) {
        return None;
    }
    let mut values = Vec::new();
    for own in vars {
        let name = spaced(&level.rules.piece_vars[own.piece_var].text);
        values
            .push(format!("{name} {}", value_in_words(level, &stage.world.value(state, own.var))));
    }
    Some(format!("({})", values.join(", ")))
}

/// "blue", for a symbol that a player sees only as the one tile of that colour.
fn colour_of(stage: &Stage, symbol: Symbol) -> Option<&'static str> {
    let tiles = &stage.level.board.tiles;
    let hue_of = |tile: usize| {
        let figure = stage.tile(Face { tile: tile as u32, angle: 0, period: 1 });
        let is_bare = figure.label.is_empty() && figure.sprite.is_none();
        hue_name(figure.paint.filter(|_| is_bare)?)
    };
    let hue = hue_of(tiles.iter().position(|tile| tile.symbol == symbol)?)?;
    let mut others = (0..tiles.len()).filter(|&tile| tiles[tile].symbol != symbol);
    others.all(|tile| hue_of(tile) != Some(hue)).then_some(hue)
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
