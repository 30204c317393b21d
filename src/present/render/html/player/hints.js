// Asks the source for a hint, and shows it.
import { moveInFull, moveInWords } from "./describe.js";
import { hintedGesture } from "./lessons.js";
import { priceInWords } from "./score.js";
/** @import { Turns } from "./turns.js" */
/** @import { Advice, Offer } from "./types.js" */

/**
 * It does not wait for the hint, so that play can go on while the source looks for one.
 * @type {(turns: Turns) => void}
 */
export function askForHint(turns) {
  const { game, panel, display } = turns;
  const { position } = game.now;
  if (position.isGoal) return;
  panel.say("Looking for a hint…");
  game.source.advise(position).then((advice) => {
    if (position !== game.now.position || !display.isShown) return;
    showAdvice(turns, advice);
    turns.refresh();
  });
}

/** @type {(turns: Turns, advice: Advice) => void} */
function showAdvice(turns, advice) {
  const { game, panel, stage, hand, verdict } = turns;
  const hasRoute = advice.kind === "best" || advice.kind === "found";
  const move = hasRoute ? advice.move : null;
  const hinted = game.now.position.offers.find(({ text }) => text === move);
  if (hasRoute && hinted) {
    hand.takeHint(hinted);
    game.endSlide();
    const doubt = advice.kind === "best" ? "" : ", not proved best";
    const prospect = `You can win ${priceInWords(stage, advice.cost)}${doubt}.`;
    panel.say(`Hint: ${moveInFull(stage, hinted)}. ${howToMake(turns, hinted)} ${prospect}`);
  } else if (advice.kind === "unknown") {
    panel.say(`No hint: ${advice.why}.`, "refusal");
  } else if (verdict?.kind === "lost") {
    panel.say("This level cannot be won.", "refusal");
  } else {
    panel.say("You can no longer win. Undo, or restart.", "refusal");
  }
}

/**
 * A move that needs a button gets one, even if the pad is full.
 * @type {(turns: Turns, offer: Offer) => string}
 */
function howToMake({ panel, stage, hand }, offer) {
  const words = moveInWords(stage, offer);
  const needsButton = offer.needsButton && offer.carry === null;
  if (needsButton) panel.addButtons([words]);
  const hasButton = needsButton || hand.gestures.choices().includes(offer);
  const hasSpace = !hand.cursor && panel.namedButtons()[0]?.dataset.words === words;
  return hintedGesture(stage, offer, { hasButton, hasSpace });
}
