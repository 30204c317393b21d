// The editor: what it says of a text, and what it offers.
import assert from "node:assert/strict";
import { example, maze } from "./harness.js";
import { RULES, level, visit } from "./suite.js";

visit("the first screen has a puzzle that the arrow keys play", async (person) => {
  await person.sees(".tagline", "Write a puzzle's rules");
  await person.sees("#text .cost", /^best cost \d+$/);
  await person.sees(".score", "0 moves");
  await person.type("ArrowRight");
  await person.sees(".score", "1 move");
  for (const name of ["starter", "blank"]) {
    maze(["check", "--deny-warnings", `src/puzzles/${name}.maze`]);
  }
});

visit(
  "names are coloured by what they stand for, after text that is not ASCII too",
  async (person) => {
    await person.write(`// 🐧 é ─\n${RULES}def far = 3\ndef near = far`);
    await person.sees(".token-Comment", /^\/\/ 🐧 é ─$/);
    await person.sees(".token-Keyword", /^piece$/);
    await person.sees(".cm-line:last-child .token-Function", /^far$/);
  },
);

visit("a new line after a long one brings the margin back into view", async (person) => {
  const isScrolled = (is) =>
    person.page.waitForFunction(
      (is) => document.querySelector(".cm-scroller").scrollLeft > 0 === is,
      is,
    );
  await person.write(`move go {\n    // ${"far ".repeat(60)}`);
  await isScrolled(true);
  await person.type("Enter");
  await isScrolled(false);
});

visit("a slip is marked as it is typed, and its quick fix mends it", async (person) => {
  const text = `// 🐧\n${RULES}${level("a", "@.X")}`;
  await person.write(text);
  await person.page.keyboard.type("lose heroo in wall");
  await person.sees(".cm-lintRange-error", /^heroo$/);
  await person.sees("#findings li", /Error, line 14.*nothing is called heroo.*did you mean hero\?/);
  await person.sees("#cost", "has errors");
  await person.press("Write hero");
  await person.sees("#cost", "best cost 2");
  assert.equal(await person.text(), `${text}lose hero in wall`);
  assert.equal(await person.page.locator("#findings li").count(), 0);
});

visit("hover, completion, going to a definition and formatting", async (person) => {
  await person.write(`${RULES}${level("a", "@.X")}`);
  await person.page.locator(".token-Function", { hasText: "walk" }).hover();
  await person.sees(".cm-tooltip", "move walk");
  await person.page.keyboard.type("lose   dista");
  await person.sees(".cm-tooltip-autocomplete", "distance");
  await person.type("Tab");
  await person.page.keyboard.type("(hero,(1,1))>5");
  await person.press("Format");
  await person.sees(".cm-line", /^lose distance\(hero, \(1, 1\)\) > 5$/);
  await person.page.locator(".token-Variable", { hasText: "exit" }).last().click();
  await person.type("F12");
  await person.sees(".cm-activeLineGutter", /^4$/);
  await person.write("move (");
  await person.press("Format");
  await person.sees("#notice", "Mend the syntax errors first.");
});

visit("a puzzle is typed from nothing, with its layout kept", async (person) => {
  const text = `tile '(', '{'\npiece p\nmove go(d: dir) {\n    step p d\n}\n${level("a", "((", "{(").replace("}\n", "    start (1, 1)\n    goal (2, 2)\n}")}`;
  await person.press("Puzzles");
  await person.press("New puzzle");
  await person.type("ControlOrMeta+a");
  await person.page.keyboard.type(text.replaceAll(/^ +/gm, ""));
  await person.sees("#cost", "best cost 2");
  assert.equal(await person.text(), text);
});

visit("each level has its cost beside it", async (person) => {
  await person.write(RULES + level("near", "@X") + level("far", "@...X") + level("shut", "@#X"));
  for (const line of ['"near" {best cost 1', '"far" {best cost 4', '"shut" {unsolvable']) {
    await person.sees(".cm-line", line);
  }
});

visit("an example opens from the menu, and `use` can name it", async (person) => {
  await person.press("Examples");
  await person.press("Open Sokoban", "link");
  await person.sees("#cost", "best cost 12");
  assert.equal(await person.text(), example("sokoban"));
  await person.write(`use "sokoban.maze"\n${level("mine", "#####", "#@$.#", "#####")}`);
  await person.sees("#cost", /^best cost 1$/);
  await person.write('use "nothing.maze"');
  await person.sees("#findings", "none of your puzzles has that name, and no example");
});

visit("the manual is a click away, and its gallery opens the examples", async (person) => {
  const [manual] = await Promise.all([
    person.context.waitForEvent("page"),
    person.press("Manual", "link"),
  ]);
  await manual.getByRole("navigation").getByRole("link", { name: "Gallery" }).click();
  await manual.getByRole("link", { name: "jugs", exact: true }).click();
  await manual.locator("#cost", { hasText: "best cost 9" }).waitFor();
});

visit("rules that nest as deeply as the language allows are checked and solved", async (person) => {
  await person.write(
    `${RULES}lose ${"(".repeat(198)}hero in wall${")".repeat(198)}\nlose ${Array(390).fill("hero.row").join(" + ")} < 0\n${level("a", "@.X")}`,
  );
  await person.sees("#cost", "best cost 2");
  await person.write(`def a = ${"(".repeat(5000)}`);
  await person.sees("#findings", /too deep/);
});
