// Compiles the crate's `web` feature to WebAssembly, and writes its bindings to `generated/`.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { sortedByOperand } from "../src/engine/operands.js";
import { attributesOfColdCode } from "./thrift.js";

const TARGET = "wasm32-unknown-unknown";
/** From the root of the repository. */
const BUILT = `target/${TARGET}/web`;
/** As much as a thread that solves has in the command line. */
const STACK_BYTES = 8 << 20;
/** No work may grow past this, so a puzzle cannot take the whole machine. */
const MOST_BYTES = 2 ** 31;
/**
 * These options of LLVM make the engine as small as `opt-level = "s"` does. That level vectorises
 * no loop, and so makes bit planes three times as slow.
 */
const THRIFT = ["inlinedefault-threshold=25", "inlinehint-threshold=200", "unroll-threshold=0"];

/**
 * Runs a program at the root of the repository.
 * @type {(program: string, args: string[]) => void}
 */
function run(program, args) {
  execFileSync(program, args, { cwd: "..", stdio: "inherit" });
}

/** @returns {void} */
function addTarget() {
  const question = ["--print", "target-libdir", "--target", TARGET];
  const folder = execFileSync("rustc", question, { encoding: "utf8" }).trim();
  if (existsSync(folder)) return;
  try {
    run("rustup", ["target", "add", TARGET]);
  } catch {
    console.error(`Rust's target ${TARGET} is missing, and rustup could not add it. Install it.`);
    process.exit(1);
  }
}

/**
 * @param {string[]} options For the compiler.
 * @returns {string[]} The arguments of the `cargo` that builds the engine.
 */
function buildWith(options) {
  const what = ["--lib", "--crate-type", "cdylib", "--profile", "web"];
  const where = ["--target", TARGET, "--target-dir", "target"];
  const features = ["--no-default-features", "--features", "web"];
  const forCompiler = ["-Ctarget-feature=+simd128", "-Csymbol-mangling-version=v0", ...options];
  return ["rustc", "--locked", ...what, ...where, ...features, "--", ...forCompiler];
}

/**
 * It builds quickly, only to learn the functions' symbols.
 * @returns {string} The linker's map.
 */
function compileRoughly() {
  const quickly = ["-Copt-level=0", "-Clto=off", "-Ccodegen-units=16"];
  run("cargo", buildWith([...quickly, `-Clink-arg=--Map=${BUILT}/map`]));
  return readFileSync(`../${BUILT}/map`, "utf8");
}

/** @type {(linkMap: string) => void} */
function compileWithCare(linkMap) {
  writeFileSync(`../${BUILT}/cold.csv`, attributesOfColdCode(linkMap));
  const forLlvm = [...THRIFT, `forceattrs-csv-path=${BUILT}/cold.csv`];
  const args = buildWith([
    ...forLlvm.map((option) => `-Cllvm-args=-${option}`),
    `-Clink-arg=-zstack-size=${STACK_BYTES}`,
    `-Clink-arg=--max-memory=${MOST_BYTES}`,
  ]);
  console.log("Optimising the engine, which takes some minutes");
  // LLVM remarks on each function that is inlined away, so its output shows only on a failure.
  execFileSync("cargo", args, { cwd: "..", stdio: "pipe", maxBuffer: Infinity });
}

/**
 * Its version must be that of the crate which the engine is built with.
 * @returns {string} Its path.
 */
function installBindgen() {
  const lockFile = readFileSync("../Cargo.lock", "utf8");
  const version = /name = "wasm-bindgen"\nversion = "(.*)"/.exec(lockFile)?.[1];
  // It runs for seconds and builds for minutes, so it is built in the quickest way. Its default
  // feature is TLS, which only its test runner needs.
  const quickly = ["--debug", "--no-default-features", "--config", "profile.dev.debug=false"];
  const what = [`wasm-bindgen-cli@${version}`, "--bin", "wasm-bindgen"];
  run("cargo", ["install", "--locked", ...quickly, ...what, "--root", "target/tools"]);
  return "target/tools/bin/wasm-bindgen";
}

/** @returns {void} */
function writeBindings() {
  const how = ["--target", "web", "--omit-default-module-path", "--remove-name-section"];
  const where = ["--out-dir", "web/generated", "--out-name", "engine"];
  run(installBindgen(), [`${BUILT}/mazelang.wasm`, ...how, ...where]);
}

/**
 * `src/engine/runtime.ts` undoes this.
 * @returns {void}
 */
function pack() {
  const input = sortedByOperand(readFileSync("generated/engine_bg.wasm"));
  const options = ["--check=crc32", "--lzma2=preset=6e,pb=0"];
  const packed = execFileSync("xz", options, { input, maxBuffer: Infinity });
  writeFileSync("generated/engine.bin", packed);
}

/** @returns {void} */
export function buildEngine() {
  addTarget();
  compileWithCare(compileRoughly());
  writeBindings();
  pack();
}
