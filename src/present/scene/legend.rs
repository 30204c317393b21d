//! What the things in a picture are called.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::names::{spaced, value_in_words};
use super::pieces::PieceFigure;
use super::stage::Stage;
use super::tiles::{Ground, TileFigure};
use crate::language::eval::Face;
use crate::language::model::{BodyId, Dir, Numbering, Owner, Sides, Value, Wrap};

/// For one name.
const MOST_SAMPLES: usize = 6;

pub struct Entry {
    pub samples: Vec<Sample>,
    pub name: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sample {
    Piece(BodyId),
    Tile(Face),
    /// An index into `Stage::layers`.
    Layer(usize),
    Landmark(Owner),
    /// An index into `Stage::arrows`.
    Arrow(usize),
    JoinedEdge,
}

impl Stage<'_> {
    pub fn legend(&self) -> Vec<Entry> {
        let one = |sample, name: String| Entry { samples: vec![sample], name };
        let mut entries = self.piece_entries();
        let mut awaited = HashSet::default();
        for mark in &self.landmarks {
            if awaited.insert(mark.wanted) {
                entries.push(one(Sample::Landmark(mark.wanted), self.landmark_name(mark.wanted)));
            }
        }
        let layers = self
            .layers
            .iter()
            .enumerate()
            .filter(|(_, layer)| layer.can_show(self.world));
        entries.extend(
            layers.map(|(number, layer)| one(Sample::Layer(number), spaced(layer.reading.name))),
        );
        entries.extend(self.tile_entries());
        let mut kinds = HashSet::default();
        for (number, arrow) in self.arrows.iter().enumerate() {
            if kinds.insert(arrow.kind) {
                let name = arrow
                    .kind
                    .map(|kind| value_in_words(self.level, &Value::Scalar(kind)));
                entries.push(one(Sample::Arrow(number), name.unwrap_or("link".into())));
            }
        }
        let joined = match self.level.board.topology.wrap {
            Wrap { across: true, down: true } => Some("all edges wrap"),
            Wrap { across: true, .. } => Some("left and right wrap"),
            Wrap { down: true, .. } => Some("top and bottom wrap"),
            Wrap { .. } => None,
        };
        entries.extend(joined.map(|name| one(Sample::JoinedEdge, name.into())));
        entries
    }

    pub fn landmark_name(&self, wanted: Owner) -> String {
        match (wanted, self.awaited(wanted).0) {
            (_, None) => "goal".into(),
            (Owner::Single(piece), _) => {
                format!("goal of {}", spaced(&self.level.rules.pieces[piece].text))
            }
            (Owner::Group(group), _) => {
                format!("goal of {}", spaced(&self.level.rules.groups[group].text))
            }
        }
    }

    fn piece_entries(&self) -> Vec<Entry> {
        let level = self.level;
        let rules = &self.level.rules;
        let single = |(id, name): (BodyId, &crate::language::model::Name)| {
            let is_you = self.level.avatar() == Some(id) && name.text != "you";
            let name = format!("{}{}", spaced(&name.text), if is_you { " (you)" } else { "" });
            (vec![id], name)
        };
        let group = |(group, name): (usize, &crate::language::model::Name)| {
            let members = level.members(group).filter(|&id| id >= rules.pieces.len());
            (
                distinct(members, |&id| PieceFigure {
                    name: String::new(),
                    ..self.pieces[id].clone()
                }),
                spaced(&name.text),
            )
        };
        let all = rules
            .pieces
            .iter()
            .enumerate()
            .map(single)
            .chain(rules.groups.iter().enumerate().map(group));
        let entry = |(ids, name): (Vec<BodyId>, String)| {
            let shown = ids.into_iter().filter(|&id| !self.pieces[id].look.is_hidden);
            Entry { samples: shown.map(Sample::Piece).collect(), name }
        };
        all.map(entry).filter(|entry| !entry.samples.is_empty()).collect()
    }

    /// One for each tag whose tiles stand out, and one for each way of stairs.
    fn tile_entries(&self) -> Vec<Entry> {
        let board = &self.level.board;
        let tiling = &self.world.tiling;
        let faces = tiling.kinds.iter().enumerate().flat_map(|(number, kind)| {
            let is_drawn = !tiling.follows_tiles() || self.symbols.count(number) > 0;
            tiling
                .run(&kind.faces)
                .iter()
                .filter(move |face| is_drawn && face.angle == 0)
        });
        let mut faces: Vec<Face> = faces
            .copied()
            .filter(|&face| self.tile(face).ground != Ground::Void)
            .collect();
        let tile = |face: &Face| &board.tiles[face.tile as usize];
        faces.sort_by_cached_key(|face| {
            (tile(face).holds, tile(face).symbol.to_string().len(), tile(face).symbol)
        });
        let stands_out = |face: &Face| {
            let figure = self.tile(*face);
            figure.paint.or(figure.tint).is_some()
                || figure.emblem.is_some()
                || figure.pointers != Sides::NONE
                || !figure.label.is_empty()
        };
        let samples = |wanted: Vec<Face>| -> Vec<Sample> {
            distinct(wanted.into_iter(), |&face| TileFigure {
                pointers: Sides::NONE,
                ..self.tile(face).clone()
            })
            .into_iter()
            .map(Sample::Tile)
            .collect()
        };
        let mut faces_by_tag: BTreeMap<usize, Vec<Face>> = BTreeMap::new();
        for face in faces.iter().filter(|face| stands_out(face)) {
            let traits = board.traits_of(tile(face));
            for tag in traits.tags() {
                // A tag that every open cell has tells none apart, and a set is more than a sample can show.
                let says_something = match traits.attribute(tag) {
                    Some(value) => matches!(value, Value::Scalar(_)),
                    None => self.is_rare(tag),
                };
                if says_something {
                    faces_by_tag.entry(tag).or_default().push(*face);
                }
            }
        }
        let mut entries: Vec<Entry> = Vec::new();
        let mut shown = HashSet::default();
        for (tag, faces) in faces_by_tag {
            let samples = samples(faces);
            if shown.insert(samples.clone()) {
                entries.push(Entry { samples, name: spaced(&self.level.rules.tags[tag].text) });
            }
        }
        let stairs = [
            ([true, false], "stairs up"),
            ([false, true], "stairs down"),
            ([true; 2], "stairs up and down"),
        ];
        for (ways, name) in stairs.into_iter().filter(|_| self.has_stairs) {
            let leads = |face: &Face| {
                !tile(face).wall && [Dir::U, Dir::D].map(|way| tile(face).doors.has(way)) == ways
            };
            let leading = faces.iter().copied().filter(leads).collect();
            entries.push(Entry { samples: samples(leading), name: name.into() });
        }
        entries.retain(|entry| !entry.samples.is_empty());
        entries
    }
}

/// The first few that look different.
fn distinct<T, K: Clone + Eq + std::hash::Hash>(
    all: impl Iterator<Item = T>,
    look: impl Fn(&T) -> K,
) -> Vec<T> {
    let mut seen = Numbering::default();
    let is_new = |item: &T| seen.items.len() == seen.number(look(item));
    all.filter(is_new).take(MOST_SAMPLES).collect()
}
