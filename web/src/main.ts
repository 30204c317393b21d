// Loads the engine, and starts what the address asks for: a game, or the workbench.
import { Engine, type Runtime } from "./engine/engine.js";
import { isToPlay, linkTo, readLink } from "./keep/links.js";
import { messageOf, part } from "./page/dom.js";
import { notify } from "./page/notice.js";
import { startGame } from "./play/game.js";

async function loadRuntime(): Promise<Runtime> {
  try {
    // Not every file host knows the media type that streaming compilation demands.
    return { script: "worker.js", module: await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer()) };
  } catch (error) {
    throw new Error(`The engine could not be loaded. This folder must be on a web server. (${messageOf(error)})`);
  }
}

async function play(runtime: Runtime): Promise<void> {
  const { content } = readLink(location.hash);
  const project = await new Engine(runtime).run("unpack", content);
  part<HTMLAnchorElement>("#remix").href = linkTo({ kind: "edit", content });
  await startGame(runtime, part("#game"), project);
}

const isGame = isToPlay(location.hash);
document.body.dataset.mode = isGame ? "play" : "edit";
addEventListener("hashchange", () => (isGame || isToPlay(location.hash)) && location.reload());
try {
  if (isGame) await play(await loadRuntime());
  else {
    const [runtime, { startWorkbench }] = await Promise.all([loadRuntime(), import("./workbench.js")]);
    await startWorkbench(runtime);
  }
} catch (error) {
  notify(messageOf(error));
}
part("#loading").hidden = true;
