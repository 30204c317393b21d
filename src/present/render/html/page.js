// Starts the player on the levels that the page holds.
import { openGraph } from "./graph.js";
import { carryWins } from "./player/carry.js";
import { Player } from "./player/player.js";
import { saveIds } from "./player/saves.js";

/** @type {{name: string, meaning: string, packed: string}[]} */
const panels = JSON.parse(document.getElementById("levels")?.textContent ?? "[]");

const pageIds = saveIds(panels.map(({ meaning }) => meaning));
const pageLevels = panels.map(({ name, packed }, index) => ({
  name,
  id: pageIds[index],
  open: () => openGraph(packed),
}));
await carryWins(pageLevels, () => true);

const pageRoot = /** @type {HTMLElement} */ (document.querySelector("main"));
const pagePlayer = new Player(pageRoot, document);
pagePlayer.offer(document.title, pageLevels);
