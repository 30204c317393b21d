//! The beats of all the moves of a state graph.
//!
//! A move's *script* is its beats. It says no more than the states on either side leave open, so that
//! many moves share one. A *playbill* has the script of each offer of a state.

use super::beats::{PageBeat, page_beats};
use super::frames::TrackValues;
use crate::language::model::{Numbering, State};
use crate::present::play::Offer;
use crate::present::render::svg::Painter;
use crate::present::scene::{MOST_BEATS, Scene};
use crate::tools::game::{Game, MOST_MOVES};

/// The moves of a graph have about this many beats in all, at most. Each is a scene to be drawn.
const MOST_BEATS_IN_ALL: usize = 3 * MOST_MOVES;

/// A track's value is given by its number, or as `None` if it is the one that the move ends with.
pub type Script = Vec<PageBeat<Option<u32>>>;

/// Numbers the different scripts and playbills.
pub struct ScriptWriter<'w> {
    painter: &'w Painter<'w>,
    track_values: &'w mut TrackValues,
    most_beats: usize,
    /// The first is empty. It stands for a legal move of which its offer tells all, and for a bump.
    pub scripts: Numbering<Script>,
    pub playbills: Numbering<Vec<usize>>,
}

impl<'w> ScriptWriter<'w> {
    pub fn new(painter: &'w Painter, track_values: &'w mut TrackValues, game: &Game) -> Self {
        let moves: usize = game.positions.iter().map(|position| position.exits.len()).sum();
        let most_beats = (MOST_BEATS_IN_ALL / moves.max(1)).min(MOST_BEATS);
        let mut scripts = Numbering::default();
        scripts.number(Script::new());
        Self { painter, track_values, most_beats, scripts, playbills: Numbering::default() }
    }

    /// The number of a state's playbill. That leaves out any empty scripts at its end.
    pub fn playbill(&mut self, state: &State, frame: &[u32], offers: &[Offer]) -> usize {
        let mut playbill = Vec::new();
        for offer in offers {
            let script = self.script(state, frame, offer);
            playbill.push(self.scripts.number(script));
        }
        while playbill.last() == Some(&0) {
            playbill.pop();
        }
        self.playbills.number(playbill)
    }

    fn script(&mut self, state: &State, frame: &[u32], offer: &Offer) -> Script {
        let painter = self.painter;
        let is_legal = offer.outcome.is_ok();
        let beats = painter.stage.beats(state, &offer.choice, self.most_beats);
        match &beats[..] {
            [] => return Script::new(),
            [only] if is_legal && only.carried.is_empty() => return Script::new(),
            [only] if is_legal => return vec![PageBeat::new(painter, only, Vec::new())],
            _ => {}
        }

        let mut frames = vec![frame.to_vec()];
        for beat in &beats {
            frames.push(
                self.track_values
                    .frame(painter, &Scene::new(painter.stage, &beat.state)),
            );
        }
        let end = &frames[beats.len()];
        let write =
            |track: usize, &value: &u32| (!is_legal || value != end[track]).then_some(value);
        let mut script = page_beats(painter, &beats, &frames, write);
        if is_legal && let Some(last) = script.last_mut() {
            // It ends in the next state, which the graph has anyway.
            last.changes.clear();
        }
        script
    }
}
