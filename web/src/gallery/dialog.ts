// The dialog of examples: a card for each game, which opens it or plays it.
import type { Example } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { fragmentOf, fragmentToPlayExample } from "../keep/links.js";
import { element, part } from "../page/dom.js";
import { Thumbnails } from "../page/thumbnails.js";
import { coverOf } from "./example.js";

function card(example: Example, thumbnails: Thumbnails): HTMLElement {
  const { name, title, blurb } = example;
  const href = fragmentOf({ kind: "example", content: name });
  const open = element("a", { href, className: "open button", ariaLabel: `Open ${title}` }, "Open");
  const play = element(
    "a",
    { href: fragmentToPlayExample(name), className: "play button", ariaLabel: `Play ${title}` },
    "Play",
  );
  const words = [element("h4", {}, title), element("p", {}, blurb)];
  const links = element("div", {}, play, open);
  return element("li", {}, coverOf(example, thumbnails), ...words, links);
}

function fill(dialog: HTMLDialogElement, examples: Example[], thumbnails: Thumbnails): void {
  for (const family of new Set(examples.map((example) => example.family))) {
    const members = examples.filter((example) => example.family === family);
    const cards = members.map((example) => card(example, thumbnails));
    const section = element("section", {}, element("h3", {}, family), element("ul", {}, ...cards));
    part(".families", dialog).append(section);
    part("nav", dialog).append(
      element("button", { onclick: () => section.scrollIntoView() }, family),
    );
  }
}

export function wireGallery(runtime: Runtime, examples: Example[]): void {
  const dialog = part<HTMLDialogElement>("#examples");
  fill(dialog, examples, new Thumbnails(runtime));
  for (const link of dialog.querySelectorAll("a")) link.onclick = () => dialog.close();
  part("#show-examples").onclick = () => dialog.showModal();
}
