// What Solve and Analyze show: routes as they come, explanations, moves and figures.
import assert from "node:assert/strict";
import { example, PHONE, records } from "./harness.js";
import { HARD, linkTo, RULES, level, visit } from "./suite.js";

const editing = (text) => ({ address: linkTo("edit", text) });

async function ask(person, button) {
  await person.tab("Solve");
  await person.press(button);
}

/** Whether the pane would have to be scrolled sideways, or anything in it. */
const overflows = (person) =>
  person.page
    .locator("#solve, #solve p, #solve pre, #solve figure")
    .evaluateAll((all) => all.some((part) => part.scrollWidth > part.clientWidth));

visit(
  "a hard level has a route to step through before its proof, and keeps it when stopped",
  async (person) => {
    await ask(person, "Find the best solution");
    await person.sees("#solve .verdict", /cost \d+; the best is at least \d+/);
    await person.sees("#stepper output", "The start");
    await person.press("Next move");
    await person.sees("#stepper output", /^Move 1 of \d+: slide tile \w /);
    await person.sees("#solve .standing", "The search goes on");
    await person.press("Stop");
    await person.sees("#solve .standing", /^Stopped.* the cheapest solution that was found/);
    await person.sees("#solve .verdict", /cost \d+; the best is at least \d+/);
    const moves = await person.page.locator("#stepper .moves").textContent();
    const [{ wins }] = records(["verify", "-", "--max-states", "1", "--moves", moves], HARD);
    assert.ok(wins);
  },
  editing(HARD),
);

visit(
  "its route gets cheaper while the search goes on",
  async (person) => {
    await person.tab("Solve");
    await person.page.locator("#solve .verdict").evaluate((verdict) => {
      globalThis.costs = [];
      const note = (changes) => {
        for (const { addedNodes } of changes) {
          globalThis.costs.push(Number(/cost (\d+)/.exec(addedNodes[0].textContent)[1]));
        }
      };
      new MutationObserver(note).observe(verdict, { childList: true });
    });
    await person.press("Find the best solution");
    await person.page.waitForFunction(() => globalThis.costs.at(-1) < globalThis.costs[0]);
    await person.press("Stop");
    await person.sees("#solve .standing", /^Stopped/);
    const cost = await person.page.evaluate(() => globalThis.costs.at(-1));
    assert.equal(await person.page.getByRole("slider").getAttribute("max"), String(cost));
  },
  editing(HARD),
);

visit(
  "moves name their pieces, and a click on one shows it",
  async (person) => {
    await ask(person, "Find the best solution");
    await person.sees("#solve .standing", "Proved");
    const second = person.page.locator("#stepper li").nth(1);
    const words = await second.textContent();
    assert.match(words, /car [A-Z]/);
    await second.click();
    await person.sees("#stepper output", new RegExp(`^Move 2 of \\d+: ${words}$`));
    await person.sees("#stepper [aria-current]", words);
  },
  { address: "#v1/example/rush-hour" },
);

visit(
  "on a phone, an explanation wraps under a picture of the cells that are reached",
  async (person) => {
    await ask(person, "Find the best solution");
    await person.sees(".details .reason", "hero reaches 2 of 4 open cells.");
    await person.sees(".details .reason", /^leap is never possible.*far too long a way/);
    await person.sees(".details pre", "require hero.col > 2");
    assert.equal(await person.page.locator(".details .marked").count(), 2);
    assert.ok(!(await overflows(person)));
  },
  {
    ...editing(`${RULES}move leap {
    require hero.col > 2 because "It is far too long a way for anybody to leap from a standing start."
    hero += E
}
${level("shut", "@.#.X")}`),
    device: PHONE,
  },
);

visit(
  "Analyze shows each figure of the command, and what it means",
  async (person) => {
    const [found] = records(["analyze", "-"], example("sokoban"));
    await ask(person, "Analyze");
    await person.sees(".analysis tr", "Without pushunsolvable");
    const cards = await person.page
      .locator(".analysis dl > div")
      .evaluateAll((all) => all.map((card) => [...card.children].map((line) => line.textContent)));
    assert.deepEqual(
      cards.map(([label, figure]) => [label, Number.parseInt(figure.replaceAll(",", "")) || 0]),
      [
        ["Best solutions", Number(found.solutions)],
        ["Difficulty", found.difficulty],
        ["Reachable states", found.states],
        ["Traps", found.traps],
        ["Nearest trap", found.trap_moves.length],
        ["Forced opening", found.forced_moves],
        ["Decisions", found.decisions],
        ["Cells revisited", found.revisited.length],
        ["Cells unreached", found.unreached.length],
      ],
    );
    assert.ok(cards.every((card) => card.at(-1) !== ""));
    await person.sees("#stepper output", "The start");
    assert.ok(!(await overflows(person)));
  },
  { address: "#v1/example/sokoban", device: PHONE },
);

visit(
  "Stop keeps the figures that Analyze has proved",
  async (person) => {
    await ask(person, "Analyze");
    await person.sees(".analysis dl > div", /^Best solutions2/);
    await person.sees("#solve .busy", "Analyzing: ");
    await person.press("Stop");
    await person.sees(".analysis .warning", /^Stopped, with [\d,]+ states seen.*not known/);
    await person.sees(".analysis dl > div", /^Best solutions2/);
    await person.sees("#solve .verdict", "cost 2, in 2 moves");
  },
  // It is won at once, but has no end of states, and they come too slowly to fill the memory.
  editing(`board none
var a: 0..99999 = 0
var b: 0..99999 = 0
move x {
    var sum = a
    repeat 20000 { sum = (sum * 7 + b) % 1000003 }
    require sum >= 0
    a += 1
}
move y { b += 1 }
goal a == 1 and b == 1
`),
);
