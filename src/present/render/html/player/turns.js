// Makes moves, refuses them and takes them back, and has the result shown.
import { capitalised, changesInWords, moveInFull } from "./describe.js";
import { backwards } from "./glide.js";
import { seriesPrompt } from "./prompts.js";
/** @import { Display } from "./display.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Advice, Beat, Offer } from "./types.js" */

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
   * @param {Beat[]} [beats] Those of the move that has led there.
   * @returns {void}
   */
  #arrive(ways, message, beats) {
    this.hand.moveOn();
    this.display.showPosition(ways, beats);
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
   * @param {{isSteered: boolean}} options See `Game.make`.
   * @returns {Promise<void>}
   */
  async make(offer, options) {
    const before = this.game.now.position;
    const beats = await this.game.source.beats(before, offer);
    await this.game.make(offer, options);
    this.#arrive(offer.ways, "", beats);
    const move = capitalised(moveInFull(this.stage, offer));
    this.panel.speak(`${move}. ${changesInWords(this.stage, before, this.game.now.position)}`);
  }

  /**
   * @param {Offer} offer One that is not legal.
   * @returns {Promise<void>}
   */
  async refuse(offer) {
    this.panel.say(offer.reason ?? "", "refusal");
    this.refresh({ culprit: offer.culprit });
    const beats = await this.game.source.beats(this.game.now.position, offer);
    this.display.board.refuse(offer, beats);
  }

  /** @returns {void} */
  undo() {
    const undone = this.game.undo();
    if (!undone) {
      this.#arrive(null, "There is nothing to undo.");
    } else if (!undone.offer) {
      this.#arrive(null, "The restart is undone.");
    } else {
      this.#arrive(backwards(undone.offer.ways), "");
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
