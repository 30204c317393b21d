// Chromium and Firefox, where they differ. `MAZE_BROWSER` chooses one, which is taken from PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const pathOf = (command) => execFileSync("sh", ["-c", command], { encoding: "utf8" }).trim();

class Chromium {
  launch() {
    return chromium.launch({
      executablePath: pathOf("command -v chromium"),
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    });
  }

  /** The name and the path of the file that `act` makes a page save. */
  async download(page, act) {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), path: await download.path() };
  }
}

/**
 * It is driven through WebDriver BiDi, so that it need not be Playwright's own build. From 1.65 on,
 * Playwright sends it a command that Firefox 153 lacks, so `package.json` stays at 1.64.
 */
class Firefox {
  #folder = mkdtempSync(join(tmpdir(), "maze-"));
  #downloads = mkdtempSync(join(this.#folder, "arriving-"));

  launch() {
    process.on("exit", () => rmSync(this.#folder, { recursive: true, force: true }));
    return firefox.launch({
      executablePath: pathOf("command -v firefox-esr || command -v firefox"),
      channel: "moz-firefox",
      downloadsPath: this.#downloads,
    });
  }

  /** Playwright misses a download from a blob here, so the folder is watched. */
  async download(page, act) {
    await act();
    const signal = AbortSignal.timeout(30_000);
    while (!this.#whole()) await setTimeout(50, null, { signal });
    const name = this.#whole();
    const path = join(mkdtempSync(join(this.#folder, "kept-")), name);
    renameSync(join(this.#downloads, name), path);
    return { name, path };
  }

  /** Until a file is whole, it is empty, and its bytes are in a `.part` beside it. */
  #whole() {
    const names = readdirSync(this.#downloads);
    if (names.length !== 1 || names[0].endsWith(".part")) return undefined;
    const stats = statSync(join(this.#downloads, names[0]), { throwIfNoEntry: false });
    return stats?.size ? names[0] : undefined;
  }
}

export const BROWSER = process.env.MAZE_BROWSER === "firefox" ? new Firefox() : new Chromium();
