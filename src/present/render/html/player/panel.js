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

/** In the order of their buttons. @type {[Dir, string, string][]} */
const PAD = [
  [6, "←", "West"], [7, "↖", "North-west"], [5, "↙", "South-west"], [0, "↑", "North"], [4, "↓", "South"],
  [1, "↗", "North-east"], [3, "↘", "South-east"], [2, "→", "East"], [8, "▲", "Up"], [9, "▼", "Down"],
];

const MEANS = {
  direction: "swipe, tap where to go, or use the arrows",
  tap: "tap its place on the board",
  drag: "drag; or tap to choose, then tap where to",
  shift: "drag; or tap to choose, then use the arrows",
  button: "use its button",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export class Panel {
  /** @param {HTMLElement} root */
  constructor(root) {
    root.classList.add("player");
    root.innerHTML = MARKUP;
    this.root = root;
    this.levels = /** @type {HTMLSelectElement} */ (this.part(".levels"));
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  /** @param {string} selector */
  parts(selector) {
    return /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(selector)]);
  }

  /** @param {string[]} names */
  nameLevels(names) {
    if (this.levels.length !== names.length) this.levels.replaceChildren(...names.map(() => element("option")));
    names.forEach((name, index) => (this.levels.options[index].text = name));
    this.part('[data-tool="next"]').hidden = names.length < 2;
    // A file that is one level names it after its title, or else "1".
    this.levels.hidden = names.length < 2 && [this.part("h1").textContent, "1"].includes(names[0].replace(/^✓ /, ""));
  }

  /** @param {Stage} stage @param {SVGElement} board @param {string} goalMarkup */
  setStage(stage, board, goalMarkup) {
    this.part(".briefing").replaceChildren(...stage.briefing.map((paragraph) => element("p", paragraph)));
    this.part(".board").replaceChildren(board);
    this.part(".goal").hidden = !stage.goal;
    this.part(".goal").ariaLabel = `The goal, row by row: ${stage.goal?.words}`;
    this.part(".goal div").innerHTML = goalMarkup;
    const entries = stage.legend.map(({ icons, name }) => {
      const entry = element("li", name);
      entry.insertAdjacentHTML("afterbegin", icons.map((icon) => `<svg viewBox="-32 -32 64 64" aria-hidden="true">${icon}</svg>`).join(""));
      return entry;
    });
    this.part(".legend").replaceChildren(...entries);
    const lessons = stage.lessons.map(({ name, means, effect }) =>
      element("li", element("b", capitalised(name)), `: ${MEANS[means]}.${effect && ` It ${effect}.`}`),
    );
    this.part(".lessons").replaceChildren(...lessons);
    const arrows = PAD.filter(([dir]) => stage.directions.includes(dir)).map(([dir, arrow, name]) => {
      const button = Object.assign(element("button", arrow), { ariaLabel: name, title: name });
      button.dataset.dir = String(dir);
      return button;
    });
    this.part(".pad").replaceChildren(...arrows);
    this.addButtons(stage.buttons);
  }

  /** Each gets one, after those that there are. @param {string[]} moves In words. */
  addButtons(moves) {
    const known = this.parts(".pad [data-words]").map(({ dataset }) => dataset.words);
    for (const words of new Set(moves.filter((words) => !known.includes(words)))) {
      const button = element("button", capitalised(words));
      button.dataset.words = words;
      this.part(".pad").append(button);
    }
  }

  /**
   * The buttons that there are get new texts.
   * @param {".all div" | ".choices"} selector
   * @param {{text: string, words: string}[]} moves
   */
  listMoves(selector, moves) {
    const list = this.part(selector);
    const hadFocus = list.contains(document.activeElement);
    while (list.children.length > moves.length) list.lastChild?.remove();
    while (list.children.length < moves.length) list.append(element("button"));
    const buttons = this.parts(`${selector} button`);
    buttons.forEach((button, index) => {
      button.textContent = capitalised(moves[index].words);
      button.dataset.move = moves[index].text;
    });
    if (selector === ".choices") buttons.at(-1)?.scrollIntoView({ block: "nearest" });
    if (hadFocus && !list.contains(document.activeElement)) (buttons.at(-1) ?? this.part(".board")).focus();
  }

  /** @param {string[]} lines */
  describeBoard(lines) {
    this.part(".words ul").replaceChildren(...lines.map((line) => element("li", line)));
  }

  /** @param {string} text @param {"plain" | "refusal" | "win"} [tone] */
  say(text, tone = "plain") {
    // A new node is announced even if its text is the same.
    this.part(".message").replaceChildren(element("span", text));
    this.part(".message").dataset.tone = tone;
  }

  /** For a screen reader alone. @param {string} text */
  speak(text) {
    this.part(".spoken").replaceChildren(element("span", text));
  }
}
