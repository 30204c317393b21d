// Plays the level under the cursor.
import type { Editor } from "../editor/editor.js";
import { wasStopped } from "../engine/engine.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { messageOf, part } from "../page/dom.js";
import { Arcade } from "../play/arcade.js";
import { isPlayable } from "../play/playable.js";
import type { Pane } from "./pane.js";

/** A change waits this long, so that no worker is started for each key of a word. */
const PAUSE_MILLISECONDS = 120;

export class PlayPane implements Pane {
  #arcade: Arcade;
  #table: HTMLElement;
  /** The id of the level that was last asked for. It is empty if the text has no level. */
  #wanted: string | undefined;
  /** The last level that could be opened. */
  #shown: Subject | undefined;
  #timer = 0;
  /** It is settled once every level that was asked for has opened, or failed to. */
  #opened: Promise<void> = Promise.resolve();

  constructor(
    runtime: Runtime,
    private editor: Editor,
  ) {
    this.#arcade = new Arcade(runtime, part("#play"));
    this.#table = this.#arcade.player.panel.root;
    part('[role="tablist"]').addEventListener("click", (event) => this.#onTab(event));
  }

  /** After a click on its tab, the arrows should play, and not go on through the tabs. */
  #onTab({ detail, target }: MouseEvent): void {
    const isByPointer = detail > 0;
    if (!isByPointer || !part("#play").matches(".chosen")) return;
    // A board that is not there yet takes the keyboard when it comes, if nothing else has it.
    if (target instanceof HTMLElement) target.blur();
    this.#arcade.player.keys.focusBoard();
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#arcade.close();
    this.#arcade.warn("");
    this.#wanted = undefined;
    this.#shown = undefined;
    this.#table.hidden = true;
  }

  show(level: Subject | undefined): void {
    this.#leadOnFrom(level);
    const id = level?.id ?? "";
    if (this.#wanted === id) return;
    this.#wanted = id;
    clearTimeout(this.#timer);
    const pause = this.#shown ? PAUSE_MILLISECONDS : 0;
    this.#timer = setTimeout(() => {
      this.#opened = Promise.all([this.#opened, this.#open(level)]).then(() => undefined);
    }, pause);
  }

  /** Next takes the cursor to the next level that is meant to be played. */
  #leadOnFrom(level: Subject | undefined): void {
    const later = level && this.editor.version?.levels.slice(level.index + 1);
    const next = later?.find(isPlayable);
    this.#arcade.player.leadOnTo(next && (() => this.editor.reveal(next.whole)));
  }

  async #open(level: Subject | undefined): Promise<void> {
    if (!level?.head) {
      // A level that opened after this one had failed would take away the warning.
      this.#arcade.stopOpening();
      await this.#opened;
      if (this.#wanted !== (level?.id ?? "")) return;
    }
    try {
      if (!level) throw new Error("There is no level yet. A level needs a `grid`.");
      if (!level.head) throw new Error("This level has errors.");
      const source = await this.#arcade.open(level);
      const { name, draftId } = level;
      await this.#arcade.player.offer(name, [{ name, id: draftId, open: async () => source }]);
      this.#shown = level;
      this.#table.hidden = false;
      // The arrow keys play from the first moment, unless the keyboard is wanted elsewhere.
      const quietly = { preventScroll: true, focusVisible: false };
      if (document.activeElement === document.body) part(".board", this.#table).focus(quietly);
    } catch (error) {
      const isSuperseded = wasStopped(error) && this.#wanted !== level?.id;
      if (isSuperseded) return;
      // While a slip is being mended, the game stays.
      const stays = level && this.#shown?.index === level.index && this.#shown.name === level.name;
      this.#table.hidden = !stays;
      const remark = stays ? " Here is its last version that worked." : "";
      this.#arcade.warn(messageOf(error) + remark);
    }
  }
}
