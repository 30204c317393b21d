// Making levels with a pointer alone: starts, goals, turn lists, links, pictures and numbers.
import assert from "node:assert/strict";
import { cell, example } from "./harness.js";
import { RULES, level, visit } from "./suite.js";

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** A test that begins in Draw, on an example's first level. */
function drawing(name, title, act, device) {
  const begin = async (person) => {
    await person.tab("Draw");
    await person.page.locator("#draw .easel svg").waitFor();
    await act(person);
  };
  visit(title, begin, { address: `#v1/example/${name}`, device });
}

/** Waits until the text that is kept has this in it. */
const wrote = (person, text) => person.hasStored(JSON.stringify(text).slice(1, -1));

const hasBoard = (person, rows, cols) =>
  person.page.locator(`#draw svg[viewBox="-14 -14 ${60 * cols + 28} ${60 * rows + 28}"]`).waitFor();

const brushes = (person) => person.page.locator(".brushes label > span").allTextContents();

drawing(
  "theseus",
  "a start and a goal are placed, and stay on a board that shrinks",
  async (person) => {
    await person.press("start", "radio");
    await person.stroke(cell(1, 3));
    await person.press("goal", "radio");
    await person.stroke(cell(2, 3));
    await wrote(person, "start (1, 3)\n    goal (2, 3)");
    await person.press("Fewer columns");
    await wrote(person, "start (1, 2)\n    goal (2, 2)");
    await person.sees("#draw-status", "has moved to the nearest");
    await person.press("Undo");
    await wrote(person, "start (1, 3)\n    goal (2, 3)");
  },
);

drawing("theseus", "a tile has one brush, and turns at each further tap", async (person) => {
  const tiles = ["crossing", "straight", "dead end", "junction", "closed"];
  assert.deepEqual(await brushes(person), [...tiles, "start", "goal", "thin wall"]);
  await person.press("^ dead end", "radio");
  for (let tap = 0; tap < 3; tap++) await person.stroke(cell(1, 2));
  await wrote(person, "<v<\n");
  await person.page.getByRole("radio", { name: "v dead end", checked: true }).waitFor();
});

drawing(
  "abbott",
  "an arrow is drawn by a drag or by three taps, and a start turns",
  async (person) => {
    await person.press("turns", "radio");
    await person.stroke(cell(3, 1), cell(3, 2), cell(3, 3));
    await wrote(person, "at (3, 2) turns E: F\n");
    for (const tapped of [cell(3, 1), cell(3, 2), cell(2, 2)]) await person.stroke(tapped);
    await wrote(person, "at (3, 2) turns E: F L\n");
    await person.press("start", "radio");
    await person.stroke(cell(3, 1));
    await wrote(person, "start (3, 1) leaving E");
    await person.sees("#cost", "best cost 2");
  },
);

drawing(
  "transit",
  "a finger adds a station and its links",
  async (person) => {
    await person.press("station", "radio");
    await person.stroke(cell(2, 2));
    await wrote(person, " A ");
    await person.press("bus", "radio");
    await person.stroke(cell(1, 1), cell(2, 2));
    await person.press("tram", "radio");
    await person.stroke(cell(2, 2), cell(7, 7));
    await wrote(person, "'A' <-> 'airport'");
    await person.sees("#cost", "best cost 2");
  },
  SMALL_PHONE,
);

drawing(
  "sliding-tiles",
  "the goal's picture is drawn on, and grows with the board",
  async (person) => {
    await person.press("Goal", "radio");
    await person.page.getByRole("radio", { name: "thin wall" }).waitFor({ state: "detached" });
    await person.press("tiles", "radio");
    await person.stroke(cell(2, 3), cell(2, 4));
    await wrote(person, "STAR\n        AR.T\n");
    await person.press("More columns");
    await wrote(person, "STAR.\n        AR.T.\n");
    await wrote(person, "RATS.\n        TAR..\n");
  },
);

drawing("rush-hour", "each drag makes a car of its own", async (person) => {
  await person.press("cars", "radio");
  await person.stroke(cell(6, 2), cell(6, 3));
  await person.stroke(cell(6, 4), cell(6, 6));
  await wrote(person, "BIIJJJ");
});

drawing("hanoi", "a level without a board has its numbers set", async (person) => {
  await person.press("Less discs");
  await person.press("Less discs");
  await person.sees("#cost", "best cost 7");
  assert.equal(await person.text(), example("hanoi").replace("discs = 5", "discs = 3"));
});

drawing("blizzards", "a start that levels share stays as it is", async (person) => {
  await person.press("start", "radio");
  await person.stroke(cell(2, 2));
  await wrote(person, "    start (2, 2)\n");
  await wrote(person, "\nstart (1, 2)\n");
});

visit("the level stays in hand when its shared lines are copied to all", async (person) => {
  const levels = level("a", "@.X", "...") + level("b", "@..X", "....");
  await person.write(`${RULES}at (2, 1) wall\n${levels}`);
  await person.page.locator("#level").selectOption("b");
  await person.tab("Draw");
  await hasBoard(person, 2, 4);
  await person.press("Fewer rows");
  await hasBoard(person, 1, 4);
  await wrote(person, 'goal exit\nlevel "a" {\n    at (2, 1) wall\n');
});

visit("Draw shows the error of its own level", async (person) => {
  await person.write(RULES + level("a", "@?X") + level("b", "...X"));
  await person.page.locator("#level").selectOption("b");
  await person.tab("Draw");
  await hasBoard(person, 1, 4);
  await person.sees("#draw-status", "hero is nowhere");
  await person.press("@ hero", "radio");
  await person.stroke(cell(1, 1));
  await person.sees("#cost", "best cost 3");
  await person.page.locator("#draw-status:empty").waitFor({ state: "attached" });
});

visit("a floor of blanks grows", async (person) => {
  await person.write(RULES.replace("'.'", "' '") + level("a", "@ X"));
  await person.tab("Draw");
  await hasBoard(person, 1, 3);
  await person.press("More columns");
  await hasBoard(person, 1, 4);
  await person.press("@ hero", "radio");
  await person.stroke(cell(1, 4));
  await person.sees("#cost", "best cost 1");
});

for (const name of ["theseus", "bloxorz"]) {
  drawing(
    name,
    `a small phone shows all brushes of ${name} with the board`,
    async (person) => {
      const pane = await person.page.locator("#draw").boundingBox();
      for (const shown of await person.page
        .locator("#draw :is(.brushes label, .easel, button):visible")
        .all()) {
        const { x, y, width, height } = await shown.boundingBox();
        assert.ok(x >= 0 && x + width <= 360 && y >= pane.y && y + height <= pane.y + pane.height);
      }
    },
    SMALL_PHONE,
  );
}

drawing(
  "transit",
  "a phone on its side shows the board and all tools above the tabs",
  async ({ page }) => {
    const tabs = await page.getByRole("tablist").boundingBox();
    const tools = page.locator("#draw :is(.brushes label, .easel, .in-hand, .actions)");
    for (const shown of await tools.all()) {
      const { y, height } = await shown.boundingBox();
      assert.ok(y >= 0 && y + height <= tabs.y);
    }
  },
  { ...SMALL_PHONE, viewport: { width: 640, height: 360 } },
);
