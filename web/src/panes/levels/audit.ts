// Holds every level against its `expect` lines, and updates the stale ones in one edit.
import { counted } from "../../../../src/present/render/html/player/describe.js";
import type { Editor } from "../../editor/editor.js";
import { Engine, MEMORY, wasStopped } from "../../engine/engine.js";
import type { Runtime } from "../../engine/runtime.js";
import type { Subject } from "../../engine/version.js";
import { Busy } from "../../page/busy.js";

/** The user has asked and can stop it, so a level gets longer than it does in the background. */
const SECONDS_FOR_A_LEVEL = 20;

function inBrief([first, ...others]: Subject[]): string {
  return others.length > 0 ? `“${first.name}” and ${others.length} more` : `“${first.name}”`;
}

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
    const failing = levels.filter((level) => corrections.failsSharedTest(level));
    const news = [];
    if (stale.length > 0) news.push(`Updated ${counted(stale.length, "level")}.`);
    if (open.length > 0) news.push(`Left for errors or want of a proof: ${inBrief(open)}.`);
    if (failing.length > 0) news.push(`A test outside the levels fails in ${inBrief(failing)}.`);
    return news.join(" ") || "Every `expect` holds.";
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
