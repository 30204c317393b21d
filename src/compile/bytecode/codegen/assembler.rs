//! Collects instructions, and hands out labels, registers and lists.
//!
//! Scratch registers and lists are taken like a stack: whoever has noted a `ScratchDepth` may give
//! back all that were taken since.

use foldhash::HashMap;

use super::loop_ends::{FlagConstants, fuse_loop_ends};
use crate::compile::bytecode::program::{Bytecode, EMPTY_LIST, Line, Opcode, Register};
use crate::compile::bytecode::word::DataWord;

/// Longer code would take longer to write than most searches take to run.
const MOST_LINES: usize = 1 << 21;

/// A place in the code, which may be used before it is known.
#[derive(Clone, Copy, PartialEq)]
pub struct CodeLabel(u32);

/// Where the one `Escape` stands that every routine shares.
pub const ESCAPE: CodeLabel = CodeLabel(0);

/// An instruction and its target, before the labels have been resolved.
#[derive(Clone, Copy)]
pub struct DraftLine {
    pub opcode: Opcode,
    pub target: CodeLabel,
}

/// How many scratch registers and lists were in use at some point.
#[derive(Clone, Copy)]
pub struct ScratchDepth {
    registers: usize,
    lists: usize,
}

/// Registers that are taken and given back like a stack.
#[derive(Default)]
struct ScratchStack {
    all: Vec<Register>,
    used: usize,
}

impl ScratchStack {
    fn is_taken_since(&self, depth: usize, register: Register) -> bool {
        self.all[depth..self.used].contains(&register)
    }
}

#[derive(Default)]
pub struct Assembler {
    /// The target of each line is the number of a label, until `finish`.
    pub bytecode: Bytecode,
    /// The line of each label.
    labels: Vec<u32>,
    /// By label, whether any line so far jumps to it.
    is_target: Vec<bool>,
    /// No line from before this one may be fused with a later one, since some jump leads between them.
    first_fusible: usize,
    constants: HashMap<DataWord, Register>,
    constant_lists: HashMap<Vec<DataWord>, DataWord>,
    /// By the number of a list, whether it is a constant.
    is_constant_list: Vec<bool>,
    registers: ScratchStack,
    /// These are constant registers, each with the number of a scratch list.
    lists: ScratchStack,
    has_failed: bool,
}

impl Assembler {
    pub fn new() -> Self {
        let mut code = Self::default();
        let escape = code.label();
        code.place_loop_start(escape);
        code.emit(Opcode::Escape);
        assert_eq!(code.list_number(Vec::new()), EMPTY_LIST);
        code
    }

    /// Whether the code has outgrown some limit. All that is written is void then.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn fail(&mut self) {
        self.has_failed = true;
    }

    pub fn finish(mut self) -> Option<Bytecode> {
        let flags = FlagConstants { clear: self.constant(0), set: self.constant(1) };
        if self.has_failed {
            return None;
        }
        for line in &mut self.bytecode.code {
            line.target = self.labels[line.target as usize];
        }
        fuse_loop_ends(&mut self.bytecode.code, flags);
        Some(self.bytecode)
    }

    pub fn label(&mut self) -> CodeLabel {
        self.labels.push(0);
        self.is_target.push(false);
        CodeLabel(self.labels.len() as u32 - 1)
    }

    /// Whether any line so far jumps to a label.
    pub fn is_target(&self, label: CodeLabel) -> bool {
        self.is_target[label.0 as usize]
    }

    /// Puts a label on the next instruction. All the jumps to it must have been written.
    pub fn place(&mut self, label: CodeLabel) {
        if self.is_target(label) {
            self.place_loop_start(label);
        }
    }

    /// Puts a label on the next instruction, for jumps that are still to come too.
    pub fn place_loop_start(&mut self, label: CodeLabel) {
        self.labels[label.0 as usize] = self.entry();
    }

    /// The number of the next line, to which anything may lead.
    pub fn entry(&mut self) -> u32 {
        self.first_fusible = self.bytecode.code.len();
        self.first_fusible as u32
    }

    /// The last instruction and its target, if the next can only be reached by way of it.
    pub fn last_fusible(&self) -> Option<DraftLine> {
        let line = self.bytecode.code[self.first_fusible..].last()?;
        Some(DraftLine { opcode: line.opcode, target: CodeLabel(line.target) })
    }

    pub fn drop_last(&mut self) {
        self.bytecode.code.pop();
    }

    /// Adds an instruction that never jumps.
    pub fn emit(&mut self, opcode: Opcode) {
        self.emit_to(opcode, ESCAPE);
    }

    /// Adds a line as it is. `emit_to` tries to fuse it first.
    pub fn push_line(&mut self, line: DraftLine) {
        let DraftLine { opcode, target } = line;
        if self.bytecode.code.len() >= MOST_LINES {
            return self.fail();
        }
        self.is_target[target.0 as usize] = true;
        self.bytecode.code.push(Line { opcode, target: target.0 });
    }

    pub fn jump(&mut self, target: CodeLabel) {
        self.emit_to(Opcode::Jump, target);
    }

    pub fn copy(&mut self, to: Register, value: Register) {
        if to != value {
            self.emit(Opcode::Copy { to, value });
        }
    }

    /// Gives a register a constant.
    pub fn assign(&mut self, to: Register, word: DataWord) {
        let value = self.constant(word);
        self.copy(to, value);
    }

    fn new_register(&mut self, first_value: DataWord) -> Register {
        let Ok(number) = u16::try_from(self.bytecode.registers.len()) else {
            self.fail();
            return Register(0);
        };
        self.bytecode.registers.push(first_value);
        Register(number)
    }

    /// A register that always holds this word.
    pub fn constant(&mut self, word: DataWord) -> Register {
        if let Some(&register) = self.constants.get(&word) {
            return register;
        }
        let register = self.new_register(word);
        self.constants.insert(word, register);
        register
    }

    /// The word of a constant register.
    pub fn known(&self, register: Register) -> Option<DataWord> {
        let word = *self.bytecode.registers.get(usize::from(register.0))?;
        (self.constants.get(&word) == Some(&register)).then_some(word)
    }

    /// The number of a list that always has these members.
    pub fn list_number(&mut self, members: Vec<DataWord>) -> DataWord {
        *self.constant_lists.entry(members).or_insert_with_key(|members| {
            self.bytecode.lists.push(members.clone());
            self.is_constant_list.push(true);
            self.bytecode.lists.len() as DataWord - 1
        })
    }

    pub fn constant_list(&mut self, members: Vec<DataWord>) -> Register {
        let number = self.list_number(members);
        self.constant(number)
    }

    /// The members of a constant list.
    pub fn known_list(&self, list: Register) -> Option<&[DataWord]> {
        let number = self.known(list)? as usize;
        let is_constant = *self.is_constant_list.get(number)?;
        is_constant.then(|| &self.bytecode.lists[number][..])
    }

    pub fn scratch(&mut self) -> Register {
        if self.registers.used == self.registers.all.len() {
            let register = self.new_register(0);
            self.registers.all.push(register);
        }
        self.registers.used += 1;
        self.registers.all[self.registers.used - 1]
    }

    /// A register that holds the number of a scratch list. What that has in it is left over.
    pub fn scratch_list(&mut self) -> Register {
        if self.lists.used == self.lists.all.len() {
            let register = self.constant(self.bytecode.lists.len() as DataWord);
            self.bytecode.lists.push(Vec::new());
            self.is_constant_list.push(false);
            self.lists.all.push(register);
        }
        self.lists.used += 1;
        self.lists.all[self.lists.used - 1]
    }

    pub fn empty_scratch_list(&mut self) -> Register {
        let list = self.scratch_list();
        self.emit(Opcode::Clear { list });
        list
    }

    pub fn depth(&self) -> ScratchDepth {
        ScratchDepth { registers: self.registers.used, lists: self.lists.used }
    }

    pub fn release(&mut self, depth: ScratchDepth) {
        self.registers.used = depth.registers;
        self.lists.used = depth.lists;
    }

    /// Gives back all that was taken since `depth`, and takes a register for a result. An
    /// instruction writes that last, so it may be one of its own operands.
    pub fn result(&mut self, depth: ScratchDepth) -> Register {
        self.release(depth);
        self.scratch()
    }

    /// Whether nothing from before `depth` uses a register.
    pub fn is_taken_since(&self, depth: ScratchDepth, register: Register) -> bool {
        self.registers.is_taken_since(depth.registers, register)
    }

    /// A scratch register with this value that nothing from before `depth` uses.
    pub fn own(&mut self, value: Register, depth: ScratchDepth) -> Register {
        if self.is_taken_since(depth, value) {
            return value;
        }
        let to = self.scratch();
        self.copy(to, value);
        to
    }

    /// Likewise for a list, which may then be changed.
    pub fn own_list(&mut self, from: Register, depth: ScratchDepth) -> Register {
        if self.lists.is_taken_since(depth.lists, from) {
            return from;
        }
        let list = self.scratch_list();
        self.emit(Opcode::CopyList { list, from });
        list
    }

    /// A register that keeps this value while statements run, which may assign a local.
    pub fn keep(&mut self, value: Register, depth: ScratchDepth) -> Register {
        if self.known(value).is_some() { value } else { self.own(value, depth) }
    }

    /// Likewise for a list, which may also be a memo's.
    pub fn keep_list(&mut self, list: Register, depth: ScratchDepth) -> Register {
        if self.known_list(list).is_some() { list } else { self.own_list(list, depth) }
    }
}
