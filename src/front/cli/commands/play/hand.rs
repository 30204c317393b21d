//! What the player has taken hold of, and the cursor; and so which move a key means.

use super::tap::{Tap, TapResolver, Tappable, cells_of};
use crate::language::model::{BodyId, Cell, Dir};
use crate::present::play::series::{self, Continuation};
use crate::present::play::{Grip, Offer, TapSpot};
use crate::present::scene::{Ground, Scene};

/// The keyboard's stand-in for a finger.
#[derive(Default)]
pub struct Hand {
    /// The piece, cell or line that the player has chosen to move.
    pub held: Option<Grip>,
    /// Whether a hint has put that in hand, so that a tap on it chooses it and does not let go.
    is_lent: bool,
    /// The taps so far of a move that needs several.
    pub tapped: Vec<TapSpot>,
    /// The cell that Enter taps, while the cursor is shown.
    pub cursor: Option<Cell>,
}

impl Hand {
    fn holds(&self, offer: &Offer) -> bool {
        self.held.is_some() && offer.gesture.grip == self.held
    }

    pub fn take(&mut self, grip: Grip) {
        self.held = Some(grip);
        self.is_lent = false;
    }

    /// Takes hold of what a hint moves.
    pub fn lend(&mut self, grip: Grip) {
        self.held = Some(grip);
        self.is_lent = true;
    }

    pub fn held_cells(&self) -> Vec<Cell> {
        self.held.as_ref().map(cells_of).unwrap_or_default()
    }

    /// The index of the offer that an arrow key asks for. A legal one comes first, and then one of
    /// what is held.
    pub fn steer(&self, offers: &[Offer], dir: Dir) -> Option<usize> {
        let fitting = offers.iter().enumerate().filter(|(_, offer)| {
            offer.key == Some(dir) && (offer.is_direct() || self.holds(offer))
        });
        let (index, _) =
            fitting.min_by_key(|(_, offer)| (offer.outcome.is_err(), !self.holds(offer)))?;
        Some(index)
    }

    /// What a tap on the cursor's cell means. A series that has been begun takes every tap. Before
    /// that, it takes those that do nothing else.
    pub fn tap<'o>(&'o self, offers: &'o [Offer], scene: &Scene) -> Tap<'o> {
        let Some(cursor) = self.cursor else { return Tap::Nothing };
        let taps = [&self.tapped[..], &[TapSpot::Cell(cursor)]].concat();
        let in_series = series::continuation(offers, &taps).map(|next| match next {
            Continuation::Move(index) => Tap::Move(index),
            Continuation::More => Tap::GoOn,
        });
        if !self.tapped.is_empty() {
            return in_series.unwrap_or(Tap::LetGo);
        }
        let lent = self
            .held
            .as_ref()
            .filter(|grip| self.is_lent && cells_of(grip).contains(&cursor));
        match self.single_tap(cursor, offers, scene) {
            Tap::Move(index) if offers[index].outcome.is_ok() => Tap::Move(index),
            usual @ (Tap::Hold(_) | Tap::LetGo) => lent.map_or(usual, Tap::Hold),
            usual => in_series.unwrap_or(usual),
        }
    }

    /// The piece that the next tap of a series sends, and where that stands.
    pub fn sent(&self, offers: &[Offer]) -> Option<(BodyId, Cell)> {
        series::next_tap(offers, &self.tapped)?.sends
    }

    /// Adds the cursor's cell to the taps of a series.
    pub fn go_on(&mut self, offers: &[Offer]) {
        self.tapped.extend(self.cursor.map(TapSpot::Cell));
        self.point_at_sent(offers);
    }

    fn point_at_sent(&mut self, offers: &[Offer]) {
        if let Some((_, from)) = self.sent(offers) {
            self.cursor = self.cursor.and(Some(from));
        }
    }

    pub fn let_go(&mut self) {
        self.held = None;
        self.tapped.clear();
    }

    fn single_tap<'o>(&'o self, cursor: Cell, offers: &'o [Offer], scene: &Scene) -> Tap<'o> {
        let level = scene.stage.level;
        let player = level.player().and_then(|player| scene.state.find(player));
        let resolver = TapResolver {
            offers: offers.iter().map(Tappable::from).collect(),
            held: self.held.as_ref(),
            player: player.map(|place| place.cell),
            lattice: level.board.lattice(),
        };
        resolver.tap(cursor)
    }

    /// Whether arrows move the cursor. They do not while what is held goes only by directions.
    pub fn is_pointing(&self, offers: &[Offer]) -> bool {
        let own = || legal(offers).filter(|offer| self.holds(offer));
        let has_key = own().any(|offer| offer.key.is_some());
        let has_target = own().any(|offer| !offer.gesture.taps.is_empty());
        self.cursor.is_some() && (has_target || !has_key)
    }

    /// Whether an offer is in the numbered list, which leaves out the moves of things not held.
    pub fn lists(&self, offer: &Offer) -> bool {
        offer.outcome.is_ok()
            && (self.tapped.is_empty() || series::begins_with(offer, &self.tapped))
            && (self.held_cells().is_empty() || offer.is_direct() || self.holds(offer))
    }

    /// Keeps a piece in hand from move to move. If it cannot move, and no key would do anything
    /// with an empty hand, the first piece that can move is taken.
    pub fn follow(&mut self, offers: &[Offer]) {
        self.tapped.clear();
        self.is_lent = false;
        self.point_at_sent(offers);
        let piece = self.held.take().and_then(|grip| grip.piece);
        let pieces = || legal_grips(offers).filter(|grip| grip.piece.is_some());
        self.held = pieces().find(|grip| grip.piece == piece).cloned();
        let needs_choice = self.cursor.is_none() && !legal(offers).any(Offer::is_direct);
        if self.held.is_none() && needs_choice {
            self.held = pieces().next().cloned();
        }
    }

    /// Takes hold of the next thing that can move, in reading order.
    pub fn choose_next(&mut self, offers: &[Offer], forwards: bool) {
        let mut grips: Vec<&Grip> = legal_grips(offers).collect();
        grips.sort_by_key(|grip| (&grip.spots, grip.piece));
        grips.dedup();
        if !forwards {
            grips.reverse();
        }
        let held = grips.iter().position(|&grip| Some(grip) == self.held.as_ref());
        let mut next = grips.get(held.map_or(0, |index| index + 1));
        // After the last, an empty hand has its turn if the arrows do something then.
        let may_be_empty = offers.iter().any(|offer| offer.key.is_some() && offer.is_direct());
        if next.is_none() && !may_be_empty {
            next = grips.first();
        }
        self.held = next.map(|&grip| grip.clone());
        self.is_lent = false;
        if self.cursor.is_some()
            && let Some(&cell) = self.held_cells().first()
        {
            self.cursor = Some(cell);
        }
    }

    /// Hides the cursor, or shows it on what is held, on what moves, or on the first cell.
    pub fn toggle_cursor(&mut self, scene: &Scene) {
        if self.cursor.take().is_some() {
            return;
        }
        let mut cells = scene.stage.level.board.cells().map(|(_, cell)| cell);
        let held = self.held_cells().first().copied();
        self.cursor = held
            .or(scene.stage.focus(&scene.state))
            .or_else(|| cells.find(|&cell| is_drawn(scene, cell)));
    }

    /// Moves the cursor to the next cell that is drawn in a direction, if there is one.
    pub fn move_cursor(&mut self, scene: &Scene, dir: Dir) {
        let Some(from) = self.cursor else { return };
        let topology = scene.stage.level.board.topology;
        // A hexagon has no neighbour straight above or below it.
        let ways: &[Dir] = match dir {
            Dir::N if topology.lattice.is_hex() => &[Dir::NE, Dir::NW],
            Dir::S if topology.lattice.is_hex() => &[Dir::SW, Dir::SE],
            _ => &[dir],
        };
        for &way in ways {
            let offset = topology.lattice.offset(way);
            let mut cell = from + offset;
            while topology.index(cell).is_some() {
                if is_drawn(scene, cell) {
                    self.cursor = Some(cell);
                    return;
                }
                cell = cell + offset;
            }
        }
    }
}

fn legal(offers: &[Offer]) -> impl Iterator<Item = &Offer> {
    offers.iter().filter(|offer| offer.outcome.is_ok())
}

fn legal_grips(offers: &[Offer]) -> impl Iterator<Item = &Grip> {
    legal(offers).filter_map(|offer| offer.gesture.grip.as_ref())
}

fn is_drawn(scene: &Scene, cell: Cell) -> bool {
    scene
        .face(cell)
        .is_some_and(|face| scene.stage.tile(face).ground != Ground::Void)
}
