// The list of levels, and stale `expect` lines.
import assert from "node:assert/strict";
import { example } from "./harness.js";
import { RULES, level, visit } from "./suite.js";

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const LAPTOP = { viewport: { width: 1280, height: 720 } };

const ONE = `// The easy one.\n${level("one", "@.X")}`;
const TWO = level("two", "@..X");
const THREE = level("three", "@#.X", "....");
const file = (...levels) => [RULES, ...levels].join("\n");
const expecting = (text, ...lines) =>
  text.replace(/}\n$/, `${lines.map((line) => `    ${line}\n`).join("")}}\n`);

const card = (person, name) =>
  person.page.locator("#levels li", { has: person.page.getByTitle(name, { exact: true }) });

async function lists(person, ...names) {
  await person.page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll("#levels .face")].map((face) => face.title).join() === wanted,
    names.join(),
  );
}

async function begin(person, text) {
  if (person.device.hasTouch) await person.tab("Write");
  await person.write(text);
  await person.tab("Levels");
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

visit("each change to the list is one step of undo", async (person) => {
  await begin(person, file(ONE, TWO));
  await lists(person, "one", "two");
  await card(person, "two").locator("svg").waitFor();
  await card(person, "two").getByText("best cost 3").waitFor();
  await card(person, "one").click();
  await person.press("Duplicate");
  await lists(person, "one", "one (2)", "two");
  await person.press("Rename");
  await person.page.getByLabel("Level name").fill('The "copy"');
  await person.press("Later");
  await lists(person, "one", "two", "The 'copy'");
  await person.press("New level");
  await lists(person, "one", "two", "The 'copy'", "Level 4");
  await card(person, "one").click();
  await person.press("Delete");
  await person.sees("#levels [role=status]", "Deleted “one”");
  const rest = [TWO, level("The 'copy'", "@.X"), level("Level 4", "@.X")];
  assert.equal(await person.text(), file(...rest));
  for (let step = 0; step < 5; step++) await person.press("Undo");
  await lists(person, "one", "two");
  assert.equal(await person.text(), file(ONE, TWO));
});

visit("a level is dragged with its comment, and moved by keys", async (person) => {
  await begin(person, file(ONE, TWO, THREE));
  await lists(person, "one", "two", "three");
  const from = await middleOf(card(person, "one"));
  const to = await middleOf(card(person, "three"));
  await person.page.mouse.move(from.x, from.y);
  await person.page.mouse.down();
  await person.page.mouse.move(to.x, to.y, { steps: 5 });
  await person.page.mouse.up();
  await lists(person, "two", "three", "one");
  assert.equal(await person.text(), file(TWO, THREE, ONE));
  await person.type("Alt+ArrowLeft", "Alt+ArrowLeft", "ArrowRight", "Delete");
  await lists(person, "one", "three");
  await person.type("ControlOrMeta+z");
  await lists(person, "one", "two", "three");
});

visit(
  "on a phone a finger drags a level by its grip, and all tools are in sight",
  async (person) => {
    await begin(person, file(ONE, TWO, THREE));
    await lists(person, "one", "two", "three");
    const from = await middleOf(card(person, "two").locator(".grip"));
    const to = await middleOf(card(person, "one"));
    const touch = await person.context.newCDPSession(person.page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await card(person, "one").and(person.page.locator("[data-landing]")).waitFor();
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await lists(person, "two", "one", "three");
    for (const control of await person.page.locator("#levels [data-action], [role=tab]").all()) {
      const { x, y, width, height } = await control.boundingBox();
      assert.ok(x >= 0 && x + width <= 360 && y + height <= 640, await control.textContent());
    }
  },
  { device: SMALL_PHONE },
);

visit("of hundreds of levels only those in sight are drawn", async (person) => {
  const levels = Array.from({ length: 400 }, (_, index) => level(`n${index + 1}`, "@.X"));
  await begin(person, file(...levels));
  await person.sees("#levels .count", "400 levels");
  await card(person, "n400").click();
  await card(person, "n400").getByText("best cost 2").waitFor();
  await person.page.getByLabel("Place in the list").fill("2");
  await person.type("Enter");
  await person.sees("#levels [role=status]", "“n400” is level 2.");
  await card(person, "n400").locator("svg").first().waitFor();
  assert.equal(await card(person, "n200").locator("svg").count(), 0);
});

visit("every shape of file gets a new level that has no errors", async (person) => {
  const shapes = [
    [`${RULES}grid 1 x 2 of 'X'\nstart (1, 1)\nexpect cost 0\n`, "1", "Level 2"],
    ['use "sokoban"\n', "Level 1"],
    [`${RULES}level "broken" { grid 1 x 2 of '?' }\n`, "broken", "Level 2"],
    ["board none\nvar n: 0..2 = 0\nmove up { n += 1 }\ngoal n == 2\n", "1", "Level 2"],
  ];
  for (const [text, ...names] of shapes) {
    await begin(person, text);
    await person.press("New level");
    await lists(person, ...names);
    await card(person, names.at(-1))
      .getByText(/^(best cost \d+|unsolvable)$/)
      .waitFor();
  }
});

visit("a stale expect is updated from the bar, the text or its card", async (person) => {
  const stale = ["expect cost 9 // par", "expect solutions 2", 'expect wins "walk(E)"'];
  const fresh = ["expect cost 2 // par", "expect solutions 1", 'expect wins "walk(E) walk(E)"'];
  await person.write(file(expecting(ONE, ...stale)));
  for (const place of ["#at-hand", "#text", "#levels"]) {
    if (place === "#levels") await person.tab("Levels");
    await person.page.locator(`${place} .quick-fix`).first().click();
    await person.sees("#text .cost", /^best cost 2$/);
    assert.equal(await person.text(), file(expecting(ONE, ...fresh)));
    await person.page.locator(".cm-content").press("ControlOrMeta+z");
  }
});

visit("every expect is updated at once, but none without a proof", async (person) => {
  const broken = expecting(level("broken", "..X"), "expect cost 9");
  const sealed = level("sealed", "@#X");
  const stale = file(
    expecting(ONE, "expect unsolvable"),
    broken,
    expecting(sealed, "expect solvable"),
  );
  await begin(person, stale);
  await card(person, "sealed").click();
  await person.press("Update every expect");
  await person.sees("#levels [role=status]", /Updated 2 levels\. Left for errors .*“broken”/);
  const fresh = file(
    expecting(ONE, "expect cost 2"),
    broken,
    expecting(sealed, "expect unsolvable"),
  );
  assert.equal(await person.text(), fresh);
  await person.sees("#levels [aria-current=true]", "sealed");
  await person.press("Undo");
  assert.equal(await person.text(), stale);
});

visit(
  "the level's name and cost are whole on a laptop",
  async (person) => {
    await person.write(
      file(expecting(level("The long way round the lake", "@.X"), "expect cost 1")),
    );
    await person.page.locator("#update-expect").waitFor();
    await person.sees("#cost", "best cost 2, not as expected");
    const isCut = (part) =>
      part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight;
    assert.equal(await person.page.locator("#cost").evaluate(isCut), false);
    const widthOf = () => person.page.locator("#level").evaluate((list) => list.offsetWidth);
    const width = await widthOf();
    await person.page.setViewportSize({ width: 2400, height: 720 });
    assert.equal(await widthOf(), width);
  },
  { device: LAPTOP },
);

visit("after a look into the bar's list, an arrow key plays", async (person) => {
  await person.write(file(ONE, TWO));
  await person.sees("#cost", "best cost");
  await person.page.locator("#play .board svg").first().waitFor();
  await person.page.locator("#level").click();
  await person.type("Escape", "ArrowRight");
  await person.sees(".score", /^1 move/);
});

visit(
  "a collection that is dropped again adds only its new boards",
  async (person) => {
    const shed = "Shed\n\n#####\n#@$.#\n#####\n";
    await person.drop(["yard.sok", shed]);
    await person.press("Add the levels");
    await person.drop(["yard.sok", shed]);
    await person.sees("#collection .summary", "nothing to add");
    await person.press("Close");
    await person.drop(["yard.sok", `${shed}\nBarn\n\n######\n#@ $.#\n######\n`]);
    await person.sees("#collection .summary", "It has 1 of them already");
    await person.press("Add the levels");
    await person.sees("#level", /ShedBarn$/);
    assert.equal((await person.text()).split('"Shed').length, 2);
  },
  { address: "#v1/example/sokoban" },
);

visit("a bad file in a drop keeps no good one out", async (person) => {
  await person.drop(
    ["old.maze", Buffer.from("// caf\xe9", "latin1")],
    ["torn.zip", "PK, and no more"],
    ["good.maze", example("sokoban")],
  );
  await person.isOn("good.maze");
  await person.sees("#notice", /old\.maze.*UTF-8.*torn\.zip cannot be opened/);
});
