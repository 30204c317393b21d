//! A sketch's rules as one pattern sees them, ready to be undone.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::pattern::{Pattern, Tokens};
use crate::prove::tokens::{Place, Rule, Shift, Sketch, merged};

/// Which moves a table pays for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Charge {
    /// All. Such a table is never added to another: a move of a token that it does not know looks
    /// to it like a step of a driver, and would count twice.
    Every,
    /// Those in which the first follower that is shifted is one that it knows.
    Own,
}

/// An *atom* is a number for a part and a place together.
pub struct Projection<'p> {
    pattern: &'p Pattern,
    /// For each token, the atom of its place 0.
    first_atoms: Vec<usize>,
    /// By the atom where their first shift ends.
    steps: Vec<Vec<Step>>,
    /// Each different cost of a step.
    pub costs: Vec<u64>,
    /// For each atom, whether the state at hand has it.
    is_present: Vec<bool>,
}

struct Step {
    /// Where its last shift ends. Most steps fail on that.
    last_atom: usize,
    /// For each: the tokens of its part, and its two places.
    shifts: SmallVec<[(Range<u8>, Place, Place); 2]>,
    /// The atoms that the tokens which stay may have.
    allowed: FixedBitSet,
    /// An index into `costs`.
    cost: usize,
}

/// What a pattern may see of a rule: each choice of which shifted tokens are known. In the result,
/// kinds are the pattern's parts.
fn views(sketch: &Sketch, pattern: &Pattern, rule: &Rule, charge: Charge) -> Vec<Rule> {
    let charged = rule
        .shifts
        .iter()
        .position(|shift| sketch.followers.contains(&shift.kind));
    let cost = if charge == Charge::Every { rule.cost } else { 0 };
    let mut views = vec![(Vec::new(), cost)];
    for (number, part) in pattern.parts.iter().enumerate() {
        let known = part.tokens.len();
        let count = sketch.kinds[part.kind].count;
        let own = rule
            .shifts
            .iter()
            .enumerate()
            .filter(|(_, shift)| shift.kind == part.kind);
        for (passed, (index, &Shift { from, to, .. })) in own.enumerate() {
            let is_live = |place: &Place| part.live.contains((*place).into());
            let places = from.map_or(0..part.live.len() as Place, |from| from..from + 1);
            let mut more = Vec::new();
            for (shifts, cost) in views {
                let taken = shifts.iter().filter(|shift: &&Shift| shift.kind == number).count();
                for from in places
                    .clone()
                    .filter(is_live)
                    .filter(|_| taken < known && is_live(&to))
                {
                    let shift = Shift { kind: number, from: Some(from), to };
                    more.push((
                        [&shifts[..], &[shift]].concat(),
                        if charged == Some(index) { rule.cost } else { cost },
                    ));
                }
                more.extend((passed - taken < count - known).then_some((shifts, cost)));
            }
            views = more;
        }
    }
    views.retain(|(shifts, _)| !shifts.is_empty());
    let allowed = || {
        pattern
            .parts
            .iter()
            .map(|part| rule.allowed[part.kind].clone())
            .collect()
    };
    views
        .into_iter()
        .map(|(shifts, cost)| Rule { shifts, allowed: allowed(), cost })
        .collect()
}

impl<'p> Projection<'p> {
    pub fn new(sketch: &Sketch, pattern: &'p Pattern, charge: Charge) -> Self {
        let mut first_atoms = Vec::new();
        let mut atoms = 0;
        for part in &pattern.parts {
            first_atoms.extend(part.tokens.clone().map(|_| atoms));
            atoms += part.live.len();
        }
        let atom =
            |part: usize, place: usize| first_atoms[pattern.parts[part].tokens.start] + place;
        let mut steps = (0..atoms).map(|_| Vec::new()).collect::<Vec<_>>();
        let mut costs = Vec::new();
        for rule in merged(
            sketch
                .rules
                .iter()
                .flat_map(|rule| views(sketch, pattern, rule, charge))
                .collect(),
        ) {
            let mut allowed = FixedBitSet::with_capacity(atoms);
            for (part, places) in rule.allowed.iter().enumerate() {
                allowed.extend(places.ones().map(|place| atom(part, place)));
            }
            let shift = |&Shift { kind, from, to }: &Shift| {
                let tokens = &pattern.parts[kind].tokens;
                (tokens.start as u8..tokens.end as u8, from.unwrap_or(to), to)
            };
            let end = |shift: &Shift| atom(shift.kind, shift.to.into());
            steps[end(&rule.shifts[0])].push(Step {
                last_atom: end(&rule.shifts[rule.shifts.len() - 1]),
                shifts: rule.shifts.iter().map(shift).collect(),
                allowed,
                cost: crate::language::model::number_in(&mut costs, rule.cost),
            });
        }
        Self { pattern, first_atoms, steps, costs, is_present: vec![false; atoms] }
    }

    /// Visits each state from which one step leads to these tokens, with the number of its cost.
    #[inline]
    pub fn undo(&mut self, tokens: &Tokens, mut visit: impl FnMut(Tokens, usize)) {
        let atoms = || {
            self.first_atoms
                .iter()
                .zip(tokens)
                .map(|(first, &place)| first + usize::from(place))
        };
        for atom in atoms() {
            self.is_present[atom] = true;
        }
        for step in atoms().flat_map(|atom| &self.steps[atom]) {
            if !self.is_present[step.last_atom] {
                continue;
            }
            let mut before = *tokens;
            let mut shifted = 0u32;
            let fits = step.shifts.iter().all(|(part, from, to)| {
                let is_it =
                    |&token: &u8| tokens[usize::from(token)] == *to && shifted >> token & 1 == 0;
                part.clone().find(is_it).is_some_and(|token| {
                    (before[usize::from(token)], shifted) = (*from, shifted | 1 << token);
                    true
                })
            });
            let may_stay = |(token, atom)| shifted >> token & 1 == 1 || step.allowed.contains(atom);
            if fits && atoms().enumerate().all(may_stay) && self.sort(&mut before) {
                visit(before, step.cost);
            }
        }
        for atom in atoms() {
            self.is_present[atom] = false;
        }
    }

    /// Restores the order within each part. False if two tokens share a place that holds one.
    #[inline(always)]
    fn sort(&self, tokens: &mut Tokens) -> bool {
        self.pattern
            .parts
            .iter()
            .filter(|part| part.tokens.len() > 1)
            .all(|part| {
                let own = &mut tokens[part.tokens.clone()];
                own.sort_unstable();
                !part.has_one_a_place || own.windows(2).all(|pair| pair[0] != pair[1])
            })
    }
}
