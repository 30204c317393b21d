//! Things of which any two may be exchanged, such as tubes, pegs, colours or names.

use super::renaming::Renaming;
use crate::compile::task::{Layout, SlotId};

/// A member is sorted by one number of 128 bits. Its own slots may take so many of them, and the
/// rest say which slot first names it.
pub const MOST_MEMBER_BITS: u32 = 112;

/// Its members can be put in any order, so it stands for a whole symmetric group.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SymmetryFamily {
    pub members: Vec<FamilyMember>,
    /// The slots whose values may stand for members. They are no member's own, and have equally
    /// many values.
    pub naming_slots: Vec<SlotId>,
}

/// A tube has slots of its own, and a peg may be no more than a value in the slots of discs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FamilyMember {
    /// Every member has as many, and the nth of each has as many values.
    pub slots: Vec<SlotId>,
    /// The value that stands for it in a naming slot.
    pub name: usize,
}

impl SymmetryFamily {
    /// The renaming that exchanges two members.
    pub fn exchange(&self, layout: &Layout, first: usize, second: usize) -> Renaming {
        let first = &self.members[first];
        let second = &self.members[second];
        let mut renaming = Renaming::identity(layout.slots.len());
        for (&a, &b) in first.slots.iter().zip(&second.slots) {
            renaming.slots.swap(a, b);
        }
        for &slot in &self.naming_slots {
            let mut values: Vec<usize> = (0..=layout.slots[slot].greatest as usize).collect();
            values.swap(first.name, second.name);
            renaming.set_values(slot, values);
        }
        renaming
    }

    /// The renaming that moves every member on by one place. With any exchange of neighbours, it
    /// generates every order.
    pub fn rotation(&self, layout: &Layout) -> Renaming {
        let identity = Renaming::identity(layout.slots.len());
        self.generators(layout)
            .fold(identity, |all, exchange| all.then(&exchange))
    }

    /// The exchanges of neighbours, which generate all the others.
    pub fn generators(&self, layout: &Layout) -> impl Iterator<Item = Renaming> {
        (1..self.members.len()).map(|second| self.exchange(layout, second - 1, second))
    }

    /// The family of just some of its members.
    pub fn part(&self, members: &[usize]) -> SymmetryFamily {
        SymmetryFamily {
            members: members.iter().map(|&member| self.members[member].clone()).collect(),
            naming_slots: self.naming_slots.clone(),
        }
    }

    /// Every slot that an exchange may change.
    pub fn slots(&self) -> impl Iterator<Item = SlotId> {
        let own = self.members.iter().flat_map(|member| &member.slots);
        own.chain(&self.naming_slots).copied()
    }

    /// In how many orders its members can be.
    pub fn order(&self) -> f64 {
        (1..=self.members.len()).map(|factor| factor as f64).product()
    }

    /// Whether sorting its members gives all twins one key, as its fields promise.
    pub fn can_be_sorted(&self, layout: &Layout) -> bool {
        let mut slots: Vec<SlotId> = self.slots().collect();
        slots.sort_unstable();
        let sizes = |member: &FamilyMember| -> Vec<u64> {
            member.slots.iter().map(|&slot| layout.slots[slot].greatest).collect()
        };
        let [first, _, ..] = &self.members[..] else { return false };
        let bits = first
            .slots
            .iter()
            .map(|&slot| layout.slots[slot].field.mask.count_ones());
        bits.sum::<u32>() <= MOST_MEMBER_BITS
            && self.naming_slots.len() < usize::from(u16::MAX)
            && slots.windows(2).all(|pair| pair[0] != pair[1])
            && self.members.iter().all(|member| sizes(member) == sizes(first))
    }
}
