// Starts an exported page, which holds the engine and the puzzle.
import type { Project } from "./engine/protocol.js";
import { loadRuntime } from "./engine/runtime.js";
import { messageOf, part } from "./page/dom.js";
import { showFailure } from "./page/failure.js";
import { startGame } from "./play/game.js";

/** What an exported page holds, as JSON. `src/front/cli/site.rs` writes it too. */
export interface Cargo {
  project: Project;
  /** A `data:` URL of the packed WebAssembly. */
  engine: string;
}

async function start({ project, engine }: Cargo): Promise<void> {
  const runtime = await loadRuntime(engine);
  part("#loading").hidden = true;
  await startGame(runtime, part("main"), project);
}

const cargo: Cargo = JSON.parse(part("#cargo").textContent ?? "");
start(cargo).catch((error) => showFailure(messageOf(error)));
