//! Gives each part of a state just the bits that it needs.

use smallvec::SmallVec;

use super::classes::Bodies;
use crate::eval::World;
use crate::graph::layout::{CHUNK_BITS, Class, Field, Layout, Padded, ROTORS_PER_CHUNK, bits_for};
use crate::model::{Dir, Level, State, Use, Value};

#[derive(Default)]
struct Allotter {
    word: u32,
    used: u32,
}

impl Allotter {
    fn field(&mut self, bits: u32) -> Field {
        if bits == 0 {
            return Field { word: 0, shift: 0, mask: 0 };
        }
        if self.used + bits > u64::BITS {
            (self.word, self.used) = (self.word + 1, 0);
        }
        self.used += bits;
        Field { word: self.word, shift: self.used - bits, mask: u64::MAX >> (u64::BITS - bits) }
    }
}

pub fn build(
    world: &World,
    start: &State,
    classes: impl IntoIterator<Item = (Bodies, Option<Vec<u32>>)>,
) -> Layout {
    let (level, mut allotter) = (world.level, Allotter::default());
    let (mut var_fields, mut vars) = (Vec::new(), Vec::new());
    for (index, var) in level.vars.iter().enumerate() {
        let (first, word, size) = (var_fields.len(), world.words(index).start, var.domain.len());
        match var.start {
            Value::Scalar(_) => var_fields.push((allotter.field(bits_for(size - 1)), word, 0)),
            Value::Set(_) => {
                var_fields.extend((0..size).step_by(CHUNK_BITS as usize).map(|rank| {
                    let field = allotter.field((size - rank).min(CHUNK_BITS.into()) as u32);
                    (field, word + rank as usize / 64, rank as u32 % 64)
                }))
            }
        }
        vars.push(first..var_fields.len());
    }
    let chunks = world.rotors.periods.chunks(ROTORS_PER_CHUNK);
    let rotors = chunks.map(|chunk| allotter.field(2 * chunk.len() as u32)).collect();
    // Places come last, in the highest bits, so that states on nearby cells have nearby numbers.
    let padded = Padded::new(&level.board);
    let class = |(bodies, places): (Bodies, Option<Vec<u32>>)| {
        let place_bits = bits_for(places.as_ref().map_or(padded.len, Vec::len) as u64 - 1);
        let headings = headings(level, start, &bodies);
        let mut class = Class { bodies, places, headings, fields: SmallVec::new() };
        let bits = place_bits + class.heading_bits();
        class.fields = class.bodies.iter().map(|_| allotter.field(bits)).collect();
        class
    };
    let classes = classes.into_iter().map(class).collect();
    let Allotter { word, used } = allotter;
    let bits = u64::from(word) * 64 + u64::from(used);
    Layout { padded, classes, var_fields, vars, rotors, words: word as usize + 1, bits }
}

fn headings(level: &Level, start: &State, bodies: &Bodies) -> SmallVec<[Option<Dir>; 9]> {
    if !level.heading_matters(bodies[0]) {
        return SmallVec::new();
    }
    let uses = |how| level.usage.find(level, bodies[0], how).is_some();
    let (faces, steps) = (uses(Use::Face), uses(Use::Step));
    let is_possible = |&heading: &Option<Dir>| {
        heading.is_some_and(|dir| faces || steps && !dir.is_diagonal())
            || bodies.iter().any(|&body| start.places[body].heading == heading)
    };
    [None].into_iter().chain(Dir::COMPASS.map(Some)).filter(is_possible).collect()
}
