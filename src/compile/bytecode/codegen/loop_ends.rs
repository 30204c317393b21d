//! Has the instruction that ends a round do the first steps of the next, once all jumps are known.

use crate::compile::bytecode::program::{Line, Opcode, Register, Sieve};

/// Constant registers that hold 0 and 1.
#[derive(Clone, Copy)]
pub struct FlagConstants {
    pub clear: Register,
    pub set: Register,
}

/// The targets of the lines must be resolved.
pub fn fuse_loop_ends(code: &mut [Line], flags: FlagConstants) {
    for index in 0..code.len() {
        if let Some(line) = taking_from_queue(code, index) {
            code[index] = line;
        }
        if let Some(opcode) = sifting(code, index, flags) {
            code[index].opcode = opcode;
        }
    }
}

/// For a line that asks whether a queue has more, and leads to one that takes the next from it, a
/// line that does both.
fn taking_from_queue(code: &[Line], index: usize) -> Option<Line> {
    let Line { opcode: Opcode::JumpIfEmpty { list, wanted: false }, target } = code[index] else {
        return None;
    };
    let Opcode::TakeFirst { to, list: same } = code[target as usize].opcode else { return None };
    // The jump must still lead backwards, since that is what counts the round.
    let fits = list == same && (target as usize) < index;
    fits.then_some(Line { opcode: Opcode::NextOfQueue { to, list }, target: target + 1 })
}

/// For a line that takes a cell and leads to a test of its tile, which leads straight back if it
/// fails, an instruction that passes over such cells by itself.
fn sifting(code: &[Line], index: usize, flags: FlagConstants) -> Option<Opcode> {
    let (Opcode::NextOfList { to, .. } | Opcode::NextOfQueue { to, .. }) = code[index].opcode
    else {
        return None;
    };
    let test = code[code[index].target as usize];
    let sieve = match test.opcode {
        _ if test.target as usize != index => return None,
        Opcode::JumpIfTile { table, cell, wanted } if cell == to => {
            Sieve { table, value: if wanted { flags.clear } else { flags.set } }
        }
        Opcode::LookUnlessEqual { to: entry, table, cell, value } if cell == to => {
            (value != to && value != entry).then_some(Sieve { table, value })?
        }
        _ => return None,
    };
    match code[index].opcode {
        Opcode::NextOfList { to, list, cursor } => {
            Some(Opcode::SiftList { to, list, cursor, sieve })
        }
        Opcode::NextOfQueue { to, list } => Some(Opcode::SiftQueue { to, list, sieve }),
        _ => None,
    }
}
