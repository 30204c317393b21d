//! What might be taken out of a design, to tidy it. Only what may vary is offered.

use super::layout::DrawnPiece;
use super::parts::VariedParts;
use super::passages::InnerEdge;
use crate::language::check::Design;

/// Something that a design might do without. It stays valid while other things are taken away.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Thing(ThingKind);

/// Cells are given by index.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum ThingKind {
    Member(DrawnPiece),
    /// A member and the target that it stands on. Neither can go alone.
    MemberOnTarget(DrawnPiece),
    /// The `start` line of a member, as an index into `Design::constants`.
    Line(usize),
    /// The ground of a cell, if it is not the floor.
    Ground(usize),
    ThinWall(InnerEdge),
}

impl VariedParts {
    /// The members and the special tiles.
    pub fn loose_things(&self, design: &Design) -> Vec<Thing> {
        let Self { layout, tiles, groups, .. } = self;
        let mut things = Vec::new();
        for (piece, group) in groups.optional_members(design, layout, tiles) {
            match groups.target_of(group) {
                None => things.push(Thing(ThingKind::Member(piece))),
                target if target == layout.ground_at(design, piece.cell) => {
                    things.push(Thing(ThingKind::MemberOnTarget(piece)));
                }
                // It must be brought to a target, so the solution cannot stay without it.
                Some(_) => {}
            }
        }
        for &line in &layout.lines {
            if line.is_optional && layout.cell_of(design, line).is_some() {
                things.push(Thing(ThingKind::Line(line.constant)));
            }
        }
        let Some(floor) = tiles.floor else { return things };
        for &cell in &tiles.cells {
            let is_special = |ground: usize| {
                let is_paired = groups.is_target(ground) && tiles.counted.contains(&ground);
                ground != floor && !tiles.walls.contains(&ground) && !is_paired
            };
            let can_be_floor = layout
                .on_board()
                .with_ground(design.drawing.map.get(cell), floor)
                .is_some();
            if can_be_floor && layout.ground_at(design, cell).is_some_and(is_special) {
                things.push(Thing(ThingKind::Ground(cell)));
            }
        }
        things
    }

    /// The inner walls, thin and solid. One that touches no open cell would only leave a pocket.
    pub fn walls(&self, design: &Design) -> Vec<Thing> {
        let Self { layout, tiles, .. } = self;
        let standing = self.edges.iter().filter(|edge| edge.has_wall(&design.drawing));
        let mut things: Vec<Thing> =
            standing.map(|&edge| Thing(ThingKind::ThinWall(edge))).collect();
        if tiles.floor.is_none() {
            return things;
        }
        let map = &design.drawing.map;
        for &cell in tiles
            .cells
            .iter()
            .filter(|&&cell| tiles.walls.contains(&map.get(cell)))
        {
            let neighbours = layout.topology.neighbours(layout.topology.cell(cell));
            let mut beside = neighbours.filter_map(|(_, other)| layout.topology.index(other));
            if beside.any(|other| !layout.is_solid[map.get(other)]) {
                things.push(Thing(ThingKind::Ground(cell)));
            }
        }
        things
    }

    pub fn take_away(&self, thing: Thing, design: &mut Design) {
        let layout = &self.layout;
        let lift = |design: &mut Design, piece: DrawnPiece| {
            layout.pictures[piece.picture].lift(design, layout.topology, piece.cell);
        };
        let clear = |design: &mut Design, cell: usize| {
            if let Some(floor) = self.tiles.floor {
                layout.set_ground(design, cell, floor);
            }
        };
        match thing.0 {
            ThingKind::Member(piece) => lift(design, piece),
            ThingKind::MemberOnTarget(piece) => {
                lift(design, piece);
                clear(design, piece.cell);
            }
            ThingKind::Line(constant) => {
                let span = design.constants[constant].span;
                if !design.omitted.contains(&span) {
                    design.omitted.push(span);
                }
            }
            ThingKind::Ground(cell) => clear(design, cell),
            ThingKind::ThinWall(edge) => edge.set(&mut design.drawing, false),
        }
    }
}
