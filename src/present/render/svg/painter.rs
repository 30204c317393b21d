//! Takes a scene apart into stamps: those that never change, and *tracks*. A track is the stamps
//! that change together, such as those of one piece. Every scene of a level has the same tracks.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::gauge_layout::GaugeLayout;
use super::geometry::{BoardGeometry, CELL, bearing};
use super::point::{Point, Rectangle, Size};
use super::side_tracks::{edge_track, joint_track};
use super::stamp::{Art, Stamp};
use super::{gauges, signs};
use crate::language::model::{Cell, Dir, Shape, Sides};
use crate::present::play::TapSpot;
use crate::present::scene::{GoalMark, PlacedMark, PlacedPiece, Scene, Stage};

/// Knows where everything of one level goes.
pub struct Painter<'s> {
    pub stage: &'s Stage<'s>,
    pub geometry: BoardGeometry,
    pub(super) gauges: GaugeLayout,
}

impl<'s> Painter<'s> {
    pub fn new(stage: &'s Stage<'s>) -> Self {
        let geometry = BoardGeometry::new(stage.level.board.topology);
        let board = if stage.level.rules.is_boardless { Size::default() } else { geometry.size() };
        Self { stage, geometry, gauges: GaugeLayout::new(stage, board) }
    }

    /// The room that the board and its gauges take together.
    pub fn bounds(&self) -> Rectangle {
        self.gauges.bounds
    }

    /// The middles of the squares of one cell's size that a spot takes up.
    pub fn points(&self, spot: TapSpot) -> Vec<Point> {
        match spot {
            TapSpot::Cell(cell) => vec![self.geometry.centre(cell)],
            TapSpot::Bar { gauge, place } => self.gauges.bar_points(gauge, place),
        }
    }

    /// The stamps that are the same in every state.
    pub fn fixed(&self, scene: &Scene) -> Vec<Stamp> {
        let board = &self.stage.level.board;
        let mut stamps = Vec::new();
        for (index, cell) in board.cells() {
            let has_slot = self.stage.world.tiling.kind_at(board, index).slot.is_some();
            if !has_slot && !self.is_live(cell) {
                stamps.extend(self.tile(scene, cell));
            }
        }
        for GoalMark { wanted, cell, joins } in self.stage.goal_marks() {
            let has_sprite = |face| self.stage.tile(face).sprite.is_some();
            let is_behind = joins == Sides::NONE && scene.face(cell).is_some_and(has_sprite);
            let art = Art::Landmark { wanted, joins, is_behind };
            stamps.push(Stamp::new(0, art, self.geometry.centre(cell)));
        }
        let links = (!self.stage.has_live_arrows).then_some(Art::Links);
        for art in links
            .into_iter()
            .chain([Art::ThinWalls, Art::FloorFrames, Art::BarFrames])
        {
            stamps.push(Stamp::new(0, art, Point::ORIGIN));
        }
        stamps
    }

    /// Whether a cell has a track of its own.
    fn is_live(&self, cell: Cell) -> bool {
        self.stage.live_cells().binary_search(&cell).is_ok()
    }

    /// All stamps of a goal's picture, with the topmost first, and the room that they take.
    pub fn goal(&self, goal: &Scene) -> (Vec<Stamp>, Size) {
        let geometry = BoardGeometry::new(goal.topology());
        let painter = Painter { geometry, ..Painter::new(self.stage) };
        let mut stamps: Vec<Stamp> =
            goal.pieces.iter().flat_map(|piece| painter.piece(piece)).collect();
        stamps.extend(painter.badge_track(goal));
        for cell in goal.topology().cells().filter(|&cell| goal.contains(cell)) {
            stamps.extend(painter.tile(goal, cell));
        }
        if !goal.is_pattern() {
            let lines = [Art::Links, Art::ThinWalls, Art::FloorFrames];
            stamps.extend(lines.map(|art| Stamp::new(0, art, Point::ORIGIN)));
        }
        (stamps, geometry.size())
    }

    /// A track for each piece, then one for each slot of tiles, and then the later tracks.
    pub fn tracks(&self, scene: &Scene) -> Vec<Vec<Stamp>> {
        let mut tracks = self.piece_tracks(scene);
        for slot in 0..scene.state.tile_slots().len() {
            tracks.push(self.slot_track(scene, slot));
        }
        tracks.extend(self.later_tracks(scene));
        tracks
    }

    /// The track of a piece that is off the board is empty.
    pub fn piece_tracks(&self, scene: &Scene) -> Vec<Vec<Stamp>> {
        let mut tracks = vec![Vec::new(); self.stage.pieces.len()];
        for piece in &scene.pieces {
            tracks[piece.body].extend(self.piece(piece));
        }
        tracks
    }

    pub fn slot_track(&self, scene: &Scene, slot: usize) -> Vec<Stamp> {
        let cells = &self.stage.cells_by_slot()[slot];
        let still = cells.iter().filter(|&&cell| !self.is_live(cell));
        still.flat_map(|&cell| self.tile(scene, cell)).collect()
    }

    /// A track for each overlay, each gauge, each def of joints and each live cell; and one each for
    /// all edges that open, all links that change, and all badges.
    pub fn later_tracks(&self, scene: &Scene) -> Vec<Vec<Stamp>> {
        let stage = self.stage;
        let mut tracks = Vec::new();
        // An earlier track lies on top, and so should a later overlay.
        for (overlay, marks) in scene.marks.iter().enumerate().rev() {
            tracks.push(self.overlay_track(overlay, marks));
        }
        for (gauge, readout) in scene.readouts.iter().enumerate() {
            tracks.push(gauges::stamps(stage, &self.gauges, gauge, readout));
        }
        for (jointing, joints) in scene.joints.iter().enumerate() {
            tracks.push(joint_track(self.geometry, scene, jointing, joints));
        }
        if !stage.level.board.gated_edges.is_empty() {
            tracks.push(edge_track(self.geometry, &scene.edges));
        }
        if stage.has_live_arrows {
            let arrows = stage.arrows_in(&scene.state).into_iter().enumerate();
            let stamp = |(key, arrow)| Stamp::new(key, Art::Link(Arc::new(arrow)), Point::ORIGIN);
            tracks.push(arrows.map(stamp).collect());
        }
        tracks.extend(stage.live_cells().iter().map(|&cell| self.tile(scene, cell)));
        tracks.push(self.badge_track(scene));
        tracks
    }

    /// The key of what turns with a cell's tile. What stays upright on it has the next.
    pub fn ground_key(&self, cell: Cell) -> usize {
        2 * self.geometry.topology.index(cell).unwrap_or(0)
    }

    fn tile(&self, scene: &Scene, cell: Cell) -> Vec<Stamp> {
        let board = &self.stage.level.board;
        let at = self.geometry.centre(cell);
        let key = self.ground_key(cell);
        let Some(tile) = scene.tile(cell) else { return vec![Stamp::new(key, Art::Unknown, at)] };
        let face = tile.face;

        let can_rotate = face.period > 1;
        let ways = signs::ways(self.stage.world, cell, self.stage.declared_tile(face), can_rotate);
        let has_floor = |way| board.contains(board.topology.neighbour(cell, way));
        let floors = [Dir::U, Dir::D].into_iter().filter(|&way| has_floor(way)).collect();

        // The stamp is turned, so that one drawing serves for every angle.
        let angle = 360 / i64::from(board.lattice().full_angle()) * i64::from(face.angle);
        let tile = tile.unturned();
        vec![
            Stamp { key, art: Art::Ground { tile: tile.clone(), ways }, at, angle },
            Stamp::new(key + 1, Art::Upright { tile, ways, floors }, at),
        ]
    }

    /// The stamps of a piece, and last that of its nose. Joined edges and floors can tear a piece
    /// apart, so there each of its cells is a stamp.
    pub fn piece(&self, piece: &PlacedPiece) -> Vec<Stamp> {
        let topology = self.geometry.topology;
        let may_tear =
            topology.wrap.joins_edges() || piece.shape.iter().any(|offset| offset.floor != 0);
        let count = if may_tear { piece.shape.len() } else { 1 };
        let mut stamps = Vec::new();
        for index in 0..count {
            let part = may_tear.then_some(index);
            let art = Art::Piece {
                figure: piece.figure.clone(),
                shape: piece.shape.clone(),
                part,
                is_in_a_pile: piece.is_in_a_pile,
            };
            let cell = topology.shifted(piece.at, piece.shape[index]);
            stamps.push(Stamp::new(index, art, self.geometry.centre(cell)));
        }
        if let Some(heading) = piece.heading {
            stamps.push(Stamp {
                key: count,
                art: Art::Nose(piece.figure.clone()),
                at: self.geometry.centre(piece.at),
                angle: bearing(topology.lattice, heading),
            });
        }
        stamps
    }

    fn overlay_track(&self, number: usize, marks: &[PlacedMark]) -> Vec<Stamp> {
        let overlay = &self.stage.overlays[number];
        let topology = self.geometry.topology;
        // Only squares merge with their neighbours.
        let squares = marks.iter().filter(|mark| mark.figure.shape == Some(Shape::Square));
        let merging: HashSet<Cell> = squares.map(|mark| mark.cell).collect();
        let mut stamps = Vec::new();
        for (index, mark) in marks.iter().enumerate() {
            let PlacedMark { cell, place, figure } = mark.clone();
            let art = if figure.shape == Some(Shape::Line)
                && let Some(next) = marks.get(index + 1)
                && next.place == place + 1
                && next.cell.floor == cell.floor
            {
                let to = self.geometry.span(topology.between(cell, next.cell));
                Art::Stroke { overlay: number, figure, to }
            } else {
                let merges = |side| merging.contains(&(cell + topology.lattice.offset(side)));
                let sides = topology.lattice.compass().iter();
                let joins: Sides = sides.filter(|&side| merges(side)).collect();
                Art::Mark { overlay: number, figure, joins }
            };
            // The members of a list glide from cell to cell, while those of a set come and go.
            let key = if overlay.is_ordered { place } else { topology.index(cell).unwrap_or(0) };
            stamps.push(Stamp::new(key, art, self.geometry.centre(cell)));
        }
        stamps
    }

    /// Small signs of what pieces hide: the labels and signs of their tiles, and pieces under them.
    fn badge_track(&self, scene: &Scene) -> Vec<Stamp> {
        let mut badges = Vec::new();
        let mut counts: HashMap<Cell, i64> = HashMap::default();
        for piece in scene.pieces.iter().filter(|piece| Self::is_opaque(piece)) {
            for cell in scene.cells_of(piece) {
                let count = counts.entry(cell).or_default();
                *count += 1;
                if *count == 1 {
                    badges.extend(self.label_badge(scene, cell));
                    badges.extend(self.exit_badge(scene, piece));
                } else if piece.shape.len() <= 1 {
                    // Lesser keys are those of cells.
                    let key = self.geometry.topology.area() + piece.body;
                    let art = Art::Covered(piece.figure.clone());
                    // Three fit side by side.
                    let shift = Point::new((*count - 2) % 3 * CELL * 3 / 10, 0);
                    badges.push(Stamp::new(key, art, self.geometry.centre(cell) + shift));
                }
            }
        }
        badges.sort_by_key(|badge| badge.key);
        badges
    }

    fn is_opaque(piece: &PlacedPiece) -> bool {
        let figure = &piece.figure;
        let is_empty_ring = figure.shape == Some(Shape::Ring) && figure.label.is_empty();
        !figure.look.is_hidden && !is_empty_ring
    }

    fn exit_badge(&self, scene: &Scene, piece: &PlacedPiece) -> Option<Stamp> {
        if !self.stage.scenery.has_signs || piece.shape.len() > 1 {
            return None;
        }
        let exits = signs::exits(scene, piece.at, piece.heading)?;
        // A piece that lies under another has the same key for its own badge, and never needs both.
        let key = self.geometry.topology.area() + piece.body;
        Some(Stamp::new(key, Art::Exits(exits), self.geometry.centre(piece.at)))
    }

    fn label_badge(&self, scene: &Scene, cell: Cell) -> Option<Stamp> {
        let tile = scene.tile(cell)?;
        if tile.figure(self.stage).label.is_empty() {
            return None;
        }
        let key = self.geometry.topology.index(cell)?;
        Some(Stamp::new(key, Art::Badge(tile.unturned()), self.geometry.centre(cell)))
    }
}
