// The beats of a move, and how long each is shown.
import { backwards, endOf, passagesIn } from "./glide.js";
/** @import { Passage } from "./glide.js" */
/** @import { Beat, BeatChanges, Stamp } from "./types.js" */

/** A longer way takes longer, so that the eye can follow it. */
const GLIDE_MILLISECONDS = { least: 110, aCell: 35, most: 450 };
/** What is in motion already takes this much less, for it need not gather speed. */
const FLOW_MILLISECONDS = 50;
/** For a beat in which things only come, go or turn. */
const CHANGE_MILLISECONDS = 200;
/** Between two beats, so that two steps in a line are not taken for one slide. */
const REST_MILLISECONDS = 90;
/** A move that would take longer is played faster. */
const MOST_MILLISECONDS = 1800;
/** A losing move stands at its end for long enough to be understood, and goes back quickly. */
const LOSS_MILLISECONDS = { held: 700, back: 300 };

/**
 * A beat with its timing, in milliseconds.
 * @typedef {object} Cue
 * @property {Stamp[][]} tracks
 * @property {Map<string, Passage & {duration: number}>} glides By the names of the stamps.
 * @property {number} duration
 * @property {string} easing
 * @property {number} rest How long all stands still after it.
 */

/**
 * A beat in which only pieces travel.
 * @type {(tracks: Stamp[][], ways: Beat["ways"]) => Beat}
 */
export const plainBeat = (tracks, ways) => ({ tracks, ways, handovers: [], flows: false });

/**
 * Works out the picture after each beat.
 * @type {(before: Stamp[][], beats: BeatChanges[]) => Beat[]}
 */
export function withPictures(before, beats) {
  let tracks = before;
  return beats.map(({ changes, ...motion }) => {
    tracks = [...tracks];
    for (const [track, stamps] of changes) tracks[track] = stamps;
    return { tracks, ...motion };
  });
}

/** @type {(cues: Cue[]) => number} */
export const durationOf = (cues) => cues.reduce((sum, cue) => sum + cue.duration + cue.rest, 0);

/**
 * @param {Stamp[][]} before
 * @param {Beat[]} beats
 * @param {number} cell The width of a cell.
 * @returns {Cue[]}
 */
export function cuesOf(before, beats, cell) {
  const moving = beats.map((beat, index) => passagesIn(beats[index - 1]?.tracks ?? before, beat));
  /** @type {(index: number) => boolean} */
  const glidesOn = (index) => beats[index]?.flows && moving[index - 1]?.size > 0;

  const cues = beats.map(({ tracks }, index) => {
    const { least, aCell, most } = GLIDE_MILLISECONDS;
    const start = glidesOn(index) ? least - FLOW_MILLISECONDS : least;
    const glides = new Map();
    let duration = moving[index].size > 0 ? 0 : CHANGE_MILLISECONDS;
    for (const [name, { way, source }] of moving[index]) {
      const own = Math.min(start + (aCell * endOf(way).gone) / cell, most);
      glides.set(name, { way, source, duration: own });
      duration = Math.max(duration, own);
    }
    const next = index + 1;
    const easing = glidesOn(next) && moving[next].size > 0 ? "linear" : "ease-out";
    const rest = next === beats.length || glidesOn(next) ? 0 : REST_MILLISECONDS;
    return { tracks, glides, duration, easing, rest };
  });
  return hurried(cues, MOST_MILLISECONDS);
}

/**
 * A losing move as far as it got, and then back to where it began.
 * @type {(before: Stamp[][], beats: Beat[], cell: number) => {out: Cue[], back: Cue[]}}
 */
export function cuesOfLoss(before, beats, cell) {
  const out = cuesOf(before, beats, cell);
  const last = out[out.length - 1];
  last.rest = LOSS_MILLISECONDS.held;
  /** @type {Beat[]} */
  const undone = beats.map(({ ways, handovers }, index) => ({
    tracks: beats[index - 1]?.tracks ?? before,
    ways: backwards(ways),
    handovers: handovers.map(([from, to]) => [to, from]),
    flows: true,
  }));
  const back = hurried(cuesOf(last.tracks, undone.reverse(), cell), LOSS_MILLISECONDS.back);
  return { out, back };
}

/**
 * The same cues, made so short that together they take no longer than this.
 * @type {(cues: Cue[], most: number) => Cue[]}
 */
function hurried(cues, most) {
  const share = Math.min(most / durationOf(cues), 1);
  for (const cue of cues) {
    cue.duration *= share;
    cue.rest *= share;
    for (const glide of cue.glides.values()) glide.duration *= share;
  }
  return cues;
}
