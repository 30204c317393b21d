// A source of states that only walks a graph.
/** @import { Advice, Offer, Position, Source, Sprite, Stage } from "./player/types.js" */

/**
 * Pieces that the rules cannot tell apart are kept sorted, so a *stored* piece is not always the same
 * piece of the level. A state's legal offers come first in its menu, and are its exits.
 * @typedef {object} Graph
 * @property {number} start
 * @property {number[]} order For each stored piece of the start, the level's piece.
 * @property {Sprite[][][]} values By track.
 * @property {number[][]} frames By track and state: an index into its values.
 * @property {Offer[]} offers
 * @property {number[][]} menus Lists of offers.
 * @property {number[]} menu By state.
 * @property {number[]} goals
 * @property {(number | null)[]} toGo By state: the least cost from there, if it can be won.
 * @property {number[]} hint By state: a best exit.
 * @property {number[]} leaps By exit: how many states further on it leads.
 * @property {number[][]} orders Each says, for each stored piece after a move, which it was before.
 * @property {number[]} reorder By exit: an index into the orders.
 */
/** @typedef {Position & {state: number, order: number[]}} Stored */

/**
 * @param {string} packed
 * @returns {Promise<Source<Stored>>}
 */
export async function openGraph(packed) {
  const bytes = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
  /** @type {[Stage, Graph]} */
  const [stage, graph] = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  const exitCounts = graph.menus.map((menu) => menu.filter((offer) => graph.offers[offer].reason === null).length);
  let exitsSoFar = 0;
  const firstExits = graph.menu.map((menu) => (exitsSoFar += exitCounts[menu]) - exitCounts[menu]);
  const goals = new Set(graph.goals);

  /** @type {(state: number, order: number[]) => Stored} */
  const position = (state, order) => {
    const stored = graph.frames.map((column, track) => graph.values[track][column[state]]);
    const tracks = [...stored];
    order.forEach((piece, track) => {
      tracks[piece] = stored[track].map((sprite) => ({ ...sprite, drawing: stage.pieces[piece].drawings[sprite.key] }));
    });
    const offers = graph.menus[graph.menu[state]].map((number) => {
      const { piece, ways, ...offer } = graph.offers[number];
      /** @type {Offer["ways"]} */
      const ownWays = ways.map(([track, way]) => [order[track], way]);
      return { ...offer, piece: piece === null ? null : order[piece], ways: ownWays };
    });
    return { state, order, tracks, offers, isGoal: goals.has(state) };
  };

  return {
    stage,
    start: async () => position(graph.start, graph.order),
    make: async ({ state, order, offers }, offer) => {
      const exit = firstExits[state] + offers.indexOf(offer);
      return position(state + graph.leaps[exit], graph.orders[graph.reorder[exit]].map((was) => order[was]));
    },
    advise: async ({ state, offers }) => {
      const cost = graph.toGo[state];
      return cost === null ? { kind: "lost" } : { kind: "best", cost, move: offers[graph.hint[state]]?.text ?? null };
    },
  };
}
