// Plays a set of levels in an element, whatever their states come from. It knows no rule.
import { Game } from "./game.js";
import { pointIn } from "./geometry.js";
import { Panel } from "./panel.js";
import { watchPointer } from "./pointer.js";
import { fingerprint, readSave, writeSave } from "./saves.js";
import { Table } from "./table.js";
/** @import { Dir, Level } from "./types.js" */

/** @type {Record<string, Dir>} */
const KEY_DIRECTIONS = { ArrowUp: 0, PageUp: 1, ArrowRight: 2, PageDown: 3, ArrowDown: 4, End: 5, ArrowLeft: 6, Home: 7, "<": 8, ">": 9 };
/** @type {Record<string, string>} */
const KEY_TOOLS = { u: "undo", z: "undo", backspace: "undo", r: "restart", h: "hint", n: "next", p: "choose", c: "cursor", escape: "letGo" };

export class Player {
  /** @type {Level[]} */
  #levels = [];
  #index = 0;
  /** @type {Table | undefined} */
  #table;
  /** A source may take its time, so actions wait their turn. */
  #queue = Promise.resolve();

  /** @param {HTMLElement} root @param {HTMLElement | Document} keyboard Where keys are meant for the game. */
  constructor(root, keyboard) {
    const panel = (this.panel = new Panel(root));
    /** @type {(event: PointerEvent) => import("./types.js").Point} */
    const at = (event) => pointIn(this.#table?.board.svg, event);
    watchPointer(panel.part(".board"), {
      tap: (event) => this.#do((table) => table.tap(at(event))),
      preview: (from, to) => this.#table?.preview(at(from), at(to)),
      drag: (from, to) => this.#do((table) => table.drag(at(from), at(to))),
      cancel: () => this.#table?.refresh(),
    });
    root.addEventListener("click", (event) => this.#onClick(event));
    root.addEventListener("toggle", () => this.#table?.refresh(), true);
    keyboard.addEventListener("keydown", (event) => this.#onKey(/** @type {KeyboardEvent} */ (event)));
    panel.levels.addEventListener("change", () => this.choose(panel.levels.selectedIndex));
    // After a choice by pointer, the arrow keys should play and not go on through the levels.
    let isPointedAt = false;
    panel.levels.addEventListener("pointerdown", () => (isPointedAt = true));
    panel.levels.addEventListener("keydown", () => (isPointedAt = false));
    panel.levels.addEventListener("change", () => isPointedAt && this.#focusBoard());
    // Coming back to a page, a browser may put its own idea of the choice in the list.
    window.addEventListener("pageshow", () => (panel.levels.selectedIndex = this.#index));

    const follow = () => document.hidden || this.#enqueue(() => this.#catchUp(), "The game of another tab cannot be followed.");
    window.addEventListener("storage", follow);
    // A tab that the browser has put to sleep gets no word of what the others did meanwhile.
    window.addEventListener("pageshow", follow);
    document.addEventListener("visibilitychange", follow);
  }

  /** @param {string} title @param {Level[]} levels @param {number} [index] By default, the level that was left. */
  offer(title, levels, index) {
    this.#levels = levels;
    this.panel.part("h1").textContent = title;
    const left = levels.findIndex(({ id }) => id === readSave(this.#id).level);
    return this.choose(index ?? Math.max(left, 0));
  }

  get #id() {
    return fingerprint(this.#levels.map(({ id }) => id).join());
  }

  /** @param {number} index */
  choose(index) {
    const level = this.#levels[index];
    return this.#enqueue(async () => {
      this.#table = new Table(await Game.resume(await level.open(), level.id), this.panel);
      this.#index = index;
      if (this.#levels.length > 1) writeSave(this.#id, { level: level.id });
    }, "This level cannot be played.");
  }

  /** @param {() => unknown} action @param {string} failure */
  #enqueue(action, failure) {
    this.#queue = this.#queue
      .then(action)
      .catch((error) => this.panel.say(`${failure} ${error.message}`, "refusal"))
      .then(() => {
        this.panel.nameLevels(this.#levels.map(({ name, id }) => (readSave(id).won === undefined ? name : `✓ ${name}`)));
        this.panel.levels.selectedIndex = this.#index;
      });
    return this.#queue;
  }

  /** @param {(table: Table) => unknown} action */
  #do(action) {
    const act = () => {
      // An action that was meant for an older position is not taken in the new one.
      if (this.#table?.game.isStale) return this.#catchUp();
      return this.#table && action(this.#table);
    };
    this.#enqueue(act, "That move was not made.");
  }

  /** Goes on from where another tab has taken the game, if one has. */
  async #catchUp() {
    const game = this.#table?.game;
    if (!game?.isStale) return;
    this.#table = new Table(await Game.resume(game.source, game.id), this.panel);
    if (!this.#table.hasWon) this.panel.say("This game has gone on in another tab.");
  }

  /** @param {string} name */
  #useTool(name) {
    /** @type {Record<string, (table: Table) => unknown>} */
    const tools = {
      undo: (table) => table.undo(),
      restart: (table) => table.restart(),
      hint: (table) => table.hint(),
      next: () => void (this.#levels.length > 1 && this.choose((this.#index + 1) % this.#levels.length)),
      choose: (table) => table.chooseNext(),
      cursor: (table) => table.toggleCursor(),
      letGo: (table) => table.letGo(),
    };
    this.#do(tools[name]);
  }

  #focusBoard() {
    this.panel.part(".board").focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (button?.dataset.tool) this.#useTool(button.dataset.tool);
    else if (button) this.#do((table) => table.press(button));
    // After a click, Space should make a move, and not press this button again.
    if (button && event.detail > 0) this.#focusBoard();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    const isConfirming = key === " " || key === "Enter";
    const isNative = target instanceof Element && target.matches(isConfirming ? "select, button, summary" : "select");
    if (event.ctrlKey || event.metaKey || event.altKey || isNative) return;
    if (key in KEY_DIRECTIONS) this.#do((table) => table.steer(KEY_DIRECTIONS[key]));
    else if (isConfirming) this.#do((table) => (table.hasWon && key === "Enter" ? this.#useTool("next") : table.confirm(key === "Enter")));
    else if (/^[1-9]$/.test(key)) this.#do((table) => table.press(this.panel.parts(".choices button, .pad [data-words]")[Number(key) - 1]));
    else if (key.toLowerCase() in KEY_TOOLS) this.#useTool(KEY_TOOLS[key.toLowerCase()]);
    else return;
    event.preventDefault();
  }
}
