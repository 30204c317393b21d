// Plays cues one after another. It can be cut short at any time, so that no input has to wait.
/** @import { Cue } from "./beats.js" */
/** @import { Cast } from "./cast.js" */

export class Playback {
  /** @type {Cast} */
  #cast;
  /**
   * Those that have not ended. The first is being shown.
   * @type {Cue[]}
   */
  #cues = [];
  #timer = 0;
  /** @type {() => void} */
  #onEnd = () => {};
  /** It is fulfilled when the latest cues have ended, or have been cut short. */
  ended = Promise.resolve();

  /** @param {Cast} cast */
  constructor(cast) {
    this.#cast = cast;
  }

  /**
   * @param {Cue[]} cues There is at least one.
   * @param {() => void} onEnd It is called before anything else is played.
   * @returns {void}
   */
  play(cues, onEnd) {
    this.#cues = cues;
    this.ended = new Promise((resolve) => {
      this.#onEnd = () => {
        onEnd();
        resolve();
      };
    });
    this.#showFirst();
  }

  /** @returns {void} */
  #showFirst() {
    const [cue, ...later] = this.#cues;
    this.#cast.show(cue.tracks, cue);
    const goOn = () => {
      if (later.length === 0) return this.finish();
      this.#cues = later;
      return this.#showFirst();
    };
    this.#timer = window.setTimeout(goOn, cue.duration + cue.rest);
  }

  /**
   * Goes to the last picture at once.
   * @returns {void}
   */
  finish() {
    const last = this.#cues.at(-1);
    if (!last) return;
    clearTimeout(this.#timer);
    this.#cues = [];
    this.#cast.show(last.tracks);
    this.#onEnd();
  }
}
