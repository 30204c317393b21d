// Shares the keyboard between the game and the controls round it. A list or a fold has its own use
// for Space and the arrows, but only for someone who has just come to it by the keyboard.

/** These open a list, as Alt with an arrow does. While it is open, the page gets no keys. */
const LIST_OPENERS = [" ", "Enter"];
/** A list that is shut has no need of these, since Up and Down go through it. */
const KEYS_PAST_A_LIST = ["ArrowLeft", "ArrowRight", "Escape"];

export class KeyShare {
  /** @type {HTMLElement} */
  #board;
  /**
   * What has been done with the control that has the focus. A list has been "stepped" through while
   * it was shut; a control is "used" once it has been opened, or pointed at.
   * @type {"nothing" | "stepped" | "used"}
   */
  #done = "nothing";

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} board
   */
  constructor(root, board) {
    this.#board = board;
    root.addEventListener("pointerdown", () => {
      this.#done = "used";
    });
    root.ownerDocument.addEventListener("keydown", ({ key }) => {
      if (key === "Tab") this.#done = "nothing";
    });
    root.addEventListener("change", () => {
      if (this.#done === "used") this.focusBoard();
    });
    root.addEventListener("click", ({ target, detail }) => {
      const isByPointer = detail > 0;
      const isOnControl = target instanceof Element && target.closest("button, summary");
      if (isByPointer && isOnControl) this.focusBoard();
    });
  }

  /** @returns {void} */
  focusBoard() {
    this.#board.focus({ preventScroll: true });
  }

  /**
   * Says whether a key is the game's. If it is taken from a list, so is the focus.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  isForGame(event) {
    const { key, target } = event;
    if (!(target instanceof Element)) return true;
    const presses = key === " " || key === "Enter";
    if (target.matches("button, a")) return !presses;
    if (target.matches("select") && this.#listTakes(event)) return false;
    if (target.matches("summary")) {
      if (!presses) return true;
      if (key === "Enter" || this.#done === "nothing") {
        this.#done = "used";
        return false;
      }
    }
    // Firefox works a control when Space is let go, whatever became of its press.
    if (target.matches("select") || (presses && target.matches("summary"))) this.focusBoard();
    return true;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  #listTakes({ key, altKey }) {
    if (["Tab", "Shift", "Alt", "Control", "Meta"].includes(key)) return true;
    if (altKey) {
      this.#done = "used";
      return true;
    }
    if (this.#done === "used" || KEYS_PAST_A_LIST.includes(key)) return false;
    if (key === " " && this.#done === "stepped") return false;
    this.#done = LIST_OPENERS.includes(key) ? "used" : "stepped";
    return true;
  }
}
