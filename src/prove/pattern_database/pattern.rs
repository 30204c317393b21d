//! Which tokens a pattern database knows, and how their places give the index of an entry.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use crate::prove::abstraction::{Abstraction, MOST_TOKENS};
use crate::prove::tokens::{KindId, PlaceId};

/// The place of each of a pattern's tokens. Those of one part are in ascending order.
pub type AbstractState = [PlaceId; MOST_TOKENS];

/// Some or all of the tokens of one kind. They are all alike, so it does not say which.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TokensOfKind {
    pub kind: KindId,
    pub count: usize,
}

/// A few tokens, and a perfect hash of the ways to place them.
pub struct TokenPattern {
    /// The drivers, and then some followers.
    pub parts: Vec<PatternPart>,
    /// For each token, what each place adds to an index.
    pub weights: Vec<Vec<u32>>,
    /// How many entries its database has. The weights are of no use unless that fits in a `u32`.
    pub entries: u64,
}

/// A pattern's tokens of one kind.
pub struct PatternPart {
    pub kind: KindId,
    /// Their positions in an `AbstractState`.
    pub tokens: Range<usize>,
    /// The places that have entries. A state with a token anywhere else is dead.
    pub live_places: FixedBitSet,
    /// Whether no two of them can be on one place.
    pub has_distinct_places: bool,
}

/// The number of ways to choose `k` things of `n`. Where that overflows, it is some huge number.
pub fn binomial(n: usize, k: usize) -> u64 {
    let mut ways: u64 = 1;
    for chosen in 0..k {
        ways = ways.saturating_mul(n.saturating_sub(chosen) as u64) / (chosen as u64 + 1);
    }
    ways
}

impl TokenPattern {
    /// The drivers, and some followers. `live_places` is by kind.
    ///
    /// The first part varies fastest, so that a driver's steps stay within one line of the cache.
    pub fn new(
        abstraction: &Abstraction,
        followers: &[TokensOfKind],
        live_places: &[FixedBitSet],
    ) -> Self {
        let mut pattern = Self { parts: Vec::new(), weights: Vec::new(), entries: 1 };
        let all_of = |&kind: &KindId| TokensOfKind { kind, count: abstraction.kinds[kind].count };
        let drivers = abstraction.drivers.iter().map(all_of);
        for TokensOfKind { kind, count } in drivers.chain(followers.iter().copied()) {
            let first = pattern.weights.len();
            pattern.add(PatternPart {
                kind,
                tokens: first..first + count,
                live_places: live_places[kind].clone(),
                has_distinct_places: abstraction.kinds[kind].has_distinct_places(),
            });
        }
        pattern
    }

    /// Makes a part the most significant digit of the index.
    ///
    /// That digit is the rank of its tokens' places in the *combinatorial number system*: the set
    /// `a < b < c` has the rank `binomial(a, 1) + binomial(b, 2) + binomial(c, 3)`.
    fn add(&mut self, part: PatternPart) {
        // Ascending places that may be equal are spread out, to make a set.
        let spread = |token: usize| if part.has_distinct_places { 0 } else { token };
        let count = part.tokens.len();
        for token in 0..count {
            let mut weights = vec![0; part.live_places.len()];
            for (rank, place) in part.live_places.ones().enumerate() {
                let term = binomial(rank + spread(token), token + 1);
                weights[place] = self.entries.wrapping_mul(term) as u32;
            }
            self.weights.push(weights);
        }
        let placements = binomial(part.live_places.count_ones(..) + spread(count - 1), count);
        self.entries = self.entries.saturating_mul(placements);
        self.parts.push(part);
    }

    /// The index of a state's entry.
    #[inline(always)]
    pub fn index(&self, state: &AbstractState) -> usize {
        let tokens = self.weights.iter().zip(state);
        tokens
            .map(|(weights, &place)| weights[usize::from(place)] as usize)
            .sum()
    }

    /// One of each set of goals that differ only in tokens which the pattern lacks.
    pub fn distinct_goals<'a>(&self, abstraction: &'a Abstraction) -> Vec<&'a [FixedBitSet]> {
        let mut seen = HashSet::default();
        let mut goals = Vec::new();
        for goal in &abstraction.goals {
            let projected: Vec<_> = self.parts.iter().map(|part| &goal[part.kind]).collect();
            if seen.insert(projected) {
                goals.push(&goal[..]);
            }
        }
        goals
    }

    /// Visits every way to place the tokens that one of the goals allows, perhaps more than once.
    pub fn visit_goals(&self, abstraction: &Abstraction, visit: &mut impl FnMut(AbstractState)) {
        for goal in self.distinct_goals(abstraction) {
            let mut enumerator = GoalEnumerator {
                pattern: self,
                abstraction,
                goal,
                state: AbstractState::default(),
                covered: Vec::new(),
            };
            enumerator.place_from(0, visit);
        }
    }
}

/// Goes through the abstract states of one goal, by backtracking.
struct GoalEnumerator<'p> {
    pattern: &'p TokenPattern,
    abstraction: &'p Abstraction,
    /// For each kind, the places that the goal allows.
    goal: &'p [FixedBitSet],
    state: AbstractState,
    /// The cells of the solid tokens that have been placed so far.
    covered: Vec<u32>,
}

impl GoalEnumerator<'_> {
    /// Places a token and all later ones in every way, leaving the earlier ones as they are.
    fn place_from(&mut self, token: usize, visit: &mut impl FnMut(AbstractState)) {
        let Some(part) = self.pattern.parts.iter().find(|part| part.tokens.contains(&token)) else {
            return visit(self.state);
        };
        let kind = &self.abstraction.kinds[part.kind];
        let covered_before = self.covered.len();
        // The places of one part are in ascending order.
        let least = if token > part.tokens.start {
            usize::from(self.state[token - 1]) + usize::from(part.has_distinct_places)
        } else {
            0
        };
        for place in part.live_places.intersection(&self.goal[part.kind]) {
            let cells = if kind.is_solid { &kind.cells[place][..] } else { &[] };
            if place < least || cells.iter().any(|cell| self.covered.contains(cell)) {
                continue;
            }
            self.state[token] = place as PlaceId;
            self.covered.extend(cells);
            self.place_from(token + 1, visit);
            self.covered.truncate(covered_before);
        }
    }
}
