// What the `maze` on PATH does with the playground inside it: links, pages and its server.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, Site, maze } from "./harness.js";
import { RULES, level, site } from "./suite.js";

const folder = mkdtempSync(join(tmpdir(), "maze-"));
after(() => rmSync(folder, { recursive: true }));

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

mkdirSync(join(folder, "shared"));
write("shared/rules.maze", RULES);
const game = (row) => `use "shared/rules.maze"\n${level("one", row)}`;

/** Runs `maze playground` for as long as `act` takes, and then presses Ctrl-C. */
async function serving(args, act) {
  const server = spawn("maze", ["playground", "--port", "0", ...args], { stdio: "pipe" });
  const ending = once(server, "exit");
  try {
    const [printed] = await Promise.race([once(server.stdout, "data"), ending]);
    assert.match(String(printed), /^http:\/\/127\.0\.0\.1:\d+\/\n$/);
    await act(new URL(String(printed)));
  } finally {
    server.kill("SIGINT");
  }
  assert.deepEqual(await ending, [3, null]);
}

/** Sends the path exactly as it is given. */
async function ask({ hostname, port }, path, options) {
  const asking = request({ hostname, port, path, agent: false, ...options }).end();
  const [response] = await once(asking, "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("a link from `share` plays, and one to edit has the text and the file that it uses", async () => {
  const file = write("linked.maze", game("@..X"));
  const link = (...args) => maze(["share", file, "--site", site.url, ...args]).trim();
  await site.visit(link(), DESKTOP, (person) => person.winsByHints(3));
  await site.visit(link("--edit"), DESKTOP, async (person) => {
    await person.sees("#cost", "best cost 3");
    assert.equal(await person.text(), game("@..X").replace("shared/", ""));
  });
});

test("`draw` puts the engine in a page just when a graph is too large, and it plays offline", async () => {
  const rules = `maze "</script> $& %%cargo%%"
board none
def top = 9
var a: 0..top = 0
var b: 0..top = 0
move up { a += 1 }
move on { b += 1 }
goal a == 2 and b == 1
`;
  const file = write("counters.maze", rules);
  assert.ok(maze(["draw", file, "--format", "html"]).length < 1e6);
  const page = join(folder, "counters.html");
  maze(["draw", file, "--set", "top=999", "-o", page]);
  assert.ok(readFileSync(page, "utf8").includes("def top = 999"));
  await site.visit(pathToFileURL(page).href, DESKTOP, async (person) => {
    await person.winsByHints(3);
    assert.equal(await person.page.title(), "</script> $& %%cargo%%");
  });
});

test("`playground` opens its file, follows it, and never loses a change or writes one back", () => {
  const file = write("served.maze", game("@..X"));
  const act = async (person) => {
    await person.isOn("served.maze");
    await person.sees("#cost", "best cost 3");
    await person.sees("#notice", "do not go back to the file served.maze");

    write("served.maze", game("@...X"));
    await person.page.reload();
    await person.sees("#cost", "best cost 4");

    await person.write(game("@....X"));
    await person.hasStored("@....X");
    await person.page.reload();
    await person.sees("#cost", "best cost 5");
    assert.equal(readFileSync(file, "utf8"), game("@...X"));

    write("served.maze", game("@X"));
    await person.page.reload();
    await person.page.getByRole("button", { name: /^Keep both/ }).click();
    await person.sees("#cost", "best cost 1");
    assert.deepEqual(await person.puzzles(), ["served-2.maze", "served.maze"]);
  };
  return serving([file], ({ href }) =>
    new Site({ url: href }, site.browser).visit("", DESKTOP, act),
  );
});

test("the server gives only its own files and the one that was named, and only as loopback", () => {
  write("secret.maze", "// secret");
  return serving([write("named.maze", game("@X"))], async (url) => {
    const puzzle = await ask(url, "/puzzle.json", { headers: { origin: "https://example.org" } });
    assert.deepEqual(JSON.parse(puzzle.body).files, { "rules.maze": RULES });
    assert.equal(puzzle.headers["access-control-allow-origin"], undefined);
    assert.equal(puzzle.headers["cross-origin-resource-policy"], "same-origin");

    const others = ["/secret.maze", "/named.maze", "/../secret.maze", "/manual/%2e%2e/index.html"];
    for (const path of [...others, join(folder, "secret.maze"), "//index.html"]) {
      assert.equal((await ask(url, path)).status, 404, path);
    }
    const statusAs = async (host) => (await ask(url, "/", { headers: { host } })).status;
    assert.equal(await statusAs(`localhost:${url.port}`), 200);
    for (const host of [`example.org:${url.port}`, `localhost.example:${url.port}`, "127.0.0.1"]) {
      assert.equal(await statusAs(host), 403, host);
    }
    assert.equal((await ask(url, "/puzzle.json", { method: "PUT" })).status, 405);
    assert.match((await ask(url, "/manual/?a")).headers["content-type"], /^text\/html/);
  });
});

test("idle and slow connections hold up nobody, and a port that is taken is named as the cause", () =>
  serving([], async (url) => {
    const head = `GET / HTTP/1.1\r\nHost: ${url.host}\r\n`;
    const stalls = ["", head, `${head}Content-Length: 99999\r\n\r\n`, `${head}\r\n`.repeat(200)];
    const sockets = [...stalls, ...stalls].map((start) => {
      const socket = connect(url.port, url.hostname);
      socket.write(start);
      return socket;
    });
    await Promise.all(sockets.map((socket) => once(socket, "connect")));
    assert.equal((await ask(url, "/")).status, 200);
    assert.equal((await ask(url, "/puzzle.json")).status, 404);
    for (const socket of sockets) socket.destroy();

    const second = spawnSync("maze", ["playground", "--port", url.port], { encoding: "utf8" });
    assert.equal(second.status, 1);
    assert.match(second.stderr, /in use.*--port/s);
  }));
