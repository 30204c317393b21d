// Loads the engine, and starts what the address asks for: a game, or the workbench.
import { Engine, isHalt } from "./engine/engine.js";
import { loadRuntime } from "./engine/runtime.js";
import { linkedExample } from "./gallery/example.js";
import { editingOf, isToPlay, linkTo, readLink } from "./keep/links.js";
import { messageOf, part } from "./page/dom.js";
import { showFailure } from "./page/failure.js";
import { complain } from "./page/notice.js";
import { startGame } from "./play/game.js";

async function play(): Promise<void> {
  const runtime = await loadRuntime(ENGINE_ADDRESS);
  try {
    const source = editingOf(readLink(location.hash));
    const engine = new Engine(runtime);
    const project =
      source.kind === "example"
        ? linkedExample(await engine.run("examples"), source.content)
        : await engine.run("unpack", source.content);
    part<HTMLAnchorElement>("#remix").href = linkTo(source);
    part("#loading").hidden = true;
    await startGame(runtime, part("#game"), project);
  } catch (error) {
    // With no engine at all, it is the page that has failed, and not the link.
    if (isHalt(error, "start")) throw error;
    complain(error);
  }
}

async function edit(): Promise<void> {
  const workbench = import("./workbench.js").catch((error) => {
    throw new Error(
      `The editor could not be loaded: ${messageOf(error)}. Check the connection, and reload the page.`,
    );
  });
  const [runtime, { startWorkbench }] = await Promise.all([loadRuntime(ENGINE_ADDRESS), workbench]);
  await startWorkbench(runtime);
}

const isGame = isToPlay(location.hash);
document.body.dataset.mode = isGame ? "play" : "edit";
addEventListener("hashchange", () => {
  // Only the workbench can follow its address, and only to another puzzle to edit.
  if (isGame || isToPlay(location.hash)) location.reload();
});

const starting = isGame ? play() : edit();
starting.then(
  () => {
    part("#loading").hidden = true;
  },
  (error) => showFailure(messageOf(error)),
);
