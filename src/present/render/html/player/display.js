// Shows a game on the board and in the panel. It changes nothing in the game.
import { arrowFor, arrowForTap } from "./arrow.js";
import { attendedPoint } from "./attended.js";
import { Board } from "./board.js";
import { boardInWords, moveInWords } from "./describe.js";
import { isLegal, legalOfferOf } from "./gestures.js";
import { scoreInWords, winInWords } from "./score.js";
/** @import { Game } from "./game.js" */
/** @import { Gestures } from "./gestures.js" */
/** @import { Marks } from "./marks.js" */
/** @import { ListedMove, Panel } from "./panel.js" */
/** @import { Series } from "./series.js" */
/** @import { Advice, Beat, Intent, Offer, Point } from "./types.js" */

/** Past this many, a move that needs a button is only in the list of all moves. */
const MOST_BUTTONS = 12;

/**
 * What the user is in the middle of, between two moves.
 * @typedef {object} Attention
 * @property {Gestures} gestures
 * @property {Series} series
 * @property {Point | null} cursor
 * @property {Offer | undefined} hinted
 */

/**
 * What a button of the pad or of a list of moves means.
 * @type {(button: HTMLElement, gestures: Gestures) => Intent}
 */
export function intentOfButton(button, gestures) {
  const { dir, words, move } = button.dataset;
  if (dir !== undefined) return gestures.steer(Number(dir));
  const offer = gestures.offers.find(
    (offer) => offer.text === move || moveInWords(gestures.stage, offer) === words,
  );
  return offer ? { offer } : { say: "That move is not possible here." };
}

export class Display {
  /**
   * @param {Game} game
   * @param {Panel} panel
   */
  constructor(game, panel) {
    this.game = game;
    this.panel = panel;
    this.stage = game.source.stage;
    this.board = new Board(this.stage);
    panel.setStage(this.stage, this.board.svg, this.board.goalMarkup());
  }

  /**
   * It is false once another game has taken the panel.
   * @returns {boolean}
   */
  get isShown() {
    return this.board.svg.isConnected;
  }

  /**
   * Shows the game's present position, and adds the buttons that its moves need.
   * @param {Offer["ways"] | null} ways With `null`, nothing glides.
   * @param {Beat[]} [beats] Those of the move that has led there.
   * @returns {void}
   */
  showPosition(ways, beats) {
    const { tracks, offers } = this.game.now.position;
    this.board.show(tracks, ways, beats);
    const wanting = offers.filter((offer) => isLegal(offer) && offer.needsButton);
    const room = Math.max(MOST_BUTTONS - this.panel.namedButtons().length, 0);
    this.panel.addButtons(wanting.slice(0, room).map((offer) => moveInWords(this.stage, offer)));
  }

  /**
   * Writes the score and the message line.
   * @param {string} message It gives way to news of a win or of a dead end.
   * @param {Advice | undefined} verdict The advice for the start, once it is known.
   * @returns {void}
   */
  report(message, verdict) {
    const { position, count, cost } = this.game.now;
    const isHopeless = verdict?.kind === "lost";
    const score = [scoreInWords(this.stage, this.game.now)];
    if (isHopeless) score.push("cannot be won");
    this.panel.part(".score").textContent = score.join(" · ");

    if (position.isGoal) {
      this.panel.say(winInWords(this.stage, cost, verdict), "win");
    } else if (isHopeless && count === 0) {
      this.panel.say("This level cannot be won.", "refusal");
    } else if (!position.offers.some(isLegal)) {
      this.panel.say("No move is possible. Undo, or restart.", "refusal");
    } else {
      this.panel.say(message);
    }
    this.panel.showTip(this.game.steps.length === 1);
    this.panel.onReport({ game: this.game, board: this.board, verdict });
  }

  /**
   * Brings the marks on the board, the buttons and the lists up to date.
   * @param {Attention} attention
   * @param {Marks} [passing] Marks that last only until the next refresh.
   * @returns {void}
   */
  refresh({ gestures, series, cursor, hinted }, passing) {
    const sent = series.due[0]?.sends;
    const hintedTap = hinted?.series[series.tapped.length];
    // A series shows where it can begin only if no other move could be meant.
    const isInSeries =
      series.tapped.length > 0 || series.legal.length === gestures.offers.filter(isLegal).length;
    const seriesHeld = sent ? [sent[1]] : series.tapped;
    this.board.mark({
      held: isInSeries ? seriesHeld : (gestures.own[0]?.grip ?? []),
      targets: isInSeries ? series.targets().map((point) => [point]) : gestures.targets(),
      cursor,
      arrow: hintedTap
        ? arrowForTap(this.stage, hintedTap)
        : hinted && arrowFor(this.stage, hinted, gestures.playerAt),
      ...passing,
    });
    this.panel.listMoves(".choices", this.#listed([...gestures.choices(), ...series.choices()]));
    this.#refreshButtons(gestures, hinted);
    this.#refreshNotes();
    const point = attendedPoint(this.game, { gestures, series, cursor, hinted });
    this.panel.floors.follow({ position: this.game.now.position, point, hinted });
  }

  /**
   * @param {Gestures} gestures
   * @param {Offer | undefined} hinted
   * @returns {void}
   */
  #refreshButtons(gestures, hinted) {
    const { game, panel } = this;
    for (const button of panel.parts(".pad button, .choices button")) {
      const offer = legalOfferOf(intentOfButton(button, gestures));
      button.ariaDisabled = String(!offer);
      button.classList.toggle("urged", offer !== undefined && offer === hinted);
    }
    panel.part('[data-tool="undo"]').ariaDisabled = String(game.steps.length === 1);
    panel.part('[data-tool="next"]').classList.toggle("urged", game.now.position.isGoal);
  }

  /**
   * The long lists are written only while they are open.
   * @returns {void}
   */
  #refreshNotes() {
    const { position } = this.game.now;
    if (this.panel.part(".all").matches("[open]")) {
      this.panel.listMoves(".all div", this.#listed(position.offers.filter(isLegal)));
    }
    if (this.panel.part(".words").matches("[open]")) {
      this.panel.describeBoard(boardInWords(this.stage, position, this.board.stops));
    }
  }

  /**
   * @param {Offer[]} offers
   * @returns {ListedMove[]}
   */
  #listed(offers) {
    return offers.map((offer) => ({ text: offer.text, words: moveInWords(this.stage, offer) }));
  }
}
