//! Fuses an instruction with the one before it, where a single one can do the work of both.
//!
//! To choose the next instruction takes about as long as a simple one does. The pairs here are those
//! of the inner loops of floods and scans: to take from a queue, test a tile, and queue its neighbours.

use super::assembler::{Assembler, CodeLabel, DraftLine};
use crate::compile::bytecode::program::{Opcode, REFUSING_ENTRY, Register};
use crate::compile::bytecode::word::DataWord;

impl Assembler {
    /// Adds an instruction that may jump.
    pub fn emit_to(&mut self, opcode: Opcode, target: CodeLabel) {
        let mut line = DraftLine { opcode, target };
        while let Some(fused) = fuse(self, line) {
            self.drop_last();
            line = fused;
        }
        self.push_line(line);
    }
}

/// The line that can replace the last one and `next`.
fn fuse(code: &mut Assembler, next: DraftLine) -> Option<DraftLine> {
    use Opcode::*;
    let last = code.last_fusible()?;
    let has_one_target = last.target == next.target;
    let opcode = match (last.opcode, next.opcode) {
        (Item { to, list, place }, Slice { list: cut, from, first, last: end }) => {
            let places = [place, first, end].map(|register| code.known(register));
            let takes_first = places == [Some(1), Some(2), Some(DataWord::MAX)];
            (takes_first && cut == list && from == list).then_some(TakeFirst { to, list })?
        }
        (
            JumpIfTile { table, cell, wanted },
            JumpIfTile { table: other, cell: same, wanted: also },
        ) if cell == same && has_one_target => {
            let table = combine(code, [table, other], |first, second| {
                Some(((first != 0) == wanted || (second != 0) == also).into())
            })?;
            JumpIfTile { table, cell, wanted: true }
        }
        // A face that the test turns away gets an entry that jumps, as a refusal would.
        (JumpIfTile { table, cell, wanted }, Look { to, table: values, cell: same })
            if cell == same =>
        {
            let table = combine(code, [table, values], |test, value| {
                if (test != 0) == wanted {
                    return Some(REFUSING_ENTRY);
                }
                (value != REFUSING_ENTRY || has_one_target).then_some(value)
            })?;
            Look { to, table, cell }
        }
        (Look { to, table, cell }, JumpUnlessEqual(a, b))
            if has_one_target && (to == a || to == b) =>
        {
            LookUnlessEqual { to, table, cell, value: if to == a { b } else { a } }
        }
        (
            PushShifted { list, cell, offsets, rounds },
            PushShifted { list: same_list, cell: same, offsets: more, rounds: 0 },
        ) if list == same_list && cell == same => {
            let all = [code.known_list(offsets)?, code.known_list(more)?].concat();
            PushShifted { list, cell, offsets: code.constant_list(all), rounds }
        }
        (Spend(rounds), PushShifted { list, cell, offsets, rounds: 0 }) => {
            PushShifted { list, cell, offsets, rounds }
        }
        (PushShifted { list, .. }, SpendOnCopy { list: same }) if list == same => last.opcode,
        _ => return None,
    };
    Some(DraftLine { opcode, target: last.target })
}

/// A table whose entries are made of those of two others. `None` if any one cannot be.
fn combine(
    code: &mut Assembler,
    [first, second]: [Register; 2],
    entry: impl Fn(DataWord, DataWord) -> Option<DataWord>,
) -> Option<Register> {
    let pairs = code.known_list(first)?.iter().zip(code.known_list(second)?);
    let entries = pairs.map(|(&a, &b)| entry(a, b)).collect::<Option<_>>()?;
    Some(code.constant_list(entries))
}
