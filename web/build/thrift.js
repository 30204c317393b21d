// Chooses the functions that are compiled for the least size. To do that to all of them would make
// a search two or three times as slow, and stable Rust cannot say it of a part of a crate. LLVM
// can, but it must be told each function's symbol.

/** No search spends its time in these. */
const COLD_MODULES = [
  "base::diagnostic",
  "compile::analysis",
  "compile::bytecode::codegen",
  "compile::bytecode::plan",
  "compile::factor",
  "compile::normal",
  "compile::project",
  "compile::translate",
  "front",
  "ide",
  "language::check",
  "language::syntax",
  "present",
  "prove::abstraction",
  "prove::counts",
  "prove::ground",
  "prove::guess",
  "prove::invariant",
  "tools::generate",
  "tools::import",
  "tools::redrawing",
];

/** In Rust's mangling "v0", each name of a path stands after its length. */
const mangled = (/** @type {string} */ path) =>
  path.replaceAll(/(\w+)(::)?/g, (_, name) => name.length + name);

/** A symbol also names the types and closures that an instance of a library's function is for. */
const IS_COLD = new RegExp(`${mangled("mazelang")}(${COLD_MODULES.map(mangled).join("|")})`);

/**
 * @param {string} linkMap The linker's map of a build in which nothing was inlined.
 * @returns {string} A table for the option `forceattrs-csv-path` of LLVM.
 */
export function attributesOfColdCode(linkMap) {
  const symbols = new Set(linkMap.match(/\b_R\w+/g));
  const cold = [...symbols].filter((symbol) => IS_COLD.test(symbol));
  return cold.map((symbol) => `${symbol},minsize\n`).join("");
}
