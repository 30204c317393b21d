//! Scenes as short lists of numbers, for a page that holds very many.

use foldhash::HashMap;

use crate::language::model::Numbering;
use crate::present::render::svg::{Painter, Stamp};
use crate::present::scene::Scene;

/// Numbers the different values that each track has had.
#[derive(Default)]
pub struct TrackValues {
    pub tracks: Vec<Numbering<Vec<Stamp>>>,
    /// The numbers for each slot of tiles and its value. One slot may turn a whole board, so its
    /// stamps are made only once for each value.
    of_slots: HashMap<(usize, u16), u32>,
}

impl TrackValues {
    /// A *frame* is the number of each track's value in one scene.
    pub fn frame(&mut self, painter: &Painter, scene: &Scene) -> Vec<u32> {
        let pieces = painter.piece_tracks(scene);
        let slots = scene.state.tile_slots();
        let later = painter.later_tracks(scene);
        let count = pieces.len() + slots.len() + later.len();
        self.tracks.resize_with(count, Numbering::default);

        // The frame's length so far is always the index of the next track.
        let mut frame = Vec::with_capacity(count);
        for stamps in pieces {
            frame.push(self.tracks[frame.len()].number(stamps) as u32);
        }
        for (slot, &value) in slots.iter().enumerate() {
            let track = &mut self.tracks[frame.len()];
            let number_anew = || track.number(painter.slot_track(scene, slot)) as u32;
            frame.push(*self.of_slots.entry((slot, value)).or_insert_with(number_anew));
        }
        for stamps in later {
            frame.push(self.tracks[frame.len()].number(stamps) as u32);
        }
        frame
    }
}
