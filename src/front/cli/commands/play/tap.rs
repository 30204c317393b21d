//! What a tap on a cell means.
//!
//! The page takes the same steps in `gestures.js`, and `tests/browser/taps.json` holds both to them.

use crate::language::model::{Cell, Dir, Lattice};
use crate::present::play::{Grip, Offer, TapSpot};

/// What a tap comes to.
#[derive(Debug, PartialEq, Eq)]
pub enum Tap<'o> {
    /// It asks for the offer with this index, which may be refused.
    Move(usize),
    Hold(&'o Grip),
    /// It is one of a series, which is not yet complete.
    GoOn,
    LetGo,
    /// Several things could go there, and none is the nearest.
    Ambiguous,
    Nothing,
}

/// As much of an offer as bears on taps.
pub struct Tappable<'o> {
    /// What is taken hold of to make the move.
    grip: Option<&'o Grip>,
    taps: &'o [TapSpot],
    has_direction: bool,
    /// The arrow key that makes the move.
    key: Option<Dir>,
    /// The offset by which the move takes something.
    carry: Cell,
    /// Whether it can be made with nothing held.
    is_direct: bool,
    is_legal: bool,
    /// Whether it is refused because of some cell.
    has_culprit: bool,
}

impl<'o> From<&'o Offer> for Tappable<'o> {
    fn from(offer: &'o Offer) -> Self {
        let gesture = &offer.gesture;
        Self {
            grip: gesture.grip.as_ref(),
            taps: &gesture.taps,
            has_direction: gesture.dir.is_some(),
            key: offer.key,
            carry: gesture.carry.map_or(Cell::default(), |carry| carry.to - carry.from),
            is_direct: offer.is_direct(),
            is_legal: offer.outcome.is_ok(),
            has_culprit: matches!(&offer.outcome, Err(refused) if refused.culprit.is_some()),
        }
    }
}

impl Tappable<'_> {
    fn is_tapped_at(&self, cell: Cell) -> bool {
        self.taps.contains(&TapSpot::Cell(cell))
    }

    fn is_grasped_at(&self, cell: Cell) -> bool {
        self.grip
            .is_some_and(|grip| grip.spots.contains(&TapSpot::Cell(cell)))
    }
}

/// All that decides what taps mean in one state of a game.
pub struct TapResolver<'o> {
    pub offers: Vec<Tappable<'o>>,
    pub held: Option<&'o Grip>,
    /// Where the player is, if the level has one.
    pub player: Option<Cell>,
    pub lattice: Lattice,
}

impl<'o> TapResolver<'o> {
    pub fn tap(&self, cell: Cell) -> Tap<'o> {
        let grips = self.grips_at(cell);
        let is_own = |offer: &Tappable| {
            // A direction's target may be something else to take hold of, as a peg's neighbour is.
            let gives_way = !grips.is_empty() && offer.has_direction && !offer.is_direct;
            self.holds(offer) && offer.is_tapped_at(cell) && !gives_way
        };
        let is_direct = |offer: &Tappable| offer.is_direct && offer.is_tapped_at(cell);

        let asked = self
            .find(|offer| is_own(offer) && offer.is_legal)
            .or_else(|| self.find(|offer| is_direct(offer) && offer.is_legal))
            .or_else(|| self.find(is_own));
        if let Some(asked) = asked {
            return asked;
        }
        if !grips.is_empty() {
            // Of a row and a column that meet here, each is taken in turn, and then neither.
            let held = grips.iter().position(|&grip| Some(grip) == self.held);
            let next = grips.get(held.map_or(0, |index| index + 1));
            return next.map_or(Tap::LetGo, |grip| Tap::Hold(grip));
        }
        if let Some(refused) = self.find(is_direct) {
            return refused;
        }
        if self.held.is_some() && self.player == Some(cell) {
            return Tap::LetGo;
        }
        // What lies here cannot move, and the refusal with a cell to blame explains that best.
        self.find(|offer| offer.is_grasped_at(cell) && offer.has_culprit)
            .or_else(|| self.find(|offer| offer.is_grasped_at(cell)))
            .or_else(|| self.send_nearest(cell))
            .or_else(|| self.refusal_toward(cell))
            .unwrap_or(Tap::Nothing)
    }

    /// Asks for the first offer that fits.
    fn find(&self, fits: impl Fn(&Tappable) -> bool) -> Option<Tap<'o>> {
        self.offers.iter().position(fits).map(Tap::Move)
    }

    fn holds(&self, offer: &Tappable) -> bool {
        self.held.is_some() && offer.grip == self.held
    }

    /// The things on a cell that have a legal move, each once.
    fn grips_at(&self, cell: Cell) -> Vec<&'o Grip> {
        let mut grips = Vec::new();
        for offer in &self.offers {
            if let Some(grip) = offer.grip
                && offer.is_legal
                && offer.is_grasped_at(cell)
                && !grips.contains(&grip)
            {
                grips.push(grip);
            }
        }
        grips
    }

    /// The move of the nearest thing that can go to a cell.
    fn send_nearest(&self, cell: Cell) -> Option<Tap<'o>> {
        let can_go = |offer: &Tappable| offer.is_legal && offer.is_tapped_at(cell);
        let able = self.offers.iter().filter(|offer| can_go(offer));
        let lengths: Vec<_> = able.map(|offer| self.length(offer.carry)).collect();
        let least = lengths.iter().min()?;
        if lengths.iter().filter(|&length| length == least).count() > 1 {
            return Some(Tap::Ambiguous);
        }
        self.find(|offer| can_go(offer) && self.length(offer.carry) == *least)
    }

    /// Orders offsets by how long they look. Any within a floor is shorter than one between floors.
    fn length(&self, offset: Cell) -> impl Ord + use<> {
        // Hexagons take two columns each, so a row is √3 times as high as a column is wide.
        let row_weight = if self.lattice.is_hex() { 3 } else { 1 };
        (offset.floor.abs(), row_weight * offset.row.pow(2) + offset.col.pow(2))
    }

    /// The refusal of the direction in which a cell lies, from what is held or else the player.
    fn refusal_toward(&self, cell: Cell) -> Option<Tap<'o>> {
        let origins = match self.held {
            Some(grip) => cells_of(grip),
            None => Vec::from_iter(self.player),
        };
        let directions: Vec<Dir> = origins
            .into_iter()
            .filter_map(|origin| self.lattice.along(cell - origin))
            .collect();
        let is_aimed = |offer: &Tappable| offer.key.is_some_and(|key| directions.contains(&key));
        let is_own = |offer: &Tappable| self.holds(offer) && is_aimed(offer);
        let is_direct = |offer: &Tappable| offer.is_direct && is_aimed(offer);
        let is_open = |offer: &Tappable| offer.is_legal && (is_own(offer) || is_direct(offer));
        if self.offers.iter().any(is_open) {
            return None;
        }
        self.find(is_own).or_else(|| self.find(is_direct))
    }
}

/// The cells that something to hold covers. A bar covers none.
pub fn cells_of(grip: &Grip) -> Vec<Cell> {
    let mut cells = Vec::new();
    for spot in &grip.spots {
        if let TapSpot::Cell(cell) = spot {
            cells.push(*cell);
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    /// `tests/browser/taps.test.js` describes the form of the cases.
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct TapCase {
        name: String,
        player: Option<[i64; 2]>,
        offers: Vec<WrittenOffer>,
        holding: Option<String>,
        tap: [i64; 2],
        means: WantedTap,
    }

    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
    struct WrittenOffer {
        text: String,
        grip: Option<Vec<[i64; 2]>>,
        dir: Option<String>,
        taps: Vec<[i64; 2]>,
        carry: Option<[[i64; 2]; 2]>,
        is_refused: bool,
        culprit: Option<[i64; 2]>,
    }

    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum WantedTap {
        Move(String),
        Hold(String),
        #[serde(rename = "let go")]
        LetGo,
        Ambiguous,
        Nothing,
    }

    fn cell([row, col]: [i64; 2]) -> Cell {
        Cell::new(row, col)
    }

    fn spots(places: &[[i64; 2]]) -> Vec<TapSpot> {
        places.iter().map(|&place| TapSpot::Cell(cell(place))).collect()
    }

    fn check(case: &TapCase) {
        let grip_of = |offer: &WrittenOffer| {
            Some(Grip { piece: None, spots: spots(offer.grip.as_ref()?).into() })
        };
        let grips: Vec<_> = case.offers.iter().map(grip_of).collect();
        let taps: Vec<_> = case.offers.iter().map(|offer| spots(&offer.taps)).collect();
        let offers = case.offers.iter().enumerate().map(|(index, offer)| Tappable {
            grip: grips[index].as_ref(),
            taps: &taps[index],
            has_direction: offer.dir.is_some(),
            key: offer.dir.as_deref().and_then(Dir::from_name),
            carry: offer
                .carry
                .map_or(Cell::default(), |[from, to]| cell(to) - cell(from)),
            is_direct: offer.grip.as_ref().is_none_or(|grip| offer.taps.contains(&grip[0])),
            is_legal: !offer.is_refused,
            has_culprit: offer.culprit.is_some(),
        });
        let index_of = |text: &str| case.offers.iter().position(|offer| offer.text == text);
        let grip_named = |text: &str| grips[index_of(text).unwrap()].as_ref().unwrap();
        let resolver = TapResolver {
            offers: offers.collect(),
            held: case.holding.as_deref().map(grip_named),
            player: case.player.map(cell),
            lattice: Lattice::SQUARE,
        };
        let wanted = match &case.means {
            WantedTap::Move(text) => Tap::Move(index_of(text).unwrap()),
            WantedTap::Hold(text) => Tap::Hold(grip_named(text)),
            WantedTap::LetGo => Tap::LetGo,
            WantedTap::Ambiguous => Tap::Ambiguous,
            WantedTap::Nothing => Tap::Nothing,
        };
        assert_eq!(resolver.tap(cell(case.tap)), wanted, "{}", case.name);
    }

    #[test]
    fn taps_mean_what_they_mean_on_the_page() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/taps.json");
        let cases: Vec<TapCase> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        for case in &cases {
            check(case);
        }
    }
}
