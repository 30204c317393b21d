//! Guesses what may be tokens in a level's states.

use std::collections::BTreeSet;

use super::kind::{Cells, Kind, Source};
use crate::compile::task::{Class, SlotId, Task};
use crate::language::eval::World;
use crate::language::model::{Scalar, VarKind};
use crate::prove::ground::values_of;

/// Pairs of symbols are tried only among so many.
const MOST_PAIRED: usize = 12;

/// `samples` are packed states. A set or a symbol is taken if they all have as many of it, so its
/// count is only a guess. `counts::keep_proved` comes next.
pub fn candidates(world: &World, task: &Task, samples: &[u64]) -> Vec<Kind> {
    let finder = Finder { world, task, samples };
    let pieces = task.layout.classes.iter().filter_map(|class| finder.pieces(class));
    let variables = (0..world.level.vars.len()).filter_map(|var| finder.variable(var));
    pieces.chain(variables).chain(finder.symbols()).collect()
}

struct Finder<'f> {
    world: &'f World<'f>,
    task: &'f Task,
    samples: &'f [u64],
}

impl Finder<'_> {
    fn of_slots(
        &self,
        slots: impl Iterator<Item = SlotId>,
        cells: Vec<Cells>,
        is_solid: bool,
    ) -> Kind {
        let slots: Vec<_> = slots.map(|slot| (slot, self.task.layout.slots[slot].field)).collect();
        Kind { count: slots.len(), source: Source::Slots(slots), cells, is_solid }
    }

    fn pieces(&self, class: &Class) -> Option<Kind> {
        let level = self.world.level;
        let padded = &self.task.layout.padded;
        let body = class.bodies[0];
        let cells = |key: usize| {
            let place = class
                .place(padded, key as u64)
                .filter(|place| level.board.contains(place.cell));
            let covered = place.into_iter().flat_map(|place| level.cells_of(body, place.cell));
            covered
                .filter(|&cell| level.board.contains(cell))
                .map(|cell| padded.number(cell) as u32)
                .collect()
        };
        let cells = (0..values_of(self.task, class.slots.start)?).map(cells).collect();
        Some(self.of_slots(class.slots.clone(), cells, level.bodies[body].solid))
    }

    fn variable(&self, var: usize) -> Option<Kind> {
        let declared = &self.world.level.vars[var];
        let layout = &self.task.layout;
        let slots = layout.vars[var].clone();
        let cells = |value| match value {
            Scalar::Cell(cell) if self.world.level.board.contains(cell) => {
                Cells::from_elem(layout.padded.number(cell) as u32, 1)
            }
            _ => Cells::new(),
        };
        match declared.kind {
            VarKind::Scalar => {
                values_of(self.task, slots.start)?;
                Some(self.of_slots(
                    slots,
                    self.world.domains[var].iter().map(cells).collect(),
                    false,
                ))
            }
            VarKind::Set => {
                let members = slots.zip(self.world.domains[var].iter());
                self.marks(members.map(|(slot, member)| (slot, 0b10, cells(member))))
            }
            VarKind::List { .. } => None,
        }
    }

    /// One symbol, or else two that stand for one thing on two kinds of ground.
    fn symbols(&self) -> Vec<Kind> {
        let board = &self.world.level.board;
        let tiling = &self.world.tiling;
        let layout = &self.task.layout;
        if !self.world.level.rules.assigns_symbols {
            return Vec::new();
        }
        // For each cell that has a slot: that, its cell, and the letter at each of its values.
        let changing = board.cells().filter_map(|(index, cell)| {
            let kind = tiling.kind_at(board, index);
            let faces = tiling.run(&kind.faces).iter();
            let letters: Vec<_> = faces.map(|face| board.letter_of(face.tile as usize)).collect();
            let varies = letters.len() <= 64 && letters.iter().any(|&letter| letter != letters[0]);
            let slot = layout.tiles.start + kind.slot.filter(|_| varies)? as usize;
            Some((slot, layout.padded.number(cell) as u32, letters))
        });
        let changing: Vec<_> = changing.collect();
        let kind_of = |wanted: &[usize]| {
            self.marks(changing.iter().map(|(slot, cell, letters)| {
                let values = letters
                    .iter()
                    .rfold(0, |bits, letter| bits << 1 | u64::from(wanted.contains(letter)));
                (*slot, values, Cells::from_elem(*cell, 1))
            }))
        };
        let letters: BTreeSet<usize> =
            changing.iter().flat_map(|(.., letters)| letters).copied().collect();
        let mut kinds = Vec::new();
        let mut rest = Vec::new();
        for letter in letters {
            kind_of(&[letter]).map_or_else(|| rest.push(letter), |kind| kinds.push(kind));
        }
        while let Some(letter) = rest.pop().filter(|_| rest.len() < MOST_PAIRED) {
            kinds.extend(rest.iter().filter_map(|&other| kind_of(&[letter, other])));
        }
        kinds
    }

    /// A kind, if the marks move about and are few.
    fn marks(&self, places: impl Iterator<Item = (SlotId, u64, Cells)>) -> Option<Kind> {
        let layout = &self.task.layout;
        let place = |(slot, values, cells): (SlotId, _, _)| {
            ((slot, layout.slots[slot].field, values), cells)
        };
        let (marks, cells) = places.filter(|&(_, values, _)| values != 0).map(place).unzip();
        let kind = Kind { count: 0, source: Source::Marks(marks), cells, is_solid: false };
        let mut seen = self.samples.chunks(layout.words).map(|state| {
            let mut places = Vec::new();
            kind.read(state, &mut places);
            places
        });
        let first = seen.next()?;
        let mut moves = false;
        let is_kept = seen
            .inspect(|places| moves |= *places != first)
            .all(|places| places.len() == first.len());
        (is_kept && moves && 2 * first.len() <= kind.places())
            .then_some(Kind { count: first.len(), ..kind })
    }
}
