// The bar above the panes: the level in hand, its best cost, and the update of a stale `expect`.
import { KeyShare } from "../../../../src/present/render/html/player/focus.js";
import { correctionInWords } from "../../editor/corrections.js";
import { showCost } from "../../editor/costs.js";
import type { Editor } from "../../editor/editor.js";
import { element, part } from "../../page/dom.js";

export class LevelBar {
  #picker = part<HTMLSelectElement>("#level");
  #badge = part("#cost");
  #update = part("#update-expect");
  #board = part("#play .board");
  #keys: KeyShare;

  constructor(private editor: Editor) {
    this.#picker.onchange = () => {
      const level = editor.version?.levels[this.#picker.selectedIndex];
      if (level) editor.reveal(level.whole);
    };
    this.#keys = new KeyShare(this.#picker, this.#board);
    this.#picker.onkeydown = (event) => this.#passOn(event);
    this.#update.onclick = () => {
      if (editor.level) editor.correct([editor.level]);
    };
  }

  /** The list lies outside the game, which would not hear the keys that are meant for it. */
  #passOn(event: KeyboardEvent): void {
    if (!this.#board.closest(".chosen") || !this.#keys.isForGame(event)) return;
    event.stopPropagation();
    const isTaken = !this.#board.dispatchEvent(new KeyboardEvent("keydown", event));
    if (isTaken) event.preventDefault();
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
