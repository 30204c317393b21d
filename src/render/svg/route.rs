//! The player's route. Straight runs that would overlap get lanes of their own, and a later one
//! bridges an earlier one, so the line can be followed where it crosses itself.

use foldhash::HashSet;

use super::canvas::{INK, arrow, label};
use super::plan::Plan;
use crate::eval::{Leg, Machine, World};
use crate::model::{Cell, Lattice, Move, Route, Scalar, Taken};

/// How far apart the lanes of a cell are, at most, and how far the outermost are.
const LANE: f64 = 11.0;
const OUTERMOST: f64 = 22.0;

type Point = (f64, f64);

/// A stay on one cell, and the moves that were made during it without walking.
struct Stay<'r> {
    cell: Cell,
    idle: Vec<&'r Taken>,
}

/// How a move gets from one stay to the next.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Walk,
    Jump,
    /// Over joined edges, or to another floor.
    Unseen,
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

/// For each move between two stays.
fn ways(world: &World, route: &Route) -> Vec<Way> {
    let (lattice, mut machine, mut state) =
        (world.level.board.lattice(), Machine::new(world), world.start());
    let is_unseen = |leg: &Leg| {
        leg.from.floor != leg.to.floor
            || leg.step.is_some_and(|dir| leg.from + lattice.offset(dir) != leg.to)
    };
    let way = |(taken, (from, to)): (&Taken, (Cell, Cell))| {
        let legs = machine.legs(&taken.choice, &mut state);
        let jumps = legs.iter().any(|leg| leg.step.is_none()) && lattice.distance(from, to) > 1;
        (from != to).then(|| match jumps {
            _ if legs.iter().any(is_unseen) => Way::Unseen,
            true => Way::Jump,
            false => Way::Walk,
        })
    };
    route.moves().zip(route.cells().zip(route.cells().skip(1))).filter_map(way).collect()
}

fn initial(taken: &Taken) -> String {
    taken.text.chars().take(1).collect()
}

/// For each move between two stays, how far its lane is from the middle of its row or column.
fn lanes(lattice: Lattice, stays: &[Stay], ways: &[Way]) -> Vec<Point> {
    let side = |&(ends, &way): &(&[Stay], &Way)| {
        let along = lattice.along(ends[1].cell - ends[0].cell);
        along.filter(|&dir| lattice.headings().has(dir) && way == Way::Walk)
    };
    let moves: Vec<(&[Stay], &Way)> = stays.windows(2).zip(ways).collect();
    let (mut taken, mut lanes) = (HashSet::default(), Vec::new());
    for run in moves.chunk_by(|a, b| side(a) == side(b)) {
        let (first, last) = (run[0].0[0].cell, run[run.len() - 1].0[1].cell);
        let lane = side(&run[0]).map_or((0, 0), |dir| {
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
    let (stays, ways, topology) = (stays(route), ways(world, route), world.level.board.topology);
    let lanes = lanes(topology.lattice, &stays, &ways);
    // Where the route arrives in a cell and where it leaves: one point, unless it turns back.
    let ends = |index: usize| {
        let [before, after] = [index.wrapping_sub(1), index].map(|index| lanes.get(index).copied());
        let ((x, y), (before, after)) = (
            Plan(topology).centre(stays[index].cell),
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
    for (index, &way) in ways.iter().enumerate() {
        let [arrival, departure] = ends(index);
        markup += &stretch(arrival, departure, ends(index + 1)[0], way);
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

/// One move. Only a walk is straight.
fn stretch(arrival: Point, from: Point, to: Point, way: Way) -> String {
    let [mut line, head] = arrow(from, to, if way == Way::Walk { 0.0 } else { 0.16 });
    if arrival != from {
        line.replace_range(..1, &format!("M{:.1} {:.1}L", arrival.0, arrival.1));
    }
    let (dashes, bridge) = match way {
        Way::Unseen => (" stroke-width=\"1.5\" stroke-dasharray=\"5 5\"", String::new()),
        _ => ("", format!("<path d=\"{line}\" stroke=\"#fff\" stroke-width=\"6\"/>")),
    };
    format!(
        "{bridge}<path d=\"{line}\" stroke=\"{INK}\"{dashes}/><path d=\"{head}\" fill=\"{INK}\"/>\n"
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
    let is_dashed = ways(world, route).contains(&Way::Unseen);
    entries.extend(is_dashed.then(|| "dashed: over an edge, or to another floor  ".into()));
    entries
}
