// One level on the table: what is in hand, the cursor and the hint, and what each action does.
import { arrowFor } from "./arrow.js";
import { firstStop, nextStop } from "./cursor.js";
import {
  capitalised,
  changesInWords,
  gripInWords,
  moveInWords,
  whatIsAt,
  whereIs,
} from "./describe.js";
import { Display, intentOfButton } from "./display.js";
import { isSame, minus } from "./geometry.js";
import { Gestures, gripOf, isLegal, legalOfferOf } from "./gestures.js";
import { backwards } from "./glide.js";
import { Series, beginsWith } from "./series.js";
/** @import { Game } from "./game.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Advice, Dir, Intent, Offer, Point, Position } from "./types.js" */

/**
 * What to ask of someone who has just taken something in hand.
 * @type {(gestures: Gestures) => string}
 */
function questionFor(gestures) {
  if (gestures.choices().length > 0) return "Which move?";
  return gestures.isSteeredOnly() ? "Which way?" : "Where to?";
}

export class Table {
  /** @type {Display} */
  #display;
  /**
   * What is in hand, as `gripOf` names it.
   * @type {string | null}
   */
  #held = null;
  /**
   * The taps so far of a move that needs several.
   * @type {Point[]}
   */
  #tapped = [];
  /** @type {Point | null} */
  #cursor = null;
  /** @type {Offer | undefined} */
  #hinted;
  /**
   * The advice for the start, once it has come.
   * @type {Advice | undefined}
   */
  #verdict;

  /**
   * @param {Game} game
   * @param {Panel} panel
   */
  constructor(game, panel) {
    this.game = game;
    this.panel = panel;
    this.stage = game.source.stage;
    this.#display = new Display(game, panel);
    this.board = this.#display.board;
    this.#arrive(null, "");
    game.source.advise(game.steps[0].position).then((verdict) => {
      this.#verdict = verdict;
      const changesReport = verdict.kind === "lost" || this.hasWon;
      if (this.#display.isShown && changesReport) this.#display.report("", verdict);
    });
  }

  /** @returns {Position} */
  get #position() {
    return this.game.now.position;
  }

  /** @returns {Gestures} */
  get #gestures() {
    return new Gestures(this.stage, this.#position, this.#held);
  }

  /** @returns {Series} */
  get #series() {
    return new Series(this.#position.offers, this.#tapped);
  }

  /** @returns {boolean} */
  get hasWon() {
    return this.#position.isGoal;
  }

  /**
   * Takes up the position that the game has just come to.
   * @param {Offer["ways"] | null} ways With `null`, nothing glides.
   * @param {string} message
   * @returns {void}
   */
  #arrive(ways, message) {
    // Only a piece stays in hand, and only while it can move.
    const staysHeld = this.#gestures.own.some((offer) => isLegal(offer) && offer.piece !== null);
    if (!staysHeld) this.#held = null;
    this.#tapped = [];
    this.#hinted = undefined;
    this.#display.showPosition(ways);
    this.#display.report(message || this.#seriesQuestion(), this.#verdict);
    this.refresh();
  }

  /**
   * @param {Marks} [passing] Marks that last only until the next refresh.
   * @returns {void}
   */
  refresh(passing) {
    const attention = {
      gestures: this.#gestures,
      series: this.#series,
      cursor: this.#cursor,
      hinted: this.#hinted,
    };
    this.#display.refresh(attention, passing);
  }

  /**
   * A gesture that points at a place lets go after its move. Keys and buttons keep hold, so that
   * they can move the same piece again.
   * @param {Intent} intent
   * @param {{letsGo?: boolean}} [options]
   * @returns {Promise<void>}
   */
  async #carryOut(intent, { letsGo = false } = {}) {
    if (this.hasWon) return;
    if ("hold" in intent) {
      this.#hold(intent.hold);
    } else if ("tapped" in intent) {
      this.#goOnWithSeries(intent.tapped);
    } else if ("say" in intent) {
      this.#tapped = [];
      this.#refuse(intent.say, null);
    } else if (isLegal(intent.offer)) {
      await this.#make(intent.offer, letsGo);
    } else {
      if (letsGo) this.#held = null;
      this.#refuse(intent.offer.reason ?? "", intent.offer.culprit);
    }
  }

  /**
   * @param {Offer} offer
   * @param {boolean} letsGo
   * @returns {Promise<void>}
   */
  async #make(offer, letsGo) {
    const before = this.#position;
    await this.game.make(offer);
    if (letsGo) this.#held = null;
    this.#arrive(offer.ways, "");
    const move = capitalised(moveInWords(this.stage, offer));
    this.panel.speak(`${move}. ${changesInWords(this.stage, before, this.#position)}`);
  }

  /**
   * What the next tap of a series is for. It is empty if that goes without saying.
   * @returns {string}
   */
  #seriesQuestion() {
    const series = this.#series;
    const sent = series.due[0]?.sends;
    if (sent) return `${capitalised(this.stage.pieces[sent[0]].name)}: where to?`;
    if (this.#tapped.length === 0) return "";
    return series.choices().length > 0 ? "Which move?" : "And where next?";
  }

  /**
   * @param {Point[]} tapped
   * @returns {void}
   */
  #goOnWithSeries(tapped) {
    this.#tapped = tapped;
    if (this.#hinted && !beginsWith(this.#hinted, tapped)) this.#hinted = undefined;
    const sent = this.#series.due[0]?.sends;
    if (this.#cursor && sent) [, this.#cursor] = sent;
    this.panel.say(this.#seriesQuestion());
    this.refresh();
  }

  /**
   * A series that has been begun takes every tap. Before that, it takes those that do nothing else.
   * @param {Point} point
   * @returns {Intent}
   */
  #intentOfTap(point) {
    const inSeries = this.#series.tap(point);
    if (this.#tapped.length > 0) return inSeries ?? { say: "No move leads there. Begin again." };
    const usual = this.#gestures.tap(point);
    return "hold" in usual || legalOfferOf(usual) ? usual : (inSeries ?? usual);
  }

  /**
   * @param {string | null} grip
   * @returns {void}
   */
  #hold(grip) {
    this.#held = grip;
    const gestures = this.#gestures;
    const [offer] = gestures.own;
    if (offer) {
      const name = capitalised(gripInWords(this.stage, this.#position, offer));
      this.panel.say(`${name} is chosen. ${questionFor(gestures)}`);
    } else {
      this.panel.say("");
    }
    this.panel.speak(offer?.grip ? whereIs(this.stage, offer.grip[0]) : "");
    this.refresh();
  }

  /**
   * @param {string} reason
   * @param {Point | null} culprit
   * @returns {void}
   */
  #refuse(reason, culprit) {
    this.panel.say(reason, "refusal");
    this.refresh({ culprit });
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
    this.#cursor = null;
    return this.#carryOut(this.#intentOfTap(this.#snap(point)), { letsGo: true });
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @returns {Intent}
   */
  #intentOfDrag(from, to) {
    // To drag the piece whose turn it is in a series is as good as a tap where it ends.
    const sent = this.#series.due[0]?.sends;
    if (sent && isSame(sent[1], this.#snap(from))) return this.#intentOfTap(this.#snap(to));
    return this.#gestures.drag(this.#snap(from), minus(to, from), this.#snap(to));
  }

  /**
   * Shows the move that a drag would make if it ended here.
   * @param {Point} from
   * @param {Point} to
   * @returns {void}
   */
  preview(from, to) {
    const offer = legalOfferOf(this.#intentOfDrag(from, to));
    if (offer) this.refresh({ arrow: arrowFor(this.stage, offer, this.#gestures.playerAt) });
    else this.refresh();
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @returns {Promise<void>}
   */
  drag(from, to) {
    this.#cursor = null;
    return this.#carryOut(this.#intentOfDrag(from, to), { letsGo: true });
  }

  /**
   * @param {HTMLElement | undefined} button
   * @returns {Promise<void>}
   */
  async press(button) {
    if (button) await this.#carryOut(intentOfButton(button, this.#gestures));
  }

  /**
   * Takes an arrow key. Where every move points at something, that brings up the cursor.
   * @param {Dir} dir
   * @returns {Promise<void>}
   */
  async steer(dir) {
    const { isSteered, needsPointer } = this.stage;
    if (this.#cursor && !this.#gestures.isSteeredOnly()) {
      this.#putCursor(nextStop(this.stage, this.board.stops, this.#cursor, dir) ?? this.#cursor);
    } else if (needsPointer && !isSteered && this.#held === null) {
      this.toggleCursor();
    } else {
      await this.#carryOut(this.#gestures.steer(dir));
    }
  }

  /** @returns {void} */
  toggleCursor() {
    if (this.#cursor) {
      this.#putCursor(null);
      return;
    }
    const { own, playerAt } = this.#gestures;
    const heldAt = own[0]?.grip?.[0] ?? this.#series.due[0]?.sends?.[1];
    this.#putCursor(heldAt ?? playerAt ?? firstStop(this.board.stops) ?? null);
  }

  /**
   * @param {Point | null} cursor
   * @returns {void}
   */
  #putCursor(cursor) {
    this.#cursor = cursor;
    this.#hinted = undefined;
    if (!this.hasWon) this.panel.say(cursor ? this.#prospectAt(cursor) : "");
    const words = cursor
      ? [whereIs(this.stage, cursor), whatIsAt(this.stage, this.#position, cursor)]
      : [];
    this.panel.speak(words.filter(Boolean).join(": "));
    this.refresh();
  }

  /**
   * Says what Enter would do with the cursor here.
   * @param {Point} cursor
   * @returns {string}
   */
  #prospectAt(cursor) {
    const intent = this.#intentOfTap(cursor);
    if ("hold" in intent || "tapped" in intent) return "Enter chooses this.";
    const offer = legalOfferOf(intent);
    return offer ? `Enter: ${moveInWords(this.stage, offer)}.` : "";
  }

  /**
   * Takes Space or Enter.
   * @param {{takesHint: boolean}} options
   * @returns {Promise<void>}
   */
  async confirm({ takesHint }) {
    if (this.#hinted && takesHint) {
      await this.#carryOut({ offer: this.#hinted });
    } else if (this.#cursor) {
      await this.#carryOut(this.#intentOfTap(this.#cursor), { letsGo: true });
    } else {
      await this.press(this.panel.namedButtons()[0]);
    }
  }

  /** @returns {Promise<void>} */
  chooseNext() {
    this.#cursor = null;
    return this.#carryOut({ hold: this.#gestures.nextGrip() });
  }

  /** @returns {void} */
  letGo() {
    this.#held = null;
    this.#tapped = [];
    this.#putCursor(null);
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
      this.panel.speak(`Undone. ${changesInWords(this.stage, undone.position, this.#position)}`);
    }
  }

  /** @returns {Promise<void>} */
  async restart() {
    if (this.game.now.count === 0) return;
    await this.game.make(null);
    this.#arrive(null, "Restarted. Undo takes that back.");
  }

  /**
   * It does not wait for the hint, so that play can go on while the source looks for one.
   * @returns {void}
   */
  hint() {
    if (this.hasWon) return;
    const position = this.#position;
    this.panel.say("Looking for a hint…");
    this.game.source.advise(position).then((advice) => {
      if (position === this.#position && this.#display.isShown) this.#showHint(advice);
    });
  }

  /**
   * @param {Advice} advice
   * @returns {void}
   */
  #showHint(advice) {
    const hasRoute = advice.kind === "best" || advice.kind === "found";
    const move = hasRoute ? advice.move : null;
    this.#hinted = this.#position.offers.find(({ text }) => text === move);
    if (hasRoute && this.#hinted) {
      this.#held = gripOf(this.#hinted);
      this.#tapped = [];
      const words = moveInWords(this.stage, this.#hinted);
      const cost = advice.cost.toLocaleString("en");
      const prospect =
        advice.kind === "best"
          ? `The goal is at cost ${cost} from here.`
          : `It wins at cost ${cost}, not proved best.`;
      this.panel.say(`Hint: ${words}. ${prospect}`);
    } else if (advice.kind === "unknown") {
      this.panel.say(`No hint: ${advice.why}.`, "refusal");
    } else if (this.#verdict?.kind === "lost") {
      this.panel.say("This level cannot be won.", "refusal");
    } else {
      this.panel.say("You can no longer win. Undo, or restart.", "refusal");
    }
    this.refresh();
  }
}
