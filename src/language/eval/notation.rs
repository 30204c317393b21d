//! How a move is written: `press`, `walk(E)`, `slide((3, 1), E, 2)`.

use crate::language::model::{Domain, Level, Move, Scalar, State};

/// `state` is the one in which the move is made.
pub fn write_move(level: &Level, state: &State, choice: &Move) -> String {
    let (rule, args) = match choice {
        Move::Leave => {
            return format!("leave({})", level.leaving.map_or("", |(dir, _)| dir.name()));
        }
        Move::Rule(rule, args) => (&level.rules.moves[*rule], args),
    };
    if args.is_empty() {
        return rule.name.text.clone();
    }
    let written = args
        .iter()
        .zip(&rule.params)
        .map(|(&arg, domain)| match (arg, domain) {
            (Scalar::Piece(body, _), _) => match (level.piece_name(body), domain) {
                (Some(name), Domain::Values(_)) => name.to_owned(),
                _ => state.cell(body).to_string(),
            },
            _ => level.write(arg),
        });
    format!("{}({})", rule.name.text, written.collect::<Vec<_>>().join(", "))
}
