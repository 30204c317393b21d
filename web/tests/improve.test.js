// Improve: its options, its words, and what it does to the text.
import assert from "node:assert/strict";
import { example, maze, PHONE } from "./harness.js";
import { linkTo, RULES, level, visit } from "./suite.js";

const ROOM = RULES + level("room", "@....", ".....", ".....", "....X");

const editing = (text) => ({ address: linkTo("edit", text) });

const fill = (person, label, value) =>
  person.page.getByLabel(label, { exact: true }).fill(String(value));

const unfold = (person, heading) => person.page.locator("summary", { hasText: heading }).click();

async function openWithTries(person, tries) {
  await person.tab("Improve");
  await unfold(person, "Effort");
  await fill(person, "Tries", tries);
}

async function improve(person, verdict, button = "Improve the level") {
  await person.press(button);
  await person.sees("#improve .standing", /^Finished in/);
  await person.sees("#improve .verdict", verdict);
}

/** The first level that the command makes of a text. */
const generated = (text, ...options) =>
  /^level[^]*/m.exec(maze(["generate", "-", ...options], text))[0];

visit(
  "the defaults find the command's level, which replaces the old one or joins it, until Undo",
  async (person) => {
    const better = generated(ROOM, "--tries", "1000");
    const [, cost] = /expect cost (\d+)/.exec(better);
    await openWithTries(person, 1000);
    await improve(person, "Found a better level");
    await person.sees(".exhibit", "OriginalCost 7, with 35 best solutions");
    for (const [button, text] of [
      ["Replace the level", RULES + better],
      ["Add as a new level", `${ROOM}\n${better.replace("room", "room 2")}`],
    ]) {
      await person.press(button);
      await person.sees("#cost", `best cost ${cost}`);
      assert.equal(await person.text(), text);
      await person.press("Undo");
      await person.sees("#cost", "best cost 7");
      assert.equal(await person.text(), ROOM);
    }
  },
  editing(ROOM),
);

visit(
  "the options mean what the command's do",
  async (person) => {
    const options = ["--size", "4x4", "--cost", "8..10", "--aim", "difficulty", "--no-traps"];
    const rest = ["--need", "walk", "--keep", "hero.row == 2", "--seed", "5", "--tries", "300"];
    await openWithTries(person, 300);
    await fill(person, "Seed", 5);
    await person.page.getByLabel("Aim").selectOption("hard to find the way");
    await fill(person, "Cost from", 8);
    await fill(person, "Cost up to", 10);
    await unfold(person, "What may change");
    await fill(person, "New columns", 4);
    await unfold(person, "What it must have");
    await person.page.getByLabel("it has no traps").check();
    await person.page.getByLabel("it needs walk").check();
    await fill(person, "A condition at the start", "hero.rwo == 2");
    await person.press("Improve the level");
    await person.sees("#improve .obstacle", /^The condition has an error: .*rwo/);
    await fill(person, "A condition at the start", "hero.row == 2");
    await improve(person, "Found a level");
    await person.press("Replace the level");
    assert.equal(await person.text(), RULES + generated(ROOM, ...options, ...rest));
  },
  editing(ROOM),
);

const commented = (rows, cost) => `${RULES}level "room" { // Mine.
  // The hall.
  grid """
${rows}
  """
  expect cost ${cost} // Too easy?
  expect solutions 1
  // To do: a second exit.
}
`;

visit(
  "only what is ticked changes, and the level keeps its comments",
  async (person) => {
    await openWithTries(person, 1000);
    await unfold(person, "What may change");
    await person.page.getByLabel("the start of hero").uncheck();
    await person.page.getByLabel("X exit").uncheck();
    await improve(person, "Found a better level");
    await person.press("Replace the level");
    assert.equal(await person.text(), commented("  @#X\n  .#.\n  ...", 6));
    // The editor's own undo brings the buttons back too.
    await person.page.locator(".cm-content").press("ControlOrMeta+z");
    await person.sees("#use-level", "Replace the level");
    // A later edit must not make it say again that the level is replaced.
    await person.type("ControlOrMeta+Home");
    await person.page.keyboard.type("// More.\n");
    await person.sees("#improve .stale", "an earlier version");
  },
  editing(commented("  @.X\n  ...\n  ...", 2)),
);

visit(
  "it says when it found nothing better, missed its aim, or found nothing at all",
  async (person) => {
    await openWithTries(person, 300);
    await improve(person, "Found nothing better than the original");
    assert.equal(await person.page.locator("#use-level:visible, #add-level:visible").count(), 0);
    await fill(person, "Cost from", 50);
    await person.press("Try again");
    await person.sees("#improve .miss", "Missed its aim: cost 3 is the nearest to 50");
    assert.equal(await person.page.getByLabel("Seed").inputValue(), "2");
    await unfold(person, "What it must have");
    await fill(person, "A condition at the start", "hero.row == 9");
    await improve(person, "Found no solvable level within the condition");
    await person.sees("#improve .notes", "Let more vary, or raise the tries.");
  },
  editing(RULES + level("line", "@..X")),
);

visit(
  "on a phone, it adds a rising set in one step",
  async (person) => {
    await openWithTries(person, 1000);
    await fill(person, "Levels in the set", 3);
    await fill(person, "Cost from", 4);
    await fill(person, "Cost up to", 12);
    await improve(person, "Found 3 levels", "Make the levels");
    const pane = person.page.locator("#improve");
    assert.ok(await pane.evaluate((pane) => pane.scrollWidth <= pane.clientWidth));
    await person.press("Add 3 levels");
    await person.sees("#level", "room 4");
    const lines = (await person.text()).matchAll(/expect cost (\d+)/g);
    const bands = [...lines].map(([, cost]) => Math.floor((cost - 1) / 3));
    assert.deepEqual(bands, [1, 2, 3]);
    await person.press("Undo");
    assert.equal(await person.text(), ROOM);
  },
  { ...editing(ROOM), device: PHONE },
);

visit(
  "a level with no board is improved by its variables",
  async (person) => {
    await openWithTries(person, 300);
    await fill(person, "Cost from", 3);
    await improve(person, "Found a level");
    await person.press("Replace the level");
    await person.sees("#cost", "best cost 3");
  },
  editing(example("jugs")),
);

visit(
  "a run that is stopped keeps its best level, which only its own level gives way to",
  async (person) => {
    await openWithTries(person, 999_999_999);
    await person.press("Improve the level");
    await person.sees("#improve .exhibit", "New");
    await person.sees("#improve .busy", /try [\d,]+ of 999,999,999/);
    await person.press("Stop");
    await person.sees("#improve .standing", /^Stopped at try/);
    await person.page.selectOption("#level", { index: 1 });
    await person.sees("#improve .stale", "another level");
    assert.ok(await person.page.locator("#use-level").isDisabled());
    await person.press("Add as a new level");
    await person.sees(".cm-line", 'level "room 2"');
  },
  editing(ROOM + level("other", "@X")),
);
