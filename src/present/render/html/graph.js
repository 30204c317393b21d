// A source of states that only walks a graph.
import { plainBeat, withPictures } from "./player/beats.js";
/** @import { Advice, Offer, Position, Source, Stamp, Stage } from "./player/types.js" */
/** @import { Beat, BeatChanges } from "./player/types.js" */

/**
 * A level's states, in columns. Pieces that the rules cannot tell apart are kept sorted, so a
 * *stored* piece is not always the same piece of the level. A state's legal offers come first in
 * its menu, and are its exits.
 * @typedef {object} Graph
 * @property {number} start
 * @property {number[]} order For each stored piece of the start, the level's piece.
 * @property {Stamp[][][]} values By track.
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
 * @property {BeatChanges<number | null>[][]} scripts The beats of moves. A change is an index into
 *   the track's values, or `null` for the value that the move ends with.
 * @property {number[][]} playbills Each has a script for the first few offers of a menu.
 * @property {number[]} playbill By state.
 */

/**
 * A position, with the level's piece for each stored piece.
 * @typedef {Position & {order: number[]}} Stored
 */

/**
 * Opens one level's part of a page.
 * @param {string} packed Its stage and its graph: JSON, compressed, in base 64.
 * @returns {Promise<Source<Stored>>}
 */
export async function openGraph(packed) {
  const bytes = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {[Stage, Graph]} */
  const [stage, graph] = await new Response(json).json();
  return new GraphSource(stage, graph);
}

/** @implements {Source<Stored>} */
class GraphSource {
  /** @type {Graph} */
  #graph;
  /** @type {Set<number>} */
  #goals;
  /** @type {number[]} */
  #firstExits;

  /**
   * @param {Stage} stage
   * @param {Graph} graph
   */
  constructor(stage, graph) {
    this.stage = stage;
    this.#graph = graph;
    this.#goals = new Set(graph.goals);
    this.#firstExits = firstExitsOf(graph);
  }

  /** @returns {Promise<Stored>} */
  async start() {
    return this.#position(this.#graph.start, this.#graph.order);
  }

  /**
   * @param {Stored} position
   * @param {Offer} offer
   * @returns {Promise<Stored>}
   */
  async make({ state, order, offers }, offer) {
    const { leaps, orders, reorder } = this.#graph;
    const exit = this.#firstExits[state] + offers.indexOf(offer);
    const nextOrder = orders[reorder[exit]].map((was) => order[was]);
    return this.#position(state + leaps[exit], nextOrder);
  }

  /**
   * @param {Stored} position
   * @param {Offer} offer
   * @returns {Promise<Beat[]>}
   */
  async beats(position, offer) {
    const { state, order, offers, tracks } = position;
    const { scripts, playbills, playbill } = this.#graph;
    const script = scripts[playbills[playbill[state]][offers.indexOf(offer)] ?? 0];
    const end = offer.reason === null ? (await this.make(position, offer)).tracks : null;

    /** @type {(change: [number, number | null]) => [number, Stamp[]]} */
    const inLevel = ([stored, value]) => {
      const track = order[stored] ?? stored;
      return [track, value === null ? (end ?? tracks)[track] : this.#stamps(stored, value, order)];
    };
    const changed = script.map(({ changes, ways, ...rest }) => ({
      changes: changes.map(inLevel),
      ways: waysOfLevelPieces(ways, order),
      ...rest,
    }));
    const beats = withPictures(tracks, changed);
    if (!end) return beats;
    // A script leaves out what the last beat changes, and most moves of one beat have no script.
    const last = beats.pop() ?? plainBeat(end, offer.ways);
    return [...beats, { ...last, tracks: end }];
  }

  /**
   * @param {Stored} position
   * @returns {Promise<Advice>}
   */
  async advise({ state, offers }) {
    const cost = this.#graph.toGo[state];
    if (cost === null) return { kind: "lost" };
    const best = offers[this.#graph.hint[state]];
    return { kind: "best", cost, move: best?.text ?? null };
  }

  /**
   * One value of a stored track. That of a piece gets the drawings of the level's own piece.
   * @param {number} stored
   * @param {number} value
   * @param {number[]} order
   * @returns {Stamp[]}
   */
  #stamps(stored, value, order) {
    const stamps = this.#graph.values[stored][value];
    const drawings = this.stage.pieces[order[stored]]?.drawings;
    return drawings ? stamps.map((stamp) => ({ ...stamp, drawing: drawings[stamp.key] })) : stamps;
  }

  /**
   * A state, told in terms of the level's own pieces.
   * @param {number} state
   * @param {number[]} order
   * @returns {Stored}
   */
  #position(state, order) {
    const graph = this.#graph;
    /** @type {Stamp[][]} */
    const tracks = Array(graph.frames.length);
    for (const [stored, column] of graph.frames.entries()) {
      tracks[order[stored] ?? stored] = this.#stamps(stored, column[state], order);
    }
    const menu = graph.menus[graph.menu[state]];
    const offers = menu.map((number) => withLevelPieces(graph.offers[number], order));
    return { state, order, tracks, offers, isGoal: this.#goals.has(state) };
  }
}

/**
 * The number of each state's first exit. Exits are numbered through all the states, in order.
 * @param {Graph} graph
 * @returns {number[]}
 */
function firstExitsOf(graph) {
  const exitCounts = graph.menus.map(
    (menu) => menu.filter((offer) => graph.offers[offer].reason === null).length,
  );
  const firstExits = [];
  let exitsSoFar = 0;
  for (const menu of graph.menu) {
    firstExits.push(exitsSoFar);
    exitsSoFar += exitCounts[menu];
  }
  return firstExits;
}

/**
 * An offer with the level's pieces in place of the stored ones.
 * @param {Offer} offer
 * @param {number[]} order
 * @returns {Offer}
 */
function withLevelPieces(offer, order) {
  return {
    ...offer,
    piece: offer.piece === null ? null : order[offer.piece],
    ways: waysOfLevelPieces(offer.ways, order),
  };
}

/** @type {(ways: Offer["ways"], order: number[]) => Offer["ways"]} */
function waysOfLevelPieces(ways, order) {
  return ways.map(([track, way]) => [order[track], way]);
}
