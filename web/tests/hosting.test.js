// Hosts that go away, change or misbehave, and browsers that cannot run the engine.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { RULES, level, linkTo, visit } from "./suite.js";

const MINE = RULES + level("one", "@...X");

visit(
  "an open page needs nothing more from its host, which may be gone or have a new version",
  async (person) => {
    await person.sees("#cost", "best cost 5");
    const asked = [];
    await person.context.route(/^http/, (route) => {
      // A browser fetches the icon again whenever it likes, and does without.
      if (!route.request().url().endsWith(".svg")) asked.push(route.request().url());
      return route.fulfill({ status: 204 });
    });
    await person.write(MINE);
    await person.sees("#cost", "best cost 4");
    await person.tab("Solve");
    await person.press("Find the best solution");
    await person.page.locator("#stepper svg").waitFor();
    await person.press("Share");
    const { text } = await person.download(() => person.press("As one page that plays offline"));
    assert.ok(text.includes("@...X") && text.length > 1e6);
    assert.deepEqual(asked, []);
  },
);

test("every file but a page has a hash in its name, and an ending that hosts accept", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const odd = files
    .map(({ name }) => name)
    .filter((name) => !/(\.html|-[A-Z0-9]{8}\.(js|css|svg|bin))$/.test(name));
  assert.deepEqual(odd, []);
  assert.ok(files.some(({ name }) => name.endsWith(".bin")));
});

const serving = (pattern, answer) => (context) =>
  context.route(pattern, (route) => route.fulfill(answer));
const running = (script) => (context) => context.addInitScript(script);

const withPolicy = (policy) => (context) =>
  context.route(/dist\/$/, (route) =>
    route.fulfill({ path: "dist/index.html", headers: { "Content-Security-Policy": policy } }),
  );

/** Each worker runs a line of its own first. */
const inWorkers = (line) =>
  running(`{
    const Plain = Blob;
    Blob = function (parts, options) {
      return new Plain(options?.type === "text/javascript" ? [${JSON.stringify(line)}, ...parts] : parts, options);
    };
  }`);

const NO_INSTANCE = inWorkers(
  "WebAssembly.Instance = function () { throw new RangeError('no address space'); };",
);

for (const [what, sabotage, cause, address] of [
  ["no WebAssembly", running("delete window.WebAssembly"), "has no WebAssembly"],
  [
    "no SIMD",
    running("WebAssembly.validate = () => false"),
    "lacks the SIMD instructions",
    linkTo("play", MINE),
  ],
  ["an old browser", running("delete String.prototype.toWellFormed"), "too old"],
  [
    "a script that the browser cannot read",
    serving(/main-.*\.js$/, { contentType: "text/javascript", body: "new syntax!!" }),
    "too old",
  ],
  ["a script that is gone", serving(/main-.*\.js$/, { status: 404 }), "script could not be loaded"],
  [
    "an engine that is refused",
    serving(/\.bin$/, { status: 403 }),
    "does not serve the engine.*403",
  ],
  [
    "a page in place of the engine",
    serving(/\.bin$/, { body: "<h1>Sign in to this network</h1>" }),
    "damaged",
  ],
  [
    "a policy against WebAssembly",
    withPolicy("script-src 'self' 'unsafe-inline'"),
    "refuses to compile",
  ],
  ["a policy against workers", withPolicy("worker-src 'none'"), "could not start.*worker"],
  [
    "an engine that cannot be set up",
    NO_INSTANCE,
    "could not start.*no address space",
    linkTo("play", MINE),
  ],
]) {
  const message = new RegExp(`cannot start.*${cause}.*Firefox 119 or Safari 16.4`, "s");
  visit(
    `with ${what}, the page names the cause and the browsers needed`,
    (person) => person.sees("#loading", message),
    { sabotage, address },
  );
}
