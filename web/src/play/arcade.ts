// The player, with the workers of the one level that it has open.
import { Player } from "../../../src/present/render/html/player/player.js";
import type { Runtime } from "../engine/runtime.js";
import type { Subject } from "../engine/version.js";
import { Busy } from "../page/busy.js";
import { element, withCode } from "../page/dom.js";
import { LiveSource } from "./source.js";

export class Arcade {
  readonly player: Player;
  readonly busy = new Busy();
  #warning = element("p", { className: "warning", role: "status", hidden: true });
  #opening: LiveSource | undefined;
  #open: LiveSource | undefined;

  /** `keyboard` is where keys are meant for the game; by default, the player itself. */
  constructor(
    private runtime: Runtime,
    root: HTMLElement,
    keyboard?: Document,
  ) {
    const table = element("div", {});
    root.append(
      element("div", { className: "bulletins" }, this.busy.element, this.#warning),
      table,
    );
    this.player = new Player(table, keyboard ?? table);
  }

  warn(text: string): void {
    this.#warning.hidden = text === "";
    this.#warning.replaceChildren(...withCode(text));
  }

  /** The level before it can be played until this one is ready. */
  async open(level: Subject): Promise<LiveSource> {
    this.stopOpening();
    const source = new LiveSource(this.runtime, level, this.busy);
    source.onFault = (fault) => this.warn(fault ? `The rules have an error here: ${fault}.` : "");
    this.#opening = source;
    await source.open();
    this.#open?.close();
    this.#open = source;
    this.#opening = undefined;
    return source;
  }

  /** Gives up the level that is not yet ready, if there is one. */
  stopOpening(): void {
    this.#opening?.close();
  }

  close(): void {
    this.stopOpening();
    this.#open?.close();
  }
}
