//! Moves as one letter each, `lurd` or `NESW`, which serves wherever a direction picks one move.

use crate::base::diagnostic::{Code, Diagnostic, either, grouped};
use crate::language::eval::{Machine, Stop, World};
use crate::language::model::{Dir, Level, Move, Route, State, Taken};
use crate::tools::controls::{Control, controls};

pub const LURD: &[(char, Dir)] = &[('l', Dir::W), ('u', Dir::N), ('r', Dir::E), ('d', Dir::S)];
pub const COMPASS: &[(char, Dir)] =
    &[('n', Dir::N), ('e', Dir::E), ('s', Dir::S), ('w', Dir::W), ('u', Dir::U), ('d', Dir::D)];
const MOST_SHOWN: usize = 3;

/// A direction, and whether another piece moves too if the letter tells.
#[derive(Clone, Copy)]
pub struct Letter {
    pub dir: Dir,
    is_push: Option<bool>,
}

impl Letter {
    pub fn read(char: char, alphabet: &[(char, Dir)]) -> Option<Self> {
        let &(_, dir) = alphabet.iter().find(|(own, _)| own.eq_ignore_ascii_case(&char))?;
        Some(Self { dir, is_push: (alphabet == LURD).then_some(char.is_uppercase()) })
    }

    /// The different moves that it could mean. Its case counts only where it has to choose.
    pub fn meanings(self, machine: &mut Machine, state: &State) -> Result<Vec<Control>, Stop> {
        let (mut all, fault) = controls(machine, state);
        all.retain(|control| control.dir == Some(self.dir));
        all.dedup_by(|a, b| (a.cost, &a.next) == (b.cost, &b.next));
        let fits = |control: &Control| self.is_push == Some(is_push(machine.level, state, control));
        if all.iter().any(fits) {
            all.retain(fits);
        }
        fault.map_or(Ok(all), Err)
    }
}

fn is_push(level: &Level, state: &State, control: &Control) -> bool {
    let mut others = state
        .pieces()
        .filter(|(body, _)| Some(*body) != control.piece.or(level.player()));
    others.any(|(body, place)| control.next.find(body).is_none_or(|next| next.cell != place.cell))
}

/// `a` or `b`, for a letter that means several moves.
pub fn in_words(meanings: &[Control]) -> String {
    either(
        meanings
            .iter()
            .take(MOST_SHOWN)
            .map(|control| format!("`{}`", control.text)),
    )
}

/// A route in `lurd`, or the warning that it cannot be read back from that.
pub fn spell(world: &World, route: &Route) -> Result<String, Box<Diagnostic>> {
    let level = world.level;
    let mut machine = Machine::new(world);
    let mut state = world.start();
    let spell_move = |(index, taken): (usize, &Taken)| {
        let mut all = controls(&mut machine, &state).0.into_iter();
        let spelt = all.find(|control| control.choice == taken.choice).and_then(|made| {
            let &(small, _) = LURD.iter().find(|(_, dir)| made.dir == Some(*dir))?;
            let char =
                if is_push(level, &state, &made) { small.to_ascii_uppercase() } else { small };
            Some((char, Letter::read(char, LURD)?.meanings(&mut machine, &state).ok()?, made.next))
        });
        let cause = match spelt {
            Some((char, meanings, next)) if meanings.len() == 1 => {
                state = next;
                return Ok(char);
            }
            Some((char, meanings, _)) => {
                format!("would be `{char}`, which could be {}", in_words(&meanings))
            }
            None => "does not go left, up, right or down".into(),
        };
        let span = match taken.choice {
            Move::Rule(rule, _) => level.rules.moves[rule].name.span,
            Move::Leave => level.span,
        };
        let message = format!("the moves of \"{}\" cannot be written as letters", level.name);
        let warning = Diagnostic::warning(Code::NoLetters, span, message)
            .label(format!("move {}, `{}`, {cause}", grouped(index + 1), taken.text))
            .help("they are written by their names instead");
        Err(Box::new(warning))
    };
    route.moves().enumerate().map(spell_move).collect()
}
