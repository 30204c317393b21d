// Keeping work, opening files, and sharing.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { DESKTOP, PHONE, example, maze } from "./harness.js";
import { ENDLESS, RULES, level, linkTo, site, visit } from "./suite.js";

const MINE = `maze "Mine"\n${RULES}${level("one", "@.X")}${level("two", "@..X")}`;

visit("work survives a reload, and no example or link overwrites it", async (person) => {
  await person.write(MINE);
  await person.page.reload();
  await person.sees(".cm-line", 'maze "Mine"');
  for (const [address, cost] of [
    ["#v1/example/sokoban", 12],
    [linkTo("edit", RULES + level("theirs", "@....X"), "ice-cave.maze"), 5],
  ]) {
    await person.page.goto(site.url + address);
    await person.sees("#cost", `best cost ${cost}`);
    await person.page.locator(".cm-content").press("Enter");
  }
  await person.page.reload();
  await person.sees(".cm-line", "theirs");
  await person.openOwn("ice-cave.maze");
  assert.equal(await person.text(), MINE);
  await person.openOwn("my-sokoban.maze");
  assert.equal(await person.text(), `\n${example("sokoban")}`);
  await person.press("Puzzles");
  await person.press("Delete ice-cave-2.maze");
  assert.deepEqual(await person.page.locator("#puzzles .entry b").allTextContents(), [
    "my-sokoban.maze",
    "ice-cave.maze",
  ]);
});

visit("a reload returns to the same level and tab", async (person) => {
  await person.write(MINE);
  await person.page.selectOption("#level", "two");
  await person.tab("Draw");
  await person.page.reload();
  await person.sees("#cost", "best cost 3");
  await person.sees(".brushes", "wall");
  await person.page.goto("about:blank");
  await person.page.goto(`${site.url}#v1/example/sokoban`);
  await person.sees(".score", "0 moves");
});

visit("a browser with no room says so", async (person) => {
  await person.sees(".score", "0 moves");
  await person.page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await person.write(MINE);
  await person.sees("#notice", "no room");
  assert.equal(await person.text(), MINE);
});

visit("files open as people save them, and can use each other", async (person) => {
  const levels = `use "rules.maze"\n${level("é", "@...X")}`;
  await person.press("Puzzles");
  const [chooser] = await Promise.all([
    person.page.waitForEvent("filechooser"),
    person.press("Open files…"),
  ]);
  await chooser.setFiles([
    {
      name: "levels.MAZE.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(`\ufeff${levels.replaceAll("\n", "\r\n")}`, "utf16le"),
    },
    { name: "rules.maze", mimeType: "text/plain", buffer: Buffer.from(RULES) },
  ]);
  await person.sees("#cost", "best cost 4");
  const saved = await person.download(() => person.press("Save"));
  assert.deepEqual([saved.name, saved.text], ["levels.maze", levels]);
  await site.visit(await person.link("play"), DESKTOP, (friend) => friend.winsByHints(4));
  await person.drop(["rules.maze", RULES.replace("{ step", "cost 2 { step")]);
  await person.press("Replace mine");
  await person.isOn("rules.maze");
  await person.openOwn("levels.maze");
  await person.sees("#cost", "best cost 8");
  await person.press("Puzzles");
  await person.press("Delete rules.maze");
  await person.sees(
    "#puzzles [role=status]",
    "levels.maze used rules.maze, and will no longer find it.",
  );
  await person.press("Close");
  await person.page.locator("#puzzles").waitFor({ state: "hidden" });
  await person.sees("#findings", "cannot read rules.maze");
  await person.drop(["old.maze", Buffer.from("\n// caf\xe9", "latin1")]);
  await person.sees("#notice", "old.maze, line 2: this file is not saved as UTF-8");
});

visit(
  "a collection is read in the encoding that it declares",
  async (person) => {
    const rows = "<L>#####</L><L>#@$.#</L><L>#####</L>";
    // These four bytes are the Japanese for a warehouse.
    const xml = `<?xml version="1.0" encoding="Shift_JIS"?>
      <SokobanLevels><Level Id="\x91\x71\x8c\xc9">${rows}</Level></SokobanLevels>`;
    await person.drop(["yard.slc", Buffer.from(xml, "latin1")]);
    await person.press("Add the levels");
    await person.sees(".cm-line", '"倉庫" {best cost 1');
  },
  { address: "#v1/example/sokoban" },
);

visit(
  "a collection that is dropped becomes levels",
  async (person) => {
    await person.drop([
      "yard.sok",
      "Shed\r\n\r\n  #######\r\n  #p b .#\r\n  #######\r\n\r\n6#|#@-$.#|6#\r\nTitle: Barn\r\n",
    ]);
    await person.sees("#collection .summary", "2 levels can be read");
    await person.press("Add the levels");
    await person.sees(".cm-line", '"Shed" {best cost 3');
    await person.sees(".cm-line", '"Barn" {best cost 2');
    await person.drop(["line.txt", "######@$.######\n"]);
    await person.page.getByLabel("its width").fill("5");
    await person.page.locator("#collection li").waitFor({ state: "detached" });
    await person.press("Add the levels");
    await person.sees("#cost", /^best cost 1$/);
    await person.drop(["prose.txt", "Dear reader,\n"]);
    await person.sees("#collection", /0 levels.*prose.txt, line 1/s);
  },
  { address: "#v1/example/sokoban" },
);

/** Three pixels by two, all white but the middle one of the top row. */
const NOTCH = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACCAAAAAC4HznGAAAAD0lEQVR4nGP4zwCE//8DABH2BPx7Pbx8AAAAAElFTkSuQmCC",
  "base64",
);

visit("a table or an image that is dropped or chosen becomes a level", async (person) => {
  await person.write(
    "tile '.'\ntile '#' wall\npiece p\nmove go(d: dir) { step p d }\nstart (1, 1)\ngoal (1, cols)\n",
  );
  await person.sees("#play .warning", "There is no level yet");
  await person.press("Puzzles");
  const [chooser] = await Promise.all([
    person.page.waitForEvent("filechooser"),
    person.press("Open files…"),
  ]);
  await chooser.setFiles({ name: "notch.png", mimeType: "image/png", buffer: NOTCH });
  await person.press("Add the levels");
  await person.sees("#cost", "best cost 4");
  for (const [name, bytes, cost] of [
    ["a.csv", ".,#,.,.\r\n.,.,.,.\r\n", 5],
    ["b.tsv", ".\t.\t.\n", 2],
  ]) {
    await person.drop([name, bytes]);
    await person.sees("#collection h2", name);
    await person.press("Add the levels");
    await person.sees("#cost", `best cost ${cost}`);
  }
});

visit("a link holds the puzzle, to edit or only to play", async (person) => {
  await person.write(MINE);
  const edit = await person.link("edit");
  const play = await person.link("play");
  await site.visit(`${edit}.`, DESKTOP, async (friend) => {
    await friend.sees(".cm-line", "Mine");
    assert.equal(await friend.text(), MINE);
  });
  await site.visit(play, PHONE, async (friend) => {
    await friend.sees("#game h1", "Mine");
    assert.equal(await friend.page.locator("#bench").isVisible(), false);
    await friend.winsByHints(2);
    await friend.press("Next level");
    await friend.sees(".score", "0 moves");
    await friend.press("East");
    await friend.sees(".score", "1 move");
    await friend.page.reload();
    await friend.sees(".score", "1 move");
    await friend.press("Open it in the playground", "link");
    await friend.sees("#cost", "best cost 2");
  });
});

/** A puzzle whose link, packed in the plain way, ends in this character. */
function puzzleEndingIn(ending) {
  for (let number = 0; ; number++) {
    const text = `${MINE}// ${number * 7919}`;
    if (linkTo("edit", text).endsWith(ending)) return text;
  }
}

visit("a link opens after Markdown has cut its last character, or escaped it", async (person) => {
  for (const ending of ["_", "-"]) {
    const text = puzzleEndingIn(ending);
    const link = linkTo("edit", text);
    for (const address of [link, link.slice(0, -1), link.replaceAll("_", "\\_") + "."]) {
      await person.page.goto(`${site.url}#v1/example/jugs`);
      await person.isOn("jugs.maze");
      await person.page.goto(site.url + address);
      await person.isOn("a.maze");
      assert.equal(await person.text(), text);
    }
    assert.match(await person.link("edit"), /[A-Za-z0-9]$/);
  }
});

visit("an SVG is the one that `maze draw` makes", async (person) => {
  await person.write(MINE);
  await person.page.selectOption("#level", "two");
  await person.press("Share");
  for (const [button, ...options] of [
    ["The puzzle"],
    ["With its solution", "--solution"],
    ["Animated", "--animate"],
  ]) {
    const { text } = await person.download(() => person.press(button));
    assert.equal(text, maze(["draw", "-", "--level", "two", "--format", "svg", ...options], MINE));
  }
});

const MARKUP = "</script></title><img src=x onerror=alert(1)><!--%%cargo%%$&";
const HOSTILE = `maze "${MARKUP}"\nabout "${MARKUP}"\n${RULES}tile '<u>' wall\nlook hero label "<b>"\nlook exit label "${MARKUP}"
lose hero.col == 1 because "${MARKUP}"\nlevel "${MARKUP}" { grid words """\n. @ X <u>\n""" }\n`;

async function showsOnlyText(person) {
  await person.press("Hint");
  await person.page.locator(".table .board").press("ArrowLeft");
  await person.sees(".message", MARKUP);
  await person.sees(".briefing", MARKUP);
  assert.equal(await person.page.locator('img[src="x"], u, svg b').count(), 0);
}

visit(
  "a stranger's text stays text, in every pane and in an exported page",
  async (person) => {
    await showsOnlyText(person);
    for (const [tab, button, result] of [
      ["Solve", "Find the best solution", "#stepper svg"],
      ["Improve", "Improve the level", ".found figure:first-child svg"],
      ["Draw", "Redo", ".brushes"],
    ]) {
      await person.tab(tab);
      await person.press(button);
      await person.page.locator(result).waitFor();
    }
    assert.equal(await person.page.locator('img[src="x"], u, svg b').count(), 0);
    await person.press("Share");
    const { path } = await person.download(() => person.press("As one page that plays offline"));
    copyFileSync(path, `${path}.html`);
    await site.visit(
      pathToFileURL(`${path}.html`).href,
      { ...DESKTOP, offline: true },
      async (friend) => {
        await showsOnlyText(friend);
        await friend.winsByHints(1);
      },
    );
    rmSync(`${path}.html`);
  },
  { address: linkTo("edit", HOSTILE, MARKUP) },
);

for (const [what, address, message] of [
  ["that is cut short", linkTo("edit", MINE).slice(0, -9), "This link is damaged"],
  ["to play that is cut short", linkTo("play", MINE).slice(0, -9), "This link is damaged"],
  ["that holds nothing", "#v1/ed", "This link is damaged"],
  ["that names no example", "#v1/example/sokoba", "This link is damaged"],
  ["from a later version", "#v2/edit/abc", "a later version"],
  ["that unpacks to 100 MB", linkTo("edit", " ".repeat(1e8)), "This link holds too much"],
  ["that is too long", `#v1/play/${"A".repeat(600_000)}`, "This link is too long"],
]) {
  visit(`a link ${what} says so`, (person) => person.sees("#notice", message), { address });
}

visit(
  "a link's endless rules can be stopped",
  async (person) => {
    await person.sees(".busy", "Working out the moves");
    await person.press("Stop");
    await person.sees(".message", "It was stopped.");
  },
  { address: linkTo("play", ENDLESS) },
);

test("the site is at most 2 MB, with each file gzipped", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const bytes = files.reduce(
    (sum, { parentPath, name }) => sum + gzipSync(readFileSync(`${parentPath}/${name}`)).length,
    0,
  );
  assert.ok(bytes <= 2_000_000, `${bytes} bytes`);
});
