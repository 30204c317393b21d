// Starts an exported page, which holds the engine, its worker and the puzzle.
import type { Project } from "./engine/protocol.js";
import { part } from "./page/dom.js";
import { startGame } from "./play/game.js";

export interface Cargo {
  project: Project;
  worker: string;
  /** A `data:` URL of the gzipped WebAssembly. */
  engine: string;
}

const { project, worker, engine }: Cargo = JSON.parse(part("#cargo").textContent ?? "");
const unpacked = new Response((await fetch(engine)).body?.pipeThrough(new DecompressionStream("gzip")));
const module = await WebAssembly.compile(await unpacked.arrayBuffer());
await startGame({ module, script: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })) }, part("main"), project);
