// Searches: their answers, their limits, and the generator.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { example, maze, records } from "./harness.js";
import { BOUNDLESS, HARD, RULES, level, visit } from "./suite.js";

async function solvesAsTheCommandLine(person, text) {
  const results = records(["solve", "-"], text).filter(({ type }) => type === "result");
  await person.page
    .locator("#level option")
    .nth(results.length - 1)
    .waitFor({ state: "attached" });
  await person.tab("Solve");
  for (const [index, { level, status, cost, moves }] of results.entries()) {
    await person.page.selectOption("#level", { index });
    await person.press("Find the best solution");
    await person.sees(
      "#solve .verdict",
      `${level}: ${status === "solved" ? `cost ${cost.toLocaleString("en")},` : status}`,
    );
    // A route that is shown before the search ends need not be the first of the best.
    await person.page.locator(".details .effort").waitFor();
    assert.equal(
      (await person.page.locator(".details .moves").allTextContents()).join(),
      (moves ?? []).join(" "),
      level,
    );
  }
}

for (const { name } of records(["example"])) {
  visit(
    `${name} has the command line's costs and moves`,
    (person) => solvesAsTheCommandLine(person, example(name)),
    { address: `#v1/example/${name}` },
  );
}

visit("so have numbers that do not fit in 32 bits", async (person) => {
  const text = readFileSync("../tests/conformance/valid/wide-numbers.maze", "utf8");
  await person.write(text);
  await solvesAsTheCommandLine(person, text);
});

visit("the slider steps through the solution", async (person) => {
  await person.write(RULES + level("a", "@..", "##X"));
  await person.sees("#cost.good", "best cost 3");
  await person.tab("Solve");
  await person.press("Find the best solution");
  const isAt = (x, y) =>
    person.page.locator(`#stepper [data-piece=hero][style*="translate(${x}px, ${y}px)"]`).waitFor();
  await isAt(30, 30);
  await person.page.getByRole("slider").fill("2");
  await isAt(150, 30);
  await person.sees("#stepper output", "Move 2 of 3: walk(E)");
  await person.press("Previous move");
  await isAt(90, 30);
  await person.press("Run");
  await isAt(150, 90);
  await person.page.locator(".cm-line", { hasText: "##X" }).click();
  await person.type("End", "Backspace", ".");
  await person.sees("#solve .stale", "earlier version");
  await person.type("%");
  await person.sees("#cost.bad", "has errors");
  await person.press("Previous move");
  await isAt(150, 30);
});

visit(
  "the figures are those of `maze analyze`",
  async (person) => {
    const [{ states, traps }] = records(["analyze", "-"], example("sokoban"));
    await person.tab("Solve");
    await person.press("Analyze");
    await person.sees(".details tr", `Reachable states${states.toLocaleString("en")}`);
    await person.sees(".details tr", `Traps${traps.toLocaleString("en")}`);
    await person.sees(".details tr", "Without pushunsolvable");
  },
  { address: "#v1/example/sokoban" },
);

visit("an unsolvable level says why, and an error leads to its place", async (person) => {
  await person.write(RULES + level("shut", "@.#X"));
  await person.sees("#cost.notice", "unsolvable");
  await person.tab("Solve");
  await person.press("Find the best solution");
  await person.sees(".details pre", "The nearest it comes to the goal at (1, 4) is (1, 2)");
  await person.write(`${RULES}lose 1 / (hero.col - 2) > 5\n${level("faulty", "@.X")}`);
  await person.sees("#cost.bad", "error: ");
  await person.press("Find the best solution");
  await person.sees(".details .is-error", /zero.*walk\(E\)/);
  await person.press("Show in the text");
  await person.sees(".cm-activeLineGutter", /^8$/);
});

visit(
  "a long search shows its progress, leaves the page alive, and stops with what it has proved",
  async (person) => {
    await person.write(BOUNDLESS);
    await person.sees("#level", /^1$/);
    await person.tab("Solve");
    await person.press("Find the best solution");
    await person.sees("#solve .busy", /[\d,]+ states seen; no solution costs \d+ or less/);
    await person.write(`${BOUNDLESS}oops`);
    await person.sees("#findings", "Error, line 9");
    await person.press("Stop");
    await person.sees(
      "#solve .verdict",
      /stopped, with [\d,]+ states seen; no solution costs \d+ or less/,
    );
  },
);

visit("running out of memory is a limit", async (person) => {
  await person.write(BOUNDLESS);
  await person.sees("#level", /^1$/);
  await person.tab("Solve");
  await person.page.getByLabel("Memory").selectOption("32 MiB");
  await person.press("Find the best solution");
  await person.sees(
    "#solve .verdict",
    /stopped at the memory limit: no solution costs \d+ or less/,
  );
  await person.sees(".details", "More memory");
});

visit("so is memory that the engine cannot get", async (person) => {
  // No search counts the states that are copied to find a position's moves.
  await person.write(
    "board none\nvar xs: list of 0..1 = [0 for n in 1..60000]\nmove set(n: 1..60000) { xs[n] = 1 }\ngoal xs[1] == 2",
  );
  await person.sees(
    "#play .warning",
    "It stopped at the memory limit: the browser has no more to give.",
  );
  await person.write(RULES + level("a", "@.X"));
  await person.sees("#cost", "best cost 2");
});

visit(
  "the generator finds the command line's level, which replaces the old one or joins it",
  async (person) => {
    const text = RULES + level("room", "@....", ".....", ".....", "....X");
    const [better] = /level[^]*/.exec(
      maze(["generate", "-", "--vary", ".#", "--tries", "2000"], text),
    );
    const cost = /expect cost (\d+)/.exec(better)[1];
    await person.write(text);
    await person.sees("#cost", "best cost 7");
    await person.tab("Improve");
    await person.page.getByLabel("Tries").fill("2000");
    for (const button of ["Replace the level", "Add as a new level"]) {
      await person.press("Improve the level");
      await person.sees("#improve .verdict", "Finished.");
      await person.press(button);
      await person.sees("#cost", `best cost ${cost}`);
      assert.equal(
        await person.text(),
        button.startsWith("Replace")
          ? RULES + better
          : `${text}\n${better.replace("room", "room 2")}`,
      );
      await person.page.locator(".cm-content").press("ControlOrMeta+z");
      await person.sees("#cost", "best cost 7");
    }
  },
);

visit(
  "a level that is replaced keeps its comments, and all but its grid and expectations",
  async (person) => {
    const lines = (rows, cost) => `${RULES}level "room" { // Mine.
  // The hall.
  grid """
${rows}
  """
  expect cost ${cost} // Too easy?
  expect solutions 1
  // To do: a second exit.
}
`;
    await person.write(lines("  @.X\n  ...\n  ...", 2));
    await person.sees("#cost", "best cost 2");
    await person.tab("Improve");
    await person.page.getByLabel("Tries").fill("1000");
    await person.press("Improve the level");
    await person.sees("#improve .verdict", "Finished.");
    await person.press("Replace the level");
    await person.sees("#cost", "best cost 6");
    assert.equal(await person.text(), lines("  @#X\n  .#.\n  ...", 6));
  },
);

visit("a generator that is stopped keeps its best level", async (person) => {
  await person.tab("Improve");
  await person.page.getByLabel("Tries").fill("999999999");
  await person.press("Improve the level");
  await person.sees("#improve .busy", /try [\d,]+ of 999,999,999/);
  await person.press("Stop");
  await person.sees("#improve .verdict", /^Stopped at try/);
  await person.page.selectOption("#level", "Deep ice");
  await person.sees("#improve .stale", "another level");
  assert.ok(await person.page.locator("#use-level").isDisabled());
  await person.press("Add as a new level");
  await person.sees(".cm-line", 'level "First steps 2"');
});

visit("a hard level has a route before its proof, and keeps it when stopped", async (person) => {
  await person.write(HARD);
  await person.sees("#cost.notice", /^solvable in \d+; at least \d+$/);
  await person.tab("Solve");
  await person.press("Find the best solution");
  await person.sees("#solve .verdict", /cost \d+; the best is at least \d+/);
  await person.press("Stop");
  await person.sees("#solve .details", "The search for the best: stopped");
  await person.sees("#stepper output", "The start");
  const moves = await person.page.locator(".details .moves").textContent();
  const [{ wins }] = records(["verify", "-", "--max-states", "1", "--moves", moves], HARD);
  assert.ok(wins);
});
