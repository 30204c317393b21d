//! The player's route. Each visit to a cell has a lane of its own, and a later stretch bridges an
//! earlier one, so the line can be followed where it crosses itself.

use foldhash::HashMap;

use super::{INK, centre, label};
use crate::eval::World;
use crate::model::{Cell, Move, Route, Scalar, Taken, Use};

/// How far apart the lanes of a cell are, at most, and how far the outermost are.
const LANE: f64 = 11.0;
const ALL_LANES: f64 = 30.0;

/// A stay on one cell, and the moves that were made during it without walking.
struct Stay<'r> {
    cell: Cell,
    idle: Vec<&'r Taken>,
}

fn stays(route: &Route) -> Vec<Stay<'_>> {
    let moves_a_piece = |choice: &Move| matches!(choice, Move::Rule(_, args) if args.iter().any(|arg| matches!(arg, Scalar::Piece(_))));
    let mut stays: Vec<Stay> =
        route.cells().take(1).map(|cell| Stay { cell, idle: Vec::new() }).collect();
    for (taken, cell) in route.moves().zip(route.cells().skip(1)) {
        match stays.last_mut().filter(|stay| stay.cell == cell) {
            Some(stay) => stay.idle.extend((!moves_a_piece(&taken.choice)).then_some(taken)),
            None => stays.push(Stay { cell, idle: Vec::new() }),
        }
    }
    stays
}

fn initial(taken: &Taken) -> String {
    taken.text.chars().take(1).collect()
}

pub fn draw(world: &World, route: &Route) -> String {
    let (stays, mut visits) = (stays(route), HashMap::<Cell, (f64, f64)>::default());
    stays.iter().for_each(|stay| visits.entry(stay.cell).or_default().1 += 1.0);
    let point = |stay: &Stay| {
        let ((done, all), (x, y)) = (visits.entry(stay.cell).or_default(), centre(stay.cell));
        let shift = (*done - (*all - 1.0) / 2.0) * LANE.min(ALL_LANES / *all);
        *done += 1.0;
        (x as f64 + shift, y as f64 + shift)
    };
    let points: Vec<(f64, f64)> = stays.iter().map(point).collect();
    let jumps = world
        .level
        .player()
        .is_some_and(|player| world.level.usage.find(world.level, player, Use::Jump).is_some());
    let mut markup = String::from("<g fill=\"none\" stroke-width=\"3\">\n");
    for (ends, cells) in points.windows(2).zip(stays.windows(2)) {
        let by = cells[1].cell - cells[0].cell;
        markup += &stretch(ends[0], ends[1], jumps && by.row.abs() + by.col.abs() > 1);
    }
    markup += "</g>\n";
    for (index, (stay, &(x, y))) in stays.iter().zip(&points).enumerate() {
        markup += &match &stay.idle[..] {
            [] => format!(
                "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{}\" fill=\"{INK}\"/>\n",
                if index == 0 { 5.0 } else { 2.5 }
            ),
            [first, rest @ ..] => {
                let text = if rest.is_empty() {
                    initial(first)
                } else {
                    format!("{}{}", initial(first), rest.len() + 1)
                };
                let disc = format!(
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"8\" fill=\"#f0e442\" stroke=\"{INK}\"/>"
                );
                disc + &label(&text, (x.round() as i64, y.round() as i64), 10, INK) + "\n"
            }
        };
    }
    markup
}

/// One move, with an arrowhead half way. A jump bows to its left.
fn stretch((x0, y0): (f64, f64), (x1, y1): (f64, f64), is_jump: bool) -> String {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let (length, bow) = ((dx * dx + dy * dy).sqrt(), if is_jump { 0.16 } else { 0.0 });
    let (ux, uy) = (dx / length, dy / length);
    let (bend_x, bend_y) = (x0 + dx / 2.0 + dy * bow, y0 + dy / 2.0 - dx * bow);
    let (x, y) = (x0 + dx / 2.0 + dy * bow / 2.0, y0 + dy / 2.0 - dx * bow / 2.0);
    let line = format!("M{x0:.1} {y0:.1}Q{bend_x:.1} {bend_y:.1} {x1:.1} {y1:.1}");
    let corner = |along: f64, across: f64| {
        format!("{:.1} {:.1}", x + ux * along - uy * across, y + uy * along + ux * across)
    };
    format!(
        "<path d=\"{line}\" stroke=\"#fff\" stroke-width=\"6\"/><path d=\"{line}\" stroke=\"{INK}\"/>\
         <path d=\"M{}L{}L{}z\" fill=\"{INK}\"/>\n",
        corner(6.0, 0.0),
        corner(-5.0, 5.0),
        corner(-5.0, -5.0)
    )
}

/// What the marks on the route mean.
pub fn legend(world: &World, route: &Route) -> Vec<String> {
    let name = |taken: &Taken| match taken.choice {
        Move::Rule(rule, _) => {
            format!("{} on yellow: {}  ", initial(taken), world.level.rules.moves[rule].name.text)
        }
        Move::Leave => String::new(),
    };
    let mut entries: Vec<String> =
        stays(route).iter().filter_map(|stay| stay.idle.first().copied()).map(name).collect();
    entries.sort();
    entries.dedup();
    entries
}
