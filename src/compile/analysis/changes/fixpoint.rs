//! Applies every site again and again, until nothing more is found.

use super::abstract_value::AbstractValue;
use super::formula::{FormulaId, Guard, Site, SiteUpdate};
use super::holders::{Holder, narrowed_domains};
use super::interpreter::{AbstractInterpreter, Assumed, CellCandidate};
use super::prospects::{PossibleLetter, Prospects};
use super::sites;
use crate::compile::normal::NormalForm;
use crate::language::model::{Level, Set};

/// After so many rounds the analysis widens, and a symbol that is worked out counts as any.
/// A counter on a cell gains one symbol a round, and could otherwise take thousands.
const MOST_ROUNDS: usize = 64;

/// What the rules can bring about.
pub struct Changes {
    pub prospects: Prospects,
    /// For each variable, all that it can hold.
    pub domains: Vec<Set>,
}

impl Changes {
    pub fn of(level: &Level, form: &NormalForm) -> Self {
        let sites = sites::find(level, form);
        let mut interpreter = AbstractInterpreter::new(level, &sites);
        for round in 0.. {
            interpreter.is_widening |= round == MOST_ROUNDS;
            let before = interpreter.growth();
            for site in &sites.all {
                apply_by_cases(&mut interpreter, site, &site.choices, round);
            }
            if interpreter.growth() == before {
                break;
            }
        }

        let domains = narrowed_domains(level, &sites.declared, &interpreter.held);
        Self { prospects: interpreter.prospects, domains }
    }
}

/// Applies a site for each value of each of `choices` by itself. That keeps `c` and `c + d` in step,
/// where `c` is a parameter or the name of a loop.
fn apply_by_cases(
    interpreter: &mut AbstractInterpreter,
    site: &Site,
    choices: &[FormulaId],
    round: usize,
) {
    let Some((&choice, rest)) = choices.split_first() else {
        return apply(interpreter, site, round);
    };
    let AbstractValue::Among(values) = interpreter.values(choice) else {
        return apply_by_cases(interpreter, site, rest, round);
    };
    for value in values.iter() {
        // If this is taking too long, all values are dealt with at once.
        if interpreter.is_widening {
            return apply_by_cases(interpreter, site, rest, round);
        }
        let case = Assumed::Value(value);
        interpreter.assuming(choice, case, |this| apply_by_cases(this, site, rest, round));
    }
}

fn apply(interpreter: &mut AbstractInterpreter, site: &Site, round: usize) {
    let guards = &site.guards;
    match site.update {
        SiteUpdate::SetSymbol { cell, symbol } => {
            set_symbol(interpreter, cell, symbol, guards, round);
        }
        SiteUpdate::Swap(a, b) => {
            let a = interpreter.candidates(a, guards);
            let b = interpreter.candidates(b, guards);
            carry_tiles(interpreter, &a, &b);
            carry_tiles(interpreter, &b, &a);
        }
        SiteUpdate::Turn(Some(cell)) => {
            for candidate in interpreter.candidates(cell, guards) {
                interpreter.prospects.turn(candidate.location);
            }
        }
        SiteUpdate::Turn(None) => {
            let groups: Vec<_> = interpreter.prospects.groups().collect();
            for group in groups {
                interpreter.prospects.turn(group);
            }
        }
        SiteUpdate::Hold { holder, value, is_scalar } => {
            hold(interpreter, holder, value, is_scalar, guards);
        }
    }
}

fn set_symbol(
    interpreter: &mut AbstractInterpreter,
    cell: FormulaId,
    symbol: FormulaId,
    guards: &[Guard],
    round: usize,
) {
    let board = &interpreter.level.board;
    // A new tile is never turned.
    let unturned = |letter| PossibleLetter { letter, may_turn: false };
    for CellCandidate { location, assumed } in interpreter.candidates(cell, guards) {
        // The symbol may depend on the cell, as in `c.symbol = upper(c.symbol)`.
        let symbols = interpreter.assuming(cell, assumed, |this| this.values(symbol));
        let letters: Vec<_> = match symbols {
            AbstractValue::Among(symbols) if round < MOST_ROUNDS => {
                let letters = symbols.iter().filter_map(|symbol| board.letter(symbol.symbol()));
                letters.map(unturned).collect()
            }
            AbstractValue::Among(_) | AbstractValue::Any => {
                (0..board.alphabet.len()).map(unturned).collect()
            }
        };
        interpreter.prospects.give(board, location, &letters);
    }
}

/// One half of a `swap`: whatever may be on any of `from` may come to any of `to`.
fn carry_tiles(
    interpreter: &mut AbstractInterpreter,
    from: &[CellCandidate],
    to: &[CellCandidate],
) {
    if from.is_empty() {
        return;
    }
    let board = &interpreter.level.board;
    let sources = from.iter().map(|candidate| candidate.location);
    let letters = interpreter.prospects.letters(board, sources);
    for candidate in to {
        interpreter.prospects.give(board, candidate.location, &letters);
    }
}

fn hold(
    interpreter: &mut AbstractInterpreter,
    holder: Holder,
    value: FormulaId,
    is_scalar: bool,
    guards: &[Guard],
) {
    let mut values = interpreter.values(value);
    // A guard may rule out a single value, but says nothing of each member of a set.
    if is_scalar && let AbstractValue::Among(all) = &values {
        let allowed = all
            .iter()
            .filter(|&one| interpreter.allows(value, Assumed::Value(one), guards));
        values = AbstractValue::of(allowed);
    }
    interpreter.hold(holder, values);
}
