// Every example fits the first screen of a small phone, at its link to play and in the Play tab.
import { UPRIGHT, assertFitsPhones } from "../../tests/browser/layout.js";
import { example, records } from "./harness.js";
import { linkTo, visit } from "./suite.js";

const NAMES = records(["example"]).map(({ name }) => name);

for (const [kind, place] of [
  ["play", "at its link to play"],
  ["edit", "in the Play tab"],
]) {
  visit(
    `every example fits a phone ${place}`,
    async ({ page }) => {
      for (const name of NAMES) {
        await page.goto(new URL(linkTo(kind, example(name)), page.url()).href);
        const [, title] = /^maze "(.*)"/m.exec(example(name));
        await page.waitForFunction((title) => document.title.startsWith(title), title);
        await page.locator(".table .board > svg").waitFor();
        await assertFitsPhones(page, name);
      }
    },
    { address: linkTo(kind, example(NAMES[0])), device: UPRIGHT },
  );
}
