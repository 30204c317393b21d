//! The domains of variables, as words.

use std::ops::Range;

use foldhash::HashMap;

use crate::compile::bytecode::word::{self, DataWord};
use crate::language::eval::World;
use crate::language::model::Set;

/// Where one variable lies, and what its ranks stand for.
pub struct VariableTable {
    /// Which of all the variables' words are its own.
    pub words: Range<usize>,
    pub values: RankedValues,
}

/// A domain, as words.
pub enum RankedValues {
    Numbers { low: DataWord, high: DataWord },
    Listed { by_rank: Vec<DataWord>, ranks: HashMap<DataWord, u32> },
}

impl VariableTable {
    /// Those of all the variables of a level.
    pub fn all(world: &World) -> Vec<VariableTable> {
        let tables = world.domains.iter().enumerate().map(|(var, domain)| VariableTable {
            words: world.var_slot(var).range(),
            values: RankedValues::of(domain),
        });
        tables.collect()
    }
}

impl RankedValues {
    fn of(domain: &Set) -> Self {
        if let Some((low, high)) = domain.as_ints() {
            return Self::Numbers { low, high };
        }
        let encode = |member| word::encode(member).expect("there is no bytecode otherwise");
        let by_rank: Vec<DataWord> = domain.iter().map(encode).collect();
        Self::Listed { ranks: by_rank.iter().copied().zip(0..).collect(), by_rank }
    }

    #[inline]
    pub fn value(&self, rank: u64) -> DataWord {
        match self {
            Self::Numbers { low, .. } => low.wrapping_add_unsigned(rank),
            Self::Listed { by_rank, .. } => by_rank[rank as usize],
        }
    }

    #[inline]
    pub fn rank(&self, value: DataWord) -> Option<u64> {
        match self {
            Self::Numbers { low, high } => {
                (*low..=*high).contains(&value).then(|| value.abs_diff(*low))
            }
            Self::Listed { ranks, .. } => ranks.get(&value).map(|&rank| rank.into()),
        }
    }
}
