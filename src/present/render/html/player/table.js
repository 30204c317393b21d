// One level on the table: what is in hand, the cursor and the hint, and what each action does.
import { Board } from "./board.js";
import { boardInWords, capitalised, changesInWords, counted, gripInWords, moveInWords, whatIsAt, whereIs } from "./describe.js";
import { distance, least, minus, offBearing } from "./geometry.js";
import { Gestures, gripOf, isLegal } from "./gestures.js";
/** @import { Marks } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Advice, Dir, Intent, Offer, Point } from "./types.js" */

/** Past this many, a move that needs a button is only in the list of all moves. */
const MOST_BUTTONS = 12;

export class Table {
  /** @type {string | null} */
  #held = null;
  /** @type {Point | null} */
  #cursor = null;
  /** @type {Offer | undefined} */
  #hinted;
  /** On the start. @type {Advice | undefined} */
  #verdict;

  /** @param {Game} game @param {Panel} panel */
  constructor(game, panel) {
    this.game = game;
    this.panel = panel;
    this.stage = game.source.stage;
    this.board = new Board(this.stage);
    panel.setStage(this.stage, this.board.svg, this.board.goalMarkup());
    this.#arrive(null, "");
    game.source.advise(game.steps[0].position).then((verdict) => {
      this.#verdict = verdict;
      if (this.board.svg.isConnected && (verdict.kind === "lost" || this.hasWon)) this.#report("");
    });
  }

  get #position() {
    return this.game.now.position;
  }

  get #gestures() {
    return new Gestures(this.stage, this.#position, this.#held);
  }

  get hasWon() {
    return this.#position.isGoal;
  }

  /** @param {Offer} offer */
  #words(offer) {
    return moveInWords(this.stage, offer);
  }

  /** @param {Offer["ways"] | null} ways @param {string} message */
  #arrive(ways, message) {
    const legal = this.#position.offers.filter(isLegal);
    this.#hinted = undefined;
    if (!legal.some((offer) => offer.piece !== null && gripOf(offer) === this.#held)) this.#held = null;
    this.board.show(this.#position.tracks, ways);
    const wanting = legal.filter(({ needsButton }) => needsButton).map((offer) => this.#words(offer));
    this.panel.addButtons(wanting.slice(0, Math.max(MOST_BUTTONS - this.panel.parts(".pad [data-words]").length, 0)));
    this.#report(message);
    this.refresh();
  }

  /** @param {string} message It gives way to what matters more. */
  #report(message) {
    const { count, cost } = this.game.now;
    const best = this.#verdict?.kind === "best" ? this.#verdict.cost : null;
    const isHopeless = this.#verdict?.kind === "lost";
    this.panel.part(".score").textContent = `${counted(count, "move")} · cost ${cost.toLocaleString("en")}${isHopeless ? " · cannot be won" : ""}`;
    if (this.hasWon) {
      const rest = best === cost ? ", the best there is!" : best === null ? "!" : `. The best is ${best}.`;
      this.panel.say(`Solved at cost ${cost}${rest}`, "win");
    } else if (isHopeless && count === 0) this.panel.say("This level cannot be won.", "refusal");
    else if (!this.#position.offers.some(isLegal)) this.panel.say("No move is possible. Undo, or restart.", "refusal");
    else this.panel.say(message);
  }

  /** Brings the marks on the board, the buttons and the lists up to date. @param {Marks} [passing] */
  refresh(passing) {
    const { panel, stage } = this;
    const [gestures, hinted, legal] = [this.#gestures, this.#hinted, this.#position.offers.filter(isLegal)];
    const targets = gestures.targets();
    this.board.mark({ held: gestures.own[0]?.grip ?? [], targets, cursor: this.#cursor, arrow: hinted && gestures.arrow(hinted), ...passing });
    /** @type {(offer: Offer) => {text: string, words: string}} */
    const listed = (offer) => ({ text: offer.text, words: this.#words(offer) });
    panel.listMoves(".choices", gestures.choices().map(listed));
    for (const button of panel.parts(".pad button, .choices button")) {
      const intent = this.#intentOf(button);
      const offer = "offer" in intent ? intent.offer : undefined;
      button.ariaDisabled = String(!(offer && isLegal(offer)));
      button.classList.toggle("urged", offer !== undefined && offer === hinted);
    }
    panel.part('[data-tool="undo"]').ariaDisabled = String(this.game.steps.length === 1);
    panel.part('[data-tool="next"]').classList.toggle("urged", this.hasWon);
    if (panel.part(".all").matches("[open]")) panel.listMoves(".all div", legal.map(listed));
    if (panel.part(".words").matches("[open]")) panel.describeBoard(boardInWords(stage, this.#position, this.board.stops));
  }

  /** @param {HTMLElement} button @returns {Intent} */
  #intentOf({ dataset: { dir, words, move } }) {
    if (dir !== undefined) return this.#gestures.steer(Number(dir));
    const offer = this.#position.offers.find((offer) => offer.text === move || this.#words(offer) === words);
    return offer ? { offer } : { say: "That move is not possible here." };
  }

  /** @param {Intent} intent @param {boolean} [keepsHold] */
  async #carryOut(intent, keepsHold = true) {
    if (this.hasWon) return;
    if ("offer" in intent && isLegal(intent.offer)) {
      const [{ offer }, before] = [intent, this.#position];
      await this.game.make(offer);
      if (!keepsHold) this.#held = null;
      this.#arrive(offer.ways, "");
      this.panel.speak(`${capitalised(this.#words(offer))}. ${changesInWords(this.stage, before, this.#position)}`);
    } else if ("hold" in intent) {
      this.#held = intent.hold;
      const gestures = this.#gestures;
      const question = gestures.choices().length > 0 ? "Which move?" : gestures.isSteeredOnly() ? "Which way?" : "Where to?";
      const [first] = gestures.own;
      this.panel.say(first ? `${capitalised(gripInWords(this.stage, this.#position, first))} is chosen. ${question}` : "");
      this.panel.speak(first?.grip ? whereIs(this.stage, first.grip[0]) : "");
      this.refresh();
    } else {
      if ("offer" in intent && !keepsHold) this.#held = null;
      this.panel.say("say" in intent ? intent.say : (intent.offer.reason ?? ""), "refusal");
      this.refresh({ culprit: "offer" in intent ? intent.offer.culprit : null });
    }
  }

  /** @param {Point} point */
  #snap(point) {
    return this.board.snap(point, this.#position.offers.flatMap(({ grip, taps }) => [...(grip ?? []), ...taps]));
  }

  /** @param {Point} point */
  tap(point) {
    this.#cursor = null;
    return this.#carryOut(this.#gestures.tap(this.#snap(point)), false);
  }

  /** @param {Point} from @param {Point} to */
  #dragged(from, to) {
    return this.#gestures.drag(this.#snap(from), minus(to, from), this.#snap(to));
  }

  /** @param {Point} from @param {Point} to */
  preview(from, to) {
    const intent = this.#dragged(from, to);
    if ("offer" in intent && isLegal(intent.offer)) this.refresh({ arrow: this.#gestures.arrow(intent.offer) });
    else this.refresh();
  }

  /** @param {Point} from @param {Point} to */
  drag(from, to) {
    this.#cursor = null;
    return this.#carryOut(this.#dragged(from, to), false);
  }

  /** @param {HTMLElement | undefined} button */
  async press(button) {
    if (button) await this.#carryOut(this.#intentOf(button));
  }

  /** An arrow key. Where every move points at something, it moves the cursor. @param {Dir} dir */
  async steer(dir) {
    const { isSteered, needsPointer } = this.stage;
    if (this.#cursor && !this.#gestures.isSteeredOnly()) this.#moveCursor(this.#cursor, dir);
    else if (needsPointer && !isSteered && this.#held === null) this.toggleCursor();
    else await this.#carryOut(this.#gestures.steer(dir));
  }

  /** To the nearest stop that way; up and down go to another floor. @param {Point} from @param {Dir} dir */
  #moveCursor(from, dir) {
    const next = least(this.board.stops, (stop) => {
      const off = offBearing(minus(stop, from), [90, 270][dir - 8] ?? 45 * dir);
      const isTooNear = distance(stop, from) < (dir < 8 ? 1 : (this.stage.grid?.size[0] ?? 0) * (this.stage.grid?.pitch[0] ?? 0));
      return off > 50 || isTooNear ? Infinity : distance(stop, from) * (1 + off / 30);
    });
    this.#putCursor(next ?? from);
  }

  toggleCursor() {
    const { own, focus } = this.#gestures;
    const first = least(this.board.stops, ([x, y]) => y * 1e6 + x);
    this.#putCursor(this.#cursor ? null : (own[0]?.grip?.[0] ?? focus ?? first ?? null));
  }

  /** @param {Point | null} cursor */
  #putCursor(cursor) {
    [this.#cursor, this.#hinted] = [cursor, undefined];
    const intent = cursor && this.#gestures.tap(cursor);
    const prospect = intent && "offer" in intent && isLegal(intent.offer) ? `Enter: ${this.#words(intent.offer)}.` : "";
    if (!this.hasWon) this.panel.say(intent && "hold" in intent ? "Enter chooses this." : prospect);
    this.panel.speak(cursor ? [whereIs(this.stage, cursor), whatIsAt(this.stage, this.#position, cursor)].filter(Boolean).join(": ") : "");
    this.refresh();
  }

  /** Space or Enter. @param {boolean} takesHint */
  async confirm(takesHint) {
    if (this.#hinted && takesHint) await this.#carryOut({ offer: this.#hinted });
    else if (this.#cursor) await this.#carryOut(this.#gestures.tap(this.#cursor), false);
    else await this.press(this.panel.parts(".pad [data-words]")[0]);
  }

  chooseNext() {
    this.#cursor = null;
    return this.#carryOut({ hold: this.#gestures.nextGrip() });
  }

  letGo() {
    this.#held = null;
    this.#putCursor(null);
  }

  undo() {
    const undone = this.game.undo();
    /** @type {Offer["ways"] | undefined} */
    const back = undone?.offer?.ways.map(([piece, way]) => [piece, way.map((run) => [...run].reverse()).reverse()]);
    this.#arrive(back ?? null, !undone ? "There is nothing to undo." : undone.offer ? "" : "The restart is undone.");
    if (undone?.offer) this.panel.speak(`Undone. ${changesInWords(this.stage, undone.position, this.#position)}`);
  }

  async restart() {
    if (this.game.now.count === 0) return;
    await this.game.make(null);
    this.#arrive(null, "Restarted. Undo takes that back.");
  }

  /** Play may go on while a source looks for one. */
  hint() {
    const position = this.#position;
    if (this.hasWon) return;
    this.panel.say("Looking for a hint…");
    this.game.source.advise(position).then((advice) => position === this.#position && this.board.svg.isConnected && this.#take(advice));
  }

  /** @param {Advice} advice */
  #take(advice) {
    this.#hinted = advice.kind === "best" ? this.#position.offers.find(({ text }) => text === advice.move) : undefined;
    if (advice.kind === "best" && this.#hinted) {
      this.#held = gripOf(this.#hinted);
      this.panel.say(`Hint: ${this.#words(this.#hinted)}. The goal is at cost ${advice.cost.toLocaleString("en")} from here.`);
    } else if (advice.kind === "unknown") this.panel.say(`No hint: ${advice.why}.`, "refusal");
    else this.panel.say(this.#verdict?.kind === "lost" ? "This level cannot be won." : "You can no longer win. Undo, or restart.", "refusal");
    this.refresh();
  }
}
