// Plays a set of levels in an element, whatever their states come from. It knows no rule.
import { Course } from "./course.js";
import { Curtain } from "./curtain.js";
import { KeyShare } from "./focus.js";
import { Game } from "./game.js";
import { pointIn } from "./geometry.js";
import { KEY_DIRECTIONS } from "./keys.js";
import { Panel } from "./panel.js";
import { watchPointer } from "./pointer.js";
import { choiceId, readSave, writeSave } from "./saves.js";
import { Table } from "./table.js";
/** @import { Level, Point } from "./types.js" */

/**
 * What the user has asked for. It runs when its turn comes.
 * @typedef {(table: Table) => unknown} Action
 */

/**
 * By a key's name in lower case.
 * @type {Record<string, string>}
 */
const KEY_TOOLS = {
  u: "undo",
  z: "undo",
  backspace: "undo",
  r: "restart",
  h: "hint",
  n: "next",
  p: "choose",
  c: "cursor",
  f: "floor",
  escape: "letGo",
};

export class Player {
  #course = new Course([]);
  /** What the choice among its levels is saved under. */
  #choiceId = "";
  /**
   * Leads to a level that is not in the set, if the set's owner has one to follow it.
   * @type {(() => void) | undefined}
   */
  #sequel;
  /** How many levels have been asked for, and have not yet had their turn. */
  #waitingChoices = 0;
  /** @type {Table | undefined} */
  #table;
  /** A source may take its time, so actions wait their turn. */
  #queue = Promise.resolve();
  /**
   * By the name that a button's `data-tool` or `KEY_TOOLS` gives.
   * @type {Record<string, Action>}
   */
  #tools = {
    undo: (table) => table.undo(),
    restart: (table) => table.restart(),
    hint: (table) => table.hint(),
    next: () => this.#goToNextLevel(),
    choose: (table) => table.chooseNext(),
    cursor: (table) => table.toggleCursor(),
    floor: () => this.panel.floors.lookAtNext(),
    letGo: (table) => {
      this.panel.folds.showNotes(false);
      table.letGo();
    },
  };

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement | Document} keyboard Where keys are meant for the game.
   */
  constructor(root, keyboard) {
    this.panel = new Panel(root);
    this.keys = new KeyShare(root, this.panel.part(".board"));
    const curtain = new Curtain(root, {
      course: () => this.#course,
      hasNext: () => this.#hasNext,
      next: () => this.#do(this.#tools.next),
      again: () => this.#do(this.#tools.restart),
      open: (index) => this.choose(index),
    });
    this.panel.onReport = (situation) => {
      void curtain.update(situation);
      if (situation.verdict?.kind === "lost") this.#refreshLevelList();
    };
    this.#watchBoard();
    root.addEventListener("click", (event) => this.#onClick(event));
    // A list in the notes is written when it opens. That event does not bubble.
    root.addEventListener("toggle", () => this.#table?.refresh(), { capture: true });
    keyboard.addEventListener("keydown", (event) =>
      this.#onKey(/** @type {KeyboardEvent} */ (event)),
    );
    this.#watchLevelList();
    this.#watchOtherTabs();
  }

  /** @returns {void} */
  #watchBoard() {
    /** @type {(event: PointerEvent) => Point} */
    const at = (event) => pointIn(this.#table?.board.svg, event);
    watchPointer(this.panel.part(".board"), {
      tap: (event) => this.#do((table) => table.tap(at(event))),
      preview: (from, to) => this.#table?.preview(at(from), at(to)),
      drag: (from, to) => this.#do((table) => table.drag(at(from), at(to))),
      cancel: () => this.#table?.cancelDrag(),
    });
  }

  /** @returns {void} */
  #watchLevelList() {
    const list = this.panel.levels;
    list.addEventListener("change", () => this.choose(list.selectedIndex));
    // Coming back to a page, a browser may put its own idea of the choice in the list.
    window.addEventListener("pageshow", () => {
      list.selectedIndex = this.#course.index;
    });
  }

  /** @returns {void} */
  #watchOtherTabs() {
    const follow = () => {
      if (document.hidden) return;
      this.#enqueue(() => this.#catchUp(), "The game of another tab cannot be followed.");
    };
    window.addEventListener("storage", follow);
    // A tab that the browser has put to sleep gets no word of what the others did meanwhile.
    window.addEventListener("pageshow", follow);
    document.addEventListener("visibilitychange", follow);
  }

  /**
   * Takes a set of levels in place of any other, and opens one.
   * @param {string} title
   * @param {Level[]} levels
   * @param {number} [index] By default, it opens the level that was left.
   * @returns {Promise<void>}
   */
  offer(title, levels, index) {
    this.#course = new Course(levels);
    this.panel.part("h1").textContent = title;
    this.#choiceId = choiceId(title);
    const lastOpen = readSave(this.#choiceId).level;
    const left = levels.findIndex(({ id }) => id === lastOpen);
    return this.choose(index ?? Math.max(left, 0));
  }

  /**
   * @param {(() => void) | undefined} sequel It is what Next does in a set of one level.
   * @returns {void}
   */
  leadOnTo(sequel) {
    this.#sequel = sequel;
    this.panel.offerNext(this.#hasNext);
  }

  /** @returns {Level[]} */
  get #levels() {
    return this.#course.levels;
  }

  /** @returns {boolean} */
  get #hasNext() {
    return this.#levels.length > 1 || this.#sequel !== undefined;
  }

  /**
   * @param {number} index
   * @returns {Promise<void>}
   */
  choose(index) {
    const level = this.#levels[index];
    this.#waitingChoices++;
    const open = async () => {
      this.#waitingChoices--;
      const source = await level.open();
      const game = await Game.resume(source, level.id);
      this.#course.index = index;
      this.#refreshLevelList();
      this.#table = new Table(game, this.panel);
      if (this.#levels.length > 1) writeSave(this.#choiceId, { level: level.id });
    };
    return this.#enqueue(open, "This level cannot be played.");
  }

  /**
   * This runs as an action, so it must not wait for `choose`, whose turn comes after its own.
   * @returns {void}
   */
  #goToNextLevel() {
    if (this.#levels.length > 1) this.choose(this.#course.next());
    else this.#sequel?.();
  }

  /**
   * @param {() => unknown} work
   * @param {string} failure What to say if it fails.
   * @returns {Promise<void>}
   */
  #enqueue(work, failure) {
    this.#queue = this.#queue
      .then(work)
      .catch((error) => this.panel.say(`${failure} ${error.message}`, "refusal"))
      .then(() => this.#refreshLevelList());
    return this.#queue;
  }

  /** @returns {void} */
  #refreshLevelList() {
    this.panel.listLevels(this.#course.standings(), this.#course.index);
    // Someone who steps quickly through the list is ahead of the levels that have opened.
    if (this.#waitingChoices === 0) this.panel.levels.selectedIndex = this.#course.index;
    this.panel.offerNext(this.#hasNext);
  }

  /**
   * @param {Action} action
   * @returns {void}
   */
  #do(action) {
    const act = async () => {
      if (!this.#table) return;
      this.#table.board.finish();
      // An action that was meant for an older position is not taken in the new one.
      if (this.#table.game.isStale) await this.#catchUp();
      else await action(this.#table);
    };
    this.#enqueue(act, "That move was not made.");
  }

  /**
   * Goes on from where another tab has taken the game, if one has.
   * @returns {Promise<void>}
   */
  async #catchUp() {
    const stale = this.#table?.game;
    if (!stale?.isStale) return;
    const game = await Game.resume(stale.source, stale.id);
    this.#table = new Table(game, this.panel);
    if (!this.#table.hasWon) this.panel.say("This game has gone on in another tab.");
  }

  /**
   * @param {MouseEvent} event
   * @returns {void}
   */
  #onClick(event) {
    const button = /** @type {Element} */ (event.target).closest(":is(.dock, .all) button");
    if (!(button instanceof HTMLElement)) return;
    const { tool } = button.dataset;
    if (tool) this.#do(this.#tools[tool]);
    else this.#do((table) => table.press(button));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #onKey(event) {
    const isForGame = this.keys.isForGame(event);
    if (!isForGame || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.#actionOf(event.key);
    if (!action) return;
    this.#do(action);
    event.preventDefault();
  }

  /**
   * @param {string} key
   * @returns {Action | undefined}
   */
  #actionOf(key) {
    if (key in KEY_DIRECTIONS) return (table) => table.steer(KEY_DIRECTIONS[key]);
    if (key === " ") return (table) => table.confirm({ takesHint: false });
    if (key === "Enter") {
      return async (table) => {
        if (table.hasWon) this.#do(this.#tools.next);
        else await table.confirm({ takesHint: true });
      };
    }
    if (/^[1-9]$/.test(key)) {
      return (table) => {
        const buttons = this.panel.parts(".choices button, .pad [data-words]");
        return table.press(buttons[Number(key) - 1]);
      };
    }
    const tool = KEY_TOOLS[key.toLowerCase()];
    return tool ? this.#tools[tool] : undefined;
  }
}
