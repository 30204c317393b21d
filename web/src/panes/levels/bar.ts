// The bar above the panes: the level in hand, its best cost, and the update of a stale `expect`.
import { correctionInWords } from "../../editor/corrections.js";
import { showCost } from "../../editor/costs.js";
import type { Editor } from "../../editor/editor.js";
import { element, part } from "../../page/dom.js";

/** The keys that a closed list and a game would both take. */
const KEYS_OF_PLAY = /^( |Arrow.*|Home|End|Page.*)$/;

export class LevelBar {
  #picker = part<HTMLSelectElement>("#level");
  #badge = part("#cost");
  #update = part("#update-expect");
  /** Whether the list has the keyboard only because it was clicked. */
  #wasClicked = false;

  constructor(private editor: Editor) {
    this.#picker.onchange = () => {
      const level = editor.version?.levels[this.#picker.selectedIndex];
      if (level) editor.reveal(level.whole);
      if (this.#wasClicked) this.#focusGame();
    };
    this.#picker.onpointerdown = () => {
      this.#wasClicked = true;
    };
    this.#picker.onblur = () => {
      this.#wasClicked = false;
    };
    this.#picker.onkeydown = (event) => this.#passOn(event);
    this.#update.onclick = () => {
      if (editor.level) editor.correct([editor.level]);
    };
  }

  #focusGame(): HTMLElement | null {
    const board = document.querySelector<HTMLElement>("#play.chosen .board");
    board?.focus({ preventScroll: true });
    return board;
  }

  /** A player who has opened the list and closed it again means the next key for the game. */
  #passOn(event: KeyboardEvent): void {
    if (!this.#wasClicked || !KEYS_OF_PLAY.test(event.key)) return;
    const board = this.#focusGame();
    if (!board) return;
    event.preventDefault();
    event.stopPropagation();
    board.dispatchEvent(new KeyboardEvent("keydown", event));
  }

  show(): void {
    const { version, level, costs } = this.editor;
    const names = version?.levels.map(({ name }) => name) ?? [];
    // The options that there are stay, so that a list that is open is not disturbed.
    if (this.#picker.length !== names.length) {
      this.#picker.replaceChildren(...names.map(() => element("option", {})));
    }
    for (const [index, name] of names.entries()) {
      const option = this.#picker.options[index];
      if (option.text !== name) option.text = name;
    }
    this.#picker.selectedIndex = level?.index ?? -1;
    this.#picker.title = level?.name ?? "";
    this.#picker.hidden = !level;
    this.#badge.hidden = !level;
    if (level) showCost(this.#badge, costs.of(level));

    const correction = level && costs.corrections.of(level);
    this.#update.hidden = !correction;
    this.#update.title = correction ? correctionInWords(correction) : "";
  }
}
