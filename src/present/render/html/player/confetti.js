// Celebrates a win on the board. It takes no input and holds nothing up.
import { element } from "./elements.js";
import { toward } from "./geometry.js";
/** @import { Point } from "./types.js" */

const CONFETTI_COLOURS = ["#f5b301", "#e5309a", "#2f81f7", "#22b573", "#ff7a45"];
const CONFETTI_MILLISECONDS = 1300;
/** In degrees. Steps of the golden angle spread any number of scraps evenly round a point. */
const GOLDEN_ANGLE = 137.5;

/**
 * Throws scraps of paper from a point, unless motion is unwanted.
 * @param {HTMLElement} air It covers the board, and the point is in its pixels.
 * @param {Point} from
 * @param {number} count
 * @returns {void}
 */
export function throwConfetti(air, [left, top], count) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  const reach = Math.min(air.clientWidth, air.clientHeight) * 0.7;
  for (let index = 0; index < count; index++) {
    const scrap = element("i");
    const colour = CONFETTI_COLOURS[index % CONFETTI_COLOURS.length];
    scrap.style.cssText = `left: ${left}px; top: ${top}px; background: ${colour}`;
    air.append(scrap);

    const [across, down] = toward(index * GOLDEN_ANGLE, reach * Math.sqrt((index + 1) / count));
    const spin = index * GOLDEN_ANGLE * 0.2;
    const frames = [
      { translate: "0 0", rotate: "0deg", easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" },
      { translate: `${across}px ${down - reach / 5}px`, opacity: 1, easing: "ease-in" },
      { translate: `${across * 1.1}px ${down + reach / 5}px`, rotate: `${spin}deg`, opacity: 0 },
    ];
    scrap.animate(frames, CONFETTI_MILLISECONDS).onfinish = () => scrap.remove();
  }
}
