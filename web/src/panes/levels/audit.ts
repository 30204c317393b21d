// Holds every level against its `expect` lines, and updates the stale ones in one edit.
import { counted } from "../../../../src/present/render/html/player/describe.js";
import type { Editor } from "../../editor/editor.js";
import { Engine, MEMORY, wasStopped } from "../../engine/engine.js";
import type { Runtime } from "../../engine/runtime.js";
import type { Subject } from "../../engine/version.js";
import { Busy } from "../../page/busy.js";

/** The user has asked and can stop it, so a level gets longer than it does in the background. */
const SECONDS_FOR_A_LEVEL = 20;

export class Audit {
  readonly busy = new Busy();
  #engine: Engine;

  constructor(
    runtime: Runtime,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
  }

  stop(): void {
    this.#engine.stop();
  }

  /** Says what it did. If it is stopped, it still updates what it has proved. */
  async run(): Promise<string> {
    this.stop();
    const levels = (await this.editor.checked())?.levels ?? [];
    await this.busy.during(this.#prove(levels), "Checking", () => this.stop());

    const { corrections } = this.editor.costs;
    const stale = levels.filter((level) => corrections.of(level));
    if (stale.length > 0 && !this.editor.correct(stale)) {
      return "The text has changed meanwhile. Try again.";
    }
    const open = levels.filter((level) => !corrections.isProved(level));
    const updated = `Updated ${counted(stale.length, "level")}.`;
    if (open.length === 0) return stale.length > 0 ? updated : "Every `expect` holds.";
    const first = open.length === 1 ? open[0].name : `${open[0].name} and others`;
    return `${updated} Left ${counted(open.length, "level")} with errors or no proof: ${first}.`;
  }

  async #prove(levels: Subject[]): Promise<void> {
    const { corrections } = this.editor.costs;
    for (const level of levels) {
      if (!level.head || corrections.isProved(level)) continue;
      const { project, index } = level;
      this.busy.report(`level ${index + 1} of ${levels.length}`);
      const proof = this.#engine.call(
        "correction",
        project,
        index,
        MEMORY.asked,
        SECONDS_FOR_A_LEVEL,
      );
      try {
        corrections.keep(level, await this.#engine.within(SECONDS_FOR_A_LEVEL, proof));
      } catch (error) {
        // Any other halt leaves just this level without a proof.
        if (wasStopped(error)) return;
      }
    }
    this.stop();
  }
}
