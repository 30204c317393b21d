// The elements of the stamps that can change. They glide, fade in and out, and follow a finger.
import { isSame, plus, turnBetween } from "./geometry.js";
import { framesAlong, nameOfStamp, onwardFrom, transformOf } from "./glide.js";
/** @import { Cue } from "./beats.js" */
/** @import { Point, Stamp, Way } from "./types.js" */

export const SVG = "http://www.w3.org/2000/svg";
/** Things come and go at the end of a beat, when what glides has all but arrived. */
const FADE_MILLISECONDS = 160;
/** If more stamps than this come or go at once, they do not fade, for a phone could not keep up. */
const MOST_FADES = 400;
/** A piece that is removed shrinks to this share of its size as it fades. */
const REMOVED_SCALE = 0.4;
const NUDGE_MILLISECONDS = 160;

/**
 * A stamp on the screen. Its `angle` adds up all its turns, so that each goes the short way round.
 * @typedef {{element: SVGUseElement, stamp: Stamp, angle: number}} Shown
 */

/**
 * Gives an element a drawing and puts it at that drawing's depth, for a stamp of a track.
 * @typedef {(element: SVGUseElement, drawing: number, track: number) => void} Dresser
 */

export class Cast {
  /**
   * The picture that is shown.
   * @type {Stamp[][]}
   */
  tracks = [];
  /** @type {Dresser} */
  #dress;
  /**
   * By the stamps' names.
   * @type {Map<string, Shown>}
   */
  #shown = new Map();
  /**
   * Where a finger has taken some stamps, by their names. They lie on top of their neighbours
   * meanwhile, and `next` is the element that followed before.
   * @type {Map<string, {shown: Shown, at: Point, next: Node | null}>}
   */
  #led = new Map();
  /** @type {Animation[]} */
  #animations = [];
  /**
   * What is left of stamps that have gone, until they have faded.
   * @type {Element[]}
   */
  #ghosts = [];
  /** How many fades the present picture has asked for. */
  #fades = 0;

  /** @param {Dresser} dress */
  constructor(dress) {
    this.#dress = dress;
  }

  /** @returns {boolean} */
  get isLed() {
    return this.#led.size > 0;
  }

  /**
   * Shows a picture. A stamp that the last one also had keeps its element.
   * @param {Stamp[][]} tracks
   * @param {Cue} [cue] Without one, nothing is animated.
   * @returns {void}
   */
  show(tracks, cue) {
    this.#endAnimations();
    const led = this.#letGo();
    const leftOver = this.#shown;
    this.#shown = new Map();
    this.tracks = tracks;
    // What these stamps showed goes on its way, so it leaves no ghost and does not snap back.
    const taken = new Set([...(cue?.glides.values() ?? [])].map(({ source }) => source));
    for (const [track, stamps] of tracks.entries()) {
      for (const stamp of stamps) {
        if (stamp.drawing === null) continue;
        const name = nameOfStamp(track, stamp);
        const was = leftOver.get(name);
        const isRedrawn = was?.stamp.drawing !== stamp.drawing;
        // What moves takes its new look at once, since a ghost would stay behind.
        const stays = !cue?.glides.has(name) && (!was || isSame(was.stamp.at, stamp.at));
        const fades = cue && isRedrawn && stays && !taken.has(name);
        if (fades && was) this.#leaveGhost(was.element, cue, 1);

        const now = this.#place(stamp, was);
        if (isRedrawn) this.#dress(now.element, stamp.drawing, track);
        leftOver.delete(name);
        this.#shown.set(name, now);
        // Under a ghost it comes all at once, or the background would shine through the two.
        if (fades) this.#fade(now.element, { opacity: [0, 1] }, cue, was ? "step-start" : "ease");
        if (!cue) continue;

        const glide = cue.glides.get(name);
        const ledTo = glide || !taken.has(name) ? led.get(glide?.source ?? name) : undefined;
        const isHandedOver = glide !== undefined && glide.source !== name;
        if (isHandedOver) now.element.parentNode?.append(now.element);
        const fromAngle = was && !isHandedOver ? was.angle : now.angle;
        this.#glide(now, { glide, ledTo, fromAngle }, cue);
      }
    }
    for (const [name, { element }] of leftOver) {
      const scale = "piece" in element.dataset ? REMOVED_SCALE : 1;
      if (cue && !taken.has(name)) this.#leaveGhost(element, cue, scale);
      element.remove();
    }
  }

  /**
   * Puts a stamp in its place, and changes no more of its element than it must.
   * @param {Stamp} stamp
   * @param {Shown | undefined} was
   * @returns {Shown}
   */
  #place(stamp, was) {
    if (was?.stamp === stamp) return was;
    const element = was?.element ?? document.createElementNS(SVG, "use");
    const angle = was ? was.angle + turnBetween(was.angle, stamp.angle) : stamp.angle;
    element.style.transform = transformOf({ at: stamp.at, angle });
    return { element, stamp, angle };
  }

  /**
   * A stamp that a finger has let go of goes on from there.
   * @param {Shown} now
   * @param {{glide?: {way: Way, duration: number}, ledTo?: Point, fromAngle: number}} motion
   * @param {Cue} cue
   * @returns {void}
   */
  #glide(now, { glide, ledTo, fromAngle }, cue) {
    if (!glide && !ledTo && fromAngle === now.angle) return;
    const { way, duration } = glide ?? { ...cue, way: [[now.stamp.at, now.stamp.at]] };
    const angles = { from: fromAngle, to: now.angle };
    const frames = framesAlong(ledTo ? onwardFrom(way, ledTo) : way, angles);
    this.#animations.push(now.element.animate(frames, { duration, easing: cue.easing }));
  }

  /**
   * @param {SVGUseElement} element
   * @param {Cue} cue
   * @param {number} scale Its size when it has faded.
   * @returns {void}
   */
  #leaveGhost(element, cue, scale) {
    if (this.#fades >= MOST_FADES) return;
    const ghost = /** @type {SVGUseElement} */ (element.cloneNode());
    const pose = ghost.style.transform;
    delete ghost.dataset.piece;
    element.after(ghost);
    this.#ghosts.push(ghost);
    const transform = [`${pose} scale(1)`, `${pose} scale(${scale})`];
    this.#fade(ghost, { opacity: [1, 0], transform }, cue, "ease");
  }

  /**
   * @param {SVGElement} element
   * @param {PropertyIndexedKeyframes} frames
   * @param {Cue} cue
   * @param {string} easing
   * @returns {void}
   */
  #fade(element, frames, cue, easing) {
    if (this.#fades++ >= MOST_FADES) return;
    const duration = Math.min(FADE_MILLISECONDS, cue.duration);
    const delay = cue.duration - duration;
    this.#animations.push(element.animate(frames, { delay, duration, easing, fill: "both" }));
  }

  /** @returns {void} */
  #endAnimations() {
    for (const animation of this.#animations.splice(0)) animation.cancel();
    for (const ghost of this.#ghosts.splice(0)) ghost.remove();
    this.#fades = 0;
  }

  /**
   * Has the stamps of a track lean some way, and come back.
   * @param {number} track
   * @param {Point} shift
   * @returns {void}
   */
  nudge(track, shift) {
    for (const stamp of this.tracks[track]) {
      const shown = this.#shown.get(nameOfStamp(track, stamp));
      if (!shown) continue;
      const way = [[stamp.at, plus(stamp.at, shift), stamp.at]];
      const frames = framesAlong(way, { from: shown.angle, to: shown.angle });
      this.#animations.push(shown.element.animate(frames, NUDGE_MILLISECONDS));
    }
  }

  /**
   * Holds some stamps away from their places, until the next picture is shown.
   * @param {Map<string, Point>} places By the stamps' names. Any others go back at once.
   * @returns {void}
   */
  lead(places) {
    this.#endAnimations();
    this.#letGo();
    for (const [name, at] of [...places].reverse()) {
      const shown = this.#shown.get(name);
      if (!shown) continue;
      const { element, angle } = shown;
      this.#led.set(name, { shown, at, next: element.nextSibling });
      element.style.transform = transformOf({ at, angle });
      element.parentNode?.append(element);
    }
  }

  /** @returns {Map<string, Point>} Where the stamps had been led, by their names. */
  #letGo() {
    const places = new Map();
    for (const [name, { shown, at, next }] of [...this.#led].reverse()) {
      places.set(name, at);
      const { element, stamp, angle } = shown;
      element.style.transform = transformOf({ at: stamp.at, angle });
      element.parentNode?.insertBefore(element, next);
    }
    this.#led.clear();
    return places;
  }
}
