//! What the things in a picture are called.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::edges::{EdgeFigure, edges};
use super::joints::usual_colour;
use super::names::{spaced, value_in_words};
use super::pieces::PieceFigure;
use super::snapshot::{Scene, ShownTile};
use super::stage::Stage;
use super::tile_figure::{Ground, TileFigure};
use crate::language::eval::Face;
use crate::language::model::{BodyId, Colour, Dir, Owner, Sides, Value, Wrap};

/// The most specimens beside one name. No eye tells more of them apart.
const MOST_SPECIMENS: usize = 100;

/// A name in the legend, and the things that go by it.
pub struct LegendLine {
    pub specimens: Vec<Specimen>,
    pub name: String,
}

/// Something that the legend draws by itself, apart from the board.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Specimen {
    Piece(BodyId),
    Tile(ShownTile),
    /// An index into `Stage::overlays`.
    Overlay(usize),
    Landmark(Owner),
    /// An index into `Stage::arrows`.
    Arrow(usize),
    Joint(Colour),
    /// A thin wall that opens.
    Edge(EdgeFigure),
    /// An edge of the board that wraps round to the opposite one.
    JoinedEdge,
}

impl LegendLine {
    fn single(specimen: Specimen, name: impl Into<String>) -> Self {
        Self { specimens: vec![specimen], name: name.into() }
    }
}

impl Stage<'_> {
    pub fn legend(&self) -> Vec<LegendLine> {
        let tiles = self.drawn_tiles();
        let mut entries = self.piece_entries();
        entries.extend(self.landmark_entries());
        entries.extend(self.overlay_entries());
        entries.extend(self.tag_entries(&tiles));
        entries.push(self.untagged_entry(&tiles));
        entries.extend(self.gate_entries(&tiles));
        entries.extend(self.joint_entries());
        entries.extend(self.stair_entries(&tiles));
        entries.extend(self.arrow_entries());
        entries.extend(joined_edge_entry(self.level.board.topology.wrap));
        entries.retain(|entry| !entry.specimens.is_empty());
        // Of several names for the very same things, such as "lock" and "shut gate", the first will do.
        let mut seen = HashSet::default();
        entries.retain(|entry| seen.insert(entry.specimens.clone()));
        entries
    }

    /// An entry for each single piece, and then one for each group.
    fn piece_entries(&self) -> Vec<LegendLine> {
        let rules = &self.level.rules;
        let entry = |pieces: Vec<BodyId>, name: String| {
            let shown = pieces.into_iter().filter(|&id| !self.piece(id).look.is_hidden);
            LegendLine { specimens: shown.map(Specimen::Piece).collect(), name }
        };
        let mut entries = Vec::new();
        for (id, name) in rules.pieces.iter().enumerate() {
            let mut words = spaced(&name.text);
            if self.level.avatar() == Some(id) && name.text != "you" {
                words += " (you)";
            }
            entries.push(entry(vec![id], words));
        }
        let nameless = |&id: &BodyId| PieceFigure {
            name: String::new(),
            ..(*self.piece_at_start(id)).clone()
        };
        for (group, name) in rules.groups.iter().enumerate() {
            // A single piece may be a member too, but it has its own entry.
            let members = self.level.members(group).filter(|&id| id >= rules.pieces.len());
            entries.push(entry(first_distinct(members, nameless), spaced(&name.text)));
        }
        entries
    }

    fn landmark_entries(&self) -> Vec<LegendLine> {
        let mut entries = Vec::new();
        let mut seen = HashSet::default();
        for landmark in &self.landmarks {
            if seen.insert(landmark.wanted) {
                let name = self.landmark_name(landmark.wanted);
                entries.push(LegendLine::single(Specimen::Landmark(landmark.wanted), name));
            }
        }
        entries
    }

    fn overlay_entries(&self) -> Vec<LegendLine> {
        let mut entries = Vec::new();
        for (number, overlay) in self.overlays.iter().enumerate() {
            if overlay.can_show(self.world) {
                let name = spaced(overlay.observable.name);
                entries.push(LegendLine::single(Specimen::Overlay(number), name));
            }
        }
        entries
    }

    fn arrow_entries(&self) -> Vec<LegendLine> {
        let mut entries = Vec::new();
        let mut seen = HashSet::default();
        for (number, arrow) in self.arrows.iter().enumerate() {
            if seen.insert(arrow.kind) {
                let name = match arrow.kind {
                    Some(kind) => value_in_words(self.level, &Value::Scalar(kind)),
                    None => "link".into(),
                };
                entries.push(LegendLine::single(Specimen::Arrow(number), name));
            }
        }
        entries
    }

    /// Each tile that may be seen, in each of the ways in which it looks at the start, where it may have several.
    fn drawn_tiles(&self) -> Vec<ShownTile> {
        let mut at_start: HashMap<u32, Vec<ShownTile>> = HashMap::default();
        if !self.live_cells().is_empty() {
            let start = Scene::start(self);
            let mut seen = HashSet::default();
            for tile in self.live_cells().iter().filter_map(|&cell| start.tile(cell)) {
                if tile.figure(self).ground != Ground::Void && seen.insert(tile.clone()) {
                    at_start.entry(tile.face.tile).or_default().push(tile);
                }
            }
        }
        let shown = |face: Face| {
            at_start
                .get(&face.tile)
                .cloned()
                .unwrap_or_else(|| vec![ShownTile::plain(face)])
        };
        self.drawn_faces().into_iter().flat_map(shown).collect()
    }

    /// The unturned tiles that may be seen on the board. Bare tiles and short symbols come first.
    fn drawn_faces(&self) -> Vec<Face> {
        let tiling = &self.world.tiling;
        let mut faces = Vec::new();
        for (number, kind) in tiling.kinds.iter().enumerate() {
            let is_on_board = !tiling.follows_tiles() || self.symbols.count(number) > 0;
            if is_on_board {
                faces.extend(tiling.run(&kind.faces).iter().copied());
            }
        }
        faces.retain(|&face: &Face| face.angle == 0 && self.tile(face).ground != Ground::Void);
        faces.sort_by_cached_key(|&face| {
            let tile = self.declared_tile(face);
            (tile.holds, tile.symbol.to_string().len(), tile.symbol)
        });
        faces
    }

    /// An entry for each tag whose tiles stand out.
    fn tag_entries(&self, tiles: &[ShownTile]) -> Vec<LegendLine> {
        let mut tiles_by_tag: BTreeMap<usize, Vec<&ShownTile>> = BTreeMap::new();
        let is_bare = |tile: &&ShownTile| {
            let declared = self.declared_tile(tile.face);
            !declared.wall && self.level.board.traits_of(declared).is_empty()
        };
        // A tag that looks like ground without any cannot be seen, however that ground is coloured.
        let bare: HashSet<&TileFigure> =
            tiles.iter().filter(is_bare).map(|tile| tile.figure(self)).collect();
        let is_telling = |figure| !bare.contains(figure) && TileFigure::stands_out(figure);
        for tile in tiles.iter().filter(|tile| is_telling(tile.figure(self))) {
            let traits = self.level.board.traits_of(self.declared_tile(tile.face));
            for tag in traits.tags() {
                // A set is more than a specimen can show, and a tag that every open cell has tells
                // none apart.
                let says_something = match traits.attribute(tag) {
                    Some(value) => matches!(value, Value::Scalar(_)),
                    None => self.is_rare(tag),
                };
                if says_something {
                    tiles_by_tag.entry(tag).or_default().push(tile);
                }
            }
        }

        let entry = |(tag, tiles): (usize, Vec<&ShownTile>)| LegendLine {
            specimens: self.tile_specimens(tiles.into_iter()),
            name: spaced(&self.level.rules.tags[tag].text),
        };
        tiles_by_tag.into_iter().map(entry).collect()
    }

    /// The tiles that have no tag to go by, but that the rules tell apart by their symbols.
    fn untagged_entry(&self, tiles: &[ShownTile]) -> LegendLine {
        let is_untagged = |&&ShownTile { face, .. }: &&ShownTile| {
            let tile = self.declared_tile(face);
            let traits = self.level.board.traits_of(tile);
            let is_named = |tag| traits.attribute(tag).is_some() || self.is_rare(tag);
            self.tiles.has_own_colour(tile.symbol)
                && !traits.tags().any(is_named)
                && !self.is_gate(face)
        };
        let specimens = self.tile_specimens(tiles.iter().filter(is_untagged));
        LegendLine { specimens, name: "tiles".into() }
    }

    /// The cells and the edges that have a `wall if`. A plain wall or floor needs no entry.
    fn gate_entries(&self, tiles: &[ShownTile]) -> Vec<LegendLine> {
        if self.level.rules.gates.is_empty() {
            return Vec::new();
        }
        let start = self.world.start();
        let gates = || tiles.iter().filter(|tile| self.is_gate(tile.face));
        let is_shut = |tile: &&ShownTile| tile.figure(self).ground == Ground::Wall;
        let stands_out = |tile: &&ShownTile| tile.figure(self).stands_out();
        let mut shut = self.tile_specimens(gates().filter(is_shut).filter(stands_out));
        let opened = |tile: &ShownTile| {
            if is_shut(&tile) { ShownTile::plain(tile.face) } else { tile.clone() }
        };
        let opened: Vec<ShownTile> = gates().map(opened).collect();
        let mut open = self.tile_specimens(opened.iter().filter(stands_out));

        let colours = edges(&self.reader, &start).into_iter().map(|edge| edge.figure.colour);
        let colours = first_distinct(colours, |&colour| colour);
        let edges_that = |is_shut| {
            colours
                .iter()
                .map(move |&colour| Specimen::Edge(EdgeFigure { is_shut, colour }))
        };
        shut.extend(edges_that(true));
        open.extend(edges_that(false));
        vec![
            LegendLine { specimens: shut, name: "shut gate".into() },
            LegendLine { specimens: open, name: "open gate".into() },
        ]
    }

    fn joint_entries(&self) -> impl Iterator<Item = LegendLine> {
        let jointings = self.jointings.iter();
        jointings
            .map(|def| LegendLine::single(Specimen::Joint(usual_colour(def)), spaced(def.name)))
    }

    fn stair_entries(&self, tiles: &[ShownTile]) -> Vec<LegendLine> {
        if !self.has_stairs {
            return Vec::new();
        }
        let entry = |name: &str, ways: &[Dir]| {
            let leads_there = |&&ShownTile { face, .. }: &&ShownTile| {
                let tile = self.declared_tile(face);
                let stairs: Sides = tile.doors.iter().filter(|way| way.is_vertical()).collect();
                !tile.wall && stairs == Sides::of(ways)
            };
            let specimens = self.tile_specimens(tiles.iter().filter(leads_there));
            LegendLine { specimens, name: name.into() }
        };
        vec![
            entry("stairs up", &[Dir::U]),
            entry("stairs down", &[Dir::D]),
            entry("stairs up and down", &[Dir::U, Dir::D]),
        ]
    }

    /// Tiles that differ only in where they point need just one specimen.
    fn tile_specimens<'t>(&self, tiles: impl Iterator<Item = &'t ShownTile>) -> Vec<Specimen> {
        let figure =
            |tile: &&ShownTile| TileFigure { pointers: Sides::NONE, ..tile.figure(self).clone() };
        first_distinct(tiles, figure)
            .into_iter()
            .cloned()
            .map(Specimen::Tile)
            .collect()
    }
}

fn joined_edge_entry(wrap: Wrap) -> Option<LegendLine> {
    let name = match wrap {
        Wrap { across: true, down: true } => "all edges wrap",
        Wrap { across: true, down: false } => "left and right wrap",
        Wrap { across: false, down: true } => "top and bottom wrap",
        Wrap { across: false, down: false } => return None,
    };
    Some(LegendLine::single(Specimen::JoinedEdge, name))
}

/// The first items that differ in appearance.
fn first_distinct<T, K: Eq + Hash>(
    items: impl Iterator<Item = T>,
    appearance: impl Fn(&T) -> K,
) -> Vec<T> {
    let mut seen = HashSet::default();
    items
        .filter(|item| seen.insert(appearance(item)))
        .take(MOST_SPECIMENS)
        .collect()
}
