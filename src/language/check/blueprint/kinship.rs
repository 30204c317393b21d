//! Which symbols are one kind of thing and what that is called, for an editor's brushes.

use super::Blueprint;
use super::property::PropertyKind;
use super::queries::constant;
use crate::language::model::{
    Angle, Dir, Lattice, Owner, Scalar, Sides, Symbol, TurnList, Usage, Use, Value,
};

/// All of a tile that has a direction.
#[derive(PartialEq)]
struct TileBearing {
    doors: Sides,
    turns: TurnList,
    /// The headings of what it holds, and the directions in its attributes.
    pointers: Sides,
}

impl TileBearing {
    fn rotated(&self, lattice: Lattice, angle: Angle) -> Self {
        Self {
            doors: lattice.rotated_sides(self.doors, angle),
            turns: lattice.rotated_turns(self.turns, angle),
            pointers: lattice.rotated_sides(self.pointers, angle),
        }
    }
}

impl Blueprint {
    fn bearing(&self, symbol: Symbol) -> TileBearing {
        let lattice = self.lattice();
        let mut bearing = TileBearing {
            doors: lattice.directions(),
            turns: lattice.every_turn(),
            pointers: Sides::NONE,
        };
        for prop in self.properties(symbol) {
            match &prop.kind {
                PropertyKind::Doors(doors) => bearing.doors = *doors,
                PropertyKind::Turns { turns, .. } => bearing.turns = *turns,
                PropertyKind::Holds { facing: Some(value), .. }
                | PropertyKind::Attribute { value: Some(value), .. } => {
                    for member in constant(value).into_iter().flat_map(Value::members) {
                        if let Scalar::Dir(dir) = member {
                            bearing.pointers = bearing.pointers.with(dir);
                        }
                    }
                }
                _ => {}
            }
        }
        bearing
    }

    /// The least clockwise angle that makes one symbol point as another does.
    pub fn angle_between(&self, from: Symbol, to: Symbol) -> Option<Angle> {
        let lattice = self.lattice();
        let old = self.bearing(from);
        let new = self.bearing(to);
        (0..lattice.full_angle()).find(|&angle| old.rotated(lattice, angle) == new)
    }

    /// Whether two symbols differ only in their values, and in which way they are turned.
    pub fn are_akin(&self, a: Symbol, b: Symbol) -> bool {
        let owners =
            |symbol| self.held_by(symbol).iter().map(|held| held.owner).collect::<Vec<_>>();
        let has_tags_of = |one, other| {
            let own = self.tags_of(one);
            self.tags_of(other).iter().all(|tag| own.contains(tag))
        };
        let lattice = self.lattice();
        let ways = |symbol| TileBearing { pointers: Sides::NONE, ..self.bearing(symbol) };
        owners(a) == owners(b)
            && has_tags_of(a, b)
            && has_tags_of(b, a)
            && self.is_wall(a) == self.is_wall(b)
            && self.is_gate(a) == self.is_gate(b)
            && (0..lattice.full_angle()).any(|angle| ways(a).rotated(lattice, angle) == ways(b))
    }

    /// The attributes that `at` must give to each cell with this symbol.
    pub fn owed_by(&self, symbol: Symbol) -> Vec<usize> {
        let mut owed = Vec::new();
        for prop in self.properties(symbol) {
            if let PropertyKind::Attribute { tag, value: None } = prop.kind {
                owed.push(tag);
            }
        }
        owed
    }

    /// The word or two that say most about a symbol, unless it is bare floor. What it shares with
    /// the `plain` ground says nothing.
    pub fn short_name(&self, symbol: Symbol, plain: Symbol) -> Option<String> {
        let common = if self.are_akin(symbol, plain) { Vec::new() } else { self.tags_of(plain) };
        let mut pieces = Vec::new();
        let mut tags = Vec::new();
        let mut attributes = Vec::new();
        for prop in self.properties(symbol) {
            match prop.kind {
                PropertyKind::Holds { owner, .. } => pieces.push(self.name_of(owner)),
                PropertyKind::Tag(tag) if !common.contains(&tag) => {
                    tags.push(self.rules.tags[tag].text.as_str());
                }
                PropertyKind::Attribute { tag, value: Some(_) } if !common.contains(&tag) => {
                    attributes.push(self.rules.tags[tag].text.as_str());
                }
                _ => {}
            }
        }
        if !pieces.is_empty() {
            return Some(pieces.join(", "));
        }
        // Of several tags, the later is usually the more particular.
        let Some(name) = tags.last().or(attributes.first()) else {
            return self.name_of_ways(symbol, plain).map(String::from);
        };
        Some(if self.is_wall(symbol) { format!("{name} wall") } else { name.to_string() })
    }

    /// What a symbol without tags is called, by how it lets pieces through.
    fn name_of_ways(&self, symbol: Symbol, plain: Symbol) -> Option<&'static str> {
        let lattice = self.lattice();
        let TileBearing { doors, turns, .. } = self.bearing(symbol);
        let usual = self.bearing(plain);
        let flat: Vec<Dir> = doors.iter().filter(|door| !door.is_vertical()).collect();
        let gains = |door| doors.has(door) && !usual.doors.has(door);
        Some(match flat[..] {
            _ if self.is_wall(symbol) => "wall",
            _ if self.is_gate(symbol) => "door",
            _ if gains(Dir::U) && gains(Dir::D) => "ladder",
            _ if gains(Dir::U) => "way up",
            _ if gains(Dir::D) => "way down",
            [] => "closed",
            [_] => "dead end",
            [one, other] if lattice.opposite(one) == other => "straight",
            [_, _] => "corner",
            _ if flat.len() < lattice.headings().iter().count() => "junction",
            _ if lattice.headings().iter().any(gains) => "crossing",
            _ if turns != usual.turns => "turning",
            _ => return None,
        })
    }

    /// Whether the rules read a piece's heading.
    pub fn reads_heading_of(&self, owner: Owner) -> bool {
        let group = self.line_of(owner).group.map(Owner::Group);
        let usage = Usage::of(&self.rules, None);
        usage.find(&[Some(owner), group], Use::ReadHeading).is_some()
    }

    /// Whether a piece's own declaration says which way it faces.
    pub fn gives_heading_to(&self, owner: Owner) -> bool {
        self.line_of(owner).facing.is_some()
    }

    /// Whether a group needs no members from the board, as it has named ones or may grow.
    pub fn fills_itself(&self, group: usize) -> bool {
        self.groups[group].limit.is_some()
            || self.pieces.iter().any(|piece| piece.group == Some(group))
    }
}
