// Chooses what of the picture is in view: all of it, or one floor, which follows the play.
import { element, partOf } from "./elements.js";
import { isSame, minus, plus, scaled } from "./geometry.js";
/** @import { Offer, Point, Position, Stage } from "./types.js" */

/** @typedef {{corner: Point, size: Point}} Frame */

/**
 * What the view follows.
 * @typedef {object} Lead
 * @property {Position} position
 * @property {Point | undefined} point What the player is attending to.
 * @property {Offer | undefined} hinted
 */

/**
 * From the middle of a floor's outer cells to the edge of its frame, as a share of a cell. It takes
 * in thin walls and the tips of hexagons, and stops short of the floor's name.
 */
const FLOOR_RIM = 0.63;
/** In pixels. Where all floors together make a cell narrower than this, one is shown at a time. */
const LEAST_EASY_CELL = 36;

/** @type {(stage: Stage) => Frame[]} */
function floorFrames({ grid, cell }) {
  if (!grid) return [];
  const rim = scaled([cell, cell], FLOOR_RIM);
  const [columns, rows] = grid.size;
  /** @type {Point} */
  const firstToLast = [(columns - 1) * grid.pitch[0], (rows - 1) * grid.pitch[1]];
  const size = plus(firstToLast, scaled(rim, 2));
  return grid.floors.map((first) => ({ corner: minus(first, rim), size }));
}

/** @type {(frame: Frame, point: Point) => boolean} */
function isInFrame({ corner, size }, point) {
  return minus(point, corner).every((offset, axis) => offset >= 0 && offset <= size[axis]);
}

export class FloorView {
  /** @type {HTMLElement} */
  #scene;
  /** @type {{stage: Stage, svg: SVGSVGElement, whole: Frame} | undefined} */
  #picture;
  /** @type {Frame[]} */
  #frames = [];
  /** The floor that is in view whenever only one is. */
  #floor = 0;
  /**
   * Whether the player has asked for all floors or for one. Until then, the room decides.
   * @type {boolean | undefined}
   */
  #wantsAll;
  /**
   * What was last followed. While it stays the same, the player may look at another floor.
   * @type {Lead | undefined}
   */
  #followed;
  /** The request for the next frame in which to look for the player's piece. */
  #watch = 0;

  /** @param {HTMLElement} scene It holds the board and the buttons of the floors. */
  constructor(scene) {
    this.#scene = scene;
    new ResizeObserver(() => this.#show()).observe(scene);
  }

  /**
   * @param {Stage} stage
   * @param {SVGSVGElement} svg It has all floors in view.
   * @returns {void}
   */
  setBoard(stage, svg) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.#picture = { stage, svg, whole: { corner: [x, y], size: [width, height] } };
    this.#frames = floorFrames(stage);
    this.#floor = 0;
    this.#followed = undefined;
    cancelAnimationFrame(this.#watch);

    const buttons = this.#frames.map((_, floor) => this.#button(floor));
    const strip = partOf(this.#scene, ".floors");
    strip.hidden = this.#frames.length < 2;
    strip.replaceChildren(element("span", "Floor"), ...buttons, this.#button(null));
    this.#show();
  }

  /**
   * @param {number | null} floor `null` stands for all.
   * @returns {HTMLElement}
   */
  #button(floor) {
    const button = element("button", floor === null ? "All" : String(floor + 1));
    button.ariaLabel = floor === null ? "All floors" : `Floor ${floor + 1}`;
    button.onclick = () => this.#lookAt(floor);
    return button;
  }

  /**
   * @param {number | null} floor `null` stands for all.
   * @returns {void}
   */
  #lookAt(floor) {
    cancelAnimationFrame(this.#watch);
    this.#wantsAll = floor === null;
    this.#floor = floor ?? this.#floor;
    this.#show();
  }

  /**
   * Goes up through the floors, and then shows all.
   * @returns {void}
   */
  lookAtNext() {
    if (this.#frames.length < 2) return;
    const next = this.#showsAll ? 0 : this.#floor + 1;
    this.#lookAt(next < this.#frames.length ? next : null);
  }

  /**
   * Brings a point's floor into view, unless nothing has happened since it was last asked to.
   * @param {Lead} lead
   * @returns {void}
   */
  follow(lead) {
    if (this.#frames.length < 2) return;
    const { position, point, hinted } = lead;
    const last = this.#followed;
    this.#followed = lead;
    this.#writeValues(position);
    if (!point) return;
    const isAsBefore = last?.position === position && last.hinted === hinted;
    const isAtRest = !this.#picture?.svg.hasAttribute("data-playing");
    if (isAtRest && isAsBefore && last.point && isSame(last.point, point)) return;
    this.#keepUp(point, this.#playerOn(position, point));
  }

  /**
   * The element of the player's piece, if that stands on a point.
   * @param {Position} position
   * @param {Point} point
   * @returns {Element | undefined}
   */
  #playerOn({ tracks }, point) {
    if (!this.#picture) return undefined;
    const { stage, svg } = this.#picture;
    if (stage.player === null) return undefined;
    const [stamp] = tracks[stage.player];
    if (!stamp || !isSame(stamp.at, point)) return undefined;
    const name = CSS.escape(stage.pieces[stage.player].name);
    return svg.querySelector(`[data-piece="${name}"]`) ?? undefined;
  }

  /**
   * Stays with a piece while its move is played, so that the step onto a trapdoor is seen before
   * the fall.
   * @param {Point} end
   * @param {Element | undefined} piece
   * @returns {void}
   */
  #keepUp(end, piece) {
    cancelAnimationFrame(this.#watch);
    if (!piece?.closest("[data-playing]")) {
      this.#bringIntoView(end);
      return;
    }
    const { e: x, f: y } = new DOMMatrix(getComputedStyle(piece).transform);
    this.#bringIntoView([x, y]);
    this.#watch = requestAnimationFrame(() => this.#keepUp(end, piece));
  }

  /**
   * @param {Point} point
   * @returns {void}
   */
  #bringIntoView(point) {
    const floor = this.#frames.findIndex((frame) => isInFrame(frame, point));
    if (floor < 0) return;
    this.#floor = floor;
    for (const [index, button] of this.#buttons.entries()) {
      button.classList.toggle("here", index === floor);
    }
    this.#show();
  }

  /** @returns {HTMLElement[]} */
  get #buttons() {
    return [...partOf(this.#scene, ".floors").querySelectorAll("button")];
  }

  /**
   * The picture has the values under all its floors, so beside one floor they are written out.
   * @param {Position} position
   * @returns {void}
   */
  #writeValues({ tracks }) {
    const values = tracks.flat().filter(({ words, at }) => words && at[1] > this.#floorsEnd);
    const plates = values.map(({ words }) => element("span", words));
    partOf(this.#scene, ".values").replaceChildren(...plates);
  }

  /** @returns {number} How far down the picture the floors reach. */
  get #floorsEnd() {
    const { corner, size } = this.#frames[this.#frames.length - 1];
    return corner[1] + size[1];
  }

  /** @returns {boolean} */
  get #showsAll() {
    if (!this.#picture || this.#frames.length < 2) return true;
    const { stage, whole } = this.#picture;
    const { clientWidth, clientHeight } = this.#scene;
    const scale = Math.min(clientWidth / whole.size[0], clientHeight / whole.size[1]);
    // Bars are tapped, and they belong to no floor.
    return this.#wantsAll ?? (stage.bars.length > 0 || scale * stage.cell >= LEAST_EASY_CELL);
  }

  /** @returns {void} */
  #show() {
    if (!this.#picture) return;
    const { stage, svg, whole } = this.#picture;
    const showsAll = this.#showsAll;
    const { corner, size } = showsAll ? whole : this.#frames[this.#floor];
    svg.setAttribute("viewBox", [...corner, ...size].join(" "));
    svg.style.setProperty("--width", `${size[0]}px`);
    svg.style.setProperty("--aspect", String(size[0] / size[1]));
    this.#scene.classList.toggle("one-floor", !showsAll);

    const [[, top], [, height]] = stage.bounds;
    partOf(this.#scene, ".values").hidden = showsAll || top + height <= this.#floorsEnd;
    const buttons = this.#buttons;
    const pressed = buttons[showsAll ? buttons.length - 1 : this.#floor];
    for (const button of buttons) button.ariaPressed = String(button === pressed);
    // A tall building has more buttons than the strip has room for.
    const strip = partOf(this.#scene, ".floors");
    if (!showsAll) strip.scrollLeft = pressed.offsetLeft - strip.clientWidth / 2;
  }
}
