// The sprite editor.
import assert from "node:assert/strict";
import { RULES, level, linkTo, visit } from "./suite.js";

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const LEVEL = level("a", "@#X", "...");

async function edits(person, brush) {
  await person.tab("Draw");
  await person.press(brush, "radio");
  await person.press("Sprite…");
  await person.page.locator("#sprite .pad").waitFor();
}

/** Through pixels, each a row and a column from 0, of a sprite with this size. */
async function paints({ page }, size, ...pixels) {
  const { x, y, width } = await page.locator("#sprite .pad").boundingBox();
  const offset = (line) => ((line + 0.5) * width) / size;
  for (const [index, [row, column]] of pixels.entries()) {
    await page.mouse.move(x + offset(column), y + offset(row));
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

const pressInDialog = ({ page }, name) =>
  page.locator("#sprite").getByRole("button", { name }).click();

const wrote = (person, text) => person.hasStored(JSON.stringify(text).slice(1, -1));

visit(
  "a tile gets a new sprite, each stroke of which is a step of undo",
  async (person) => {
    await edits(person, "# wall");
    await person.sees("#sprite [role=status]", "no sprite yet");
    await person.page.getByLabel("Pixels", { exact: true }).selectOption("5");
    await person.press("crimson", "radio");
    await paints(person, 5, [1, 0], [1, 4]);
    await person.press("gold", "radio");
    await person.press("Fill", "checkbox");
    await paints(person, 5, [0, 2]);
    const rest = '    .....\n    .....\n    .....\n    """\n';
    await wrote(person, `look '#' sprite "crimson gold" """\n    11111\n    00000\n${rest}`);
    await person.page
      .locator('#draw .easel [id^="sprite-"]')
      .first()
      .waitFor({ state: "attached" });
    await pressInDialog(person, "Undo");
    await wrote(person, `look '#' sprite "crimson" """\n    .....\n    00000\n${rest}`);
    await pressInDialog(person, "Remove");
    await person.sees("#sprite [role=status]", "no sprite yet");
    await person.press("Done");
    assert.equal(await person.text(), `${RULES}\n${LEVEL}`);
  },
  { address: linkTo("edit", `${RULES}\n${LEVEL}`) },
);

visit("a sprite takes the place of an emoji, and is drawn by keys", async (person) => {
  await edits(person, "P penguin");
  await person.page.locator("#sprite .pad").focus();
  await person.type("ArrowRight", "Space");
  await wrote(person, 'look penguin { sprite "black" """\n    .0......\n');
  await person.type("ControlOrMeta+z");
  await wrote(person, 'look penguin { label "🐧"; color "lightblue" }');
});

visit(
  "on a phone, a sprite that comes through `use` is overridden",
  async (person) => {
    await edits(person, "@ hero");
    await person.sees("#sprite [role=status]", "comes through use");
    const scrolls = (dialog) => dialog.scrollHeight > dialog.clientHeight;
    assert.equal(await person.page.locator("#sprite").evaluate(scrolls), false);
    await person.press("Eraser", "radio");
    await person.page.locator("#sprite .pad").tap({ position: { x: 9, y: 9 } });
    await wrote(person, 'use "rules.maze"\n\nlook hero sprite "tan navy" """\n    .1\n    10\n');
    await person.sees("#sprite [role=status]", "goes into look hero");
  },
  {
    address: linkTo("edit", `use "rules.maze"\n\n${LEVEL}`, "a.maze", {
      "rules.maze": `${RULES}look hero sprite "tan navy" """\n01\n10\n"""\n`,
    }),
    device: SMALL_PHONE,
  },
);
