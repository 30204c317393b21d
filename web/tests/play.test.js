// Playing beside the text, with the live engine.
import assert from "node:assert/strict";
import { PHONE, example, records } from "./harness.js";
import { ENDLESS, HARD, RULES, level, linkTo, visit } from "./suite.js";

/**
 * The game before it takes keys until this one is ready, so a test waits for the board of its own
 * row of cells.
 */
const seesRowOf = (person, cells) =>
  person.page.locator(`#play svg[viewBox="-8 -8 ${cells * 60 + 16} 76"]`).waitFor();

visit("the game is of the level under the cursor, and follows the text", async (person) => {
  await person.write(RULES + level("one", "@X") + level("two", "@..X"));
  await person.page.locator(".cm-line", { hasText: "@X" }).click();
  await person.sees("#cost", "best cost 1");
  await person.page.locator(".cm-line", { hasText: "@..X" }).click();
  await person.sees("#cost", "best cost 3");
  await person.type("End", "ArrowLeft", ".");
  await seesRowOf(person, 5);
  await person.type("?");
  await person.sees(
    "#play .warning",
    "This level has errors. Here is its last version that worked.",
  );
  await person.type("Backspace");
  await person.page.locator("#play .warning").waitFor({ state: "hidden" });
  await person.winsByHints(4);
});

visit("a level with errors is not shown as the one that stood in its place", async (person) => {
  await person.write(RULES + level("old", "@X"));
  await seesRowOf(person, 2);
  await person.winsByHints(1);
  await person.write(RULES + level("new", "@?X"));
  await person.sees("#play .warning", /^This level has errors\.$/);
  await person.page.locator("#play .board").waitFor({ state: "hidden" });
});

visit(
  "the first level plays after the tab has been left and come back to with none",
  async (person) => {
    await person.sees("#play .warning", "There is no level yet.");
    await person.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await person.write(RULES + level("first", "@X"));
    await seesRowOf(person, 2);
  },
  { address: linkTo("edit", RULES) },
);

for (const name of ["klotski", "labyrinth"]) {
  const [{ moves }] = records(["solve", "-", "--level", "1"], example(name));
  visit(
    `${name}, which is too large for a state graph, is won`,
    (person) => person.winsByHints(moves.length),
    { address: `#v1/example/${name}` },
  );
}

visit(
  "on a phone, a tap plays and the tabs reach the text",
  async (person) => {
    await person.sees(".score", "0 moves");
    await person.press("North");
    await person.sees(".score", "1 move");
    for (const tab of ["Write", "Draw", "Solve", "Improve"]) {
      await person.tab(tab);
      await person.page.locator(`#${tab.toLowerCase()}`).waitFor();
      assert.equal(
        await person.page.evaluate(() => document.documentElement.scrollWidth),
        PHONE.viewport.width,
      );
    }
  },
  { address: "#v1/example/sokoban", device: PHONE },
);

visit("an error in the rules is told where play meets it", async (person) => {
  await person.write(`${RULES}after { require 6 / (3 - hero.col) > 0 }\n${level("a", "@..X")}`);
  await person.sees("#cost", "error");
  await seesRowOf(person, 4);
  await person.press("East");
  await person.sees("#play .warning", /The rules have an error here: .*zero/);
});

visit("endless rules can be stopped, and the editor goes on meanwhile", async (person) => {
  await person.write(ENDLESS);
  await person.sees("#play .busy", "Working out the moves");
  await person.press("Stop");
  await person.sees("#play .warning", "It was stopped.");
  await person.write(`${ENDLESS}// again`);
  await person.sees("#play .busy", "Working out the moves");
  await person.write(RULES + level("a", "@.X"));
  await seesRowOf(person, 3);
  await person.winsByHints(2);
});

visit("a board that would hang the page is solved, but not shown", async (person) => {
  await person.write(
    "tile '.'\npiece p\nmove go(d: dir) { step p d }\ngrid 1000 x 1000 of '.'\nstart (1, 1)\ngoal (rows, cols)",
  );
  await person.sees("#play .warning", "more than 32,768 cells and pieces");
  await person.sees("#cost", "best cost 1,998");
});

visit(
  "the page follows the system's dark mode",
  async (person) => {
    await person.sees(".score", "0 moves");
    const shade = () =>
      person.page.evaluate(() =>
        Number(getComputedStyle(document.documentElement).backgroundColor.match(/\d+/)[0]),
      );
    assert.ok((await shade()) < 50);
    await person.page.emulateMedia({ colorScheme: "light" });
    assert.ok((await shade()) > 200);
  },
  { device: { colorScheme: "dark" } },
);

visit("hints on a hard level keep to one route, and do not call it the best", async (person) => {
  await person.write(HARD);
  // Whether the editor finds a route in its two seconds depends on the machine.
  await person.sees("#cost", /^(solvable in|no solution up to)/);
  await person.page.locator(".table .board").focus();
  const costs = [];
  for (let made = 1; made <= 3; made++) {
    await person.type("h");
    await person.sees(".message", /^Hint: .* not proved best\.$/);
    const hint = await person.page.locator(".message").textContent();
    costs.push(Number(/win in (\d+) moves/.exec(hint)[1]));
    await person.type("Enter");
    await person.sees(".score", new RegExp(`^${made} moves?\\b`));
  }
  assert.deepEqual(costs, [costs[0], costs[0] - 1, costs[0] - 2]);
});
