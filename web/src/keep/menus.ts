// The menus of examples and of the user's own puzzles, and the open puzzle's name.
import { element, part, withCode } from "../page/dom.js";
import blank from "../puzzles/blank.maze";
import type { Desk } from "./desk.js";
import { fragmentOf } from "./links.js";
import * as shelf from "./shelf.js";

function listExamples(desk: Desk): void {
  const dialog = part<HTMLDialogElement>("#examples");
  const families = [...new Set(desk.examples.map(({ family }) => family))].map((family) => {
    const members = desk.examples.filter((example) => example.family === family);
    const links = members.map(({ name, shows }) => {
      const link = { href: fragmentOf({ kind: "example", content: name }), onclick: () => dialog.close() };
      return element("li", {}, element("a", link, element("b", {}, name), " ", element("span", {}, ...withCode(shows))));
    });
    return element("section", {}, element("h3", {}, family), element("ul", {}, ...links));
  });
  part(".families", dialog).replaceChildren(...families);
  part("#show-examples").onclick = () => dialog.showModal();
}

function listPuzzles(desk: Desk, dialog: HTMLDialogElement): void {
  const entries = shelf.all().map((kept) => {
    const open = (): void => {
      dialog.close();
      desk.open(kept);
    };
    const remove = (): void => {
      if (!confirm(`Delete ${kept.name}? That cannot be undone.`)) return;
      shelf.remove(kept.id);
      if (kept.id === desk.id) void desk.followAddress();
      desk.lookRound();
      listPuzzles(desk, dialog);
    };
    const when = new Date(kept.edited).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return element(
      "li",
      {},
      element("button", { className: "entry", ariaCurrent: String(kept.id === desk.id), onclick: open }, element("b", {}, kept.name), " ", element("span", {}, when)),
      element("button", { ariaLabel: `Delete ${kept.name}`, onclick: remove }, "Delete"),
    );
  });
  part("ul", dialog).replaceChildren(...entries);
}

export function wireMenus(desk: Desk, onNew: () => void): void {
  const [puzzles, name] = [part<HTMLDialogElement>("#puzzles"), part<HTMLInputElement>("#name")];
  listExamples(desk);
  part("#show-puzzles").onclick = () => {
    listPuzzles(desk, puzzles);
    puzzles.showModal();
  };
  part("#new").onclick = () => {
    puzzles.close();
    desk.adopt([{ name: shelf.freeName("puzzle"), text: blank, files: {} }]);
    onNew();
  };
  desk.onRename = (text) => (name.value = text);
  name.onchange = () => desk.rename(name.value.trim().replaceAll(/[/\\]/g, "-") || "puzzle");
  for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}
