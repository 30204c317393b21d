//! What `verify` says about a player's moves.

use super::answer::{heading, summary};
use super::board::BoardView;
use super::style::{Ink, Style};
use crate::base::diagnostic::{counted, grouped};
use crate::language::eval::World;
use crate::present::scene::{Scene, Stage};
use crate::solve::{Answer, Outcome};
use crate::tools::verify::{MovesVerdict, Verified};

fn moves_at_cost(moves: u64, cost: u64) -> String {
    format!("{} at cost {}", counted(moves, "move"), grouped(cost))
}

/// The line on moves that win. It compares them with the solver's answer, if that is there yet.
pub fn win(name: &str, verified: &Verified, rival: Option<&Answer>, style: Style) -> String {
    let wins = style.paint(Ink::Good, "wins");
    let ending = match rival {
        Some(rival) if verified.is_best(rival) == Some(true) => ", which is the best".into(),
        Some(rival) => format!("; {}", comparison(verified, rival, style)),
        None => String::new(),
    };
    let made = moves_at_cost(verified.moves, verified.cost);
    heading(name, &format!("{wins} in {made}{ending}"), style)
}

/// How moves that win compare with the solver's answer.
pub fn comparison(verified: &Verified, rival: &Answer, style: Style) -> String {
    let is_best = verified.is_best(rival);
    if is_best == Some(true) {
        return "that is the best".into();
    }
    let ending = format!("the search for the best {}", summary(Some(&rival.outcome), style));
    let Some(route) = rival.route().filter(|_| is_best == Some(false)) else { return ending };
    let better = moves_at_cost(route.steps.len() as u64, route.cost);
    match rival.outcome {
        Outcome::Solved(_) => format!("the best is {better}"),
        _ => format!("another way takes {better}; {ending}"),
    }
}

/// The line on moves that do not win, and the board where they end.
pub fn failure(world: &World, verified: &Verified, style: Style) -> String {
    let name = &world.level.name;
    let failure = if let MovesVerdict::Fails(_) = verified.verdict {
        format!("move {} cannot be made from here", grouped(verified.moves + 1))
    } else {
        format!("the goal is not met after {}", moves_at_cost(verified.moves, verified.cost))
    };
    let verdict = format!("{}: {failure}", style.paint(Ink::Bad, "does not win"));

    let stage = Stage::new(world);
    let scene = Scene::new(&stage, &verified.state);
    let goals = world.goal_cells();
    let view = BoardView { goals: &goals, shows_doors: true, ..BoardView::new(&scene) };
    format!("{}\n{}\n", heading(name, &verdict, style), view.draw(style).indented())
}
