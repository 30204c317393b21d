//! The ways in which a search may be guided, and those that are tried side by side.

/// How one search judges positions.
#[derive(Clone, Copy)]
pub struct Tactics {
    pub is_backward: bool,
    pub packing: Packing,
    /// Whether positions that are not novel are put off.
    pub seeks_novelty: bool,
    /// What each move that neither packs a token nor joins regions adds to the distance.
    pub detour_cost: u32,
}

/// What counts as progress besides the distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// Nothing does, and no token is hauled.
    Ignored,
    /// Tokens on targets, and few regions.
    Unordered,
    /// The stages of a packing plan, and few regions.
    Planned,
}

/// What a search knows of a position.
#[derive(Clone, Copy)]
pub struct Features {
    /// About how many hauls are left.
    pub unpacked: u32,
    pub regions: u32,
    /// The cost of the best matching.
    pub distance: u32,
    pub detours: u32,
    pub staleness: u32,
}

/// Each solves Sasquatch levels that the others take many times as long over.
pub const PORTFOLIO: [Tactics; 6] = [
    Tactics { is_backward: false, packing: Packing::Planned, seeks_novelty: true, detour_cost: 0 },
    Tactics { is_backward: true, packing: Packing::Ignored, seeks_novelty: false, detour_cost: 0 },
    Tactics {
        is_backward: false,
        packing: Packing::Planned,
        seeks_novelty: false,
        detour_cost: 20,
    },
    Tactics { is_backward: true, packing: Packing::Planned, seeks_novelty: false, detour_cost: 20 },
    Tactics { is_backward: false, packing: Packing::Ignored, seeks_novelty: false, detour_cost: 0 },
    Tactics {
        is_backward: true,
        packing: Packing::Unordered,
        seeks_novelty: true,
        detour_cost: 20,
    },
];

/// A packed token is worth this many regions fewer.
const REGIONS_PER_HAUL: u32 = 2;
/// A novel position comes before a stale one that has up to about twenty more tokens packed.
const REGIONS_PER_STALENESS: u32 = 40;

impl Features {
    /// Whether it has more packed or fewer regions, and is no worse in the other.
    pub fn improves_on(self, before: Features) -> bool {
        let is_no_worse = self.unpacked <= before.unpacked && self.regions <= before.regions;
        is_no_worse && self.unpacked + self.regions < before.unpacked + before.regions
    }
}

impl Tactics {
    /// The upper half is a class of positions, and the lower half a rank within it. Ranks are small,
    /// so a search that draws a random guess nearly always takes the best of some class.
    pub fn guess(&self, features: Features) -> u32 {
        let class = features.unpacked * REGIONS_PER_HAUL
            + features.regions
            + features.staleness * REGIONS_PER_STALENESS;
        let rank = features.distance + features.detours * self.detour_cost;
        class.min(i16::MAX as u32) << 16 | rank.min(u16::MAX.into())
    }
}
