// The card that comes up over the board when a level is over: a win, the game's ending, or word
// that the level cannot be won.
import { throwConfetti } from "./confetti.js";
import { isStillToWin, isWonAtBest } from "./course.js";
import { partOf } from "./elements.js";
import { endingEntry, endingInWords } from "./ending.js";
/** @import { Board } from "./board.js" */
/** @import { Course } from "./course.js" */
/** @import { Game, Step } from "./game.js" */
/** @import { Advice, Point } from "./types.js" */

/**
 * How things stand on the table.
 * @typedef {object} Situation
 * @property {Game} game
 * @property {Board} board
 * @property {Advice | undefined} verdict The advice for the start, once it is known.
 */

/**
 * Where the card can lead.
 * @typedef {object} Exits
 * @property {() => Course} course
 * @property {() => boolean} hasNext
 * @property {() => void} next
 * @property {() => void} again
 * @property {(index: number) => void} open
 */

const CONFETTI_COUNTS = { win: 40, ending: 90 };

export class Curtain {
  /** @type {HTMLElement} */
  #card;
  /** @type {HTMLElement} */
  #air;
  /** @type {Exits} */
  #exits;
  /** @type {Situation | undefined} */
  #situation;
  /**
   * The step for which the card is up, or is waiting for the pieces to come to rest.
   * @type {Step | undefined}
   */
  #step;
  /** Whether some level was still to be won when the present one was opened. */
  #wasUnfinished = false;

  /**
   * @param {HTMLElement} root
   * @param {Exits} exits
   */
  constructor(root, exits) {
    this.#card = partOf(root, ".card");
    this.#air = partOf(root, ".air");
    this.#exits = exits;
    partOf(this.#card, ".onward").onclick = exits.next;
    partOf(this.#card, ".again").onclick = exits.again;
    partOf(this.#card, ".close").onclick = () => this.#lower();
  }

  /**
   * Raises the card if the level is over, and takes it away if not.
   * @param {Situation} situation
   * @returns {Promise<void>}
   */
  async update(situation) {
    const { game, board, verdict } = situation;
    const course = this.#exits.course();
    const step = game.now;
    const { isGoal } = step.position;
    const isJustOpened = game !== this.#situation?.game;
    this.#situation = situation;
    if (isJustOpened) this.#wasUnfinished = course.standings().some(isStillToWin);

    const isHopeless = verdict?.kind === "lost";
    if (isGoal || isHopeless) {
      course.note(game.id, { won: isGoal ? step.cost : undefined, verdict });
    }
    const isOver = isGoal || (isHopeless && step.count === 0 && course.levels.length > 1);
    if (isOver && step === this.#step) {
      this.#write(situation);
      return;
    }
    this.#lower();
    this.#step = isOver ? step : undefined;
    if (!isOver) return;

    await board.whenStill();
    if (step !== this.#step) return;
    this.#write(this.#situation);
    this.#raise(situation, { celebrates: isGoal && !isJustOpened });
  }

  /** @returns {void} */
  #lower() {
    const hadFocus = this.#card.contains(document.activeElement);
    this.#card.hidden = true;
    if (hadFocus) this.#situation?.board.svg.parentElement?.focus({ preventScroll: true });
  }

  /**
   * The card stands at the board's edge, clear of the player's piece, where the confetti starts.
   * @param {Situation} situation
   * @param {{celebrates: boolean}} options
   * @returns {void}
   */
  #raise({ game, board }, { celebrates }) {
    const { player } = board.stage;
    const at = player === null ? undefined : game.now.position.tracks[player][0]?.at;
    const { left, top, width, height } = this.#air.getBoundingClientRect();
    const toScreen = board.svg.getScreenCTM();
    const spot = at && toScreen && new DOMPoint(...at).matrixTransform(toScreen);
    /** @type {Point} */
    const from = spot ? [spot.x - left, spot.y - top] : [width / 2, height / 2];

    this.#card.dataset.side = from[1] > height / 2 ? "top" : "bottom";
    const free = (height - board.svg.getBoundingClientRect().height) / 2;
    this.#card.style.setProperty("--free", `${free}px`);
    this.#card.hidden = false;
    const isEnding = this.#card.classList.contains("ending");
    if (celebrates) throwConfetti(this.#air, from, CONFETTI_COUNTS[isEnding ? "ending" : "win"]);
  }

  /**
   * @param {Situation} situation
   * @returns {void}
   */
  #write({ game, verdict }) {
    const course = this.#exits.course();
    const standings = course.standings();
    const { position, cost, count } = game.now;
    const best = verdict?.kind === "best" ? verdict.cost : undefined;
    const isBest = position.isGoal && isWonAtBest({ won: cost, best });
    const isAnyLeft = standings.some(isStillToWin);
    const isLast = course.following() === undefined;
    const isEnding = standings.length > 1 && (isLast || (this.#wasUnfinished && !isAnyLeft));

    let look = { medal: "hopeless", heading: "No way to win" };
    if (position.isGoal) look = { medal: "won", heading: "Solved!" };
    if (isBest) look = { medal: "best", heading: "Perfect!" };
    const ending = isEnding ? endingInWords(standings) : undefined;
    const listed = isEnding ? standings : [];
    const entries = listed.map((standing, index) =>
      endingEntry(standing, () => this.#exits.open(index)),
    );

    const card = this.#card;
    card.classList.toggle("ending", isEnding);
    partOf(card, "[data-medal]").dataset.medal = isEnding && !isAnyLeft ? "best" : look.medal;
    partOf(card, "h2").textContent = ending?.heading ?? look.heading;
    partOf(card, ".summary").textContent = ending?.summary ?? "";
    partOf(card, "ol").replaceChildren(...entries);
    partOf(card, ".onward").hidden = isEnding ? !isAnyLeft : !this.#exits.hasNext();
    partOf(card, ".again").hidden = count === 0;
  }
}
