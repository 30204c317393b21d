// What folds away to leave room for the board: the rules, and the notes on how to play.
import { element, partOf } from "./elements.js";
import { fingerprint, readSave, writeSave } from "./saves.js";

export class Folds {
  /** @type {HTMLElement} */
  #root;
  /** What the folding of the present rules is saved under. */
  #rulesId = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    const fold = partOf(root, ".fold");
    fold.onclick = () => {
      const isFolded = fold.ariaExpanded === "true";
      this.#foldRules(isFolded);
      writeSave(this.#rulesId, { isFolded });
    };
    const help = partOf(root, ".help");
    help.onclick = () => this.showNotes(help.ariaExpanded !== "true");
    partOf(root, ".notes .close").onclick = () => {
      this.showNotes(false);
      help.focus();
    };
    partOf(root, ".scene").addEventListener("pointerdown", () => this.showNotes(false));
  }

  /**
   * Rules are shown until the player folds them, so words that are new are always seen.
   * @param {string[]} paragraphs
   * @returns {void}
   */
  setRules(paragraphs) {
    const shown = paragraphs.map((paragraph) => element("p", paragraph));
    partOf(this.#root, ".briefing").replaceChildren(...shown);
    partOf(this.#root, ".fold").hidden = paragraphs.length === 0;
    this.#rulesId = `rules-${fingerprint(paragraphs.join())}`;
    this.#foldRules(paragraphs.length === 0 || readSave(this.#rulesId).isFolded === true);
  }

  /**
   * @param {boolean} isFolded
   * @returns {void}
   */
  #foldRules(isFolded) {
    partOf(this.#root, ".fold").ariaExpanded = String(!isFolded);
    partOf(this.#root, ".briefing").hidden = isFolded;
  }

  /**
   * Where there is room beside the board, the style sheet shows the notes whatever this says.
   * @param {boolean} isOpen
   * @returns {void}
   */
  showNotes(isOpen) {
    partOf(this.#root, ".help").ariaExpanded = String(isOpen);
    partOf(this.#root, ".notes").classList.toggle("open", isOpen);
  }
}
