// Sorts the bytes of a WebAssembly module into a stream for each kind of operand, and puts them
// back. Like then lies beside like, and xz packs the engine a tenth smaller.
//
// Both ways take one walk, which decides where a byte belongs by the bytes before it alone. So an
// instruction that the table lacks only costs some compression, and nothing can be lost.

/** The streams. The first has the opcodes, and all that is not code. */
const PLAIN = 0;
const SIZE = 1;
const LABEL = 2;
const FUNCTION = 3;
const LOCAL = 4;
const OFFSET = 5;
const CONSTANT = 6;
const STREAMS = 7;
/** Before the streams stands where each starts, in 32 bits. */
const INDEX_BYTES = 4 * STREAMS;

const PREAMBLE_BYTES = 8;
const CODE_SECTION = 10;

/** For ranges of opcodes, the streams of their operands. Each operand is a number in LEB128. */
const INSTRUCTIONS = [
  { first: 0x02, last: 0x04, operands: [PLAIN] }, // block, loop, if
  { first: 0x0c, last: 0x0d, operands: [LABEL] }, // br, br_if
  { first: 0x10, last: 0x10, operands: [FUNCTION] }, // call
  { first: 0x11, last: 0x11, operands: [PLAIN, PLAIN] }, // call_indirect
  { first: 0x20, last: 0x22, operands: [LOCAL] }, // local.get, local.set, local.tee
  { first: 0x28, last: 0x3e, operands: [PLAIN, OFFSET] }, // loads and stores
  { first: 0x41, last: 0x42, operands: [CONSTANT] }, // i32.const, i64.const
  { first: 0xfc, last: 0xfd, operands: [PLAIN] }, // prefixes of longer opcodes
];

/** By opcode. */
const OPERANDS = Array.from({ length: 256 }, (_, opcode) => {
  const range = INSTRUCTIONS.find(({ first, last }) => first <= opcode && opcode <= last);
  return range?.operands ?? [];
});

/** Goes through a module, byte by byte. */
class Walk {
  position = 0;

  /** @param {(stream: number, position: number) => number} carry Moves one byte, and returns it. */
  constructor(carry) {
    this.carry = carry;
  }

  /** @type {(length: number) => void} */
  module(length) {
    this.#plain(PREAMBLE_BYTES);
    while (this.position < length) {
      const section = this.#byte(PLAIN);
      const size = this.#number(SIZE, length);
      const end = this.position + size;
      if (section === CODE_SECTION) this.#code(end);
      else this.#plain(end);
    }
  }

  /** @type {(end: number) => void} */
  #code(end) {
    const functions = this.#number(SIZE, end);
    for (let done = 0; done < functions; done++) {
      const size = this.#number(SIZE, end);
      this.#body(this.position + size);
    }
  }

  /** @type {(end: number) => void} */
  #body(end) {
    while (this.position < end) {
      const opcode = this.#byte(PLAIN);
      for (const stream of OPERANDS[opcode]) this.#number(stream, end);
    }
  }

  /** @type {(end: number) => void} */
  #plain(end) {
    while (this.position < end) this.#byte(PLAIN);
  }

  /** @type {(stream: number, end: number) => number} */
  #number(stream, end) {
    let value = 0;
    for (let shift = 0; this.position < end; shift += 7) {
      const byte = this.#byte(stream);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) break;
    }
    return value;
  }

  /** @type {(stream: number) => number} */
  #byte(stream) {
    return this.carry(stream, this.position++);
  }
}

/** @type {(module: Uint8Array) => Uint8Array} */
export function sortedByOperand(module) {
  /** @type {number[][]} */
  const streams = Array.from({ length: STREAMS }, () => []);
  const walk = new Walk((stream, position) => {
    streams[stream].push(module[position]);
    return module[position];
  });
  walk.module(module.length);

  const sorted = new Uint8Array(INDEX_BYTES + module.length);
  const index = new DataView(sorted.buffer);
  let start = INDEX_BYTES;
  for (const [number, stream] of streams.entries()) {
    index.setUint32(4 * number, start);
    sorted.set(stream, start);
    start += stream.length;
  }
  return sorted;
}

/** @type {(sorted: ArrayBuffer) => Uint8Array<ArrayBuffer>} */
export function restoredModule(sorted) {
  const index = new DataView(sorted);
  const cursors = Array.from({ length: STREAMS }, (_, number) => index.getUint32(4 * number));
  const bytes = new Uint8Array(sorted);
  const module = new Uint8Array(bytes.length - INDEX_BYTES);
  const walk = new Walk((stream, position) => {
    module[position] = bytes[cursors[stream]++];
    return module[position];
  });
  walk.module(module.length);
  return module;
}
