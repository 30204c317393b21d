// Drawing with a mouse, a finger and the keyboard.
import assert from "node:assert/strict";
import { PHONE, cell, example } from "./harness.js";
import { RULES, level, visit } from "./suite.js";

async function begin(person, cost, ...rows) {
  await person.write(RULES + level("a", ...rows));
  await person.sees("#cost", `best cost ${cost}`);
  await person.tab("Draw");
}

visit("a stroke edits the text, and is one step of undo", async (person) => {
  await begin(person, 4, "@...X", ".....", ".....");
  await person.press("# wall", "radio");
  await person.stroke(cell(1, 3), cell(2, 3), cell(2, 4));
  await person.sees("#cost", "best cost 8");
  assert.equal(await person.text(), RULES + level("a", "@.#.X", "..##.", "....."));
  await person.press("@ hero", "radio");
  await person.stroke(cell(3, 5));
  await person.sees("#cost", "best cost 2");
  await person.type("ControlOrMeta+z");
  await person.sees("#cost", "best cost 8");
  await person.press("Undo");
  await person.sees("#cost", "best cost 4");
  await person.press("Redo");
  await person.sees("#cost", "best cost 8");
});

visit("thin walls are toggled, and the board is resized", async (person) => {
  await begin(person, 1, "@X");
  await person.press("More rows");
  await person.sees(".cm-line", /^ +\.\.$/);
  await person.press("thin wall", "radio");
  await person.stroke([60, 30]);
  await person.sees("#cost", "best cost 3");
  await person.sees(".cm-line", "| @ | X |");
  await person.page.getByRole("spinbutton", { name: "Columns" }).fill("3");
  await person.type("Enter");
  await person.sees(".cm-line", "| @ | X   . |");
  await person.page.locator('#draw svg[viewBox="-14 -14 208 148"]').waitFor();
  await person.stroke([60, 30]);
  await person.sees("#cost", "best cost 1");
});

visit("each mark of an edge has a tool", async (person) => {
  await person.write(`${RULES}edge ':' wall if hero.row == 1\n${level("a", "@X", "..")}`);
  await person.sees("#cost", "best cost 1");
  await person.tab("Draw");
  await person.press(": edge", "radio");
  await person.stroke([60, 30]);
  await person.sees("#cost", "best cost 3");
  await person.sees(".cm-line", "| @ : X |");
});

visit("a click that ends the typing of a size paints no cell of the new board", async (person) => {
  await begin(person, 3, "@..X", "....", "....");
  await person.page.getByRole("spinbutton", { name: "Columns" }).fill("8");
  await person.stroke(cell(3, 2));
  await person.page.locator('#draw svg[viewBox="-14 -14 508 208"]').waitFor();
  await person.stroke(cell(1, 2));
  await person.sees("#cost", "best cost 5");
  assert.equal(await person.text(), RULES + level("a", "@#.X....", "........", "........"));
});

visit("drawing goes on while the level has errors", async (person) => {
  await begin(person, 2, "@.X");
  await person.press(". floor", "radio");
  await person.stroke(cell(1, 1));
  await person.sees("#draw-status", /Error: .*hero/);
  await person.press("@ hero", "radio");
  await person.stroke(cell(1, 2));
  await person.sees("#cost", "best cost 1");
});

visit("the keyboard alone reaches the tab, and draws", async (person) => {
  await person.write(RULES + level("a", "@.X", "..."));
  await person.sees("#cost", "best cost 2");
  await person.page.getByRole("tab", { name: "Play" }).press("ArrowRight");
  await person.page.locator("#draw .easel svg").waitFor();
  for (
    let presses = 0;
    presses < 12 && !(await person.page.locator("#draw .easel:focus").count());
    presses++
  ) {
    await person.type("Tab");
  }
  await person.type("ArrowRight", "Space");
  await person.sees("#cost", "best cost 4");
  await person.type("Shift+ArrowDown");
  await person.sees(".cm-line", "+   +---+   +");
});

visit(
  "a finger paints hexagons",
  async (person) => {
    await person.tab("Draw");
    await person.press("o pucks", "radio");
    await person.stroke([60, 87], [120, 87]);
    await person.page.waitForURL((url) => url.hash === "");
    assert.equal(
      await person.text(),
      example("hex-slide").replace("o . o\n         . . . .", "o . o\n         o o . ."),
    );
  },
  { address: "#v1/example/hex-slide", device: PHONE },
);

/** Waits for the board of a text that has just been written, by its width and height in cells. */
async function drawOn(person, text, rows, cols) {
  await person.write(text);
  await person.tab("Draw");
  await person.page
    .locator(`#draw svg[viewBox="-14 -14 ${60 * cols + 28} ${60 * rows + 28}"]`)
    .waitFor();
}

const sokoban = (...rows) => `use "sokoban.maze"\n${level("a", ...rows)}`;

visit(
  "a room with a broken wall grows by plain ground, and a keeper stands on a target",
  async (person) => {
    await drawOn(person, sokoban("####", "#@$.#", "#####"), 3, 5);
    await person.press("@ keeper", "radio");
    await person.stroke(cell(2, 4));
    await person.sees(".cm-line", "# $+#");
    await person.press("More columns");
    await person.sees(".cm-line", "# $+#-");
    assert.equal(await person.text(), sokoban("#### -", "# $+#-", "#####-"));
  },
);

visit(
  "a station that is moved leaves plain ground, and a new row has no goals",
  async (person) => {
    await person.tab("Draw");
    await person.page.getByRole("radio", { name: "home you" }).click();
    await person.stroke(cell(2, 1));
    await person.hasStored("home   . . ");
    await person.press("More rows");
    const bare = ".      . .      . .      . .";
    await person.hasStored(`airport\\n        ${bare}`);
    const moved = example("transit").replace(
      `home   . mill   . park   . zoo\n        .     `,
      `.      . mill   . park   . zoo\n        home  `,
    );
    assert.equal(
      await person.text(),
      moved.replace('airport\n        """', `airport\n        ${bare}\n        """`),
    );
  },
  { address: "#v1/example/transit" },
);

visit(
  "erasing the leftmost hexagon leaves the start and the goal where they were",
  async (person) => {
    const hive = (middle, start, goal) =>
      `board hex\ntile '.'\npiece bee\nmove fly(d: dir) { step bee d }\ngrid """\n . . .\n${middle}\n . . .\n"""\nstart ${start}\ngoal ${goal}\n`;
    await person.write(hive(". . . .", "(1, 2)", "(3, 6)"));
    await person.sees("#cost", "best cost 3");
    await person.tab("Draw");
    await person.press("␣ no cell", "radio");
    await person.stroke([30, 87]);
    await person.sees(".cm-line", "start (1, 1)");
    assert.equal(await person.text(), hive("  . . .", "(1, 1)", "(3, 5)"));
  },
);
