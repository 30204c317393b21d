// Compiles the crate's `web` feature to WebAssembly, and writes its bindings to `generated/`.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
/** As much as a thread that solves has in the command line. */
const STACK_BYTES = 8 << 20;
/** No work may grow past this, so a puzzle cannot take the whole machine. */
const MOST_BYTES = 2 ** 31;
/** As small as `opt-level = "s"`, which vectorises no loop and so makes bit planes three times as slow. */
const THRIFT = ["inline-threshold=25", "inlinehint-threshold=200", "unroll-threshold=0"];

/** @type {(program: string, ...args: string[]) => void} */
const run = (program, ...args) => void execFileSync(program, args, { cwd: "..", stdio: "inherit" });

function addTarget() {
  const folder = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (!existsSync(folder.trim())) run("rustup", "target", "add", TARGET);
}

/** Its version must be that of the crate which the engine is built with. */
function installBindgen() {
  const version = /name = "wasm-bindgen"\nversion = "(.*)"/.exec(readFileSync("../Cargo.lock", "utf8"))?.[1];
  // It runs for seconds and builds for minutes, so it is built in the quickest way.
  const quickly = ["--debug", "--config", "profile.dev.debug=false"];
  run("cargo", "install", "--locked", ...quickly, `wasm-bindgen-cli@${version}`, "--bin", "wasm-bindgen", "--root", "target/tools");
  return "target/tools/bin/wasm-bindgen";
}

export function buildEngine() {
  addTarget();
  run(
    ...["cargo", "rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", "web", "--target", TARGET, "--target-dir", "target"],
    ...["--no-default-features", "--features", "web"],
    ...["--", "-Ctarget-feature=+simd128", ...THRIFT.map((option) => `-Cllvm-args=-${option}`)],
    ...[`-Clink-arg=-zstack-size=${STACK_BYTES}`, `-Clink-arg=--max-memory=${MOST_BYTES}`],
  );
  const options = ["--target", "web", "--omit-default-module-path", "--remove-name-section", "--out-dir", "web/generated", "--out-name", "engine"];
  run(installBindgen(), `target/${TARGET}/web/mazelang.wasm`, ...options);
  run("xz", "--force", "--extreme", "--check=crc32", "web/generated/engine_bg.wasm");
}
