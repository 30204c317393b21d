// A saved game follows what its level means, and not how that is written.
import assert from "node:assert/strict";
import { fingerprint } from "../../src/present/render/html/player/saves.js";
import { RULES, level, linkTo, site, visit } from "./suite.js";

const ONE = level("one", "@.X");
const GAME = `maze "Mine"\n${RULES}${ONE}${level("two", "@..X")}`;
const REWORDED = `// A comment.\n${GAME}look hero color "red"\nabout "Walk."\n`.replace(
  "one",
  "1st",
);

async function winsFirstLevel(person) {
  await person.sees(".score", "0 moves");
  await person.page.locator(".table .board").focus();
  await person.type("ArrowRight", "ArrowRight");
  await person.sees(".message", "Solved");
}

async function opensToPlay(person, text) {
  await person.page.goto("about:blank");
  await person.page.goto(site.url + linkTo("play", text));
  await person.page.locator(".table .board svg").waitFor();
}

const wins = async (person) =>
  (await person.page.locator(".levels option").allTextContents()).map((name) => /✓/.test(name));

visit("a win in the Play tab outlives a comment, and not a change of the rules", async (person) => {
  await person.write(GAME);
  await person.page.selectOption("#level", "one");
  await person.sees("#cost", "best cost 2");
  await winsFirstLevel(person);
  await person.write(REWORDED);
  await person.page.selectOption("#level", "1st");
  await person.page.reload();
  await person.sees(".message", "Solved");
  await person.write(GAME.replace("{ step", "cost 2 { step"));
  await person.page.selectOption("#level", "one");
  await person.sees("#cost", "best cost 4");
  await person.sees(".score", "0 moves");
});

visit("a player's wins stay when the author sends a reworded game", async (person) => {
  await opensToPlay(person, GAME);
  await winsFirstLevel(person);
  await opensToPlay(person, REWORDED + level("three", "@...X"));
  await person.sees(".message", "Solved");
  assert.deepEqual(await wins(person), [true, false, false]);
});

visit("of two levels that mean the same, each is won by itself", async (person) => {
  await opensToPlay(person, GAME + ONE.replace("one", "again"));
  await winsFirstLevel(person);
  await person.sees(".levels", "✓");
  assert.deepEqual(await wins(person), [true, false, false]);
});

visit("an author's own link opens unsolved", async (person) => {
  await person.write(RULES + ONE);
  await person.sees("#cost", "best cost 2");
  await winsFirstLevel(person);
  const player = await person.newTab(await person.link("play"));
  await player.sees(".score", "0 moves");
  await person.sees(".message", "Solved");
});

visit("a win of release 0.2.0 is found, though the rules have a new comment", async (person) => {
  const id = `${fingerprint(`maze "Mine"\n${RULES}`.trim() + "{}")}-${fingerprint(ONE.trim())}`;
  const save = { moves: ["walk(E)", "walk(E)"], won: 2, version: 1 };
  await person.returnsWith({ [`maze-game-${id}`]: JSON.stringify(save) });
  await opensToPlay(person, `// A comment.\n${GAME}`);
  await person.sees(".message", "Solved");
  // Under these rules the same moves cost more, so they are not the win that was saved.
  await opensToPlay(person, GAME.replace("{ step", "cost 2 { step"));
  await person.sees(".score", "0 moves");
  assert.deepEqual(await wins(person), [false, false]);
});
