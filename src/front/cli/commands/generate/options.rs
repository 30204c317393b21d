//! What the options of `generate` ask for, in the terms of one level.

use unicode_segmentation::UnicodeSegmentation;

use crate::base::diagnostic::{closest, either};
use crate::front::cli::args::{AimArg, GenerateArgs};
use crate::front::cli::console::Abort;
use crate::language::check::Draft;
use crate::language::model::{Level, Owner, Pattern, Symbol};
use crate::language::syntax::ast::PictureForm;
use crate::language::syntax::composed;
use crate::tools::generate::{Aim, Variety};

/// What the generator is to look for.
pub fn aim(args: &GenerateArgs, level: &Level) -> Result<Aim, Abort> {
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
        prefers_decisions: args.aim == AimArg::Decisions,
        forbids_traps: args.no_traps,
        needs: args.need.iter().map(rule).collect::<Result<_, _>>()?,
        seed: args.seed,
        tries: args.tries,
    })
}

/// What the words of `--vary` allow to change. A word that is a piece's name, but also a run of
/// symbols that are drawn or declared, means the symbols.
pub fn variety(words: &[String], draft: &Draft, level: &Level) -> Result<Variety, Abort> {
    let mut variety = Variety::default();
    let lattice = level.board.lattice();
    let owners: Vec<(&str, Owner)> = level.rules.owners().collect();
    let is_drawn = |symbol: &Symbol| draft.drawing.symbols.contains(symbol);
    for word in words {
        if word == "turns" {
            variety.turns = true;
            continue;
        }
        if word == "walls" {
            if lattice.pattern != Pattern::Square {
                let message = "`--vary walls` needs a square board: no other has thin walls";
                return Err(Abort::Usage(message.into()));
            }
            variety.walls = true;
            continue;
        }
        let mut symbols = symbols_in(word, draft);
        symbols.retain(|symbol| !symbol.is_gap_in(lattice));
        let are_symbols = symbols
            .iter()
            .all(|symbol| is_drawn(symbol) || draft.blueprint.names(*symbol));
        let named = owners.iter().find(|(name, _)| *name == composed(word));
        if !are_symbols && let Some(&(_, owner)) = named {
            variety.pieces.push(owner);
            continue;
        }
        let is_unknown =
            |symbol: &&Symbol| !is_drawn(symbol) && !draft.blueprint.has_tile(**symbol);
        if let Some(unknown) = symbols.iter().find(is_unknown) {
            let help = match closest(word, owners.iter().map(|(name, _)| *name)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "give symbols, the name of a piece or a group, `turns` or `walls`".into(),
            };
            let message =
                format!("`--vary` names {}, which no tile declares; {help}", unknown.quoted());
            return Err(Abort::Usage(message));
        }
        variety.symbols.extend(&symbols);
    }
    Ok(variety)
}

/// Splits a text into symbols in the way that the level's grid is split.
fn symbols_in(text: &str, draft: &Draft) -> Vec<Symbol> {
    if draft
        .text
        .as_ref()
        .is_some_and(|grid| grid.form == PictureForm::Words)
    {
        text.split_whitespace().map(Symbol::new).collect()
    } else {
        text.graphemes(true).map(Symbol::new).collect()
    }
}
