//! What the generator has found, in words, and where that falls short of its aim.

use crate::base::diagnostic::{counted, grouped};
use crate::tools::generate::{Aim, Find, Tidiness, Yardstick};

/// Such as "cost 23, with 1 best solution and difficulty 410".
pub fn merits(find: &Find, aim: &Aim) -> String {
    let cost = grouped(find.solution.cost);
    let solutions = counted(&find.solution.count, "best solution");
    let measured = find.measured();
    let measure = match aim.measure {
        Yardstick::Cost => String::new(),
        Yardstick::Decisions => format!(" and {} to decide", counted(measured, "place")),
        Yardstick::Difficulty => format!(" and difficulty {}", grouped(measured)),
    };
    format!("cost {cost}, with {solutions}{measure}")
}

/// A clause for each way in which a level is not what was asked for.
pub fn shortcomings(find: &Find, aim: &Aim) -> Vec<String> {
    let mut clauses = Vec::new();
    let cost = find.solution.cost;
    if let Some(wanted) = aim.cost
        && wanted.distance(cost) > 0
    {
        clauses.push(format!("cost {} is the nearest to {wanted} that was found", grouped(cost)));
    } else if cost == 0 && aim.cost.is_none() {
        clauses.push("no level was found that costs anything".into());
    }
    match find.tidiness {
        Tidiness::Untouched if aim.is_tidy => clauses.push("it is not tidied".into()),
        Tidiness::Unfinished => clauses.push("it is too large to be wholly tidied".into()),
        Tidiness::Tidy | Tidiness::Untouched => {}
    }
    clauses
}

/// The kind of level that is asked for, such as "solvable level without traps".
pub fn wanted(aim: &Aim) -> String {
    let mut wanted = String::from("solvable level");
    if aim.forbids_traps {
        wanted += " without traps";
    }
    if !aim.needs.is_empty() {
        let needs: Vec<String> = aim.needs.iter().map(|need| format!("`{}`", need.name)).collect();
        wanted += &format!(" that needs {}", needs.join(" and "));
    }
    wanted
}
