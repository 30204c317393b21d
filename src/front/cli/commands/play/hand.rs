//! What the player has taken hold of, and the cursor; and so which move a key means.

use crate::language::model::{Cell, Dir};
use crate::present::play::{Grip, Offer, Spot};
use crate::present::scene::{Ground, Scene};

#[derive(Default)]
pub struct Hand {
    pub held: Option<Grip>,
    pub cursor: Option<Cell>,
}

/// What a tap on the cursor's cell comes to.
pub enum Tap<'o> {
    Move(&'o Offer),
    Hold(&'o Grip),
    Nothing,
}

fn legal_grips(offers: &[Offer]) -> impl Iterator<Item = &Grip> {
    offers
        .iter()
        .filter(|offer| offer.outcome.is_ok())
        .filter_map(|offer| offer.gesture.grip.as_ref())
}

impl Hand {
    fn holds(&self, offer: &Offer) -> bool {
        self.held.is_some() && offer.gesture.grip == self.held
    }

    /// Those that a key can ask for now: the legal ones first, and of those the ones of what is held.
    pub fn within_reach<'o>(&self, offers: &'o [Offer]) -> impl Iterator<Item = &'o Offer> {
        let mut near: Vec<&Offer> = offers
            .iter()
            .filter(|offer| offer.is_direct() || self.holds(offer))
            .collect();
        near.sort_by_key(|offer| (offer.outcome.is_err(), !self.holds(offer)));
        near.into_iter()
    }

    /// Whether arrows move the cursor. They do not while what is held has nowhere to be sent to.
    pub fn is_pointing(&self, offers: &[Offer]) -> bool {
        let mut own = offers
            .iter()
            .filter(|offer| offer.outcome.is_ok() && self.holds(offer));
        self.cursor.is_some()
            && !(own.clone().any(|offer| offer.key.is_some())
                && own.all(|offer| offer.gesture.taps.is_empty()))
    }

    /// Those that the numbered list has.
    pub fn listed<'o>(&self, offers: &'o [Offer]) -> impl Iterator<Item = &'o Offer> {
        let is_listed =
            |offer: &&Offer| self.held_cells().is_empty() || offer.is_direct() || self.holds(offer);
        offers.iter().filter(|offer| offer.outcome.is_ok()).filter(is_listed)
    }

    /// A piece stays in hand from move to move. If it cannot move, the first that can is taken.
    pub fn follow(&mut self, offers: &[Offer]) {
        let piece = self.held.take().and_then(|grip| grip.piece);
        let needs_choice = self.cursor.is_none()
            && !offers.iter().any(|offer| offer.outcome.is_ok() && offer.is_direct());
        let pieces = || legal_grips(offers).filter(|grip| grip.piece.is_some());
        self.held = pieces()
            .find(|grip| grip.piece == piece)
            .or(pieces().next().filter(|_| needs_choice))
            .cloned();
    }

    /// In reading order.
    pub fn choose_next(&mut self, offers: &[Offer], forwards: bool) {
        let mut grips: Vec<&Grip> = legal_grips(offers).collect();
        grips.sort_by_key(|grip| (&grip.spots, grip.piece));
        grips.dedup();
        if !forwards {
            grips.reverse();
        }
        let after = grips
            .iter()
            .position(|&grip| Some(grip) == self.held.as_ref())
            .map_or(0, |at| at + 1);
        let may_be_empty = offers.iter().any(|offer| offer.key.is_some() && offer.is_direct());
        self.held = grips
            .get(after)
            .or(grips.first().filter(|_| !may_be_empty))
            .map(|&grip| grip.clone());
        self.cursor = self.cursor.and(self.held_cells().first().copied()).or(self.cursor);
    }

    pub fn held_cells(&self) -> Vec<Cell> {
        let spots = self.held.iter().flat_map(|grip| &grip.spots);
        spots
            .filter_map(|spot| if let Spot::Cell(cell) = spot { Some(*cell) } else { None })
            .collect()
    }

    pub fn tap<'o>(&self, offers: &'o [Offer]) -> Tap<'o> {
        let Some(spot) = self.cursor.map(Spot::Cell) else { return Tap::Nothing };
        // Of a row and a column that meet there, each is taken in turn.
        let mut here: Vec<&Grip> = legal_grips(offers)
            .filter(|grip| grip.spots.contains(&spot))
            .collect();
        here.dedup();
        let next = here
            .iter()
            .rposition(|&grip| Some(grip) == self.held.as_ref())
            .and_then(|at| here.get(at + 1));
        let grip = next
            .or(here.iter().find(|&&grip| Some(grip) == self.held.as_ref()))
            .or(here.first())
            .copied();
        // A direction's target may be something else to take hold of, as a peg's neighbour is.
        let is_meant = |offer: &&Offer| {
            offer.is_tapped_at(spot)
                && (grip.is_none() || offer.is_direct() || offer.gesture.dir.is_none())
        };
        let is_grasped = |offer: &&Offer| {
            offer
                .gesture
                .grip
                .as_ref()
                .is_some_and(|grip| grip.spots.contains(&spot))
        };
        match (self.within_reach(offers).find(is_meant), grip) {
            (Some(offer), _) => Tap::Move(offer),
            (_, Some(grip)) => Tap::Hold(grip),
            _ => offers.iter().find(is_grasped).map_or(Tap::Nothing, Tap::Move),
        }
    }

    /// Shows the cursor, or hides it.
    pub fn toggle_cursor(&mut self, scene: &Scene) {
        let stage = scene.stage;
        let board = &scene.stage.level.board;
        let first = || {
            board
                .cells()
                .map(|(_, cell)| cell)
                .find(|&cell| is_drawn(scene, cell))
        };
        let place = self
            .held_cells()
            .first()
            .copied()
            .or(stage.focus(&scene.state))
            .or_else(first);
        self.cursor = place.filter(|_| self.cursor.is_none());
    }

    /// To the next cell that is drawn.
    pub fn move_cursor(&mut self, scene: &Scene, dir: Dir) {
        let (Some(from), topology) = (self.cursor, scene.stage.level.board.topology) else {
            return;
        };
        let ways = match dir {
            Dir::N if topology.lattice.is_hex() => [Dir::NE, Dir::NW],
            Dir::S if topology.lattice.is_hex() => [Dir::SW, Dir::SE],
            _ => [dir; 2],
        };
        let line = |way: Dir| {
            let next = move |&cell: &Cell| Some(cell + topology.lattice.offset(way));
            std::iter::successors(next(&from), next)
                .take_while(move |&cell| topology.index(cell).is_some())
        };
        self.cursor = ways
            .into_iter()
            .flat_map(line)
            .find(|&cell| is_drawn(scene, cell))
            .or(self.cursor);
    }
}

fn is_drawn(scene: &Scene, cell: Cell) -> bool {
    scene
        .face(cell)
        .is_some_and(|face| scene.stage.tile(face).ground != Ground::Void)
}
