// A page that only plays: that of a link to play, and one that was exported.
import { Engine } from "../engine/engine.js";
import type { Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { versionOf } from "../engine/version.js";
import { messageOf } from "../page/dom.js";
import { Arcade } from "./arcade.js";
import { carryProgressOver } from "./carrying.js";
import { isPlayable, whyNothingToPlay } from "./playable.js";

export async function startGame(
  runtime: Runtime,
  root: HTMLElement,
  project: Project,
): Promise<void> {
  const arcade = new Arcade(runtime, root, document);
  const checker = new Engine(runtime);
  const table = arcade.player.panel.root;
  table.hidden = true;
  try {
    const check = checker.run("check", project);
    const outline = await arcade.busy.during(check, "Checking the rules", () => checker.stop());
    const version = versionOf(project, outline);
    const playable = version.levels.filter(isPlayable);
    if (playable.length === 0) throw new Error(whyNothingToPlay(version));
    document.title = outline.title || "Maze";
    await carryProgressOver(version, document.title, (level) => arcade.open(level));
    table.hidden = false;
    const levels = playable.map((level) => ({
      name: level.name,
      id: level.saveId,
      open: () => arcade.open(level),
    }));
    await arcade.player.offer(document.title, levels);
  } catch (error) {
    arcade.warn(`This puzzle cannot be played. ${messageOf(error)}`);
  }
}
