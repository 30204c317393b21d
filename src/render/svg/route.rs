//! The player's route. Straight runs that would overlap get lanes of their own, and a later one
//! bridges an earlier one, so the line can be followed where it crosses itself.

use foldhash::HashSet;

use super::canvas::{INK, centre, label};
use crate::eval::World;
use crate::model::{Cell, Lattice, Move, Route, Scalar, Taken, Use};

/// How far apart the lanes of a cell are, at most, and how far the outermost are.
const LANE: f64 = 11.0;
const OUTERMOST: f64 = 22.0;

type Point = (f64, f64);

/// A stay on one cell, and the moves that were made during it without walking.
struct Stay<'r> {
    cell: Cell,
    idle: Vec<&'r Taken>,
}

fn stays(route: &Route) -> Vec<Stay<'_>> {
    let moves_a_piece = |choice: &Move| matches!(choice, Move::Rule(_, args) if args.iter().any(|arg| matches!(arg, Scalar::Piece(..))));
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

/// For each move between two stays, how far its lane is from the middle of its row or column.
fn lanes(lattice: Lattice, stays: &[Stay], is_jump: impl Fn(Cell) -> bool) -> Vec<Point> {
    let side = |ends: &[Stay]| {
        lattice
            .along(ends[1].cell - ends[0].cell)
            .filter(|&dir| lattice.directions().has(dir) && !is_jump(ends[1].cell - ends[0].cell))
    };
    let moves: Vec<&[Stay]> = stays.windows(2).collect();
    let (mut taken, mut lanes) = (HashSet::default(), Vec::new());
    for run in moves.chunk_by(|a, b| side(a) == side(b)) {
        let (first, last) = (run[0][0].cell, run[run.len() - 1][1].cell);
        let lane = side(run[0]).map_or((0, 0), |dir| {
            let is_level = lattice.offset(dir).row == 0;
            let cells = || {
                std::iter::successors(Some(first), |&cell| {
                    (cell != last).then(|| cell + lattice.offset(dir))
                })
            };
            // 0, 1, -1, 2, -2, ...
            let mut choices = (1..).map(|turn: i64| turn / 2 * if turn % 2 == 0 { 1 } else { -1 });
            let lane = choices
                .find(|&lane| cells().all(|cell| !taken.contains(&(cell, is_level, lane))))
                .unwrap_or(0);
            taken.extend(cells().map(|cell| (cell, is_level, lane)));
            if is_level { (0, lane) } else { (lane, 0) }
        });
        lanes.extend(std::iter::repeat_n(lane, run.len()));
    }
    let widest = lanes.iter().map(|(x, y)| (x + y).abs()).max().unwrap_or(0).max(1);
    let width = LANE.min(OUTERMOST / widest as f64);
    lanes.into_iter().map(|(x, y)| (x as f64 * width, y as f64 * width)).collect()
}

pub fn draw(world: &World, route: &Route) -> String {
    let (stays, jumps) = (stays(route), world.level.use_of(0, Use::Jump).is_some());
    let lattice = world.level.board.lattice();
    let is_jump = |by: Cell| jumps && lattice.distance(Cell::default(), by) > 1;
    let lanes = lanes(lattice, &stays, is_jump);
    // Where the route arrives in a cell and where it leaves: one point, unless it turns back.
    let ends = |index: usize| {
        let [before, after] = [index.wrapping_sub(1), index].map(|index| lanes.get(index).copied());
        let ((x, y), (before, after)) = (
            centre(world.level, stays[index].cell),
            (before.or(after).unwrap_or_default(), after.or(before).unwrap_or_default()),
        );
        let bends = |(a, b): (&Stay, &Stay)| a.cell.row != b.cell.row && a.cell.col != b.cell.col;
        let is_corner =
            stays.get(index.wrapping_sub(1)).zip(stays.get(index + 1)).is_some_and(bends);
        let lanes =
            if is_corner { [(before.0 + after.0, before.1 + after.1); 2] } else { [before, after] };
        lanes.map(|lane| (x as f64 + lane.0, y as f64 + lane.1))
    };
    let mut markup = String::from("<g fill=\"none\" stroke-width=\"3\">\n");
    for (index, cells) in stays.windows(2).enumerate() {
        let [arrival, departure] = ends(index);
        markup += &stretch(
            arrival,
            departure,
            ends(index + 1)[0],
            is_jump(cells[1].cell - cells[0].cell),
        );
    }
    markup += "</g>\n";
    for (index, stay) in stays.iter().enumerate() {
        let (x, y) = ends(index)[0];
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
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"9\" fill=\"#f0e442\" stroke=\"{INK}\"/>"
                );
                disc + &label(&text, (x.round() as i64, y.round() as i64), 10, INK) + "\n"
            }
        };
    }
    markup
}

/// One move, with an arrowhead half way. A jump bows to its left.
fn stretch(arrival: Point, (x0, y0): Point, (x1, y1): Point, is_jump: bool) -> String {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let (length, bow) = ((dx * dx + dy * dy).sqrt(), if is_jump { 0.16 } else { 0.0 });
    let (ux, uy) = (dx / length, dy / length);
    let (bend_x, bend_y) = (x0 + dx / 2.0 + dy * bow, y0 + dy / 2.0 - dx * bow);
    let (x, y) = (x0 + dx / 2.0 + dy * bow / 2.0, y0 + dy / 2.0 - dx * bow / 2.0);
    let turn = if arrival == (x0, y0) {
        String::new()
    } else {
        format!("{:.1} {:.1}L", arrival.0, arrival.1)
    };
    let line = format!("M{turn}{x0:.1} {y0:.1}Q{bend_x:.1} {bend_y:.1} {x1:.1} {y1:.1}");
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
