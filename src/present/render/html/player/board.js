// The picture of a level: its stamps, and the marks over them.
import { cuesOf, cuesOfLoss, durationOf, plainBeat } from "./beats.js";
import { Cast, SVG } from "./cast.js";
import { distance, least, toward } from "./geometry.js";
import { marksMarkup } from "./marks.js";
import { Playback } from "./playback.js";
/** @import { Cue } from "./beats.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Beat, Offer, Point, Stamp, Stage } from "./types.js" */

/** Each drawing has one of so many depths, and a greater one covers a lesser. */
const DEPTHS = 10;
/** The depth of the cells themselves. */
const GROUND = 0;
/** Room round the board and round the goal's picture, for lines that lie on their edges. */
const MARGIN = 8;
const GOAL_MARGIN = 4;
/** As a share of a cell's width. It is just enough to reach from the middle into the corners. */
const SNAP_REACH = 0.72;
/** How far a piece leans into what stops it, as a share of a cell's width. */
const NUDGE_REACH = 0.14;
/** The marks are those of a move's end, so they are hidden during one that takes longer. */
const MARKED_MILLISECONDS = 260;
/** How the board shudders at the moment of a loss. */
const SHUDDER = { frames: { translate: ["0", "-5px", "5px", "-3px", "0"] }, duration: 260 };

/** @type {() => boolean} */
const wantsLessMotion = () => matchMedia("(prefers-reduced-motion)").matches;

let boardsMade = 0;

export class Board {
  /**
   * Where a tap or the cursor can be: the cells that are drawn, and the bars.
   * @type {Point[]}
   */
  stops = [];
  #cast = new Cast((element, drawing, track) => this.#dress(element, drawing, track));
  #playback = new Playback(this.#cast);
  /** How many of the stage's drawings the SVG has. */
  #defined = 0;
  /** Keeps the ids of this board's drawings apart from those of another on the page. */
  #prefix = `board${boardsMade++}-`;

  /** @param {Stage} stage */
  constructor(stage) {
    const [[left, top], [width, height]] = stage.bounds;
    const viewBox = [left - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN];
    this.stage = stage;
    this.svg = document.createElementNS(SVG, "svg");
    this.svg.setAttribute("viewBox", viewBox.join(" "));
    this.svg.setAttribute("aria-hidden", "true");
    this.svg.style.setProperty("--width", `${width + 2 * MARGIN}px`);
    const layers = this.#layers(stage.fixed);
    this.svg.innerHTML = `<defs></defs>${stage.sprites}${layers}<g class="marks"></g>`;
  }

  /**
   * For each depth, a group of these stamps and then an empty one for those that move.
   * @param {Stamp[]} stamps
   * @returns {string}
   */
  #layers(stamps) {
    const layers = Array.from({ length: DEPTHS }, () => "");
    for (const { drawing, at } of stamps) {
      if (drawing === null) continue;
      const use = `<use href="#${this.#prefix}${drawing}" x="${at[0]}" y="${at[1]}"/>`;
      layers[this.#depthOf(drawing)] += use;
    }
    return layers.map((layer, depth) => `<g>${layer}</g><g data-depth="${depth}"></g>`).join("");
  }

  /**
   * @param {number} drawing
   * @returns {number}
   */
  #depthOf(drawing) {
    const [depth] = this.stage.drawings[drawing];
    return depth;
  }

  /**
   * The goal's picture, which uses this board's drawings.
   * @returns {string}
   */
  goalMarkup() {
    const { goal } = this.stage;
    if (!goal) return "";
    const [width, height] = goal.size;
    const viewBox = [-GOAL_MARGIN, -GOAL_MARGIN, width + 2 * GOAL_MARGIN, height + 2 * GOAL_MARGIN];
    const layers = this.#layers(goal.stamps);
    return `<svg viewBox="${viewBox.join(" ")}" aria-hidden="true">${layers}</svg>`;
  }

  /**
   * @param {string} selector
   * @returns {SVGElement}
   */
  #part(selector) {
    return /** @type {SVGElement} */ (this.svg.querySelector(selector));
  }

  /**
   * Shows a position, after finishing whatever was being played.
   * @param {Stamp[][]} tracks
   * @param {Offer["ways"] | null} ways With `null`, nothing glides.
   * @param {Beat[]} [beats] Those of the move that leads there. Without any, all happens at once.
   * @returns {void}
   */
  show(tracks, ways, beats = []) {
    this.finish();
    this.#defineNewDrawings();
    this.stops = this.#stopsAmong(tracks);
    if (ways === null || wantsLessMotion()) {
      this.#cast.show(tracks);
      return;
    }
    const last = { ...(beats.at(-1) ?? plainBeat(tracks, ways)), tracks };
    const cues = cuesOf(this.#cast.tracks, [...beats.slice(0, -1), last], this.stage.cell);
    const marks = this.#part(".marks").style;
    if (durationOf(cues) > MARKED_MILLISECONDS) marks.visibility = "hidden";
    this.#play(cues, () => marks.removeProperty("visibility"));
  }

  /**
   * Plays a refused move as far as it got, and takes it back. If nothing had happened, the piece
   * only leans the way that it was to go.
   * @param {Offer} offer
   * @param {Beat[]} beats
   * @returns {void}
   */
  refuse({ piece, grip, dir }, beats) {
    this.finish();
    if (wantsLessMotion()) return;
    const { bearings, cell, player } = this.stage;
    if (beats.length === 0) {
      const bumped = piece ?? (grip ? null : player);
      const bearing = dir === null ? null : bearings[dir];
      if (bumped === null || bearing === null) return;
      this.#cast.nudge(bumped, toward(bearing, NUDGE_REACH * cell));
      return;
    }
    this.#defineNewDrawings();
    const { out, back } = cuesOfLoss(this.#cast.tracks, beats, cell);
    const delay = durationOf(out) - out[out.length - 1].rest;
    const shudder = this.svg.animate(SHUDDER.frames, { delay, duration: SHUDDER.duration });
    this.#play([...out, ...back], () => shudder.cancel());
  }

  /**
   * @param {Cue[]} cues
   * @param {() => void} onEnd
   * @returns {void}
   */
  #play(cues, onEnd) {
    this.svg.toggleAttribute("data-playing", true);
    this.#playback.play(cues, () => {
      this.svg.toggleAttribute("data-playing", false);
      onEnd();
    });
  }

  /**
   * Ends at once whatever is being played.
   * @returns {void}
   */
  finish() {
    this.#playback.finish();
  }

  /**
   * It is fulfilled when what is being played has ended, or has been cut short.
   * @returns {Promise<void>}
   */
  whenStill() {
    return this.#playback.ended;
  }

  /**
   * Holds some stamps away from their places, under a finger. The next move takes them from there.
   * @param {Map<string, Point>} places By the stamps' names.
   * @returns {void}
   */
  lead(places) {
    this.finish();
    this.#cast.lead(places);
  }

  /**
   * Lets whatever a finger has led glide back, if no move has taken it.
   * @returns {void}
   */
  release() {
    if (this.#cast.isLed) this.show(this.#cast.tracks, []);
  }

  /**
   * A source may add drawings as play goes on.
   * @returns {void}
   */
  #defineNewDrawings() {
    const { drawings } = this.stage;
    let definitions = "";
    for (let drawing = this.#defined; drawing < drawings.length; drawing++) {
      const [, markup] = drawings[drawing];
      definitions += `<g id="${this.#prefix}${drawing}">${markup}</g>`;
    }
    this.#part("defs").insertAdjacentHTML("beforeend", definitions);
    this.#defined = drawings.length;
  }

  /**
   * @param {Stamp[][]} tracks
   * @returns {Point[]}
   */
  #stopsAmong(tracks) {
    const stamps = [this.stage.fixed, ...tracks].flat();
    const cells = stamps.filter(
      ({ drawing }) => drawing !== null && this.#depthOf(drawing) === GROUND,
    );
    return [...cells.map(({ at }) => at), ...this.stage.bars];
  }

  /**
   * @param {SVGUseElement} element
   * @param {number} drawing
   * @param {number} track
   * @returns {void}
   */
  #dress(element, drawing, track) {
    element.setAttribute("href", `#${this.#prefix}${drawing}`);
    if (track < this.stage.pieces.length) element.dataset.piece = this.stage.pieces[track].name;
    this.#part(`[data-depth="${this.#depthOf(drawing)}"]`).prepend(element);
  }

  /**
   * @param {Marks} marks These take the place of all that there were.
   * @returns {void}
   */
  mark(marks) {
    this.#part(".marks").innerHTML = marksMarkup(marks, this.stage);
  }

  /**
   * The middle of the cell or of the part of a bar that a point is in, or else the point itself.
   * @param {Point} point
   * @param {Point[]} others Places to snap to besides the stops.
   * @returns {Point}
   */
  snap(point, others) {
    const reach = SNAP_REACH * this.stage.cell;
    const inReach = [...others, ...this.stops].filter((stop) => distance(stop, point) < reach);
    return least(inReach, (stop) => distance(stop, point)) ?? point;
  }
}
