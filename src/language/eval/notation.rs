//! How a move is written: `press`, `walk(E)`, `slide((3, 1), E, 2)`.

use crate::language::model::{Domain, Level, Move, Scalar, State};

/// The text of a move. `state` is the one in which it is made.
pub fn write_move(level: &Level, state: &State, choice: &Move) -> String {
    let (rule, args) = match choice {
        Move::Leave => {
            return format!("leave({})", level.leaving.map_or("", |step| step.dir.name()));
        }
        Move::Rule(rule, args) => (&level.rules.moves[*rule], args),
    };
    if args.is_empty() {
        return rule.name.text.clone();
    }
    let mut written = Vec::new();
    for (&arg, domain) in args.iter().zip(&rule.params) {
        written.push(write_argument(level, state, arg, domain));
    }
    format!("{}({})", rule.name.text, written.join(", "))
}

/// A piece is written as its cell, unless it has a name and was chosen from a set.
fn write_argument(level: &Level, state: &State, arg: Scalar, domain: &Domain) -> String {
    let Scalar::Piece(body, _) = arg else { return level.write(arg) };
    match (level.piece_name(body), domain) {
        (Some(name), Domain::Values(_)) => name.to_owned(),
        _ => state.cell(body).to_string(),
    }
}
