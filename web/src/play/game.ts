// A page that only plays: that of a link to play, and one that was exported.
import { Engine } from "../engine/engine.js";
import type { Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { versionOf } from "../engine/version.js";
import { messageOf } from "../page/dom.js";
import { Arcade } from "./arcade.js";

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
    const playable = versionOf(project, outline).levels.filter(({ head }) => head);
    if (playable.length === 0) {
      const why = outline.findings[0]?.message ?? "it has no grid";
      throw new Error(`It has no level without errors: ${why}.`);
    }
    document.title = outline.title || "Maze";
    table.hidden = false;
    const levels = playable.map((level) => ({
      name: level.name,
      id: level.id,
      open: () => arcade.open(level),
    }));
    await arcade.player.offer(document.title, levels);
  } catch (error) {
    arcade.warn(`This puzzle cannot be played. ${messageOf(error)}`);
  }
}
