// Loads the engine, and starts what the address asks for: a game, or the workbench.
import { Engine } from "./engine/engine.js";
import { loadRuntime, type Runtime } from "./engine/runtime.js";
import { isToPlay, linkTo, readLink } from "./keep/links.js";
import { messageOf, part } from "./page/dom.js";
import { notify } from "./page/notice.js";
import { startGame } from "./play/game.js";

const runtime = loadRuntime("worker.js", "engine.wasm.xz").catch((error) => {
  throw new Error(`The engine could not be loaded: ${messageOf(error)}.`);
});

async function play(runtime: Runtime): Promise<void> {
  const { content } = readLink(location.hash);
  const project = await new Engine(runtime).run("unpack", content);
  part<HTMLAnchorElement>("#remix").href = linkTo({ kind: "edit", content });
  part("#loading").hidden = true;
  await startGame(runtime, part("#game"), project);
}

const isGame = isToPlay(location.hash);
document.body.dataset.mode = isGame ? "play" : "edit";
addEventListener("hashchange", () => (isGame || isToPlay(location.hash)) && location.reload());
try {
  if (isGame) await play(await runtime);
  else {
    const [loaded, { startWorkbench }] = await Promise.all([runtime, import("./workbench.js")]);
    await startWorkbench(loaded);
  }
} catch (error) {
  notify(messageOf(error));
}
part("#loading").hidden = true;
