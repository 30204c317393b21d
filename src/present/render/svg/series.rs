//! Several boards of one level, with what they have in common written once.

use foldhash::HashMap;

use super::atlas::{Atlas, Depth};
use crate::language::model::State;
use crate::present::scene::Scene;

/// The markup of each state. It is drawn in the same order as by `Atlas::scene`.
pub fn drawn_together(atlas: &mut Atlas, states: &[State]) -> Vec<String> {
    let painter = atlas.painter;
    let fixed = atlas.elements(&painter.fixed(&Scene::start(painter.stage)));
    let mut backdrop = Vec::new();
    for layer in fixed.chunk_by(|a, b| a.0 == b.0) {
        backdrop.push((layer[0].0, shared(atlas, layer)));
    }

    let mut boards = Vec::new();
    for state in states {
        let tracks = painter.tracks(&Scene::new(painter.stage, state));
        let mut elements = atlas.elements(&tracks.concat());
        for (depth, markup) in backdrop.iter().rev() {
            let place = elements.partition_point(|(other, _)| other < depth);
            elements.insert(place, (*depth, markup.clone()));
        }
        boards.push(elements);
    }

    let mut counts: HashMap<&str, usize> = HashMap::default();
    for (_, markup) in boards.iter().flatten() {
        *counts.entry(markup).or_default() += 1;
    }
    let is_on_all = |element: &(Depth, String)| counts[element.1.as_str()] >= boards.len();
    let mut drawn = Vec::new();
    for board in &boards {
        let runs = board.chunk_by(|a, b| is_on_all(a) && is_on_all(b));
        drawn.push(runs.map(|run| shared(atlas, run)).collect());
    }
    drawn
}

/// One element that stands for some.
fn shared(atlas: &mut Atlas, elements: &[(Depth, String)]) -> String {
    match elements {
        [(_, only)] => only.clone(),
        _ => atlas.group(elements.iter().map(|(_, markup)| markup.as_str()).collect()),
    }
}
