// Two tabs on one puzzle, or on one game.
import assert from "node:assert/strict";
import { RULES, level, linkTo, unpacked, visit } from "./suite.js";

const MINE = RULES + level("one", "@.X");

/** Returns the second tab. */
async function openTwice(person) {
  await person.write(MINE);
  const other = await person.newTab();
  await other.sees("#cost", "best cost 2");
  return other;
}

visit("a tab follows what another types, and shares the new text", async (person) => {
  const other = await openTwice(person);
  await other.press("Share");
  await other.page.waitForFunction(() => document.querySelector("#link-to-edit").value);
  const old = await other.page.inputValue("#link-to-edit");
  await person.write(`${MINE}// New.`);
  await other.page.waitForFunction(
    (old) => ![old, ""].includes(document.querySelector("#link-to-edit").value),
    old,
  );
  assert.equal(unpacked(await other.page.inputValue("#link-to-edit")).text, `${MINE}// New.`);

  await other.type("Escape");
  await other.write(`${MINE}// Newer.`);
  await person.sees(".cm-line", "// Newer.");
  assert.deepEqual(await person.puzzles(), ["ice-cave.maze"]);
});

visit("a tab follows a rename and a deletion, and no two puzzles get one name", async (person) => {
  const other = await openTwice(person);
  await person.rename("cave");
  await other.sees("#notice", "ice-cave.maze was renamed cave.maze in another tab.");
  await other.write(`${MINE}// There.`);
  await person.sees(".cm-line", "// There.");
  assert.deepEqual(await person.puzzles(), ["cave.maze"]);

  await person.press("Puzzles");
  await person.press("Delete cave.maze");
  await other.sees("#notice", "cave.maze was deleted in another tab.");
  await person.press("New puzzle");
  await person.isOn("puzzle.maze");
  await person.rename("cave");
  await other.page.waitForFunction(
    () => Object.values(localStorage).join().split('"cave.maze"').length === 3,
  );
  await other.write(`${MINE}// Still here.`);
  await other.sees("#notice", "is back as cave-2.maze");
  assert.deepEqual(await other.puzzles(), ["cave-2.maze", "cave.maze"]);
});

visit(
  "a tab that slept undoes no rename, shares no old text, and writes over no work",
  async (person) => {
    const sleeper = await openTwice(person);
    await sleeper.dozes();
    await sleeper.sees("#cost", "best cost 2");
    await person.rename("cave");
    await sleeper.hasStored('"cave.maze"');
    await sleeper.write(`${MINE}// One.`);
    await sleeper.isOn("cave.maze");

    await person.sees(".cm-line", "// One.");
    await person.write(`${MINE}// Two.`);
    await sleeper.hasStored("// Two.");
    assert.equal(unpacked(await sleeper.link("edit")).text, `${MINE}// Two.`);

    await person.write(`${MINE}// Three.`);
    await sleeper.hasStored("// Three.");
    await sleeper.write(`${MINE}// Four.`);
    await sleeper.sees("#notice", "kept as a copy, cave-2.maze");
    await Promise.all([person.page.reload(), sleeper.page.reload()]);
    await person.sees(".cm-line", "// Three.");
    await sleeper.sees(".cm-line", "// Four.");
  },
);

const CORRIDOR = linkTo("play", RULES + level("long", `@${".".repeat(12)}X`));

visit(
  "a stale tab of a game goes on from the moves that another has saved",
  async (person) => {
    await person.sees(".score", "0 moves");
    const awake = await person.newTab(CORRIDOR);
    const sleeper = await person.newTab(CORRIDOR);
    await sleeper.dozes();
    await sleeper.sees(".score", "0 moves");
    await person.type(...Array(10).fill("ArrowRight"));
    await awake.sees(".score", /^10 moves/);

    await sleeper.hasStored(Array(10).fill('"walk(E)"').join());
    await sleeper.type("ArrowRight");
    await sleeper.sees(".message", "This game has gone on in another tab.");
    await sleeper.sees(".score", /^10 moves/);
    await sleeper.type("ArrowRight");
    await person.sees(".score", /^11 moves/);
    await person.page.reload();
    await person.sees(".score", /^11 moves/);
  },
  { address: CORRIDOR },
);
