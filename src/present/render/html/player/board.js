// Draws sprites, lets them glide, and marks things over them.
import { distance, isSame, least, minus, plus, turnBetween } from "./geometry.js";
/** @import { Offer, Point, Sprite, Stage, Way } from "./types.js" */

const SVG = "http://www.w3.org/2000/svg";
const DEPTHS = 10;
const GROUND = 0;
const MARGIN = 8;
const GLIDE_MILLISECONDS = { least: 110, aCell: 35, most: 450 };

/**
 * @typedef {object} Marks
 * @property {Point[]} [held]
 * @property {Point[]} [targets]
 * @property {Point | null} [cursor]
 * @property {Point | null} [culprit]
 * @property {Way | null} [arrow]
 */

let boardsMade = 0;

export class Board {
  /** By track and key. @type {Map<string, {element: SVGUseElement, sprite: Sprite, angle: number}>} */
  #shown = new Map();
  #defined = 0;
  /** Where a tap or the cursor can be: the cells that are drawn, and the bars. @type {Point[]} */
  stops = [];
  #prefix = `board${boardsMade++}-`;

  /** @param {Stage} stage */
  constructor(stage) {
    const [[left, top], [width, height]] = stage.bounds;
    this.stage = stage;
    this.svg = document.createElementNS(SVG, "svg");
    this.svg.setAttribute("viewBox", `${left - MARGIN} ${top - MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`);
    this.svg.setAttribute("aria-hidden", "true");
    this.svg.style.setProperty("--width", `${width + 2 * MARGIN}px`);
    this.svg.innerHTML = `<defs></defs>${this.#layers(stage.fixed)}<g class="marks"></g>`;
  }

  /** @param {Sprite[]} sprites */
  #layers(sprites) {
    const layers = Array.from({ length: DEPTHS }, () => "");
    for (const { drawing, at } of sprites) {
      if (drawing !== null) layers[this.stage.drawings[drawing][0]] += `<use href="#${this.#prefix}${drawing}" x="${at[0]}" y="${at[1]}"/>`;
    }
    return layers.map((layer, depth) => `<g>${layer}</g><g data-depth="${depth}"></g>`).join("");
  }

  /** The goal's picture, which uses this board's drawings. */
  goalMarkup() {
    const { goal } = this.stage;
    return goal ? `<svg viewBox="-4 -4 ${goal.size[0] + 8} ${goal.size[1] + 8}" aria-hidden="true">${this.#layers(goal.sprites)}</svg>` : "";
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {SVGElement} */ (this.svg.querySelector(selector));
  }

  /**
   * @param {Sprite[][]} tracks
   * @param {Offer["ways"] | null} ways With none at all, nothing glides.
   */
  show(tracks, ways) {
    const { drawings } = this.stage;
    const fresh = drawings.slice(this.#defined).map(([, markup], n) => `<g id="${this.#prefix}${this.#defined + n}">${markup}</g>`);
    this.#part("defs").insertAdjacentHTML("beforeend", fresh.join(""));
    this.#defined = drawings.length;

    const grounds = [this.stage.fixed, ...tracks].flat().filter(({ drawing }) => drawing !== null && drawings[drawing][0] === GROUND);
    this.stops = [...grounds.map(({ at }) => at), ...this.stage.bars];

    const before = this.#shown;
    const glides = ways !== null && !matchMedia("(prefers-reduced-motion)").matches;
    this.#shown = new Map();
    tracks.forEach((sprites, track) => {
      for (const sprite of sprites) {
        if (sprite.drawing === null) continue;
        const key = `${track} ${sprite.key}`;
        const was = before.get(key);
        const element = was?.element ?? document.createElementNS(SVG, "use");
        const angle = was ? was.angle + turnBetween(was.angle, sprite.angle) : sprite.angle;
        before.delete(key);
        this.#shown.set(key, { element, sprite, angle });
        if (was?.sprite === sprite) continue;
        if (was?.sprite.drawing !== sprite.drawing) {
          element.setAttribute("href", `#${this.#prefix}${sprite.drawing}`);
          if (track < this.stage.pieces.length) element.dataset.piece = this.stage.pieces[track].name;
          this.#part(`[data-depth="${drawings[sprite.drawing][0]}"]`).prepend(element);
        }
        element.style.transform = transform(sprite.at, angle);
        const way = ways?.find(([piece]) => piece === track)?.[1];
        if (was && glides) this.#glide(element, [was.sprite.at, sprite.at], [was.angle, angle], way);
      }
    });
    for (const { element } of before.values()) element.remove();
  }

  /**
   * A sprite follows its piece's way, if that leads to where the sprite ends.
   * @param {SVGElement} element
   * @param {Point[]} ends
   * @param {number[]} angles
   * @param {Way | undefined} way
   */
  #glide(element, [from, to], [first, last], way) {
    if (!way && isSame(from, to) && first === last) return;
    const runs = way?.map((run) => run.map((point) => plus(point, minus(from, way[0][0])))) ?? [[from, to]];
    let gone = 0;
    const passed = runs.flatMap((run) => run.map((at, n) => ({ at, far: (gone += distance(run[Math.max(n - 1, 0)], at)) })));
    if (!isSame(passed[passed.length - 1].at, to)) return;
    const frames = passed.map(({ at, far }, n) => {
      const offset = gone > 0 ? far / gone : n / (passed.length - 1);
      return { offset, transform: transform(at, first + (last - first) * offset) };
    });
    const { least: quickest, aCell, most } = GLIDE_MILLISECONDS;
    element.animate(frames, { duration: Math.min(quickest + (aCell * gone) / this.stage.cell, most), easing: "ease-out" });
  }

  /** @param {Marks} marks */
  mark({ held = [], targets = [], cursor, culprit, arrow }) {
    const half = this.stage.cell / 2;
    this.#part(".marks").innerHTML = [
      ...(isRectangle(held, this.stage.cell) ? [held] : held.map((point) => [point])).map((points) => frame("held", points, half - 1)),
      ...targets.map((point) => frame("target", [point], half - 5)),
      culprit ? frame("culprit", [culprit], half) : "",
      cursor ? frame("cursor", [cursor], half) : "",
      arrow ? arrowMarkup(arrow) : "",
    ].join("");
  }

  /** The middle of the cell or of the part of a bar that a point is in. @param {Point} point @param {Point[]} others */
  snap(point, others) {
    const reach = 0.72 * this.stage.cell;
    return least([...others, ...this.stops], (stop) => (distance(stop, point) < reach ? distance(stop, point) : Infinity)) ?? point;
  }
}

/** @type {(at: Point, angle: number) => string} */
const transform = ([x, y], angle) => `translate(${x}px, ${y}px) rotate(${angle}deg)`;

/** The least and the greatest of each coordinate. @param {Point[]} points @returns {Point[]} */
function corners(points) {
  return [Math.min, Math.max].map((pick) => points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]));
}

/** @param {Point[]} points @param {number} cell */
function isRectangle(points, cell) {
  const [first, last] = points.length > 0 ? corners(points) : [];
  return first !== undefined && minus(last, first).reduce((count, length) => count * (length / cell + 1), 1) === points.length;
}

/** @param {string} kind @param {Point[]} points @param {number} margin */
function frame(kind, points, margin) {
  const [first, last] = corners(points);
  const [[x, y], [width, height]] = [minus(first, [margin, margin]), plus(minus(last, first), [2 * margin, 2 * margin])];
  return `<rect class="${kind}" x="${x}" y="${y}" width="${width}" height="${height}" rx="${Math.min(margin, 9)}"/>`;
}

/** @param {Way} way */
function arrowMarkup(way) {
  const runs = way.filter((run) => run.length > 1);
  const [before, tip] = (runs.at(-1) ?? [way[0][0], way[way.length - 1][0]]).slice(-2);
  const [across, down] = minus(tip, before).map((part) => part / (distance(tip, before) || 1));
  /** @type {(side: number) => Point} */
  const barb = (side) => plus(tip, [-14 * across - side * 11 * down, -14 * down + side * 11 * across]);
  const path = [...(runs.length > 0 ? runs : [[before, tip]]), [barb(-1), tip, barb(1)]].map((run) => `M${run.join("L")}`).join("");
  return `<g class="arrow"><path d="${path}"/><path d="${path}"/></g>`;
}
