//! Takes a scene apart into sprites: those that never change, and *tracks*. A track is the sprites
//! that change together, such as those of one piece. Every scene of a level has the same tracks.

use foldhash::HashSet;

use super::gauges::GaugeLayout;
use super::geometry::{BoardGeometry, bearing};
use super::point::{Point, Rectangle, Size};
use super::signs;
use super::sprite::{Art, Sprite};
use crate::language::eval::Face;
use crate::language::model::{Cell, Dir, Shape, Sides};
use crate::present::play::TapSpot;
use crate::present::scene::{GoalMark, PlacedPiece, Scene, Stage};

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

    /// The sprites that are the same in every state.
    pub fn fixed(&self, scene: &Scene) -> Vec<Sprite> {
        let board = &self.stage.level.board;
        let mut sprites = Vec::new();
        for (index, cell) in board.cells() {
            if self.stage.world.tiling.kind_at(board, index).slot.is_none() {
                sprites.extend(self.tile(scene, cell));
            }
        }
        for GoalMark { wanted, cell, joins } in self.stage.goal_marks() {
            let art = Art::Landmark { wanted, joins };
            sprites.push(Sprite::new(0, art, self.geometry.centre(cell)));
        }
        for art in [Art::Links, Art::Lines, Art::BarFrames] {
            sprites.push(Sprite::new(0, art, Point::ORIGIN));
        }
        sprites
    }

    /// A track for each piece, then one for each slot of tiles, and then the later tracks.
    pub fn tracks(&self, scene: &Scene) -> Vec<Vec<Sprite>> {
        let mut tracks = self.piece_tracks(scene);
        for slot in 0..scene.state.tile_slots().len() {
            tracks.push(self.slot_track(scene, slot));
        }
        tracks.extend(self.later_tracks(scene));
        tracks
    }

    /// The track of a piece that is off the board is empty.
    pub fn piece_tracks(&self, scene: &Scene) -> Vec<Vec<Sprite>> {
        let mut tracks = vec![Vec::new(); self.stage.pieces.len()];
        for piece in &scene.pieces {
            tracks[piece.body].extend(self.piece(piece));
        }
        tracks
    }

    pub fn slot_track(&self, scene: &Scene, slot: usize) -> Vec<Sprite> {
        let cells = &self.stage.cells_by_slot()[slot];
        cells.iter().flat_map(|&cell| self.tile(scene, cell)).collect()
    }

    /// A track for each overlay, one for each gauge, and one for all badges.
    pub fn later_tracks(&self, scene: &Scene) -> Vec<Vec<Sprite>> {
        let mut tracks = Vec::new();
        // An earlier track lies on top, and so should a later overlay.
        for (overlay, cells) in scene.overlay_cells.iter().enumerate().rev() {
            tracks.push(self.overlay_track(overlay, cells));
        }
        for (gauge, value) in scene.gauge_values.iter().enumerate() {
            tracks.push(self.gauges.sprites(self.stage, gauge, value));
        }
        tracks.push(self.badge_track(scene));
        tracks
    }

    fn tile(&self, scene: &Scene, cell: Cell) -> Vec<Sprite> {
        let board = &self.stage.level.board;
        let at = self.geometry.centre(cell);
        // Each cell has two keys, for what turns and for what stays upright.
        let key = 2 * board.topology.index(cell).unwrap_or(0);
        let Some(face) = scene.face(cell) else { return vec![Sprite::new(key, Art::Unknown, at)] };

        let can_rotate = face.period > 1;
        let ways = signs::ways(self.stage.world, cell, self.stage.declared_tile(face), can_rotate);
        let has_floor = |way| board.contains(board.topology.neighbour(cell, way));
        let floors = [Dir::U, Dir::D].into_iter().filter(|&way| has_floor(way)).collect();

        // The sprite is turned, so that one drawing serves for every angle.
        let angle = 360 / i64::from(board.lattice().full_angle()) * i64::from(face.angle);
        let face = Face { angle: 0, ..face };
        vec![
            Sprite { key, art: Art::Ground { face, ways }, at, angle },
            Sprite::new(key + 1, Art::Upright { face, ways, floors }, at),
        ]
    }

    /// The sprites of a piece, and last that of its nose. Joined edges and floors can tear a piece
    /// apart, so there each of its cells is a sprite.
    pub fn piece(&self, piece: &PlacedPiece) -> Vec<Sprite> {
        let topology = self.geometry.topology;
        let may_tear =
            topology.wrap.joins_edges() || piece.shape.iter().any(|offset| offset.floor != 0);
        let count = if may_tear { piece.shape.len() } else { 1 };
        let mut sprites = Vec::new();
        for index in 0..count {
            let part = may_tear.then_some(index);
            let art = Art::Piece { body: piece.body, shape: piece.shape.clone(), part };
            let cell = topology.shifted(piece.at, piece.shape[index]);
            sprites.push(Sprite::new(index, art, self.geometry.centre(cell)));
        }
        if let Some(heading) = piece.heading {
            sprites.push(Sprite {
                key: count,
                art: Art::Nose(piece.body),
                at: self.geometry.centre(piece.at),
                angle: bearing(topology.lattice, heading),
            });
        }
        sprites
    }

    fn overlay_track(&self, number: usize, cells: &[Cell]) -> Vec<Sprite> {
        let overlay = &self.stage.overlays[number];
        let topology = self.geometry.topology;
        // Only squares merge with their neighbours.
        let mut merging = HashSet::default();
        if overlay.shape == Some(Shape::Square) {
            merging.extend(cells.iter().copied());
        }
        let mut sprites = Vec::new();
        for (place, &cell) in cells.iter().enumerate() {
            let art = if overlay.shape == Some(Shape::Line)
                && let Some(&next) = cells.get(place + 1)
                && next.floor == cell.floor
            {
                Art::Stroke {
                    overlay: number,
                    to: self.geometry.span(topology.between(cell, next)),
                }
            } else {
                let merges = |side| merging.contains(&(cell + topology.lattice.offset(side)));
                let sides = topology.lattice.compass().iter();
                let joins: Sides = sides.filter(|&side| merges(side)).collect();
                Art::Mark { overlay: number, joins }
            };
            // The members of a list glide from cell to cell, while those of a set come and go.
            let key = if overlay.is_ordered { place } else { topology.index(cell).unwrap_or(0) };
            sprites.push(Sprite::new(key, art, self.geometry.centre(cell)));
        }
        sprites
    }

    /// Small signs of what pieces hide: the labels of their tiles, and pieces under them.
    fn badge_track(&self, scene: &Scene) -> Vec<Sprite> {
        let mut badges = Vec::new();
        let mut covered = HashSet::default();
        for piece in scene.pieces.iter().filter(|piece| self.is_opaque(piece)) {
            for cell in scene.cells_of(piece) {
                let is_topmost = covered.insert(cell);
                if is_topmost {
                    badges.extend(self.label_badge(scene, cell));
                } else if piece.shape.len() <= 1 {
                    // Lesser keys are those of cells.
                    let key = self.geometry.topology.area() + piece.body;
                    let art = Art::Covered(piece.body);
                    badges.push(Sprite::new(key, art, self.geometry.centre(cell)));
                }
            }
        }
        badges.sort_by_key(|badge| badge.key);
        badges
    }

    fn is_opaque(&self, piece: &PlacedPiece) -> bool {
        let figure = &self.stage.pieces[piece.body];
        let is_empty_ring = figure.shape == Some(Shape::Ring) && figure.label.is_empty();
        !figure.look.is_hidden && !is_empty_ring
    }

    fn label_badge(&self, scene: &Scene, cell: Cell) -> Option<Sprite> {
        let face = scene.face(cell)?;
        if self.stage.tile(face).label.is_empty() {
            return None;
        }
        let key = self.geometry.topology.index(cell)?;
        Some(Sprite::new(key, Art::Badge(Face { angle: 0, ..face }), self.geometry.centre(cell)))
    }
}
