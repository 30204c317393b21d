// What Share warns of, and the booklet.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { maze } from "./harness.js";
import { RULES, level, linkTo, visit } from "./suite.js";

const GAME = `maze "Mine"\nabout "Walk."\n${RULES}${level("one", "@.X")}${level("two", "@..X")}`;

/** What Share warns of, once it has made the links. */
async function warningsFor(person, text) {
  await person.write(text);
  await person.link("play");
  return person.page.locator("#share-warnings").textContent();
}

visit("Share warns when nothing can be played, or a level cannot", async (person) => {
  assert.equal(await warningsFor(person, GAME), "");
  assert.match(await warningsFor(person, RULES), /^Nothing can be played.*no level yet/);
  assert.match(await warningsFor(person, `${GAME}oops`), /^Nothing can be played.*errors/);
  const test = `${RULES}${level("walled", "@#X")}expect unsolvable\n`;
  assert.match(await warningsFor(person, test), /^Nothing can be played.*cannot be won/);
  assert.match(await warningsFor(person, GAME + level("bad", "@?X")), /^“bad” has errors/);
});

visit("Share warns of a link that is too long for a chat", async (person) => {
  const noise = createHash("shake256", { outputLength: 2000 }).digest("hex");
  const warning = await warningsFor(person, `// ${noise}\n${GAME}`);
  assert.match(warning, /The link has 3,\d{3} characters, and a chat may take only 2,000/);
});

visit(
  "a game takes the title of the rules that it uses",
  async (person) => {
    await person.sees("#game h1", "Mine");
    assert.equal(await person.page.title(), "Mine");
  },
  { address: linkTo("play", `use "b.maze"\n${level("a", "@.X")}`, "a.maze", { "b.maze": GAME }) },
);

visit("the booklet is the command's, and says which levels it lacks", async (person) => {
  const text = GAME + level("walled", "@#X");
  await person.write(text);
  await person.press("Share");
  const booklet = await person.download(() => person.press("As a booklet to print"));
  assert.match(booklet.name, /-booklet\.html$/);
  assert.equal(booklet.text, maze(["draw", "-", "--format", "booklet"], text));
  await person.sees("#share [role=status]", "“walled” is left out: it is unsolvable.");
});
