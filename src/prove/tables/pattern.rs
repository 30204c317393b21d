//! Which tokens a table knows, and how their places give the index of an entry.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use crate::prove::tokens::{MOST_TOKENS, Place, Sketch};

/// The place of each of a pattern's tokens. Those of one part are ascending.
pub type Tokens = [Place; MOST_TOKENS];

pub struct Pattern {
    pub parts: Vec<Part>,
    /// For each token, what each place adds to an index.
    pub weights: Vec<Vec<u32>>,
    /// How many entries its table has. The weights are of no use unless that fits them.
    pub len: u64,
}

/// Some or all of the tokens of one kind.
pub struct Part {
    pub kind: usize,
    /// Their positions in `Tokens`.
    pub tokens: Range<usize>,
    /// A token anywhere else is dead.
    pub live: FixedBitSet,
    pub has_one_a_place: bool,
}

pub fn binomial(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways: u64, taken| {
        ways.saturating_mul(n.saturating_sub(taken) as u64) / (taken as u64 + 1)
    })
}

impl Pattern {
    /// The drivers, and so many tokens of each of some other kinds. `live` is by kind.
    ///
    /// The first part varies fastest, so that a driver's steps stay within one line of the cache.
    pub fn new(sketch: &Sketch, followers: &[(usize, usize)], live: &[FixedBitSet]) -> Self {
        let drivers = sketch.drivers.iter().map(|&kind| (kind, sketch.kinds[kind].count));
        let mut pattern = Self { parts: Vec::new(), weights: Vec::new(), len: 1 };
        for (kind, count) in drivers.chain(followers.iter().copied()) {
            let first = pattern.weights.len();
            let live = live[kind].clone();
            // Ascending places that may be equal are spread out, to make a set that has a rank.
            let has_one_a_place = sketch.kinds[kind].has_one_a_place();
            let spread = |token| if has_one_a_place { 0 } else { token };
            for token in 0..count {
                let mut weights = vec![0; live.len()];
                for (rank, place) in live.ones().enumerate() {
                    weights[place] =
                        pattern.len.wrapping_mul(binomial(rank + spread(token), token + 1)) as u32;
                }
                pattern.weights.push(weights);
            }
            let ways = binomial(live.count_ones(..) + spread(count - 1), count);
            pattern.len = pattern.len.saturating_mul(ways);
            pattern
                .parts
                .push(Part { kind, tokens: first..first + count, live, has_one_a_place });
        }
        pattern
    }

    #[inline(always)]
    pub fn index(&self, tokens: &Tokens) -> usize {
        self.weights
            .iter()
            .zip(tokens)
            .map(|(weights, &place)| weights[usize::from(place)] as usize)
            .sum()
    }

    /// One of each set of goals that differ only in tokens which it does not know.
    pub fn distinct_goals<'s>(&self, sketch: &'s Sketch) -> Vec<&'s [FixedBitSet]> {
        let mut seen = HashSet::default();
        let mut goals = Vec::new();
        for goal in &sketch.goals {
            let view: Vec<_> = self.parts.iter().map(|part| &goal[part.kind]).collect();
            if seen.insert(view) {
                goals.push(&goal[..]);
            }
        }
        goals
    }

    /// Visits every way to place its tokens that one of the goals allows.
    pub fn visit_goals(&self, sketch: &Sketch, visit: &mut impl FnMut(Tokens)) {
        for goal in self.distinct_goals(sketch) {
            let mut placer = Placer {
                pattern: self,
                sketch,
                goal,
                tokens: Tokens::default(),
                covered: Vec::new(),
            };
            placer.place(0, visit);
        }
    }
}

struct Placer<'p> {
    pattern: &'p Pattern,
    sketch: &'p Sketch,
    goal: &'p [FixedBitSet],
    tokens: Tokens,
    /// By the solid tokens so far.
    covered: Vec<u32>,
}

impl Placer<'_> {
    fn place(&mut self, token: usize, visit: &mut impl FnMut(Tokens)) {
        let Some(part) = self.pattern.parts.iter().find(|part| part.tokens.contains(&token)) else {
            return visit(self.tokens);
        };
        let kind = &self.sketch.kinds[part.kind];
        let known = self.covered.len();
        let least = if token > part.tokens.start {
            usize::from(self.tokens[token - 1]) + usize::from(part.has_one_a_place)
        } else {
            0
        };
        for place in part
            .live
            .intersection(&self.goal[part.kind])
            .filter(|&place| place >= least)
        {
            let cells = if kind.is_solid { &kind.cells[place][..] } else { &[] };
            if !cells.iter().any(|cell| self.covered.contains(cell)) {
                self.tokens[token] = place as Place;
                self.covered.extend(cells);
                self.place(token + 1, visit);
                self.covered.truncate(known);
            }
        }
    }
}
