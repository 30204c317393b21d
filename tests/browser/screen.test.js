// The page as a game: what folds away, floors, a win, the ending, and who gets the keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, draw, example, play } from "./harness.js";
import { SIDEWAYS, UPRIGHT, assertFirstScreen, layoutOf } from "./layout.js";

const RULES = `maze "Paths"; about "Walk to the X."
  tile '.'; tile '#' wall; tile '@' holds hero; tile 'X' is exit; piece hero; goal exit
  move walk(d: dir) { step hero d }\n`;
const level = (name, row, more = "") => `level "${name}" { grid """\n${row}\n"""\n${more} }\n`;
const PATHS = RULES + level("one", "@X") + level("two", "@.X") + level("three", "@X.");

const isOpen = (page, selector) => page.locator(selector).evaluate((details) => details.open);
const buttonOf = ({ page }, name) => page.getByRole("button", { name, exact: true });

/** The middles of some buttons of the pad, by name. */
async function middlesOf(person, names) {
  const middles = {};
  for (const name of names) {
    const { x, y, width, height } = await buttonOf(person, name).boundingBox();
    middles[name] = { x: x + width / 2, y: y + height / 2 };
  }
  return middles;
}

/** Each button lies within a few degrees of its bearing, as seen from between West and East. */
async function assertBearings(person, bearings) {
  const middles = await middlesOf(person, Object.keys(bearings));
  const hub = { x: (middles.West.x + middles.East.x) / 2, y: middles.West.y };
  for (const [name, wanted] of Object.entries(bearings)) {
    const { x, y } = middles[name];
    const bearing = ((Math.atan2(x - hub.x, hub.y - y) * 180) / Math.PI + 360) % 360;
    assert.ok(Math.abs(bearing - wanted) < 5, `${name} lies at ${bearing} degrees`);
  }
}

test("the pad is a cross, a square of eight or a ring of six, with the floors beside it", async () => {
  const cross = { North: 0, East: 90, South: 180, West: 270 };
  await play(draw(example("tower")), UPRIGHT, async (person) => {
    await assertBearings(person, cross);
    const { Up, Down, East } = await middlesOf(person, ["Up", "Down", "East"]);
    assert.ok(Up.x > East.x && Up.x === Down.x && Up.y < Down.y);
  });
  await play(draw(example("alice"), "--level", "1"), UPRIGHT, (person) =>
    assertBearings(person, { ...cross, "North-east": 45, "South-west": 225 }),
  );
  await play(draw(example("hex-slide"), "--level", "1"), UPRIGHT, (person) =>
    assertBearings(person, { "North-east": 30, East: 90, "South-west": 210, West: 270 }),
  );
});

test("the rules are shown at first, fold away for good, and new ones are shown again", () => {
  const source = PATHS + level("four", "X@", 'about "This one goes left."');
  return play(draw(source), UPRIGHT, async (person) => {
    const { page } = person;
    const rules = page.getByText("Walk to the X.");
    const before = await page.locator(".board").boundingBox();
    await rules.waitFor();
    await person.press("Rules");
    await rules.waitFor({ state: "hidden" });
    assert.ok((await page.locator(".board").boundingBox()).height > before.height);
    await page.reload();
    await person.hasMade(0);
    assert.equal(await rules.isVisible(), false);
    await page.selectOption(".levels", "four");
    await page.getByText("This one goes left.").waitFor();

    await person.press("How to play");
    await page.getByText("hero (you)").waitFor();
    await person.press("Close");
    await page.getByText("hero (you)").waitFor({ state: "hidden" });
  });
});

test("nothing shifts on a long message or on a win", async () => {
  const source = `${PATHS}
    move shout { require false because "${"No, not that. ".repeat(30)}" }`;
  const file = draw(source);
  for (const device of [UPRIGHT, SIDEWAYS, DESKTOP]) {
    await play(file, device, async (person) => {
      const before = await layoutOf(person.page);
      await person.press("Shout");
      await person.sees(".message", "No, not that.");
      assert.deepEqual(await layoutOf(person.page), before);
      await person.press("East");
      await buttonOf(person, "Next").waitFor();
      assert.deepEqual(await layoutOf(person.page), before);
      await assertFirstScreen(person.page);
    });
  }
});

test("a win comes up on the board, with Next; Undo takes it away", () =>
  play(draw(PATHS), UPRIGHT, async (person) => {
    const { page } = person;
    await person.press("East");
    await page.getByRole("heading", { name: "Perfect!" }).waitFor();
    await person.press("Undo");
    await page.locator(".card").waitFor({ state: "hidden" });
    await person.press("East");
    await buttonOf(person, "Next").tap();
    await person.sees("option:checked", "two");
    await person.type("ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight");
    await page.getByRole("heading", { name: "Solved!" }).waitFor();
    await buttonOf(person, "Again").tap();
    await person.hasMade(0);
  }));

test("confetti greets a win, unless motion is unwanted", async () => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    await play(draw(PATHS), { ...DESKTOP, reducedMotion }, async (person) => {
      await person.page.locator(".air").evaluate((air) => {
        const observer = new globalThis.MutationObserver(() => air.setAttribute("data-used", ""));
        observer.observe(air, { childList: true });
      });
      await person.type("ArrowRight");
      await buttonOf(person, "Next").waitFor();
      const count = await person.page.locator(".air[data-used]").count();
      assert.equal(count, reducedMotion === "reduce" ? 0 : 1);
    });
  }
});

test("the last level has an ending, which tells what is won and what is left", () =>
  play(draw(PATHS), PHONE, async (person) => {
    const { page } = person;
    await page.selectOption(".levels", "two");
    await person.type("ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight");
    await buttonOf(person, "Next").waitFor();
    await page.reload();
    await buttonOf(person, "Next").tap();
    await person.sees("option:checked", "three");
    await person.type("ArrowRight");
    await page.getByRole("heading", { name: "1 level to go" }).waitFor();
    assert.deepEqual(await page.locator(".ending li").allTextContents(), [
      "one still to solve",
      "two 4; best 2",
      "three 1, the best",
    ]);
    await buttonOf(person, "Next").tap();
    await person.sees("option:checked", "one");
    await person.type("ArrowRight");
    await page.getByRole("heading", { name: "The end" }).waitFor();
    await person.sees(".summary", "You have solved every level, 2 at the best.");
    await buttonOf(person, "two 4; best 2").tap();
    await person.sees("option:checked", "two");
  }));

test("levels that cannot be won are left out", () => {
  const source = PATHS + level("test", "@#X", "expect unsolvable") + level("slip", "@##X");
  return play(draw(source), DESKTOP, async ({ page }) => {
    const names = await page.locator(".levels option").allTextContents();
    assert.deepEqual(names, ["one", "two", "three"]);
  });
});

const FLOORS = `board floors; tile '.'; tile '@' holds hero; tile 'X' is exit; piece hero; goal exit
  var steps: 0..9 = 0
  move walk(d: dir) { step hero d; steps += 1 }
  grid """\n@....\n.....\n\n.....\n.....\n\n.....\n....X\n"""`;

/** Whether the player's piece is what a finger at its middle would touch. */
const isHeroInView = (page) =>
  page.locator('[data-piece="hero"]').evaluate((hero) => {
    const { x, y, width, height } = hero.getBoundingClientRect();
    return hero.ownerDocument.elementsFromPoint(x + width / 2, y + height / 2).includes(hero);
  });

test("a phone shows one floor, follows the player, and can look at the others", () =>
  play(draw(FLOORS), { ...UPRIGHT, reducedMotion: "reduce" }, async (person) => {
    const { page } = person;
    const shows = (name) => page.getByRole("button", { name, pressed: true }).waitFor();
    await shows("Floor 1");
    await person.press("Up");
    await shows("Floor 2");
    await person.sees(".values", "steps: 1");
    assert.equal(await isHeroInView(page), true);
    await person.press("Floor 3");
    await shows("Floor 3");
    assert.equal(await isHeroInView(page), false);
    await person.press("East");
    await shows("Floor 2");
    await person.press("All floors");
    await person.press("Up");
    await person.hasMade(3);
    await shows("All floors");
    await person.type("f");
    await shows("Floor 1");
  }));

test("a desk has room for all floors at once", () =>
  play(draw(FLOORS), DESKTOP, ({ page }) =>
    page.getByRole("button", { name: "All floors", pressed: true }).waitFor(),
  ));

test("after Keys is opened, by mouse or by keyboard, Space and the arrows make moves", () =>
  play(draw(example("theseus")), DESKTOP, async (person) => {
    const { page } = person;
    await page.getByText("Keys", { exact: true }).click();
    await person.type("Space");
    await person.hasMade(1);
    assert.equal(await isOpen(page, ".keys"), true);

    await buttonOf(person, "Next level").focus();
    await person.type("Tab", "Space");
    await page.locator(".keys:not([open])").waitFor();
    await person.type("Enter", "Space");
    await person.hasMade(2);
    assert.equal(await isOpen(page, ".keys"), true);
  }));

test("after the list of levels is used, the arrows make moves", () =>
  play(draw(PATHS), DESKTOP, async (person) => {
    const { page } = person;
    await page.locator(".levels").click();
    await person.type("Escape", "ArrowDown");
    await person.sees('.message[data-tone="refusal"]', /./);
    await person.sees("option:checked", "one");

    await page.locator(".fold").focus();
    await person.type("Shift+Tab", "ArrowDown", "ArrowDown", "ArrowUp");
    await person.type("ArrowRight");
    await person.hasMade(1);
    await person.sees("option:checked", "two");
  }));

test("Keys lists only what the puzzle has", async () => {
  const keysOf = ({ page }) => page.locator(".keys kbd").allTextContents();
  await play(draw(PATHS, "--level", "one"), DESKTOP, async (person) => {
    assert.deepEqual(await keysOf(person), ["←", "↑", "↓", "→", "U", "Z", "R", "H"]);
  });
  await play(draw(example("theseus")), DESKTOP, async (person) => {
    await person.sees(".keys li", "Space Press");
    await person.sees(".keys li", "N Next level");
  });
  await play(draw(example("rush-hour"), "--level", "1"), DESKTOP, async (person) => {
    const keys = await keysOf(person);
    assert.ok(keys.includes("P") && keys.includes("C") && !keys.includes("Space"), String(keys));
  });
});
