//! The ways in which a search may be guided.

use fastrand::Rng;

/// How one search judges positions.
#[derive(Clone, Copy)]
pub struct Tactics {
    pub packing: PackingMode,
    /// Whether positions that are not novel are put off.
    pub seeks_novelty: bool,
    /// What each move that neither packs a token nor joins regions adds to the distance.
    detour_cost: u32,
}

/// What counts as progress besides the distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PackingMode {
    /// Nothing does, and no token is hauled.
    Ignored,
    /// Tokens on targets, and few regions.
    Unordered,
    /// The stages of a packing plan, and few regions.
    Planned,
}

/// What a search knows of a position.
#[derive(Clone, Copy)]
pub struct PositionFeatures {
    /// About how many hauls are left.
    pub unpacked: u32,
    pub regions: u32,
    /// The cost of the best matching.
    pub distance: u32,
    pub detours: u32,
    pub staleness: u32,
}

// These were tuned on David W. Skinner's first Sasquatch set.

/// To a careful search, a detour is worse than nearly any one move's gain in distance.
const DETOUR_COST: u32 = 20;
/// A packed token is worth this many regions fewer.
const REGIONS_PER_HAUL: u32 = 2;
/// A novel position comes before a stale one that has up to about twenty more tokens packed.
const REGIONS_PER_STALENESS: u32 = 40;

impl PositionFeatures {
    /// Whether it has more packed or fewer regions, and is no worse in the other.
    pub fn improves_on(self, before: PositionFeatures) -> bool {
        let is_no_worse = self.unpacked <= before.unpacked && self.regions <= before.regions;
        is_no_worse && self.unpacked + self.regions < before.unpacked + before.regions
    }
}

impl Tactics {
    /// Follows the distance alone.
    pub const PLAIN: Self =
        Self { packing: PackingMode::Ignored, seeks_novelty: false, detour_cost: 0 };

    /// Moves tokens about freely, as long as that leads somewhere new.
    pub const fn bold(packing: PackingMode) -> Self {
        Self { packing, seeks_novelty: true, detour_cost: 0 }
    }

    /// Disturbs as few tokens as it can.
    pub const fn careful(packing: PackingMode) -> Self {
        Self { packing, seeks_novelty: false, detour_cost: DETOUR_COST }
    }

    pub fn random(random: &mut Rng) -> Self {
        let packing = if random.bool() { PackingMode::Planned } else { PackingMode::Unordered };
        if random.bool() { Self::bold(packing) } else { Self::careful(packing) }
    }

    /// The upper half is a class of positions, and the lower half a rank within it. Ranks are small,
    /// so a search that draws a random guess nearly always takes the best of some class.
    pub fn guess(&self, features: PositionFeatures) -> u32 {
        let class = features.unpacked * REGIONS_PER_HAUL
            + features.regions
            + features.staleness * REGIONS_PER_STALENESS;
        let rank = features.distance + features.detours * self.detour_cost;
        class.min(i16::MAX as u32) << 16 | rank.min(u16::MAX.into())
    }
}
