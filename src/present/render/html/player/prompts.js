// What the message line asks of someone who is in the middle of a move.
import { capitalised, gripInWords, moveInFull } from "./describe.js";
import { legalOfferOf } from "./gestures.js";
/** @import { Hand } from "./hand.js" */
/** @import { Intent, Position, Stage } from "./types.js" */

/**
 * What to ask of someone who has just taken something in hand. It is empty if they have let go.
 * @type {(stage: Stage, position: Position, hand: Hand) => string}
 */
export function holdPrompt(stage, position, { gestures }) {
  const [offer] = gestures.own;
  if (!offer) return "";
  const chosen = `${capitalised(gripInWords(stage, position, offer))} is chosen.`;
  if (gestures.choices().length > 0) return `${chosen} Which move?`;
  return `${chosen} ${gestures.isSteeredOnly() ? "Which way?" : "Where to?"}`;
}

/**
 * What the next tap of a series is for. It is empty if that goes without saying.
 * @type {(stage: Stage, hand: Hand) => string}
 */
export function seriesPrompt(stage, { series }) {
  const sent = series.due[0]?.sends;
  if (sent) return `${capitalised(stage.pieces[sent[0]].name)}: where to?`;
  if (series.tapped.length === 0) return "";
  return series.choices().length > 0 ? "Which move?" : "And where next?";
}

/**
 * Says what Enter would do, given what a tap under the cursor means.
 * @type {(stage: Stage, intent: Intent) => string}
 */
export function cursorPrompt(stage, intent) {
  if ("hold" in intent || "tapped" in intent) return "Enter chooses this.";
  const offer = legalOfferOf(intent);
  return offer ? `Enter: ${moveInFull(stage, offer)}.` : "";
}
