//! Finds the tiles that each cell can come to have, and the members that each set can, so that a
//! state need have room for no others.
//!
//! `sites` goes through the rules once, and notes each statement that changes a tile, with the
//! conditions that hold there. Then every site is tried on every cell that it might reach, with all
//! the tiles found so far, until none adds more. The answer may have too many tiles, never too few.
//!
//! For `if box in hole { box.symbol = '=' }`, the cell is any open one and the condition leaves
//! those that can be a hole. Only they gain a tile.

mod form;
mod possible;
mod prospects;
mod sites;

pub use prospects::{Prospect, Prospects};

use crate::language::model::{Level, Scalar, Set, Variable};
use form::{Change, Id, Site};
use possible::{Assumed, Guesser, Possible};
use prospects::Target;

/// After so many rounds, a symbol that is worked out counts as any.
const MOST_ROUNDS: usize = 64;

/// What the rules can bring about.
pub struct Changes {
    pub prospects: Prospects,
    /// For each variable, all that it can hold.
    pub domains: Vec<Set>,
}

impl Changes {
    pub fn of(level: &Level) -> Self {
        let (forms, sites, holders) = sites::of(level);
        let mut guesser = Guesser::new(level, &forms, holders);
        for round in 0.. {
            guesser.is_hasty |= round == MOST_ROUNDS;
            let before = guesser.prospects.growth + guesser.growth;
            for site in sites.iter() {
                split(&mut guesser, site, &site.choices, round);
            }
            if guesser.prospects.growth + guesser.growth == before {
                break;
            }
        }
        let domain = |(var, held): (&Variable, Possible)| match held {
            Possible::Among(members) => members,
            Possible::Any => var.domain.clone(),
        };
        let domains = level.vars.iter().zip(guesser.held).map(domain).collect();
        Self { prospects: guesser.prospects, domains }
    }
}

/// Tries each value of a parameter or a loop's name by itself, which keeps `c` and `c + d` in step.
fn split(guesser: &mut Guesser, site: &Site, choices: &[Id], round: usize) {
    let Some((&choice, rest)) = choices.split_first() else { return apply(guesser, site, round) };
    if let Possible::Among(values) = guesser.values(choice) {
        let is_done = values.iter().all(|value| {
            let goes_on = !guesser.is_hasty;
            if goes_on {
                guesser
                    .assuming(choice, Assumed::Value(value), |this| split(this, site, rest, round));
            }
            goes_on
        });
        if is_done {
            return;
        }
    }
    split(guesser, site, rest, round);
}

fn apply(guesser: &mut Guesser, site: &Site, round: usize) {
    let board = &guesser.level.board;
    match site.change {
        Change::Assign { cell, symbol } => {
            for (target, assumed) in guesser.targets(cell, &site.guards) {
                let letters: Vec<usize> =
                    match guesser.assuming(cell, assumed, |this| this.values(symbol)) {
                        Possible::Among(symbols) if round < MOST_ROUNDS => symbols
                            .iter()
                            .filter_map(|symbol| board.letter(symbol.symbol()))
                            .collect(),
                        _ => (0..board.alphabet.len()).collect(),
                    };
                guesser.prospects.give(
                    board,
                    target,
                    letters.into_iter().map(|letter| (letter, false)),
                );
            }
        }
        Change::Swap(a, b) => {
            let [a, b] = [a, b].map(|cell| guesser.targets(cell, &site.guards));
            for (from, to) in [(&a, &b), (&b, &a)].into_iter().filter(|(from, _)| !from.is_empty())
            {
                let letters = guesser
                    .prospects
                    .letters(board, from.iter().map(|(target, _)| *target));
                for &(target, _) in to.iter() {
                    guesser.prospects.give(board, target, letters.iter().copied());
                }
            }
        }
        Change::Turn(cell) => {
            let targets: Vec<Target> = match cell {
                Some(cell) => guesser
                    .targets(cell, &site.guards)
                    .into_iter()
                    .map(|(target, _)| target)
                    .collect(),
                None => guesser.prospects.groups().collect(),
            };
            for target in targets {
                guesser.prospects.turn(target);
            }
        }
        Change::Hold { holder, value, is_one } => {
            let values = match guesser.values(value) {
                Possible::Among(values) if is_one => {
                    let may_be =
                        |&one: &Scalar| guesser.allows(value, Assumed::Value(one), &site.guards);
                    Possible::of(values.iter().filter(may_be))
                }
                values => values,
            };
            guesser.hold(holder, values);
        }
    }
}
