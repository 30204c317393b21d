// The dialog that lists the user's puzzles, the deleted ones too, and says how safe they are.
import type { Project } from "../engine/protocol.js";
import { element, part } from "../page/dom.js";
import { download } from "../page/download.js";
import { archiveOf } from "./archive.js";
import type { Desk } from "./desk.js";
import { askForPersistence, persistenceInWords } from "./persistence.js";
import * as shelf from "./shelf.js";
import type { Users } from "./users.js";
import { dateInWords, NO_ROOM, safetyInWords } from "./wording.js";

/** A button whose name, for a screen reader, also says which puzzle it is for. */
function buttonFor({ name }: shelf.Kept, verb: string, onclick: () => unknown): HTMLElement {
  return element("button", { ariaLabel: `${verb} ${name}`, onclick }, verb);
}

export class PuzzleList {
  #dialog = part<HTMLDialogElement>("#puzzles");
  #status = part("[role=status]", this.#dialog);
  /** What the lists show, as JSON. They stay until it changes, so that a button keeps the focus. */
  #shown = "";

  constructor(
    private desk: Desk,
    private users: Users,
  ) {
    part("#show-puzzles").onclick = () => this.#show();
    part("#save-all").onclick = () => this.#saveAll();
  }

  async #show(): Promise<void> {
    this.#status.textContent = "";
    this.#dialog.showModal();
    this.desk.catchUp();
    if (shelf.all().length > 0) askForPersistence();
    part("#persistence").textContent = await persistenceInWords();
  }

  refresh(): void {
    if (!this.#dialog.open) return;
    const puzzles = shelf.all();
    const deleted = shelf.allDeleted();
    const shown = JSON.stringify([puzzles, deleted, this.desk.kept?.id]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    part("#kept").replaceChildren(...puzzles.map((kept) => this.#entry(kept)));
    part("#deleted ul").replaceChildren(...deleted.map((kept) => this.#deletedEntry(kept)));
    part("#deleted").hidden = deleted.length === 0;
    part<HTMLButtonElement>("#save-all").disabled = puzzles.length === 0;
  }

  #entry(kept: shelf.Kept): HTMLElement {
    const open = (): void => {
      this.#dialog.close();
      this.desk.open(kept);
    };
    const safety = element(
      "span",
      { className: shelf.isSaved(kept) ? "" : "unsaved" },
      safetyInWords(kept),
    );
    const details = element("span", {}, `${dateInWords(kept.edited)} · `, safety);
    const ariaCurrent = String(kept.id === this.desk.kept?.id);
    const opener = element("button", { className: "entry", ariaCurrent, onclick: open });
    opener.append(element("b", {}, kept.name), " ", details);
    const deleter = buttonFor(kept, "Delete", () => this.#delete(kept));
    return element("li", {}, opener, deleter);
  }

  #deletedEntry(kept: shelf.Kept): HTMLElement {
    const details = element("span", {}, `last edited ${dateInWords(kept.edited)}`);
    return element(
      "li",
      {},
      element("div", {}, element("b", {}, kept.name), " ", details),
      buttonFor(kept, "Bring back", () => this.#bringBack(kept)),
      buttonFor(kept, "Erase", () => this.#erase(kept)),
    );
  }

  async #delete({ id, name }: shelf.Kept): Promise<void> {
    try {
      shelf.update(id, { deleted: Date.now() });
    } catch {
      const obstacle = `This browser has no room to keep ${name} among the deleted puzzles.`;
      if (!confirm(`${obstacle} Erase it for good?`)) return;
      shelf.erase(id);
    }
    if (id === this.desk.kept?.id) await this.desk.followAddress();
    this.desk.catchUp();
    this.#status.textContent = await this.users.afterLossOf(name);
  }

  async #bringBack(deleted: shelf.Kept): Promise<void> {
    try {
      const kept = shelf.bringBack(deleted);
      this.desk.catchUp();
      if (kept?.name === deleted.name) {
        this.#status.textContent = await this.users.afterGainOf(kept.name);
      } else if (kept) {
        this.#status.textContent = `You have another ${deleted.name}, so this one is back as ${kept.name}.`;
      }
    } catch {
      this.#status.textContent = NO_ROOM;
    }
  }

  #erase({ id, name }: shelf.Kept): void {
    const isConfirmed = confirm(`Erase ${name} for good? That cannot be undone.`);
    // Another tab may have brought it back while the question stood.
    if (isConfirmed && shelf.find(id)?.deleted) shelf.erase(id);
    this.desk.catchUp();
  }

  #saveAll(): void {
    const puzzles = shelf.all();
    const projects: Project[] = [...puzzles];
    // Changes that the browser would not keep are the ones most in need of saving.
    if (this.desk.isUnsafe) {
      const { name, text } = this.desk.project;
      projects.push({ name: shelf.freeName(name), text, files: this.desk.kept?.files ?? {} });
    }
    download("maze-puzzles.zip", archiveOf(projects), "application/zip");
    for (const kept of puzzles) shelf.markSaved(kept.id, kept.text);
    this.desk.catchUp();
  }
}
