// The moves that are asked for by several taps, one after another.
import { isSame, middle } from "./geometry.js";
/** @import { Intent, Offer, Point, SeriesTap } from "./types.js" */

/**
 * Whether the series of an offer begins with these taps.
 * @type {(offer: Offer, tapped: Point[]) => boolean}
 */
export function beginsWith({ series }, tapped) {
  if (series.length === 0 || series.length < tapped.length) return false;
  return tapped.every((point, index) => series[index].taps.some((tap) => isSame(tap, point)));
}

/** The moves that can still be meant, after some taps or none. */
export class Series {
  /**
   * @param {Offer[]} offers
   * @param {Point[]} tapped
   */
  constructor(offers, tapped) {
    this.tapped = tapped;
    this.fitting = offers.filter((offer) => beginsWith(offer, tapped));
    this.legal = this.fitting.filter(({ reason }) => reason === null);
  }

  /**
   * What one more tap means, unless no move goes on with it. The terminal does the same.
   * @param {Point} point
   * @returns {Intent | undefined}
   */
  tap(point) {
    const { tapped, fitting, legal } = new Series(this.fitting, [...this.tapped, point]);
    if (legal.length === 1 && legal[0].series.length === tapped.length) return { offer: legal[0] };
    if (legal.length > 0) return { tapped };
    return fitting.length > 0 ? { offer: fitting[0] } : undefined;
  }

  /**
   * The taps that can come next.
   * @returns {SeriesTap[]}
   */
  get due() {
    return this.legal.flatMap(({ series }) => series[this.tapped.length] ?? []);
  }

  /**
   * A point for each of those.
   * @returns {Point[]}
   */
  targets() {
    const points = this.due.map(({ taps }) => middle(taps));
    return [...new Map(points.map((point) => [String(point), point])).values()];
  }

  /**
   * The moves that these taps complete, if they are several.
   * @returns {Offer[]}
   */
  choices() {
    return this.legal.filter(({ series }) => series.length === this.tapped.length);
  }
}
