// Plays the level under the cursor.
import { wasStopped } from "../engine/engine.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { messageOf, part } from "../page/dom.js";
import { Arcade } from "../play/arcade.js";
import type { Pane } from "./pane.js";

/** So that no worker is started for each key of a word. */
const PAUSE_MILLISECONDS = 120;

export class PlayPane implements Pane {
  #arcade: Arcade;
  #table: HTMLElement;
  #wanted: string | undefined;
  #shown: Subject | undefined;
  #timer = 0;

  constructor(runtime: Runtime) {
    this.#arcade = new Arcade(runtime, part("#play"));
    this.#table = this.#arcade.player.panel.root;
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#arcade.close();
    this.#arcade.warn("");
    this.#wanted = this.#shown = undefined;
    this.#table.hidden = true;
  }

  show(level: Subject | undefined): void {
    if (this.#wanted === (level?.id ?? "")) return;
    this.#wanted = level?.id ?? "";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#open(level), this.#shown ? PAUSE_MILLISECONDS : 0);
  }

  async #open(level: Subject | undefined): Promise<void> {
    try {
      if (!level) throw new Error("There is no level yet. A level needs a `grid`.");
      if (!level.head) throw new Error("This level has errors.");
      const source = await this.#arcade.open(level);
      await this.#arcade.player.offer(level.name, [{ name: level.name, id: level.id, open: async () => source }]);
      [this.#shown, this.#table.hidden] = [level, false];
      // The arrow keys play from the first moment, unless the keyboard is wanted elsewhere.
      const quietly = { preventScroll: true, focusVisible: false };
      if (document.activeElement === document.body) part(".board", this.#table).focus(quietly);
    } catch (error) {
      if (wasStopped(error) && this.#wanted !== level?.id) return;
      // While a slip is being mended, the game stays.
      this.#table.hidden = !level || this.#shown?.index !== level.index || this.#shown.name !== level.name;
      this.#arcade.warn(`${messageOf(error)}${this.#table.hidden ? "" : " Here is its last version that worked."}`);
    }
  }
}
