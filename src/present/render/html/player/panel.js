// The text and the buttons round the board. No button moves or is made anew during a level, so a
// finger and the keyboard's focus stay where they are.
import { capitalised } from "./describe.js";
/** @import { Dir, Stage } from "./types.js" */

const MARKUP = `
<header><h1></h1><select class="levels" aria-label="Level" autocomplete="off"></select></header>
<div class="briefing"></div>
<div class="table">
  <div class="board" tabindex="0" role="application" aria-label="The board. Arrow keys play; C explores it."></div>
  <p class="score"></p>
  <p class="message" role="status"></p>
  <p class="spoken" aria-live="polite"></p>
  <div class="pad" role="group" aria-label="Moves"></div>
  <div class="tools">
    <button data-tool="undo">Undo</button><button data-tool="restart">Restart</button>
    <button data-tool="hint">Hint</button><button data-tool="next">Next level</button>
  </div>
  <div class="choices" role="group" aria-label="Moves of what is chosen"></div>
</div>
<div class="notes">
  <figure class="goal" role="img"><figcaption>The goal</figcaption><div></div></figure>
  <ul class="legend" aria-label="Legend"></ul>
  <ul class="lessons" aria-label="How to move"></ul>
  <details class="all"><summary>All moves</summary><div></div></details>
  <details class="words"><summary>The board in words</summary><ul></ul></details>
  <details><summary>Keys</summary><ul>
    <li><kbd>Arrows</kbd> move; <kbd>Home</kbd> <kbd>PgUp</kbd> <kbd>End</kbd> <kbd>PgDn</kbd> diagonally; <kbd>&lt;</kbd> <kbd>&gt;</kbd> up and down</li>
    <li><kbd>C</kbd> shows a cursor, and <kbd>Enter</kbd> taps its cell; <kbd>Esc</kbd> puts it away</li>
    <li><kbd>P</kbd> chooses the next piece</li>
    <li><kbd>Space</kbd> is the first button with a name; <kbd>1</kbd> to <kbd>9</kbd> are each of them</li>
    <li><kbd>U</kbd> undoes, <kbd>R</kbd> restarts, <kbd>N</kbd> is the next level</li>
    <li><kbd>H</kbd> gives a hint, and <kbd>Enter</kbd> takes it</li>
  </ul></details>
</div>`;

/**
 * The directions, in the order of their buttons.
 * @type {{dir: Dir, arrow: string, name: string}[]}
 */
const PAD = [
  { dir: 6, arrow: "←", name: "West" },
  { dir: 7, arrow: "↖", name: "North-west" },
  { dir: 5, arrow: "↙", name: "South-west" },
  { dir: 0, arrow: "↑", name: "North" },
  { dir: 4, arrow: "↓", name: "South" },
  { dir: 1, arrow: "↗", name: "North-east" },
  { dir: 3, arrow: "↘", name: "South-east" },
  { dir: 2, arrow: "→", name: "East" },
  { dir: 8, arrow: "▲", name: "Up" },
  { dir: 9, arrow: "▼", name: "Down" },
];

/**
 * A move as `maze solve` writes it, and in words.
 * @typedef {{text: string, words: string}} ListedMove
 */

/** How each kind of move is asked for. */
const MEANS = {
  direction: "swipe, tap where to go, or use the arrows",
  tap: "tap its place on the board",
  series: "tap the marked cells that you mean, one after another",
  drag: "drag; or tap to choose, then tap where to",
  shift: "drag; or tap to choose, then use the arrows",
  button: "use its button",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @type {(entry: Stage["legend"][number]) => HTMLElement} */
function legendEntry({ icons, name }) {
  const pictures = icons.map(
    (icon) => `<svg viewBox="-32 -32 64 64" aria-hidden="true">${icon}</svg>`,
  );
  const entry = element("li", name);
  entry.insertAdjacentHTML("afterbegin", pictures.join(""));
  return entry;
}

/** @type {(lesson: Stage["lessons"][number]) => HTMLElement} */
function lessonEntry({ name, means, effect }) {
  const outcome = effect ? ` It ${effect}.` : "";
  return element("li", element("b", capitalised(name)), `: ${MEANS[means]}.${outcome}`);
}

/** @type {(direction: (typeof PAD)[number]) => HTMLElement} */
function arrowButton({ dir, arrow, name }) {
  const button = element("button", arrow);
  button.ariaLabel = name;
  button.title = name;
  button.dataset.dir = String(dir);
  return button;
}

export class Panel {
  /** @param {HTMLElement} root */
  constructor(root) {
    root.classList.add("player");
    root.innerHTML = MARKUP;
    this.root = root;
    this.levels = /** @type {HTMLSelectElement} */ (this.part(".levels"));
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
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
   * @param {{name: string, isWon: boolean}[]} levels There may be none yet.
   * @returns {void}
   */
  listLevels(levels) {
    if (this.levels.length !== levels.length) {
      this.levels.replaceChildren(...levels.map(() => element("option")));
    }
    for (const [index, { name, isWon }] of levels.entries()) {
      this.levels.options[index].text = isWon ? `✓ ${name}` : name;
    }
    const isAlone = levels.length < 2;
    this.part('[data-tool="next"]').hidden = isAlone;
    // A file that is one level names it after its title, or else "1". That is not worth showing.
    const dullNames = [this.part("h1").textContent, "1"];
    this.levels.hidden = isAlone && levels.every(({ name }) => dullNames.includes(name));
  }

  /**
   * Shows all that stays the same during a level.
   * @param {Stage} stage
   * @param {SVGElement} board
   * @param {string} goalMarkup
   * @returns {void}
   */
  setStage(stage, board, goalMarkup) {
    const paragraphs = stage.briefing.map((paragraph) => element("p", paragraph));
    this.part(".briefing").replaceChildren(...paragraphs);
    this.part(".board").replaceChildren(board);

    this.part(".goal").hidden = !stage.goal;
    this.part(".goal").ariaLabel = `The goal, row by row: ${stage.goal?.words}`;
    this.part(".goal div").innerHTML = goalMarkup;
    this.part(".legend").replaceChildren(...stage.legend.map(legendEntry));
    this.part(".lessons").replaceChildren(...stage.lessons.map(lessonEntry));

    const directions = PAD.filter(({ dir }) => stage.directions.includes(dir));
    this.part(".pad").replaceChildren(...directions.map(arrowButton));
    this.addButtons(stage.buttons);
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
      this.part(".pad").append(button);
    }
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
    if (selector === ".choices") buttons.at(-1)?.scrollIntoView({ block: "nearest" });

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
   * Says something to a screen reader alone.
   * @param {string} text
   * @returns {void}
   */
  speak(text) {
    this.part(".spoken").replaceChildren(element("span", text));
  }
}
