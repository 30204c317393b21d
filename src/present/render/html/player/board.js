// The picture of a level: its stamps, and the marks over them.
import { distance, least, turnBetween } from "./geometry.js";
import { glide, transformOf } from "./glide.js";
import { marksMarkup } from "./marks.js";
/** @import { Marks } from "./marks.js" */
/** @import { Offer, Point, Stamp, Stage } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";
/** Each drawing has one of so many depths, and a greater one covers a lesser. */
const DEPTHS = 10;
/** The depth of the cells themselves. */
const GROUND = 0;
/** Room round the board and round the goal's picture, for lines that lie on their edges. */
const MARGIN = 8;
const GOAL_MARGIN = 4;
/** As a share of a cell's width. It is just enough to reach from the middle into the corners. */
const SNAP_REACH = 0.72;

/**
 * A stamp on the screen. Its `angle` adds up all its turns, so that each goes the short way round.
 * @typedef {{element: SVGUseElement, stamp: Stamp, angle: number}} Shown
 */

let boardsMade = 0;

export class Board {
  /**
   * Where a tap or the cursor can be: the cells that are drawn, and the bars.
   * @type {Point[]}
   */
  stops = [];
  /**
   * By track and key.
   * @type {Map<string, Shown>}
   */
  #shown = new Map();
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
   * Shows a position. A stamp that the last one also had keeps its element, and glides.
   * @param {Stamp[][]} tracks
   * @param {Offer["ways"] | null} ways With `null`, nothing glides.
   * @returns {void}
   */
  show(tracks, ways) {
    this.#defineNewDrawings();
    this.stops = this.#stopsAmong(tracks);

    const glides = ways !== null && !matchMedia("(prefers-reduced-motion)").matches;
    const leftOver = this.#shown;
    this.#shown = new Map();
    for (const [track, stamps] of tracks.entries()) {
      for (const stamp of stamps) {
        if (stamp.drawing === null) continue;
        const key = `${track} ${stamp.key}`;
        const was = leftOver.get(key);
        const now = this.#place(stamp, stamp.drawing, track, was);
        leftOver.delete(key);
        this.#shown.set(key, now);
        if (!glides || !was || was.stamp === stamp) continue;

        const from = { at: was.stamp.at, angle: was.angle };
        const to = { at: stamp.at, angle: now.angle };
        const [, way] = ways.find(([piece]) => piece === track) ?? [];
        glide(now.element, { from, to, way }, this.stage.cell);
      }
    }
    for (const { element } of leftOver.values()) element.remove();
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
   * Puts a stamp in its place, and changes no more of its element than it must.
   * @param {Stamp} stamp
   * @param {number} drawing The stamp's own.
   * @param {number} track
   * @param {Shown | undefined} was
   * @returns {Shown}
   */
  #place(stamp, drawing, track, was) {
    if (was?.stamp === stamp) return was;
    const element = was?.element ?? document.createElementNS(SVG, "use");
    if (was?.stamp.drawing !== drawing) {
      element.setAttribute("href", `#${this.#prefix}${drawing}`);
      if (track < this.stage.pieces.length) element.dataset.piece = this.stage.pieces[track].name;
      this.#part(`[data-depth="${this.#depthOf(drawing)}"]`).prepend(element);
    }
    const angle = was ? was.angle + turnBetween(was.angle, stamp.angle) : stamp.angle;
    element.style.transform = transformOf({ at: stamp.at, angle });
    return { element, stamp, angle };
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
