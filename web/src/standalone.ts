// Starts an exported page, which holds the engine, its worker and the puzzle.
import type { Project } from "./engine/protocol.js";
import { loadRuntime } from "./engine/runtime.js";
import { part } from "./page/dom.js";
import { startGame } from "./play/game.js";

export interface Cargo {
  project: Project;
  worker: string;
  /** A `data:` URL of the packed WebAssembly. */
  engine: string;
}

const { project, worker, engine }: Cargo = JSON.parse(part("#cargo").textContent ?? "");
const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
await startGame(await loadRuntime(script, engine), part("main"), project);
