// Learning the language: the manual, hover and completion, and the editor's small comforts.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { PHONE, Person, cell } from "./harness.js";
import { RULES, level, linkTo, visit } from "./suite.js";

/** The programs of a page of the manual, as its Markdown has them. */
function programsOf(name) {
  const blocks = readFileSync(`../docs/${name}.md`, "utf8").matchAll(/^```maze.*\n([^]*?)^```/gm);
  return [...blocks].map(([, text]) => text);
}

/** Follows a link that opens another tab. */
async function follow(person, link) {
  const [page] = await Promise.all([person.context.waitForEvent("page"), link.click()]);
  return new Person(person.context, page, person.device);
}

const openButtons = (person) => person.page.getByRole("link", { name: "Open this" });

/** Types at the end of the text, and gives all that is offered once `word` is. */
async function offeredAfter(person, text, word) {
  await person.write(text);
  await person.type("Control+Space");
  await person.sees(".cm-completionLabel", word);
  return person.page.locator(".cm-completionLabel").allTextContents();
}

visit("the manual opens on the tutorial, whose programs overwrite nothing", async (person) => {
  const mine = RULES + level("mine", "@.X");
  await person.write(mine);
  await person.rename("mouse.maze");
  const manual = await follow(person, person.page.getByRole("link", { name: "Manual" }));
  await manual.sees("h1", "Your first game");
  await manual.sees("pre .token-Keyword", /^pushing$/);
  await manual.sees("pre .token-Function", /^walk$/);

  const reader = await follow(manual, openButtons(manual).nth(1));
  await reader.sees("#cost", "13");
  assert.equal(await reader.text(), programsOf("first-game")[1]);
  await reader.page.locator(".cm-content").focus();
  await reader.page.keyboard.type("// Mine.\n");
  await reader.isOn("mouse-2.maze");
  await reader.openOwn("mouse.maze");
  assert.equal(await reader.text(), mine);
});

visit("the tutorial can be followed to a shared game", async (person) => {
  await person.write(programsOf("first-game")[1].replace("pushing crates", "pushing crate"));
  await person.press("Write crates");
  await person.tab("Draw");
  await person.press("# wall", "radio");
  await person.stroke(cell(3, 3));
  await person.sees("#cost", "unsolvable");
  await person.press("Undo");
  await person.press(". floor", "radio");
  await person.stroke(cell(1, 2));
  await person.press("Update expect");
  await person.tab("Solve");
  await person.press("Find the best solution");
  await person.page.getByRole("slider", { name: "Move" }).waitFor();
  await person.tab("Improve");
  await person.press("Improve the level");
  await person.press("Add as a new level");
  await person.tab("Levels");
  await person.sees("#levels", "The larder 2");
  const friend = await person.newTab(await person.link("play"));
  await friend.sees("#game", "Hungry mouse");
});

visit(
  "every program of the reference has its button, and the page fits a phone",
  async (person) => {
    const programs = programsOf("language");
    await openButtons(person)
      .nth(programs.length - 1)
      .waitFor();
    assert.equal(await person.page.evaluate(() => document.body.scrollWidth <= innerWidth), true);
    const reader = await follow(person, openButtons(person).last());
    await reader.sees("#cost", "3");
  },
  { address: "manual/language.html", device: PHONE },
);

test("every link of the manual leads to a file, and to a heading that is there", () => {
  const pages = readdirSync("dist/manual").filter((name) => name.endsWith(".html"));
  assert.ok(pages.includes("language.html"));
  for (const name of pages) {
    const html = readFileSync(`dist/manual/${name}`, "utf8");
    for (const [, link] of html.matchAll(/<\w[^>]* (?:href|src)="(?!\.\.\/[#"]|https:)(.*?)"/g)) {
      const { pathname, hash } = new URL(link, `file:///dist/manual/${name}`);
      const target = readFileSync(`.${pathname}`, "utf8");
      assert.ok(target.includes(hash && ` id="${hash.slice(1)}"`), `${name}: ${link}`);
    }
  }
});

visit("hover explains a keyword", async (person) => {
  await person.write(RULES + level("a", "@.X"));
  await person.page.locator(".token-Keyword", { hasText: "holds" }).hover();
  await person.sees(".cm-tooltip", /starts here.*holds hero/s);
});

visit("completion offers what fits the place", async (person) => {
  const properties = await offeredAfter(person, `${RULES}tile 'o' `, "holds");
  assert.deepEqual(properties, ["doors", "holds", "is", "turns", "wall"]);
  const statements = await offeredAfter(person, `${RULES}move jump {\n    `, "require");
  assert.ok(statements.includes("hero") && !statements.includes("tile"));
  const claims = await offeredAfter(person, `${RULES}level "a" {\n    expect `, "solvable");
  assert.equal(claims[0], "cost");

  await person.write("use ");
  await person.page.keyboard.type('"rush-h');
  await person.sees(".cm-completionLabel", "rush-hour");
  await person.type("Tab");
  assert.equal(await person.text(), 'use "rush-hour.maze"');
});

visit("Format leaves the cursor by its word, and Undo takes it back", async (person) => {
  const untidy = "def  a=1\n\n\n\ndef b=a+far\ndef   far=2";
  await person.write(untidy);
  await person.type("ArrowUp", "End");
  await person.press("Format");
  await person.sees(".cm-line", /^def far = 2$/);
  await person.page.keyboard.type(" * 3");
  assert.equal(await person.text(), "def a = 1\n\ndef b = a + far * 3\ndef far = 2\n");
  await person.type("ControlOrMeta+z", "ControlOrMeta+z");
  assert.equal(await person.text(), untidy);
});

visit(
  "on a Mac, the key of Format types nothing",
  async (person) => {
    await person.sees(".cm-line", "a=1");
    const isTyped = await person.page.locator(".cm-content").evaluate((content) => {
      const keys = { key: "Ï", code: "KeyF", keyCode: 70, altKey: true, shiftKey: true };
      return content.dispatchEvent(new KeyboardEvent("keydown", { ...keys, cancelable: true }));
    });
    assert.equal(isTyped, false);
    await person.sees(".cm-line", /^def a = 1$/);
  },
  {
    address: linkTo("edit", "def  a=1"),
    sabotage: (context) =>
      context.addInitScript(() => {
        Object.defineProperty(navigator, "platform", { value: "MacIntel" });
      }),
  },
);

visit("a notice goes when its cause does", async (person) => {
  await person.write("def a = (1");
  await person.press("Format");
  await person.sees("#notice", "Mend the syntax errors first.");
  await person.page.keyboard.type(" +");
  await person.sees("#findings", "Error");
  await person.sees("#notice", "Mend the syntax errors first.");
  await person.page.keyboard.type(" 2)");
  await person.page.locator("#notice").waitFor({ state: "hidden" });

  await person.page.evaluate(() => location.assign("#v1/edit/damaged"));
  await person.sees("#notice", "This link is damaged");
  await person.write(RULES);
  await person.page.locator("#notice").waitFor({ state: "hidden" });
});

visit("an example opens at its top, in colour", async (person) => {
  await person.write(RULES + level("a", "@.X") + "// far down\n".repeat(400));
  await person.page.waitForFunction(() => document.querySelector(".cm-scroller").scrollTop > 0);
  await person.page.evaluate(() => location.assign("#v1/example/floes"));
  await person.isOn("floes.maze");
  await person.sees(".token-Keyword", /^maze$/);
  await person.page.waitForFunction(() => document.querySelector(".cm-scroller").scrollTop === 0);
  await person.page.locator(".cm-content").focus();
  await person.type("ControlOrMeta+End");
  await person.sees(".cm-line:nth-last-child(-n + 4) .token-Keyword", /^expect$/);
});
