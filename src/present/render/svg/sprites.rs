//! Takes a scene apart: into what never changes, and *tracks*, which change apart from each other.

use foldhash::HashSet;

use super::art::{Art, Sprite};
use super::gauges::Shelf;
use super::plan::{Plan, Point, bearing};
use super::signs;
use crate::language::eval::Face;
use crate::language::model::{Cell, Dir, Shape, Sides};
use crate::present::play::Spot;
use crate::present::scene::{GoalMark, Placed, Scene, Stage};

/// Knows where everything of one level goes.
pub struct Painter<'s> {
    pub stage: &'s Stage<'s>,
    pub plan: Plan,
    pub(super) shelf: Shelf,
}

impl<'s> Painter<'s> {
    pub fn new(stage: &'s Stage<'s>) -> Self {
        let plan = Plan(stage.level.board.topology);
        let board = if stage.level.rules.is_boardless { (0, 0) } else { plan.size() };
        Self { stage, plan, shelf: Shelf::new(stage, board) }
    }

    /// The top left corner and the size of the board with its gauges.
    pub fn bounds(&self) -> [Point; 2] {
        self.shelf.bounds
    }

    /// The middles of the squares of one cell's size that a spot takes up.
    pub fn points(&self, spot: Spot) -> Vec<Point> {
        match spot {
            Spot::Cell(cell) => vec![self.plan.centre(cell)],
            Spot::Bar { gauge, place } => self.shelf.bar_points(gauge, place),
        }
    }

    pub fn fixed(&self, scene: &Scene) -> Vec<Sprite> {
        let board = &self.stage.level.board;
        let tiling = &self.stage.world.tiling;
        let mut sprites = Vec::new();
        for (_, cell) in board
            .cells()
            .filter(|&(index, _)| tiling.kind_at(board, index).slot.is_none())
        {
            sprites.extend(self.tile(scene, cell));
        }
        let landmark = |GoalMark { wanted, cell, joins }| {
            Sprite::new(0, Art::Landmark(wanted, joins), self.plan.centre(cell))
        };
        sprites.extend(self.stage.goal_marks().into_iter().map(landmark));
        sprites.extend(
            [Art::Links, Art::Lines, Art::BarFrames].map(|art| Sprite::new(0, art, (0, 0))),
        );
        sprites
    }

    /// One for each piece, then for each slot of tiles, each layer from the last and each gauge; and the badges.
    pub fn tracks(&self, scene: &Scene) -> Vec<Vec<Sprite>> {
        let slots = (0..scene.state.tile_slots().len()).map(|slot| self.slot(scene, slot));
        self.pieces(scene)
            .into_iter()
            .chain(slots)
            .chain(self.others(scene))
            .collect()
    }

    pub fn pieces(&self, scene: &Scene) -> Vec<Vec<Sprite>> {
        let mut tracks = vec![Vec::new(); self.stage.pieces.len()];
        for piece in scene.pieces.iter() {
            tracks[piece.body].extend(self.piece(piece));
        }
        tracks
    }

    pub fn slot(&self, scene: &Scene, slot: usize) -> Vec<Sprite> {
        self.stage.cells_by_slot()[slot]
            .iter()
            .flat_map(|&cell| self.tile(scene, cell))
            .collect()
    }

    /// The tracks after those of the slots.
    pub fn others(&self, scene: &Scene) -> Vec<Vec<Sprite>> {
        let layers = scene
            .overlay_cells
            .iter()
            .enumerate()
            .rev()
            .map(|(layer, cells)| self.layer(layer, cells));
        let gauges = scene
            .gauge_values
            .iter()
            .enumerate()
            .map(|(gauge, value)| self.shelf.sprites(self.stage, gauge, value));
        layers.chain(gauges).chain([self.badges(scene)]).collect()
    }

    fn tile(&self, scene: &Scene, cell: Cell) -> Vec<Sprite> {
        let board = &self.stage.level.board;
        let at = self.plan.centre(cell);
        let key = 2 * board.topology.index(cell).unwrap_or(0);
        let Some(face) = scene.face(cell) else { return vec![Sprite::new(key, Art::Unknown, at)] };
        let ways =
            signs::ways(self.stage.world, cell, &board.tiles[face.tile as usize], face.period > 1);
        let angle = 360 / i64::from(board.lattice().full_angle()) * i64::from(face.angle);
        let upright = Face { angle: 0, ..face };
        let floors = [Dir::U, Dir::D]
            .into_iter()
            .filter(|&way| board.contains(board.topology.neighbour(cell, way)));
        vec![
            Sprite { key, art: Art::Ground(upright, ways), at, angle },
            Sprite::new(key + 1, Art::Emblem(upright, ways, floors.collect()), at),
        ]
    }

    /// Joined edges and floors tear a piece apart, so there each cell is a sprite.
    pub fn piece(&self, piece: &Placed) -> Vec<Sprite> {
        let Placed { body, at, shape, heading } = piece;
        let topology = self.plan.0;
        let may_tear = topology.wrap.joins_edges() || shape.iter().any(|cell| cell.floor != 0);
        let parts: Vec<Option<usize>> =
            if may_tear { (0..shape.len()).map(Some).collect() } else { vec![None] };
        let sprite = |part: Option<usize>| {
            let cell = topology.shifted(*at, shape[part.unwrap_or(0)]);
            Sprite::new(
                part.unwrap_or(0),
                Art::Piece(*body, shape.clone(), part),
                self.plan.centre(cell),
            )
        };
        let nose = heading.map(|dir| Sprite {
            angle: bearing(topology.lattice, dir),
            ..Sprite::new(parts.len(), Art::Nose(*body), self.plan.centre(*at))
        });
        parts.iter().copied().map(sprite).chain(nose).collect()
    }

    fn layer(&self, number: usize, cells: &[Cell]) -> Vec<Sprite> {
        let layer = &self.stage.overlays[number];
        let topology = self.plan.0;
        let is_joined = layer.shape == Some(Shape::Square);
        let all: HashSet<Cell> = cells.iter().copied().filter(|_| is_joined).collect();
        let sprite = |(place, &cell): (usize, &Cell)| {
            let key = if layer.is_ordered { place } else { topology.index(cell).unwrap_or(0) };
            let joins = |&side: &_| all.contains(&(cell + topology.lattice.offset(side)));
            let art = match cells.get(place + 1) {
                Some(&next) if layer.shape == Some(Shape::Line) && next.floor == cell.floor => {
                    Art::Stroke(number, self.plan.span(topology.between(cell, next)))
                }
                _ => Art::Mark(
                    number,
                    topology.lattice.compass().iter().filter(joins).collect::<Sides>(),
                ),
            };
            Sprite::new(key, art, self.plan.centre(cell))
        };
        cells.iter().enumerate().map(sprite).collect()
    }

    fn badges(&self, scene: &Scene) -> Vec<Sprite> {
        let hides = |piece: &&Placed| {
            let figure = &self.stage.pieces[piece.body];
            !figure.look.is_hidden
                && (figure.shape != Some(Shape::Ring) || !figure.label.is_empty())
        };
        let badge = |cell: Cell| {
            let face = scene
                .face(cell)
                .filter(|&face| !self.stage.tile(face).label.is_empty())?;
            Some(Sprite::new(
                self.plan.0.index(cell)?,
                Art::Badge(Face { angle: 0, ..face }),
                self.plan.centre(cell),
            ))
        };
        let mut badges = Vec::new();
        let mut covered = HashSet::default();
        for piece in scene.pieces.iter().filter(hides) {
            for cell in scene.cells_of(piece) {
                match covered.insert(cell) {
                    true => badges.extend(badge(cell)),
                    false if piece.shape.len() > 1 => {}
                    false => badges.push(Sprite::new(
                        self.plan.0.area() + piece.body,
                        Art::Covered(piece.body),
                        self.plan.centre(cell),
                    )),
                }
            }
        }
        badges.sort_by_key(|badge| badge.key);
        badges
    }
}
