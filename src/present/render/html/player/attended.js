// Where on the board the player's eyes should be, which decides the floor that is in view.
import { isSame } from "./geometry.js";
/** @import { Attention } from "./display.js" */
/** @import { Game } from "./game.js" */
/** @import { Point } from "./types.js" */

/**
 * That is what is in hand or hinted at; or else what the last move was about.
 * @type {(game: Game, attention: Attention) => Point | undefined}
 */
export function attendedPoint(game, { gestures, series, cursor, hinted }) {
  const { playerAt, own, stage } = gestures;
  const inHand = cursor ?? series.due[0]?.sends?.[1] ?? own[0]?.grip?.[0];
  if (inHand) return inHand;
  if (hinted) {
    const tap = hinted.series[series.tapped.length]?.taps[0] ?? hinted.taps[0];
    return hinted.key === null ? (tap ?? playerAt) : playerAt;
  }

  const { offer } = game.now;
  if (!offer) return playerAt;
  const before = game.steps[game.steps.length - 2].position;
  const playerWas = stage.player === null ? undefined : before.tracks[stage.player][0]?.at;
  const hasPlayerMoved = playerAt && playerWas && !isSame(playerAt, playerWas);
  return hasPlayerMoved ? playerAt : (offer.carry?.[1] ?? offer.taps[0] ?? playerAt);
}
