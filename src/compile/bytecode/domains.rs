//! The domains of variables and the keys of maps, as words.

use std::sync::Arc;

use foldhash::HashMap;

use super::word::{self, DataWord};
use crate::language::eval::World;
use crate::language::model::Set;

/// Words that are no further apart, such as directions and letters, get their ranks from a table.
const WIDEST_TABULATED: u64 = 256;

/// A domain, as words. Its copies share their memory.
#[derive(Clone)]
pub enum RankedValues {
    Numbers {
        low: DataWord,
        high: DataWord,
    },
    /// `ranks` has an entry for each word from `low` on.
    Tabulated {
        by_rank: Arc<[DataWord]>,
        low: DataWord,
        ranks: Arc<[Option<u32>]>,
    },
    Hashed {
        by_rank: Arc<[DataWord]>,
        ranks: Arc<HashMap<DataWord, u32>>,
    },
}

/// Those of one level.
#[derive(Default)]
pub struct Domains {
    /// As `World::domains`.
    pub values: Vec<RankedValues>,
    /// Indexed like `Level::maps`.
    pub keys: Vec<RankedValues>,
}

impl Domains {
    /// `None` if some member has no word.
    pub fn of(world: &World) -> Option<Self> {
        let mut values: Vec<RankedValues> = Vec::new();
        // A family may have thousands of variables, which mostly have the domain of the one before.
        let mut latest = HashMap::default();
        for (var, domain) in world.domains.iter().enumerate() {
            let family = world.level.family_of(var);
            let earlier = family.and_then(|family| latest.insert(family, var));
            values.push(match earlier {
                Some(earlier) if are_equal(&world.domains[earlier], domain) => {
                    values[earlier].clone()
                }
                _ => RankedValues::of(domain)?,
            });
        }
        let keys = world.level.maps.iter().map(|map| RankedValues::of(&map.keys));
        Some(Self { values, keys: keys.collect::<Option<_>>()? })
    }
}

/// Whether two sets are equal. That takes no time if one is a copy of the other.
fn are_equal(a: &Set, b: &Set) -> bool {
    a.len() == b.len() && a.is_within(b)
}

impl RankedValues {
    fn of(domain: &Set) -> Option<Self> {
        if let Some((low, high)) = domain.as_ints() {
            return Some(Self::Numbers { low, high });
        }
        let by_rank: Arc<[DataWord]> = domain.iter().map(word::encode).collect::<Option<_>>()?;
        let low = by_rank.iter().copied().min().unwrap_or(0);
        let width = by_rank.iter().map(|word| word.abs_diff(low)).max().unwrap_or(0);
        if width > WIDEST_TABULATED {
            let ranks = Arc::new(by_rank.iter().copied().zip(0..).collect());
            return Some(Self::Hashed { by_rank, ranks });
        }
        let mut ranks = vec![None; width as usize + 1];
        for (word, rank) in by_rank.iter().zip(0..) {
            ranks[word.abs_diff(low) as usize] = Some(rank);
        }
        Some(Self::Tabulated { by_rank, low, ranks: ranks.into() })
    }

    #[inline]
    pub fn value(&self, rank: u64) -> DataWord {
        match self {
            Self::Numbers { low, .. } => low.wrapping_add_unsigned(rank),
            Self::Tabulated { by_rank, .. } | Self::Hashed { by_rank, .. } => {
                by_rank[rank as usize]
            }
        }
    }

    #[inline]
    pub fn rank(&self, value: DataWord) -> Option<u64> {
        match self {
            Self::Numbers { low, high } => {
                (*low..=*high).contains(&value).then(|| value.abs_diff(*low))
            }
            Self::Tabulated { low, ranks, .. } => {
                let index = usize::try_from(value.checked_sub(*low)?).ok()?;
                ranks.get(index)?.map(u64::from)
            }
            Self::Hashed { ranks, .. } => ranks.get(&value).map(|&rank| rank.into()),
        }
    }
}
