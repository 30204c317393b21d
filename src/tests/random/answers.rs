//! The stages of an answer hold every move once, and none is a tangle. Both are read off what is
//! printed, with exact geometry that shares nothing with the code that cuts.

use super::pictures::each_level;
use super::*;
use crate::language::eval::{Machine, Replay};
use crate::language::model::Route;
use crate::present::render::svg::{AnswerStage, Point, printed};
use crate::present::scene::Stage;

/// A random walk crosses itself far more often than a best route does.
const MOVES_IN_A_WALK: usize = 30;
/// The diameter of a number's disc, less what rounding may take.
const NUMBER_WIDTH: f64 = 24.5;

fn random_walk(world: &World, seed: u64) -> Route {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut replay = Replay::new(world, world.start());
    for _ in 0..MOVES_IN_A_WALK {
        let successors = Machine::new(world).successors(&replay.state).unwrap_or_default();
        let Some((choice, ..)) = rng.choice(successors) else { break };
        assert!(replay.make(&choice).is_ok());
    }
    replay.route
}

/// The points of each line of the path that is drawn so wide.
fn lines_of_width(markup: &str, width: u32) -> Vec<Vec<Point>> {
    let Some((before, _)) = markup.split_once(&format!("\" stroke-width=\"{width}\"/>")) else {
        return Vec::new();
    };
    let point = |text: &str| {
        let (x, y) = text.trim_end_matches("h.1").split_once(' ').unwrap();
        Point::new(x.parse().unwrap(), y.parse().unwrap())
    };
    let (_, path) = before.rsplit_once('"').unwrap();
    path.split('M')
        .skip(1)
        .map(|line| line.split('L').map(point).collect())
        .collect()
}

/// Which side of a straight line a point is on, or 0.
fn side(ends: &[Point], point: Point) -> i64 {
    let along = ends[1] - ends[0];
    let across = point - ends[0];
    (along.x * across.y - along.y * across.x).signum()
}

fn lies_on(ends: &[Point], point: Point) -> bool {
    let from = point - ends[0];
    let to = point - ends[1];
    side(ends, point) == 0 && from.x * to.x + from.y * to.y <= 0
}

fn meet(a: &[Point], b: &[Point]) -> bool {
    let parts = |a: &[Point], b: &[Point]| side(a, b[0]) * side(a, b[1]) < 0;
    let touches = |a: &[Point], b: &[Point]| lies_on(a, b[0]) || lies_on(a, b[1]);
    parts(a, b) && parts(b, a) || touches(a, b) || touches(b, a)
}

fn assert_clear(markup: &str) {
    let lines = lines_of_width(markup, 5);
    let mut earlier: Vec<&[Point]> = Vec::new();
    for line in &lines {
        for (index, ends) in line.windows(2).enumerate() {
            // The segment before it shares a corner with it, and must only not be gone back along.
            let apart = earlier.len() - usize::from(index > 0);
            assert!(!earlier[..apart].iter().any(|other| meet(ends, other)), "{markup}");
            let doubles = |last: &&[Point]| lies_on(last, ends[1]) || lies_on(ends, last[0]);
            assert!(!earlier[apart..].iter().any(doubles), "{markup}");
            earlier.push(ends);
        }
    }
    let numbers = lines_of_width(markup, 26).concat();
    for (index, number) in numbers.iter().enumerate() {
        let is_apart = |other: &Point| number.distance(*other) >= NUMBER_WIDTH;
        assert!(numbers[..index].iter().all(is_apart), "{markup}");
    }
    assert!(lines.len() < 2 || numbers.len() >= lines.len(), "a line has no number: {markup}");
}

/// The numbers of a stage's first and last moves. A caption that is only words is of one move.
fn span_of(stage: &AnswerStage, number: usize) -> [usize; 2] {
    let head = stage.caption.split(':').next().unwrap();
    let span = head.strip_prefix("moves ").and_then(|span| span.split_once('–'));
    match span {
        Some((first, last)) => [first, last].map(|text| text.parse().unwrap()),
        None => {
            [head.strip_prefix("move ")
                .and_then(|text| text.parse().ok())
                .unwrap_or(number); 2]
        }
    }
}

#[test]
fn stages_hold_each_move_once_and_none_is_tangled() {
    let mut with_lines = 0;
    each_level(400, |seed, world| {
        let route = random_walk(world, seed);
        let answer = printed(&Stage::new(world), Some(&route), 0).answer.unwrap();
        let figures = answer.stages.iter().filter_map(|stage| stage.figure.as_ref());
        for figure in figures {
            assert_clear(&figure.markup);
            with_lines += u64::from(!lines_of_width(&figure.markup, 5).is_empty());
        }
        if answer.stages.len() < 2 {
            return;
        }
        let mut done = 0;
        for (stage, number) in answer.stages.iter().filter(|stage| stage.number.is_some()).zip(1..)
        {
            let [first, last] = span_of(stage, number);
            assert_eq!((stage.number, first), (Some(number), done + 1), "seed {seed}");
            done = last;
        }
        assert_eq!(done, route.steps.len(), "seed {seed}");
    });
    assert_coverage(with_lines > floor(400), &format!("only {with_lines} stages had lines"));
}
