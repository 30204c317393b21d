// Makes moves, refuses them and takes them back, and has the result shown.
import { capitalised, changesInWords, moveInWords } from "./describe.js";
import { backwards } from "./glide.js";
import { seriesPrompt } from "./prompts.js";
/** @import { Display } from "./display.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Advice, Offer } from "./types.js" */

export class Turns {
  /**
   * The advice for the start, once it has come.
   * @type {Advice | undefined}
   */
  verdict;

  /**
   * @param {Display} display
   * @param {Hand} hand
   */
  constructor(display, hand) {
    const { game, panel, stage } = display;
    this.display = display;
    this.hand = hand;
    this.game = game;
    this.panel = panel;
    this.stage = stage;
    this.#arrive(null, "");
    game.source.advise(game.steps[0].position).then((verdict) => {
      this.verdict = verdict;
      const changesReport = verdict.kind === "lost" || game.now.position.isGoal;
      if (display.isShown && changesReport) display.report("", verdict);
    });
  }

  /**
   * Takes up the position that the game has just come to.
   * @param {Offer["ways"] | null} ways With `null`, nothing glides.
   * @param {string} message
   * @returns {void}
   */
  #arrive(ways, message) {
    this.hand.moveOn();
    this.display.showPosition(ways);
    this.display.report(message || seriesPrompt(this.stage, this.hand), this.verdict);
    this.refresh();
  }

  /**
   * @param {Marks} [passing] Marks that last only until the next refresh.
   * @returns {void}
   */
  refresh(passing) {
    this.display.refresh(this.hand, passing);
  }

  /**
   * @param {Offer} offer A legal one.
   * @returns {Promise<void>}
   */
  async make(offer) {
    const before = this.game.now.position;
    await this.game.make(offer);
    this.#arrive(offer.ways, "");
    const move = capitalised(moveInWords(this.stage, offer));
    this.panel.speak(`${move}. ${changesInWords(this.stage, before, this.game.now.position)}`);
  }

  /**
   * @param {Offer} offer One that is not legal.
   * @returns {void}
   */
  refuse({ reason, culprit }) {
    this.panel.say(reason ?? "", "refusal");
    this.refresh({ culprit });
  }

  /** @returns {void} */
  undo() {
    const undone = this.game.undo();
    if (!undone) {
      this.#arrive(null, "There is nothing to undo.");
    } else if (!undone.offer) {
      this.#arrive(null, "The restart is undone.");
    } else {
      /** @type {Offer["ways"]} */
      const waysBack = undone.offer.ways.map(([piece, way]) => [piece, backwards(way)]);
      this.#arrive(waysBack, "");
      const changes = changesInWords(this.stage, undone.position, this.game.now.position);
      this.panel.speak(`Undone. ${changes}`);
    }
  }

  /** @returns {Promise<void>} */
  async restart() {
    if (this.game.now.count === 0) return;
    await this.game.make(null);
    this.#arrive(null, "Restarted. Undo takes that back.");
  }
}
