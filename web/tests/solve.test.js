// Searches: their answers and their limits.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { example, records } from "./harness.js";
import { BOUNDLESS, RULES, level, visit } from "./suite.js";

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
      (await person.page.locator("#stepper:visible .moves").allTextContents()).join(),
      (moves ?? []).join(" "),
      level,
    );
  }
}

// They share one page, since starting the engine takes longer than most of their searches.
visit("every example has the command line's costs and moves", async (person) => {
  await person.sees("#cost", "best cost");
  for (const { name } of records(["example"])) {
    await person.page.evaluate((name) => location.assign(`#v1/example/${name}`), name);
    await person.isOn(`${name}.maze`);
    await solvesAsTheCommandLine(person, example(name));
  }
});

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
  await person.sees("#stepper output", "Move 2 of 3: walk ");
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

visit("an unsolvable level says why, and an error leads to its place", async (person) => {
  await person.write(RULES + level("shut", "@.#X"));
  await person.sees("#cost.notice", "unsolvable");
  await person.tab("Solve");
  await person.press("Find the best solution");
  await person.sees(".details .reason", "The nearest it comes to the goal at (1, 4) is (1, 2)");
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
