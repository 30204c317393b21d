// The button for a new puzzle, and the open puzzle's name.
import { part } from "../page/dom.js";
import { complain, notifyOf } from "../page/notice.js";
import blank from "../puzzles/blank.maze";
import type { Adopter } from "./adopting.js";
import type { Desk } from "./desk.js";
import * as shelf from "./shelf.js";
import type { Users } from "./users.js";

async function rename(desk: Desk, users: Users, wanted: string): Promise<void> {
  const before = desk.kept?.name;
  desk.rename(shelf.asFileName(wanted.trim() || "puzzle"));
  const after = desk.project.name;
  part<HTMLInputElement>("#name").value = after;
  if (after === before) return;
  const loss = before ? await users.afterLossOf(before) : "";
  const gain = await users.afterGainOf(after);
  notifyOf("name", `${loss} ${gain}`.trim());
}

/** Only a new name takes the place of one that is being typed. */
export function showName({ project }: Desk): void {
  const field = part<HTMLInputElement>("#name");
  if (field.defaultValue === project.name) return;
  field.defaultValue = project.name;
  field.value = project.name;
}

/** `onNew` is called once a new puzzle is open. */
export function wireMenus(desk: Desk, users: Users, adopter: Adopter, onNew: () => void): void {
  part("#new").onclick = () => {
    part<HTMLDialogElement>("#puzzles").close();
    const puzzle = { name: shelf.freeName("puzzle"), text: blank, files: {}, isSaved: false };
    adopter.adopt([puzzle]).then(onNew, complain);
  };
  const name = part<HTMLInputElement>("#name");
  name.onchange = () => rename(desk, users, name.value).catch(complain);
  for (const dialog of document.querySelectorAll("dialog")) {
    // A click on the backdrop has the dialog itself as its target.
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog) dialog.close();
    });
  }
}
