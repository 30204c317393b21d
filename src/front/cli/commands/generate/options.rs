//! What the options of `generate` ask for, in the terms of one level.

use crate::base::diagnostic::either;
use crate::front::cli::args::{AimArg, GenerateArgs};
use crate::front::cli::console::Abort;
use crate::language::model::Level;
use crate::language::syntax::composed;
use crate::tools::generate::Aim;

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
