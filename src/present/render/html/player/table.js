// One level on the table: what each tap, drag, key and button does.
import { arrowFor } from "./arrow.js";
import { firstStop, nextStop } from "./cursor.js";
import { whatIsAt, whereIs } from "./describe.js";
import { Display, intentOfButton } from "./display.js";
import { Drag } from "./dragging.js";
import { minus } from "./geometry.js";
import { isLegal, legalOfferOf } from "./gestures.js";
import { Hand } from "./hand.js";
import { askForHint } from "./hints.js";
import { cursorPrompt, holdPrompt, seriesPrompt } from "./prompts.js";
import { Turns } from "./turns.js";
/** @import { Game } from "./game.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Dir, Intent, Point, Position } from "./types.js" */

export class Table {
  /** @type {Hand} */
  #hand;
  /** @type {Turns} */
  #turns;
  /**
   * The drag that is under way.
   * @type {Drag | undefined}
   */
  #drag;

  /**
   * @param {Game} game
   * @param {Panel} panel
   */
  constructor(game, panel) {
    const display = new Display(game, panel);
    this.game = game;
    this.panel = panel;
    this.stage = game.source.stage;
    this.board = display.board;
    this.#hand = new Hand(game);
    this.#turns = new Turns(display, this.#hand);
  }

  /** @returns {Position} */
  get #position() {
    return this.game.now.position;
  }

  /** @returns {boolean} */
  get hasWon() {
    return this.#position.isGoal;
  }

  /** @returns {void} */
  refresh() {
    this.#turns.refresh();
  }

  /**
   * A gesture that points at a place lets go after its move. Keys and buttons keep hold, so that
   * they can move the same piece again.
   * @param {Intent} intent
   * @param {{letsGo?: boolean, isSteered?: boolean}} [options] A move is steered if an arrow key or
   * its button asks for it.
   * @returns {Promise<void>}
   */
  async #carryOut(intent, { letsGo = false, isSteered = false } = {}) {
    if (this.hasWon) return;
    const hand = this.#hand;
    if ("offer" in intent) {
      if (letsGo) hand.held = null;
      if (isLegal(intent.offer)) await this.#turns.make(intent.offer, { isSteered });
      else await this.#turns.refuse(intent.offer);
      return;
    }
    if ("hold" in intent) {
      hand.hold(intent.hold);
      const heldAt = hand.gestures.own[0]?.grip?.[0];
      this.panel.say(holdPrompt(this.stage, this.#position, hand));
      this.panel.speak(heldAt ? whereIs(this.stage, heldAt) : "");
    } else if ("tapped" in intent) {
      hand.goOnWithSeries(intent.tapped);
      this.panel.say(seriesPrompt(this.stage, hand));
    } else {
      hand.tapped = [];
      this.panel.say(intent.say, "refusal");
    }
    this.refresh();
  }

  /**
   * A move may be asked for at a place where nothing is drawn, so a point snaps to those too.
   * @param {Point} point
   * @returns {Point}
   */
  #snap(point) {
    const places = this.#position.offers.flatMap(({ grip, taps }) => [...(grip ?? []), ...taps]);
    return this.board.snap(point, places);
  }

  /**
   * @param {Point} point
   * @returns {Promise<void>}
   */
  tap(point) {
    this.#hand.cursor = null;
    return this.#carryOut(this.#hand.intentOfTap(this.#snap(point)), { letsGo: true });
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @returns {Intent}
   */
  #intentOfDrag(from, to) {
    return this.#hand.intentOfDrag(from, to, (point) => this.#snap(point));
  }

  /**
   * Has what is dragged follow, and shows the move that the drag would make if it ended here.
   * @param {Point} from
   * @param {Point} to
   * @returns {void}
   */
  preview(from, to) {
    // A key may have made a move while the finger was down.
    if (this.#drag?.position !== this.#position) {
      const table = { game: this.game, hand: this.#hand, board: this.board };
      this.#drag = new Drag(table, this.#snap(from));
    }
    this.#drag.follow(minus(to, from));
    const offer = legalOfferOf(this.#intentOfDrag(from, to));
    const { playerAt } = this.#hand.gestures;
    const arrow = offer && this.#drag.ahead(arrowFor(this.stage, offer, playerAt));
    this.#turns.refresh({ arrow, held: [] });
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @returns {Promise<void>}
   */
  async drag(from, to) {
    this.#hand.cursor = null;
    this.#endDrag();
    try {
      await this.#carryOut(this.#intentOfDrag(from, to), { letsGo: true });
    } finally {
      // By now the finger may be dragging something else.
      if (!this.#drag) this.board.release();
    }
  }

  /** @returns {void} */
  cancelDrag() {
    this.#endDrag();
    this.board.release();
    this.refresh();
  }

  /** @returns {void} */
  #endDrag() {
    this.#drag?.end();
    this.#drag = undefined;
  }

  /**
   * @param {HTMLElement | undefined} button
   * @returns {Promise<void>}
   */
  async press(button) {
    if (!button) return;
    const isSteered = button.dataset.dir !== undefined;
    await this.#carryOut(intentOfButton(button, this.#hand.gestures), { isSteered });
  }

  /**
   * Takes an arrow key. Where every move points at something, that brings up the cursor.
   * @param {Dir} dir
   * @returns {Promise<void>}
   */
  async steer(dir) {
    const { isSteered, needsPointer } = this.stage;
    const { cursor, gestures, held, hinted } = this.#hand;
    if (cursor && !gestures.isSteeredOnly()) {
      this.#putCursor(nextStop(this.stage, this.board.stops, cursor, dir) ?? cursor);
    } else if (needsPointer && !isSteered && held === null && hinted?.key !== dir) {
      this.toggleCursor();
    } else {
      await this.#carryOut(gestures.steer(dir), { isSteered: true });
    }
  }

  /** @returns {void} */
  toggleCursor() {
    const { cursor, gestures, series } = this.#hand;
    if (cursor) {
      this.#putCursor(null);
      return;
    }
    const heldAt = gestures.own[0]?.grip?.[0] ?? series.due[0]?.sends?.[1];
    this.#putCursor(heldAt ?? gestures.playerAt ?? firstStop(this.board.stops) ?? null);
  }

  /**
   * @param {Point | null} cursor
   * @returns {void}
   */
  #putCursor(cursor) {
    const { stage, panel } = this;
    this.#hand.cursor = cursor;
    this.#hand.hinted = undefined;
    if (!this.hasWon) panel.say(cursor ? cursorPrompt(stage, this.#hand.intentOfTap(cursor)) : "");
    const words = cursor ? [whereIs(stage, cursor), whatIsAt(stage, this.#position, cursor)] : [];
    panel.speak(words.filter(Boolean).join(": "));
    this.refresh();
  }

  /**
   * Takes Space or Enter.
   * @param {{takesHint: boolean}} options
   * @returns {Promise<void>}
   */
  async confirm({ takesHint }) {
    const { hinted, cursor } = this.#hand;
    if (hinted && takesHint) {
      await this.#carryOut({ offer: hinted });
    } else if (cursor) {
      await this.#carryOut(this.#hand.intentOfTap(cursor), { letsGo: true });
    } else {
      await this.press(this.panel.namedButtons()[0]);
    }
  }

  /** @returns {Promise<void>} */
  chooseNext() {
    this.#hand.cursor = null;
    return this.#carryOut({ hold: this.#hand.gestures.nextGrip() });
  }

  /** @returns {void} */
  letGo() {
    this.#hand.held = null;
    this.#hand.tapped = [];
    this.#putCursor(null);
  }

  /** @returns {void} */
  undo() {
    this.#turns.undo();
  }

  /** @returns {Promise<void>} */
  restart() {
    return this.#turns.restart();
  }

  /** @returns {void} */
  hint() {
    askForHint(this.#turns);
  }
}
