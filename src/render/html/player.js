// Plays levels by walking their state graphs. It knows no rule.
"use strict";

/** @typedef {[x: number, y: number]} Point */
/**
 * `piece` must be chosen first; `dir` counts eighths clockwise from north, then up and down;
 * `order` says which piece here each piece of the next state was.
 * @typedef {[text: number, to: number, cost: number, piece: number | null, dir: number | null,
 *   length: number, landing: Point | null, order: number[] | null]} Exit
 */
/**
 * `toGo` is null if the goal cannot be reached, and `hint` is an index into `exits`.
 * @typedef {[places: [parts: Point[], bearing: number | null][], tiles: number[],
 *   marks: Point[], variables: number, isGoal: boolean, toGo: number | null, hint: number | null,
 *   exits: Exit[]]} State
 */
/** @typedef {{name: string, picture: string, pieces: string[], order: number[], texts: string[], states: State[]}} Level */
/** @typedef {{state: number, order: number[], cost: number, text: string}} Step `order` gives the drawn piece for each of the state's. */

const SWIPE_PIXELS = 24;
/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowUp: 0, PageUp: 1, ArrowRight: 2, PageDown: 3, ArrowDown: 4, End: 5, ArrowLeft: 6, Home: 7, "<": 8, ">": 9 };

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} selector */
const drawn = (selector) => /** @type {SVGElement[]} */ ([...element("board").querySelectorAll(selector)]);

/** @type {Level[]} */
const levels = JSON.parse(element("levels").textContent ?? "[]");
const picker = /** @type {HTMLSelectElement} */ (element("level"));
let level = levels[0];
/** @type {Step[]} */
let steps = [];
/** The drawn piece that the player has chosen. */
let chosen = -1;
let showsHint = false;
/** @type {PointerEvent | null} */
let press = null;

const now = () => steps[steps.length - 1];
const exits = () => level.states[now().state][7];
/** @param {"cell" | "angles"} name */
const measure = (name) => Number(drawn("svg")[0].dataset[name]);
/** @param {Exit} exit */
const pieceOf = ([, , , piece]) => (piece === null ? null : now().order[piece]);
const offered = () => exits().filter((exit) => [null, chosen].includes(pieceOf(exit)));
const movable = () => [...new Set(exits().flatMap((exit) => pieceOf(exit) ?? []))];

function restart() {
  level = levels[picker.selectedIndex];
  element("board").innerHTML = level.picture;
  steps = [{ state: 0, order: level.order, cost: 0, text: "" }];
  chosen = -1;
  moved();
}

/** @param {Exit | undefined} exit */
function make(exit) {
  if (!exit) return;
  const [text, state, cost, , , , , order] = exit;
  const before = now();
  steps.push({ state, order: order?.map((was) => before.order[was]) ?? before.order, cost: before.cost + cost, text: level.texts[text] });
  moved();
}

function undo() {
  if (steps.length > 1) steps.pop();
  moved();
}

function moved() {
  showsHint = false;
  if (!movable().includes(chosen)) chosen = movable()[0] ?? -1;
  show();
}

function hint() {
  const best = level.states[now().state][6];
  showsHint = true;
  if (best !== null) chosen = pieceOf(exits()[best]) ?? chosen;
  show();
}

/** @param {number} piece */
function choose(piece) {
  chosen = piece;
  show();
}

/** @param {number} dir */
function go(dir) {
  make(offered().filter((exit) => exit[4] === dir).sort((a, b) => a[5] - b[5])[0]);
}

/** @param {State[0]} places */
function showPieces(places) {
  places.forEach(([parts, bearing], index) => {
    // The first part is drawn last.
    drawn(`[data-piece="${now().order[index]}"]`).reverse().forEach((part, number) => {
      part.style.display = parts.length === 0 ? "none" : "";
      if (parts.length > 0) part.style.transform = `translate(${parts[number][0]}px, ${parts[number][1]}px)`;
      part.classList.toggle("chosen", now().order[index] === chosen);
      part.querySelector(".nose")?.setAttribute("display", bearing === null ? "none" : "inline");
      part.querySelector(".nose")?.setAttribute("transform", `rotate(${bearing ?? 0})`);
    });
  });
}

/** @param {State[1]} slots */
function showTiles(slots) {
  for (const tile of drawn("[data-slot]")) {
    const [angle, full] = [slots[Number(tile.dataset.slot)] - Number(tile.dataset.rank), measure("angles")];
    const isShown = angle >= 0 && angle < Number(tile.dataset.period);
    const rotor = /** @type {SVGElement | null} */ (tile.querySelector(".rotor"));
    tile.style.display = isShown ? "" : "none";
    if (!isShown || !rotor) continue;
    // The shortest way round, so that a fourth quarter does not spin back by three.
    const was = Number(rotor.dataset.angle ?? 0);
    const turned = was + ((((angle - was + 1) % full) + full) % full) - 1;
    rotor.dataset.angle = String(turned);
    rotor.style.transform = `rotate(${(360 / full) * turned}deg)`;
  }
}

function show() {
  const [places, slots, marks, variables] = level.states[now().state];
  showPieces(places);
  showTiles(slots);
  for (const layer of drawn(".marks")) {
    layer.innerHTML = marks.map(([x, y]) => `<use href="${layer.dataset.mark}" x="${x}" y="${y}"/>`).join("");
  }
  const count = steps.length - 1;
  const parts = [`${count} ${count === 1 ? "move" : "moves"}`, `cost ${now().cost}`, level.texts[variables], level.pieces[chosen]];
  element("status").textContent = parts.filter(Boolean).join(" · ");
  element("notice").textContent = notice();
  element("moves").replaceChildren(...offered().map(button));
  element("undo").toggleAttribute("disabled", count === 0);
}

function notice() {
  const [, , , , isGoal, toGo, best] = level.states[now().state];
  const least = level.states[0][5];
  if (isGoal) return now().cost === least ? `Solved at cost ${least}, the best there is!` : `Solved at cost ${now().cost}. The best is ${least}.`;
  if (!showsHint) return exits().length === 0 ? "No move is possible. Undo, or restart." : "";
  if (best === null) return least === null ? "This level cannot be won." : "You can no longer win. Undo, or restart.";
  return `Try ${level.texts[exits()[best][0]]}: the goal is at cost ${toGo} from here.`;
}

/** @param {Exit} exit @param {number} index */
function button(exit, index) {
  const made = document.createElement("button");
  if (index < 9) made.append(Object.assign(document.createElement("kbd"), { textContent: index + 1 }));
  made.append(level.texts[exit[0]]);
  made.dataset.move = level.texts[exit[0]];
  made.classList.toggle("hinted", showsHint && exits().indexOf(exit) === level.states[now().state][6]);
  made.onclick = () => make(exit);
  return made;
}

/** @param {PointerEvent} down @param {PointerEvent} up */
function gesture(down, up) {
  const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
  const touched = /** @type {Element} */ (down.target).closest("[data-piece]")?.getAttribute("data-piece");
  const isChoice = touched != null && movable().includes(Number(touched));
  if (isChoice) choose(Number(touched));
  if (Math.hypot(across, along) > SWIPE_PIXELS) {
    go((2 * Math.round(Math.atan2(across, -along) / (Math.PI / 2)) + 8) % 8);
  } else if (!isChoice) {
    const screen = /** @type {SVGSVGElement} */ (drawn("svg")[0]).getScreenCTM();
    const point = new DOMPoint(up.clientX, up.clientY).matrixTransform(screen?.inverse());
    /** @param {Exit} exit */
    const miss = ([, , , , , , at]) => (at ? Math.hypot(at[0] - point.x, at[1] - point.y) : Infinity);
    const [landing] = offered().filter((exit) => miss(exit) < 0.6 * measure("cell")).sort((a, b) => miss(a) - miss(b));
    make(landing ?? (touched == null ? undefined : offered().find((exit) => exit[4] === null)));
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isControls = event.target instanceof HTMLSelectElement || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (event.ctrlKey || event.metaKey || event.altKey || isControls) return;
  /** @type {Record<string, () => void>} */
  const actions = {
    u: undo,
    backspace: undo,
    r: restart,
    h: hint,
    p: () => choose(movable()[(movable().indexOf(chosen) + 1) % movable().length] ?? -1),
    " ": () => make(offered().find((exit) => exit[4] === null)),
  };
  if (event.key in DIRECTIONS) go(DIRECTIONS[event.key]);
  else if (/^[1-9]$/.test(event.key)) make(offered()[Number(event.key) - 1]);
  else if (event.key.toLowerCase() in actions) actions[event.key.toLowerCase()]();
  else return;
  event.preventDefault();
}

picker.append(...levels.map(({ name }) => new Option(name)));
picker.onchange = () => {
  restart();
  picker.blur();
};
for (const [id, action] of Object.entries({ undo, restart, hint })) {
  element(id).onclick = (event) => {
    action();
    // After a click, Space should make a move, and not press this button again.
    if (event.detail > 0) element(id).blur();
  };
}
element("board").onpointerdown = (event) => (press = event);
document.onpointerup = (event) => {
  if (press) gesture(press, event);
  press = null;
};
document.onkeydown = onKey;
restart();
