//! What the options of `generate` ask for, in the terms of one level.

use crate::base::diagnostic::{closest, either};
use crate::front::cli::args::{AimArg, ChangeArgs, GenerateArgs};
use crate::front::cli::console::Abort;
use crate::language::check::Draft;
use crate::language::model::Level;
use crate::tools::ablation::Ingredient;
use crate::tools::generate::{Aim, Batch, NeededIngredient, Variety, Yardstick};

/// How many levels are wanted.
pub fn batch(args: &GenerateArgs) -> Batch {
    let several = args.count.map(Batch::Rising).or(args.random.map(Batch::Random));
    several.unwrap_or(Batch::One)
}

/// What the generator is to look for.
pub fn aim(args: &GenerateArgs, level: &Level) -> Result<Aim, Abort> {
    let wishes = &args.wishes;
    let mut needs: Vec<NeededIngredient> = Vec::new();
    for name in &wishes.need {
        let need = need(name, level)?;
        if !needs.iter().any(|known| known.name == need.name) {
            needs.push(need);
        }
    }
    Ok(Aim {
        cost: wishes.cost,
        measure: match wishes.aim {
            AimArg::Cost => Yardstick::Cost,
            AimArg::Decisions => Yardstick::Decisions,
            AimArg::Difficulty => Yardstick::Difficulty,
        },
        forbids_traps: wishes.no_traps,
        needs,
        is_tidy: !args.changes.no_tidy && args.random.is_none(),
        seed: args.seed,
        tries: args.tries,
    })
}

fn need(wanted: &str, level: &Level) -> Result<NeededIngredient, Abort> {
    if let Some(need) = NeededIngredient::named(wanted, level) {
        return Ok(need);
    }
    let all = Ingredient::all_named(level);
    let names = || all.iter().map(|(name, _)| name.as_str());
    let help = match closest(wanted, names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("give {}", either(names().map(|name| format!("`{name}`")))),
    };
    Err(Abort::Usage(format!(
        "`--need` names `{wanted}`, which is no move, group or tag of this level; {help}"
    )))
}

/// What the generator may change.
pub fn variety(args: &ChangeArgs, draft: &Draft, level: &Level) -> Result<Variety, Abort> {
    let variety = if args.vary.is_empty() {
        Variety::usual(draft, level)
    } else {
        Variety::named(&args.vary, draft, level).map_err(Abort::Usage)?
    };
    Ok(Variety { size: args.size, keeps_outer_wall: !args.no_tidy, ..variety })
}
