//! What the options of `generate` ask for, in the terms of one level.

use unicode_segmentation::UnicodeSegmentation;

use crate::base::diagnostic::{closest, either};
use crate::front::cli::args::{Generate, Most};
use crate::front::cli::console::Abort;
use crate::language::check::Draft;
use crate::language::model::{Level, Owner, Pattern, Symbol};
use crate::language::syntax::ast::PictureForm;
use crate::language::syntax::composed;
use crate::tools::generate::{Aim, Variety};

pub fn aim(args: &Generate, level: &Level) -> Result<Aim, Abort> {
    let names = || level.rules.moves.iter().map(|rule| rule.name.text.as_str());
    let rule = |wanted: &String| {
        names().position(|name| name == composed(wanted)).ok_or_else(|| {
            let choices = either(names().map(|name| format!("`{name}`")));
            Abort::Usage(format!(
                "`--need` names `{wanted}`, which is no move of this level; give {choices}"
            ))
        })
    };
    Ok(Aim {
        cost: args.cost,
        prefers_decisions: args.aim == Most::Decisions,
        forbids_traps: args.no_traps,
        needs: args.need.iter().map(rule).collect::<Result<_, _>>()?,
        seed: args.seed,
        tries: args.tries,
    })
}

/// A word that is a piece's name, but also a run of symbols that are drawn or declared, is those.
pub fn variety(words: &[String], draft: &Draft, level: &Level) -> Result<Variety, Abort> {
    let mut variety = Variety::default();
    let lattice = level.board.lattice();
    let rules = &level.rules;
    let is_words = draft
        .text
        .as_ref()
        .is_some_and(|text| text.form == PictureForm::Words);
    let owners: Vec<(&str, Owner)> = rules.owners().collect();
    let is_drawn = |symbol: &Symbol| draft.drawing.symbols.contains(symbol);
    for word in words {
        let parts: Vec<&str> = if is_words {
            word.split_whitespace().collect()
        } else {
            word.graphemes(true).collect()
        };
        let mut symbols: Vec<Symbol> = parts.into_iter().map(Symbol::new).collect();
        symbols.retain(|symbol| !symbol.is_gap_in(lattice));
        let are_symbols = symbols
            .iter()
            .all(|symbol| is_drawn(symbol) || draft.blueprint.names(*symbol));
        let unknown = symbols
            .iter()
            .find(|symbol| !is_drawn(symbol) && !draft.blueprint.has_tile(**symbol));
        match (word.as_str(), owners.iter().find(|(name, _)| *name == composed(word)), unknown) {
            ("turns", ..) => variety.turns = true,
            ("walls", ..) if lattice.pattern != Pattern::Square => {
                let message = "`--vary walls` needs a square board: no other has thin walls";
                return Err(Abort::Usage(message.into()));
            }
            ("walls", ..) => variety.walls = true,
            (_, Some(&(_, owner)), _) if !are_symbols => variety.pieces.push(owner),
            (.., None) => variety.symbols.extend(&symbols),
            (.., Some(symbol)) => {
                let help = match closest(word, owners.iter().map(|(name, _)| *name)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => {
                        "give symbols, the name of a piece or a group, `turns` or `walls`".into()
                    }
                };
                return Err(Abort::Usage(format!(
                    "`--vary` names {}, which no tile declares; {help}",
                    symbol.quoted()
                )));
            }
        }
    }
    Ok(variety)
}
