//! What may change in a level, what a new one is like, and where it falls short of its aim.

use crate::base::diagnostic::{counted, grouped};
use crate::language::check::Blueprint;
use crate::present::scene::spaced;
use crate::tools::generate::{Aim, DegreeOfFreedom, Find, Tidiness, Yardstick};
use crate::tools::redrawing::is_usual_floor;

/// Such as "the start of `hero`". No two of one level read alike.
pub fn freedom_in_words(freedom: DegreeOfFreedom, blueprint: &Blueprint) -> String {
    match freedom {
        DegreeOfFreedom::Tiles(symbol) => {
            let words = spaced(&blueprint.symbol_in_words(symbol));
            let plain = if is_usual_floor(symbol) { "floor" } else { "tiles" };
            let words = if words.is_empty() { plain } else { &words };
            format!("`{}` {words}", symbol.to_string().replace(' ', "␣"))
        }
        DegreeOfFreedom::ThinWalls => "thin walls".into(),
        DegreeOfFreedom::Turns => "turn lists".into(),
        DegreeOfFreedom::Start(name, _) => format!("the start of `{name}`"),
        DegreeOfFreedom::Goal => "the goal's cell".into(),
        DegreeOfFreedom::Value(name, _) => format!("the value of `{name}`"),
    }
}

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

/// A clause, if a level's cost is not what was asked for.
pub fn missed_cost(find: &Find, aim: &Aim) -> Option<String> {
    let cost = find.solution.cost;
    match aim.cost {
        Some(wanted) if wanted.distance(cost) > 0 => {
            Some(format!("cost {} is the nearest to {wanted} that was found", grouped(cost)))
        }
        None if cost == 0 => Some("no level was found that costs anything".into()),
        _ => None,
    }
}

/// A clause for each way in which a level is not what was asked for.
pub fn shortcomings(find: &Find, aim: &Aim) -> Vec<String> {
    let mut clauses = Vec::from_iter(missed_cost(find, aim));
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
