//! Moves as one letter each, `lurd` or `NESW`, which serves wherever a direction picks one move.

use crate::base::diagnostic::{Code, Diagnostic, either, grouped};
use crate::language::eval::{Machine, Stop, World};
use crate::language::model::{Dir, Level, Move, Route, State, Taken};
use crate::tools::controls::{Control, Controls, controls};

/// Sokoban's letters, in which a capital is a push.
pub const LURD: &[(char, Dir)] = &[('l', Dir::W), ('u', Dir::N), ('r', Dir::E), ('d', Dir::S)];
/// The points of the compass, with up and down between floors. Case means nothing here.
pub const COMPASS: &[(char, Dir)] =
    &[('n', Dir::N), ('e', Dir::E), ('s', Dir::S), ('w', Dir::W), ('u', Dir::U), ('d', Dir::D)];
/// How many meanings of a letter a message lists. A few show that it is ambiguous.
const MOST_SHOWN: usize = 3;

/// What a letter says about a move.
#[derive(Clone, Copy)]
pub struct Letter {
    pub dir: Dir,
    /// Whether another piece moves too, if the alphabet tells.
    is_push: Option<bool>,
}

impl Letter {
    pub fn read(char: char, alphabet: &[(char, Dir)]) -> Option<Self> {
        let &(_, dir) = alphabet.iter().find(|(own, _)| own.eq_ignore_ascii_case(&char))?;
        let is_push = (alphabet == LURD).then_some(char.is_uppercase());
        Some(Self { dir, is_push })
    }

    /// The different moves that it could mean. Its case counts only where it has to choose.
    pub fn meanings(self, machine: &mut Machine, state: &State) -> Result<Vec<Control>, Stop> {
        let Controls { legal: mut meanings, fault } = controls(machine, state);
        if let Some(fault) = fault {
            return Err(fault);
        }
        meanings.retain(|control| control.dir == Some(self.dir));
        meanings.dedup_by(|a, b| a.cost == b.cost && a.next == b.next);
        let fits_case =
            |control: &Control| self.is_push == Some(is_push(machine.level, state, control));
        if meanings.iter().any(fits_case) {
            meanings.retain(fits_case);
        }
        Ok(meanings)
    }
}

/// Whether a move shifts or removes some piece besides the one that makes it.
fn is_push(level: &Level, state: &State, control: &Control) -> bool {
    let mover = control.piece.or(level.player());
    state
        .pieces()
        .filter(|&(body, _)| Some(body) != mover)
        .any(|(body, place)| control.next.find(body).is_none_or(|next| next.cell != place.cell))
}

/// Lists the moves that a letter could mean, as "`a` or `b`".
pub fn in_words(meanings: &[Control]) -> String {
    let shown = meanings.iter().take(MOST_SHOWN);
    either(shown.map(|control| format!("`{}`", control.text)))
}

/// A route in `lurd`, or the warning that it cannot be read back from that.
pub fn spell(world: &World, route: &Route) -> Result<String, Box<Diagnostic>> {
    let mut machine = Machine::new(world);
    let mut state = world.start();
    let mut letters = String::new();
    for (index, taken) in route.moves().enumerate() {
        match spell_move(&mut machine, &state, &taken.choice) {
            Ok((char, next)) => {
                letters.push(char);
                state = next;
            }
            Err(cause) => return Err(Box::new(no_letters(world.level, taken, index + 1, &cause))),
        }
    }
    Ok(letters)
}

/// The letter that means this move alone, and the state after it; or why there is no such letter.
fn spell_move(
    machine: &mut Machine,
    state: &State,
    choice: &Move,
) -> Result<(char, State), String> {
    let no_direction = || "does not go left, up, right or down".to_owned();
    let made = controls(machine, state)
        .legal
        .into_iter()
        .find(|control| control.choice == *choice)
        .ok_or_else(no_direction)?;
    let &(small, dir) = LURD
        .iter()
        .find(|(_, dir)| made.dir == Some(*dir))
        .ok_or_else(no_direction)?;
    let is_push = is_push(machine.level, state, &made);
    let char = if is_push { small.to_ascii_uppercase() } else { small };
    let letter = Letter { dir, is_push: Some(is_push) };
    match letter.meanings(machine, state) {
        Ok(meanings) if meanings.len() == 1 => Ok((char, made.next)),
        Ok(meanings) => Err(format!("would be `{char}`, which could be {}", in_words(&meanings))),
        Err(_) => Err(no_direction()),
    }
}

/// The warning that a route has no letters, because of its `number`th move.
fn no_letters(level: &Level, taken: &Taken, number: usize, cause: &str) -> Diagnostic {
    let span = match taken.choice {
        Move::Rule(rule, _) => level.rules.moves[rule].name.span,
        Move::Leave => level.span,
    };
    let message = format!("the moves of \"{}\" cannot be written as letters", level.name);
    Diagnostic::warning(Code::NoLetters, span, message)
        .label(format!("move {}, `{}`, {cause}", grouped(number), taken.text))
        .help("they are written by their names instead")
}
