// The ways out: links, the `.maze` file, pictures, and a page that plays by itself.
import type { Editor } from "../editor/editor.js";
import { Engine, MEMORY } from "../engine/engine.js";
import type { Project, Subject } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part } from "../page/dom.js";
import { download, PLAIN_FILE } from "../page/download.js";
import type { Cargo } from "../standalone.js";
import type { Desk } from "./desk.js";
import { type Link, linkTo } from "./links.js";

const LINK_KINDS = ["play", "edit"] as const;

const linkField = (kind: Link["kind"]): HTMLInputElement => part(`#link-to-${kind}`);

function asDataUrl(content: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result));
    reader.readAsDataURL(new Blob([content], { type: PLAIN_FILE }));
  });
}

async function standalonePage({ packed }: Runtime, project: Project): Promise<string> {
  const cargo: Cargo = { project, engine: await asDataUrl(packed) };
  // Inside a script element, only `<` could end the data early.
  const json = JSON.stringify(cargo).replaceAll("<", "\\u003c");
  // A replacement that is given as a string would have its `$` signs read as patterns.
  return PAGE_TEMPLATE.replace("%%cargo%%", () => json);
}

export class Sharer {
  #engine: Engine;
  #busy = new Busy();
  #dialog = part<HTMLDialogElement>("#share");
  #status = part("[role=status]", this.#dialog);
  /** The puzzle that the links are for, as JSON. */
  #linked = "";

  constructor(
    runtime: Runtime,
    private desk: Desk,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
    this.#engine.onNews = (news) => {
      if (news.kind === "progress") this.#busy.report(news.text);
    };
    this.#status.before(this.#busy.element);
    this.#dialog.onclose = () => this.#engine.stop();
    part("#show-share").onclick = () => {
      this.#linked = "";
      this.#dialog.showModal();
      desk.catchUp();
    };
    for (const button of this.#dialog.querySelectorAll<HTMLElement>("[data-copy]")) {
      const field = part<HTMLInputElement>(`#${button.dataset.copy}`);
      button.onclick = () => this.#attempt(() => this.#copy(field));
    }
    for (const button of this.#dialog.querySelectorAll<HTMLElement>("[data-picture]")) {
      const subject = button.dataset.picture as Subject;
      button.onclick = () => this.#attempt(() => this.#savePicture(subject));
    }
    part("#save-page").onclick = () => this.#attempt(() => this.#savePage());
    for (const button of document.querySelectorAll<HTMLElement>(".save")) {
      button.onclick = () => this.saveText();
    }
  }

  /** Keeps the links true while the dialog is open, whatever another tab does. */
  refresh(): void {
    if (!this.#dialog.open) return;
    const project = JSON.stringify(this.desk.project);
    if (project === this.#linked) return;
    this.#linked = project;
    void this.#attempt(() => this.#makeLinks());
  }

  saveText(): void {
    this.desk.catchUp();
    this.#save(".maze", this.desk.project.text, PLAIN_FILE);
    this.desk.markSaved();
  }

  #save(ending: string, text: string, type: string): void {
    const stem = this.desk.project.name.replace(/\.maze$/, "");
    download(stem + ending, text, type);
  }

  /** The status line then has what the work returns, or else why it failed. */
  async #attempt(work: () => Promise<string | void>): Promise<void> {
    this.#status.textContent = "";
    const outcome = await work().catch(messageOf);
    this.#status.textContent = outcome ?? "";
  }

  #waitFor<T>(work: Promise<T>, label: string): Promise<T> {
    return this.#busy.during(work, label, () => this.#engine.stop());
  }

  /** The puzzle with the files that it uses, and none of the user's others. */
  async #whole(): Promise<Project> {
    const { project } = this.desk;
    const outline = await this.#waitFor(this.#engine.run("check", project), "Checking");
    return { ...project, files: outline.used };
  }

  async #makeLinks(): Promise<string> {
    for (const kind of LINK_KINDS) linkField(kind).value = "";
    const project = await this.#whole();
    const savers = Object.entries(project.files).map(([name, text]) => this.#saverOf(name, text));
    part("#used").replaceChildren(...savers);

    const content = await this.#engine.run("pack", project);
    for (const kind of LINK_KINDS) linkField(kind).value = linkTo({ kind, content });
    const hasErrors = this.editor.version?.levels.some(({ head }) => !head);
    return hasErrors ? "A level that has errors is left out of play." : "";
  }

  /** A button that saves a file which the puzzle uses. */
  #saverOf(name: string, text: string): HTMLElement {
    const remark = this.desk.originOf(name) === "copy" ? " (the copy that came with it)" : "";
    const save = (): void => download(name, text, PLAIN_FILE);
    return element("button", { onclick: save }, `${name}, which it uses${remark}`);
  }

  async #copy(field: HTMLInputElement): Promise<string> {
    if (!field.value) return "There is no link to copy.";
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      return "The link is copied.";
    } catch {
      // The browser may refuse, and a page that is not served securely has no clipboard at all.
      return "The link is selected: copy it.";
    }
  }

  async #savePage(): Promise<void> {
    const project = await this.#whole();
    const page = await standalonePage(this.#engine.runtime, project);
    this.#save(".html", page, "text/html");
  }

  async #savePicture(subject: Subject): Promise<void> {
    const index = this.editor.level?.index ?? 0;
    const drawing = this.#engine.run("picture", this.desk.project, index, subject, MEMORY.asked);
    const picture = await this.#waitFor(drawing, "Drawing");
    const ending = subject === "puzzle" ? ".svg" : `-${subject}.svg`;
    this.#save(ending, picture, "image/svg+xml");
  }
}
