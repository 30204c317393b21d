//! Symmetries that can be used together, so that all the twins of a state get one key.

use foldhash::HashSet;

use super::family::SymmetryFamily;
use super::renaming::Renaming;
use crate::base::diagnostic::counted;
use crate::compile::task::Layout;

/// A key takes every image of a state, so more than a cube has would be too slow.
const MOST_IMAGES: usize = 48;

/// Each of its elements is an image, followed by a new order for each family.
#[derive(Clone, Default)]
pub struct SymmetryGroup {
    /// No two of them share a slot.
    pub families: Vec<SymmetryFamily>,
    /// With the identity, which is left out, they are a group. Each maps families onto families.
    pub images: Vec<Renaming>,
}

impl SymmetryGroup {
    /// `None` if the family shares a slot with another, or the group has images already.
    pub fn with_family(&self, family: &SymmetryFamily) -> Option<Self> {
        let taken: HashSet<_> = self.families.iter().flat_map(SymmetryFamily::slots).collect();
        if !self.images.is_empty() || family.slots().any(|slot| taken.contains(&slot)) {
            return None;
        }
        let mut larger = self.clone();
        larger.families.push(family.clone());
        Some(larger)
    }

    /// Adds a renaming, and all that it makes with the other images. `None` if those are too many,
    /// or it does not map the families onto each other.
    pub fn with_image(&self, layout: &Layout, image: &Renaming) -> Option<Self> {
        if !self.keeps_families(layout, image) {
            return None;
        }
        let mut generators = self.images.clone();
        generators.push(image.clone());
        let mut all = vec![Renaming::identity(layout.slots.len())];
        let mut done = 0;
        while done < all.len() {
            for generator in &generators {
                let product = all[done].then(generator);
                if !all.contains(&product) {
                    all.push(product);
                }
            }
            if all.len() > MOST_IMAGES {
                return None;
            }
            done += 1;
        }
        Some(Self { families: self.families.clone(), images: all.split_off(1) })
    }

    /// Whether an exchange before the image is always the same as some exchange after it. Without
    /// that, sorting each image of two twins need not give the same states.
    fn keeps_families(&self, layout: &Layout, image: &Renaming) -> bool {
        let mut exchanged_after = HashSet::default();
        for family in &self.families {
            for second in 0..family.members.len() {
                let exchanges = (0..second).map(|first| family.exchange(layout, first, second));
                exchanged_after.extend(exchanges.map(|exchange| image.then(&exchange)));
            }
        }
        let mut generators = self.families.iter().flat_map(|family| family.generators(layout));
        generators.all(|exchange| exchanged_after.contains(&exchange.then(image)))
    }

    /// The most twins that a state can have, itself included.
    pub fn order(&self) -> f64 {
        let of_families: f64 = self.families.iter().map(SymmetryFamily::order).product();
        of_families * (self.images.len() + 1) as f64
    }

    /// Such as "14 like parts, 2 images of the board".
    pub fn summary(&self) -> String {
        let mut parts = Vec::new();
        for SymmetryFamily { members, .. } in &self.families {
            let noun = if members[0].slots.is_empty() { "like value" } else { "like part" };
            parts.push(counted(members.len(), noun));
        }
        if !self.images.is_empty() {
            parts.push(format!("{} images of the board", self.images.len() + 1));
        }
        parts.join(", ")
    }
}
