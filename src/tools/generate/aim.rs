//! What kind of level the user asks for.

use std::fmt;

use crate::base::diagnostic::grouped;
use crate::base::unicode::composed;
use crate::language::model::Level;
use crate::tools::ablation::Ingredient;

/// How many candidates are tried for a level unless the user says otherwise. More find better
/// levels, and take longer in proportion.
pub const USUAL_TRIES: u64 = 20_000;
pub const USUAL_SEED: u64 = 1;

/// What the user asks of the generator.
pub struct Aim {
    /// The best costs that are wanted, or `None` for any.
    pub cost: Option<WantedCosts>,
    pub measure: Yardstick,
    pub forbids_traps: bool,
    pub needs: Vec<NeededIngredient>,
    /// Whether all that does not matter to the solution is to be taken away.
    pub is_tidy: bool,
    pub seed: u64,
    pub tries: u64,
}

/// How many levels are wanted, and how they are to be found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Batch {
    /// The author's level, improved.
    One,
    Rising(usize),
    Random(usize),
}

/// What a level should have much of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Yardstick {
    Cost,
    /// The different cells on which its solution has a decision.
    Decisions,
    Difficulty,
}

/// Something without which a level must be unsolvable.
pub struct NeededIngredient {
    /// It is as an `expect needs` line has it.
    pub name: String,
    pub ingredient: Ingredient,
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WantedCosts {
    pub least: u64,
    pub most: u64,
}

impl Aim {
    /// The names for which a new level gets an `expect needs` line.
    pub fn needed_names(&self) -> Vec<String> {
        self.needs.iter().map(|need| need.name.clone()).collect()
    }
}

impl Batch {
    pub fn count(self) -> usize {
        match self {
            Self::One => 1,
            Self::Rising(count) | Self::Random(count) => count,
        }
    }
}

impl NeededIngredient {
    /// The move, group or tag that has this name.
    pub fn named(wanted: &str, level: &Level) -> Option<Self> {
        let mut all = Ingredient::all_named(level).into_iter();
        let (name, ingredient) = all.find(|(name, _)| *name == composed(wanted))?;
        Some(Self { name, ingredient })
    }
}

impl WantedCosts {
    /// How far a cost lies outside the range.
    pub fn distance(self, cost: u64) -> u64 {
        cost.abs_diff(cost.clamp(self.least, self.most))
    }

    /// Whether so many levels can each have a cost of their own.
    pub fn has_room_for(self, count: usize) -> bool {
        self.width() >= count as u128
    }

    /// One of `count` even parts, the cheapest first. They overlap only where there are too few
    /// costs to go round.
    pub fn band(self, index: usize, count: usize) -> Self {
        let start_of = |index: usize| self.width() * index as u128 / count as u128;
        let first = start_of(index);
        let last = start_of(index + 1).saturating_sub(1).max(first);
        Self { least: self.least + first as u64, most: self.least + last as u64 }
    }

    fn width(self) -> u128 {
        u128::from(self.most - self.least) + 1
    }
}

impl fmt::Display for WantedCosts {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.least == self.most {
            write!(formatter, "{}", grouped(self.least))
        } else {
            write!(formatter, "{}..{}", grouped(self.least), grouped(self.most))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bands(least: u64, most: u64, count: usize) -> Vec<String> {
        let whole = WantedCosts { least, most };
        (0..count).map(|index| whole.band(index, count).to_string()).collect()
    }

    #[test]
    fn bands_cover_a_range_evenly() {
        assert_eq!(bands(10, 19, 3), ["10..12", "13..15", "16..19"]);
        assert_eq!(bands(5, 7, 3), ["5", "6", "7"]);
        assert_eq!(bands(5, 6, 4), ["5", "5", "6", "6"]);
        let widest = WantedCosts { least: 0, most: u64::MAX };
        assert_eq!(widest.band(0, 1), widest);
    }
}
