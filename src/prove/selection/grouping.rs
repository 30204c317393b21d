//! Shares the followers out among patterns.
//!
//! A pattern database sees only how its own tokens get in each other's way, and tokens do that most
//! where they end. So those whose goals lie close together should share a pattern.
//!
//! The kinds are put in a row, which is cut into groups from left to right. Every two kinds in one
//! group incur a *penalty*, and hill climbing looks for the row with the least in all.

use fastrand::Rng;

use crate::language::model::Cell;
use crate::prove::abstraction::Abstraction;
use crate::prove::pattern_database::TokensOfKind;
use crate::prove::tokens::KindId;

/// From how many rows the hill climbing starts, since each climb may end in a local optimum.
const CLIMBS: usize = 24;
/// More kinds than this are grouped as they come, since a climb tries every pair again and again.
const MOST_KINDS_TO_ARRANGE: usize = 40;
/// The penalty of two kinds is the square of the distance between their goals, and this much more
/// for each earlier group that they shared. It steers a second grouping away from the first, but
/// does not outweigh a long distance.
const PENALTY_FOR_MEETING_AGAIN: i64 = 2;

/// The followers of one pattern, in ascending order.
pub type FollowerGroup = Vec<TokensOfKind>;

/// How many tokens a group may have.
#[derive(Clone, Copy)]
pub struct GroupSizes {
    pub most: usize,
    /// A kind with more than `most` tokens has one group to itself, with so many of them. Its
    /// tokens are all alike, so that one database serves for any choice among them.
    pub of_a_larger_kind: usize,
}

/// Groups such that each kind of follower is in exactly one, though perhaps with only some of its
/// tokens: see `GroupSizes::of_a_larger_kind`. Kinds that share a group in `earlier` are rather
/// kept apart. The groups are sorted, so that equal groupings compare equal.
pub fn group_followers(
    abstraction: &Abstraction,
    sizes: GroupSizes,
    earlier: &[FollowerGroup],
) -> Vec<FollowerGroup> {
    let mut groups = Vec::new();
    let mut row = Vec::new();
    for &kind in &abstraction.followers {
        if abstraction.kinds[kind].count > sizes.most {
            groups.push(vec![TokensOfKind { kind, count: sizes.of_a_larger_kind }]);
        } else {
            row.push(kind);
        }
    }

    let cutter = RowCutter { abstraction, most_tokens: sizes.most };
    if sizes.most > 1 && row.len() <= MOST_KINDS_TO_ARRANGE {
        let penalties = Penalties::new(abstraction, earlier);
        row = best_row(row, |row| cutter.cut(row).map(|group| penalties.of_group(group)).sum());
    }
    for kinds in cutter.cut(&row) {
        let all_of = |&kind: &KindId| TokensOfKind { kind, count: abstraction.kinds[kind].count };
        let mut group: FollowerGroup = kinds.iter().map(all_of).collect();
        group.sort_unstable();
        groups.push(group);
    }
    groups.sort();
    groups
}

/// Cuts rows of kinds into groups. No kind in them may have more than `most_tokens` by itself.
struct RowCutter<'a> {
    abstraction: &'a Abstraction,
    most_tokens: usize,
}

impl RowCutter<'_> {
    /// Each group takes as many of the next kinds as fit.
    fn cut<'r>(&self, mut row: &'r [KindId]) -> impl Iterator<Item = &'r [KindId]> {
        std::iter::from_fn(move || {
            let (group, rest) = row.split_at(self.count_fitting(row));
            row = rest;
            if group.is_empty() { None } else { Some(group) }
        })
    }

    fn count_fitting(&self, row: &[KindId]) -> usize {
        let mut tokens = 0;
        for (fitting, &kind) in row.iter().enumerate() {
            tokens += self.abstraction.kinds[kind].count;
            if tokens > self.most_tokens {
                return fitting;
            }
        }
        row.len()
    }
}

/// What speaks against each two kinds sharing a group.
struct Penalties {
    by_pair: Vec<Vec<i64>>,
}

impl Penalties {
    fn new(abstraction: &Abstraction, earlier: &[FollowerGroup]) -> Self {
        let kinds = abstraction.kinds.len();
        let goal_cells: Vec<_> = (0..kinds).map(|kind| goal_cell(abstraction, kind)).collect();
        let mut by_pair = vec![vec![0; kinds]; kinds];
        for (penalties, own_goal) in by_pair.iter_mut().zip(&goal_cells) {
            for (penalty, other_goal) in penalties.iter_mut().zip(&goal_cells) {
                if let Some(own_goal) = *own_goal
                    && let Some(other_goal) = *other_goal
                {
                    let offset = own_goal - other_goal;
                    *penalty = offset.dot(offset) as i64;
                }
            }
        }
        for group in earlier {
            for one in group {
                for other in group {
                    by_pair[one.kind][other.kind] += PENALTY_FOR_MEETING_AGAIN;
                }
            }
        }
        Self { by_pair }
    }

    fn of_group(&self, group: &[KindId]) -> i64 {
        let mut total = 0;
        for &one in group {
            for &other in group {
                total += self.by_pair[one][other];
            }
        }
        total
    }
}

/// The first cell on which some goal allows a token of a kind. `None` if it is not on the board.
fn goal_cell(abstraction: &Abstraction, kind: KindId) -> Option<Cell> {
    let mut places = abstraction.goals.iter().flat_map(|goal| goal[kind].ones());
    let &number = places.find_map(|place| abstraction.kinds[kind].cells[place].first())?;
    Some(abstraction.padded.cell(number.into()))
}

/// Hill climbing with random restarts. The seed is fixed, so that runs repeat.
fn best_row(mut row: Vec<KindId>, penalty_of: impl Fn(&[KindId]) -> i64) -> Vec<KindId> {
    let mut rng = Rng::with_seed(0);
    let mut best = row.clone();
    let mut least_penalty = penalty_of(&row);
    for _ in 0..CLIMBS {
        let penalty = climb(&mut row, &penalty_of);
        if penalty < least_penalty {
            least_penalty = penalty;
            best.clone_from(&row);
        }
        // `Rng::shuffle` would draw other numbers where `usize` has 32 bits.
        for last in 1..row.len() {
            row.swap(last, rng.u64(..=last as u64) as usize);
        }
    }
    best
}

/// Exchanges two kinds for as long as that lowers the penalty. Returns the penalty at the end.
fn climb(row: &mut [KindId], penalty_of: &impl Fn(&[KindId]) -> i64) -> i64 {
    let mut least = penalty_of(row);
    loop {
        let before = least;
        for one in 0..row.len() {
            for other in 0..one {
                row.swap(one, other);
                let penalty = penalty_of(row);
                if penalty < least {
                    least = penalty;
                } else {
                    row.swap(one, other);
                }
            }
        }
        if least == before {
            return least;
        }
    }
}
