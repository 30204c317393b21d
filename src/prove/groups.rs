//! Shares the followers out among patterns. Tokens get in each other's way most where they end, so
//! those whose goals lie together go together.

use fastrand::Rng;

use super::tokens::Sketch;
use crate::compile::task::Padded;
use crate::language::model::Cell;

const ATTEMPTS: usize = 24;
/// With more single tokens than this, they are grouped as they come.
const MOST_ARRANGED: usize = 40;
/// The strain of two kinds in one group is the square of the gap between their goals, and this for
/// each earlier group that they shared.
const STRAIN_OF_MEETING_AGAIN: i64 = 2;

/// The followers of one pattern: each kind, and how many of its tokens.
pub type Group = Vec<(usize, usize)>;

/// Groups of at most `size` tokens, in which each follower is once. A kind with more has a group
/// to itself, of `of_a_crowd` tokens. Kinds that share a group in `earlier` are rather kept apart.
pub fn groups(
    sketch: &Sketch,
    padded: &Padded,
    (size, of_a_crowd): (usize, usize),
    earlier: &[Group],
) -> Vec<Group> {
    let count = |kind: usize| sketch.kinds[kind].count;
    let (crowds, mut kinds): (Vec<_>, Vec<_>) =
        sketch.followers.iter().partition(|&&kind| count(kind) > size);
    let home = |kind: usize| {
        let mut places = sketch.goals.iter().flat_map(|goal| goal[kind].ones());
        places
            .find_map(|place| sketch.kinds[kind].cells[place].first())
            .map(|&cell| padded.cell(cell.into()))
    };
    let homes: Vec<Option<Cell>> = (0..sketch.kinds.len()).map(home).collect();
    let strain = |a: usize, b: usize| {
        let has_both =
            |group: &&Group| [a, b].iter().all(|kind| group.iter().any(|own| own.0 == *kind));
        let gap = homes[a].zip(homes[b]).map_or(Cell::default(), |(a, b)| a - b);
        gap.dot(gap) as i64
            + earlier.iter().filter(has_both).count() as i64 * STRAIN_OF_MEETING_AGAIN
    };
    if size > 1 && kinds.len() <= MOST_ARRANGED {
        let all = 0..sketch.kinds.len();
        let strains: Vec<Vec<i64>> = all
            .clone()
            .map(|a| all.clone().map(|b| strain(a, b)).collect())
            .collect();
        kinds = arranged(kinds, |order| {
            let pairs = |group: &[usize]| {
                group
                    .iter()
                    .flat_map(|&a| group.iter().map(move |&b| (a, b)))
                    .map(|(a, b)| strains[a][b])
                    .sum::<i64>()
            };
            cut(order, size, count).map(pairs).sum()
        });
    }
    let whole = cut(&kinds, size, count)
        .map(|group| group.iter().map(|&kind| (kind, count(kind))).collect());
    let mut groups: Vec<Group> = whole
        .chain(crowds.into_iter().map(|kind| vec![(kind, of_a_crowd)]))
        .collect();
    for group in groups.iter_mut() {
        group.sort_unstable();
    }
    groups.sort();
    groups
}

/// Cuts some kinds, as they come, into runs of at most `size` tokens.
fn cut(
    mut kinds: &[usize],
    size: usize,
    count: impl Fn(usize) -> usize,
) -> impl Iterator<Item = &[usize]> {
    std::iter::from_fn(move || {
        let mut tokens = 0;
        let fitting = kinds.iter().take_while(|&&kind| {
            tokens += count(kind);
            tokens <= size
        });
        kinds.split_off(..fitting.count()).filter(|run| !run.is_empty())
    })
}

/// An order of little strain: the best of several shuffles, each improved by exchanges.
fn arranged(mut order: Vec<usize>, strain: impl Fn(&[usize]) -> i64) -> Vec<usize> {
    let mut rng = Rng::with_seed(0);
    let mut best = (strain(&order), order.clone());
    for _ in 0..ATTEMPTS {
        let mut least = strain(&order);
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (a, b) in (0..order.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                order.swap(a, b);
                match strain(&order) {
                    less if less < least => (least, has_improved) = (less, true),
                    _ => order.swap(a, b),
                }
            }
        }
        if least < best.0 {
            best = (least, order.clone());
        }
        // `Rng::shuffle` draws other numbers where `usize` has 32 bits.
        for last in 1..order.len() {
            order.swap(last, rng.u64(..=last as u64) as usize);
        }
    }
    best.1
}
