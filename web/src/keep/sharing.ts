// The dialog of the ways out: links, the `.maze` file, and the files that `exporting` makes.
import type { Editor } from "../editor/editor.js";
import { Engine } from "../engine/engine.js";
import type { Subject } from "../engine/protocol.js";
import type { Runtime } from "../engine/runtime.js";
import { type Version, versionOf } from "../engine/version.js";
import { Busy } from "../page/busy.js";
import { element, messageOf, part, withCode } from "../page/dom.js";
import { download, PLAIN_FILE } from "../page/download.js";
import { isPlayable, whyNothingToPlay } from "../play/playable.js";
import type { Desk } from "./desk.js";
import { saveAs, saveBooklet, savePage, savePicture } from "./exporting.js";
import { type Link, linkTo } from "./links.js";

const LINK_KINDS = ["play", "edit"] as const;

const linkField = (kind: Link["kind"]): HTMLInputElement => part(`#link-to-${kind}`);

/** What a player would miss. */
function warningOfLevels(version: Version): string | undefined {
  if (!version.levels.some(isPlayable)) {
    return `Nothing can be played from a link or a page. ${whyNothingToPlay(version)}`;
  }
  const broken = version.levels.filter(({ head }) => !head);
  if (broken.length === 0) return undefined;
  return broken.length === 1
    ? `“${broken[0].name}” has errors, so it is left out of play.`
    : `${broken.length} levels have errors, so they are left out of play.`;
}

function warningOfLength({ length }: string, mostInAChat: number): string | undefined {
  if (length <= mostInAChat) return undefined;
  const grouped = (count: number): string => count.toLocaleString("en");
  return (
    `The link has ${grouped(length)} characters, and a chat may take only ` +
    `${grouped(mostInAChat)}. To be safe, send the page that plays offline.`
  );
}

export class Sharer {
  #engine: Engine;
  #busy = new Busy();
  #dialog = part<HTMLDialogElement>("#share");
  #status = part("[role=status]", this.#dialog);
  #warnings = part("#share-warnings");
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
    part("#save-booklet").onclick = () => this.#attempt(() => this.#saveBooklet());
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
    const { project } = this.desk;
    saveAs(project, ".maze", project.text, PLAIN_FILE);
    this.desk.markSaved();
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

  /** Its project has the files that the puzzle uses, and none of the user's others. */
  async #check(): Promise<Version> {
    const { project } = this.desk;
    const outline = await this.#waitFor(this.#engine.run("check", project), "Checking");
    return versionOf(project, outline);
  }

  async #makeLinks(): Promise<void> {
    for (const kind of LINK_KINDS) linkField(kind).value = "";
    this.#warnings.replaceChildren();
    const version = await this.#check();
    const { project } = version;
    const savers = Object.entries(project.files).map(([name, text]) => this.#saverOf(name, text));
    part("#used").replaceChildren(...savers);
    this.#warn(warningOfLevels(version));

    const content = await this.#engine.run("pack", project);
    const mostInAChat = await this.#engine.run("mostInAChat");
    for (const kind of LINK_KINDS) linkField(kind).value = linkTo({ kind, content });
    this.#warn(warningOfLength(linkField("play").value, mostInAChat));
  }

  #warn(text: string | undefined): void {
    if (text) this.#warnings.append(element("p", { className: "warning" }, ...withCode(text)));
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
    const { project } = await this.#check();
    await savePage(this.#engine.runtime, project);
  }

  #saveBooklet(): Promise<string> {
    return this.#waitFor(saveBooklet(this.#engine, this.desk.project), "Finding the answers");
  }

  #savePicture(subject: Subject): Promise<void> {
    const level = this.editor.level?.index ?? 0;
    return this.#waitFor(savePicture(this.#engine, this.desk.project, level, subject), "Drawing");
  }
}
