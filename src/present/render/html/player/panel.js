// The text and the buttons round the board. No button moves or is made anew during a level, so a
// finger and the keyboard's focus stay where they are.
import { fillCross } from "./cross.js";
import { capitalised } from "./describe.js";
import { element, partOf } from "./elements.js";
import { FloorView } from "./floors.js";
import { Folds } from "./folds.js";
import { lessonInWords } from "./lessons.js";
import { SCREEN_MARKUP } from "./markup.js";
import { shortcutEntries } from "./shortcuts.js";
/** @import { Standing } from "./course.js" */
/** @import { Situation } from "./curtain.js" */
/** @import { Stage } from "./types.js" */

/**
 * A move as `maze solve` writes it, and in words.
 * @typedef {{text: string, words: string}} ListedMove
 */

/** @type {(entry: Stage["legend"][number]) => HTMLElement} */
function legendEntry({ icons, name }) {
  const pictures = icons.map(
    (icon) => `<svg viewBox="-32 -32 64 64" aria-hidden="true">${icon}</svg>`,
  );
  const entry = element("li", name);
  entry.insertAdjacentHTML("afterbegin", pictures.join(""));
  return entry;
}

/** @type {(stage: Stage, lesson: Stage["lessons"][number]) => HTMLElement} */
function lessonEntry(stage, lesson) {
  return element("li", element("b", capitalised(lesson.name)), `: ${lessonInWords(stage, lesson)}`);
}

/** @type {(standing: Standing) => string} */
function levelInList({ name, won, isHopeless }) {
  if (isHopeless) return `${name} (cannot be won)`;
  return won === undefined ? name : `✓ ${name}`;
}

export class Panel {
  /**
   * It is told how things stand after each move, and when more is known of the level.
   * @type {(situation: Situation) => void}
   */
  onReport = () => {};
  /** @type {Stage | undefined} */
  #stage;

  /** @param {HTMLElement} root */
  constructor(root) {
    root.classList.add("player", "screen");
    root.innerHTML = SCREEN_MARKUP;
    this.root = root;
    this.levels = /** @type {HTMLSelectElement} */ (this.part(".levels"));
    this.folds = new Folds(root);
    this.floors = new FloorView(this.part(".scene"));
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  part(selector) {
    return partOf(this.root, selector);
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement[]}
   */
  parts(selector) {
    return /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(selector)]);
  }

  /**
   * The buttons of the pad that have a move's words, and not an arrow.
   * @returns {HTMLElement[]}
   */
  namedButtons() {
    return this.parts(".pad [data-words]");
  }

  /**
   * @param {Standing[]} levels There may be none yet.
   * @param {number} present
   * @returns {void}
   */
  listLevels(levels, present) {
    if (this.levels.length !== levels.length) {
      this.levels.replaceChildren(...levels.map(() => element("option")));
    }
    for (const [index, standing] of levels.entries()) {
      this.levels.options[index].text = levelInList(standing);
    }
    this.part(".level-name span").textContent = levels[present]?.name ?? "";
    this.part(".level-name").classList.toggle("won", levels[present]?.won !== undefined);
    const isAlone = levels.length < 2;
    this.part(".progress").textContent = isAlone ? "" : `· ${present + 1} of ${levels.length}`;
    // A file that is one level names it after its title, or else "1". That is not worth showing.
    const dullNames = [this.part("h1").textContent, "1"];
    this.levels.hidden = isAlone && levels.every(({ name }) => dullNames.includes(name));
    this.part("hgroup").classList.toggle("alone", this.levels.hidden);
  }

  /**
   * @param {boolean} hasNext Whether there is another level to go on to.
   * @returns {void}
   */
  offerNext(hasNext) {
    const button = this.part('[data-tool="next"]');
    if (button.hidden === !hasNext) return;
    button.hidden = !hasNext;
    this.#listKeys();
  }

  /** @returns {void} */
  #listKeys() {
    if (!this.#stage) return;
    const buttons = this.namedButtons().map(({ textContent }) => textContent ?? "");
    const hasNext = !this.part('[data-tool="next"]').hidden;
    this.part(".keys ul").replaceChildren(...shortcutEntries(this.#stage, { buttons, hasNext }));
  }

  /**
   * Shows all that stays the same during a level.
   * @param {Stage} stage
   * @param {SVGSVGElement} board
   * @param {string} goalMarkup
   * @returns {void}
   */
  setStage(stage, board, goalMarkup) {
    this.#stage = stage;
    this.folds.setRules(stage.briefing);
    this.part(".board").replaceChildren(board);

    this.part(".goal").hidden = !stage.goal;
    this.part(".goal").ariaLabel = `The goal, row by row: ${stage.goal?.words}`;
    this.part(".goal div").innerHTML = goalMarkup;
    this.part(".legend").replaceChildren(...stage.legend.map(legendEntry));
    this.part(".lessons").replaceChildren(
      ...stage.lessons.map((lesson) => lessonEntry(stage, lesson)),
    );

    const dock = this.part(".dock");
    dock.hidden = false;
    dock.classList.toggle("has-cross", stage.directions.length > 0);
    dock.classList.toggle("has-choices", stage.needsPointer);
    fillCross(this.part(".cross"), stage);
    this.part(".named").replaceChildren();
    this.addButtons(stage.buttons);
    this.#listKeys();
    this.floors.setBoard(stage, board);
  }

  /**
   * Each move that has no button yet gets one, after those that there are.
   * @param {string[]} moves In words.
   * @returns {void}
   */
  addButtons(moves) {
    const known = this.namedButtons().map(({ dataset }) => dataset.words);
    for (const words of new Set(moves)) {
      if (known.includes(words)) continue;
      const button = element("button", capitalised(words));
      button.dataset.words = words;
      this.part(".named").append(button);
    }
    if (this.namedButtons().length > known.length) this.#listKeys();
  }

  /**
   * The buttons that the list already has get new texts, so that they keep the focus.
   * @param {".all div" | ".choices"} selector
   * @param {ListedMove[]} moves
   * @returns {void}
   */
  listMoves(selector, moves) {
    const list = this.part(selector);
    const hadFocus = list.contains(document.activeElement);
    while (list.children.length > moves.length) list.lastChild?.remove();
    while (list.children.length < moves.length) list.append(element("button"));

    const buttons = this.parts(`${selector} button`);
    for (const [index, button] of buttons.entries()) {
      button.textContent = capitalised(moves[index].words);
      button.dataset.move = moves[index].text;
    }

    const hasLostFocus = hadFocus && !list.contains(document.activeElement);
    if (hasLostFocus) {
      const heir = buttons.at(-1) ?? this.part(".board");
      heir.focus();
    }
  }

  /**
   * @param {string[]} lines
   * @returns {void}
   */
  describeBoard(lines) {
    this.part(".words ul").replaceChildren(...lines.map((line) => element("li", line)));
  }

  /**
   * Writes the message line.
   * @param {string} text
   * @param {"plain" | "refusal" | "win"} [tone]
   * @returns {void}
   */
  say(text, tone = "plain") {
    // A new node is announced even if its text is the same.
    this.part(".message").replaceChildren(element("span", text));
    this.part(".message").dataset.tone = tone;
  }

  /**
   * On a small screen the lessons are put away, so the first of them shows until play has begun.
   * @param {boolean} isWanted
   * @returns {void}
   */
  showTip(isWanted) {
    const lesson = this.part(".lessons").firstElementChild?.textContent ?? "";
    // A button with a name needs no telling.
    const isObvious = this.#stage?.lessons[0]?.means === "button";
    this.part(".message").dataset.tip = isWanted && !isObvious ? lesson : "";
  }

  /**
   * Says something to a screen reader alone.
   * @param {string} text
   * @returns {void}
   */
  speak(text) {
    this.part(".spoken").replaceChildren(element("span", text));
  }
}
