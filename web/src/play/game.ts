// A page that only plays: that of a link to play, and one that was exported.
import { Engine } from "../engine/engine.js";
import type { Project } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { versionOf } from "../engine/version.js";
import { messageOf } from "../page/dom.js";
import { Arcade } from "./arcade.js";

export async function startGame(runtime: Runtime, root: HTMLElement, project: Project): Promise<void> {
  const [arcade, checker] = [new Arcade(runtime, root, document), new Engine(runtime)];
  const table = arcade.player.panel.root;
  table.hidden = true;
  try {
    const outline = await arcade.busy.during(checker.run("check", project), "Checking the rules", () => checker.stop());
    const levels = versionOf(project, outline).levels.filter(({ head }) => head);
    if (levels.length === 0) throw new Error(`It has no level without errors: ${outline.findings[0]?.message ?? "it has no grid"}.`);
    document.title = outline.title || "Maze";
    table.hidden = false;
    await arcade.player.offer(
      document.title,
      levels.map((level) => ({ name: level.name, id: level.id, open: () => arcade.open(level) })),
    );
  } catch (error) {
    arcade.warn(`This puzzle cannot be played. ${messageOf(error)}`);
  }
}
