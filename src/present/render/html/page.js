// Starts the player on the levels that the page holds.
import { openGraph } from "./graph.js";
import { Player } from "./player/player.js";
import { fingerprint } from "./player/saves.js";

/** @type {{name: string, packed: string}[]} */
const panels = JSON.parse(document.getElementById("levels")?.textContent ?? "[]");

const pageLevels = panels.map(({ name, packed }) => ({
  name,
  id: fingerprint(name + packed),
  open: () => openGraph(packed),
}));

const pageRoot = /** @type {HTMLElement} */ (document.querySelector("main"));
const pagePlayer = new Player(pageRoot, document);
pagePlayer.offer(document.title, pageLevels);
