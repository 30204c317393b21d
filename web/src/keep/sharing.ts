// The ways out: links, the `.maze` file, pictures, and a page that plays by itself.
import type { Editor } from "../editor/editor.js";
import { Engine, MEMORY } from "../engine/engine.js";
import type { Project, Subject } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part } from "../page/dom.js";
import type { Cargo } from "../standalone.js";
import type { Desk } from "./desk.js";
import { linkTo } from "./links.js";

const MILLISECONDS_TO_SAVE = 60_000;
/** A browser may add `.txt` to the name of a file that is said to be text. */
const PLAIN_FILE = "application/octet-stream";

function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_SAVE);
}

async function fetched(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`The playground's ${name} could not be loaded.`);
  return response;
}

async function standalonePage(project: Project): Promise<string> {
  const [template, worker, wasm] = await Promise.all(["standalone.txt", "worker.js", "engine.wasm.xz"].map(fetched));
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([await wasm.arrayBuffer()]));
  await new Promise((resolve) => (reader.onloadend = resolve));
  const cargo: Cargo = { project, worker: await worker.text(), engine: String(reader.result) };
  // Inside a script element, only `<` could end the data early.
  return (await template.text()).replace("%%cargo%%", () => JSON.stringify(cargo).replaceAll("<", "\\u003c"));
}

export class Sharer {
  #engine: Engine;
  #busy = new Busy();
  #dialog = part<HTMLDialogElement>("#share");
  #status = part("[role=status]", this.#dialog);

  constructor(
    runtime: Runtime,
    private desk: Desk,
    private editor: Editor,
  ) {
    this.#engine = new Engine(runtime);
    this.#engine.onNews = (news) => news.kind === "progress" && this.#busy.report(news.text);
    this.#status.before(this.#busy.element);
    this.#dialog.onclose = () => this.#engine.stop();
    part("#show-share").onclick = () => {
      this.#dialog.showModal();
      void this.#attempt(() => this.#makeLinks());
    };
    for (const button of this.#dialog.querySelectorAll<HTMLElement>("[data-copy]")) {
      button.onclick = () => this.#attempt(() => this.#copy(part(`#${button.dataset.copy}`)));
    }
    for (const button of this.#dialog.querySelectorAll<HTMLElement>("[data-picture]")) {
      button.onclick = () => this.#attempt(() => this.#savePicture(button.dataset.picture as Subject));
    }
    part("#save-page").onclick = () => this.#attempt(async () => this.#save(".html", await standalonePage(await this.#whole()), "text/html"));
    for (const button of document.querySelectorAll<HTMLElement>(".save")) button.onclick = () => this.saveText();
  }

  saveText(): void {
    this.#save(".maze", this.desk.project.text, PLAIN_FILE);
  }

  #save(ending: string, text: string, type: string): void {
    download(this.desk.project.name.replace(/\.maze$/, "") + ending, text, type);
  }

  async #attempt(work: () => Promise<string | void>): Promise<void> {
    this.#status.textContent = "";
    this.#status.textContent = (await work().catch(messageOf)) ?? "";
  }

  #waitFor<T>(work: Promise<T>, label: string): Promise<T> {
    return this.#busy.during(work, label, () => this.#engine.stop());
  }

  /** With the files that it uses, and none of the user's others. */
  async #whole(): Promise<Project> {
    const { project } = this.desk;
    return { ...project, files: (await this.#waitFor(this.#engine.run("check", project), "Checking")).used };
  }

  async #makeLinks(): Promise<string> {
    const fields = (["play", "edit"] as const).map((kind) => [kind, part<HTMLInputElement>(`#link-to-${kind}`)] as const);
    fields.forEach(([, field]) => (field.value = ""));
    const project = await this.#whole();
    const saver = ([name, text]: [string, string]): HTMLElement => element("button", { onclick: () => download(name, text, PLAIN_FILE) }, `${name}, which it uses`);
    part("#used").replaceChildren(...Object.entries(project.files).map(saver));
    const content = await this.#engine.run("pack", project);
    fields.forEach(([kind, field]) => (field.value = linkTo({ kind, content })));
    return this.editor.version?.levels.some(({ head }) => !head) ? "A level that has errors is left out of play." : "";
  }

  async #copy(field: HTMLInputElement): Promise<string> {
    if (!field.value) return "There is no link to copy.";
    field.select();
    // A page that is not served securely has no clipboard.
    return (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
      () => "The link is copied.",
      () => "The link is selected: copy it.",
    );
  }

  async #savePicture(subject: Subject): Promise<void> {
    const picture = this.#engine.run("picture", this.desk.project, this.editor.level?.index ?? 0, subject, MEMORY.asked);
    this.#save(subject === "puzzle" ? ".svg" : `-${subject}.svg`, await this.#waitFor(picture, "Drawing"), "image/svg+xml");
  }
}
