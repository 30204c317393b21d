// The tabs. On a narrow screen the text is one of them; on a wide one it is always there.
import { part } from "./dom.js";

/** The style sheet lays the page out by the same query. */
const WIDE = matchMedia("(min-width: 56rem)");

const KEY_STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  #tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  chosen = "play";

  constructor(private onChange: () => void) {
    for (const tab of this.#tabs) tab.onclick = () => this.choose(tab.dataset.pane ?? "");
    part("[role=tablist]").onkeydown = (event) => this.#onKey(event);
    WIDE.onchange = () => {
      if (WIDE.matches && this.chosen === "write") this.choose("play");
    };
    this.#mark();
  }

  /** The arrow keys go round the tabs that are shown. */
  #onKey({ key }: KeyboardEvent): void {
    const step = KEY_STEPS[key];
    if (!step) return;
    const shown = this.#tabs.filter((tab) => tab.offsetParent !== null);
    const index = shown.findIndex((tab) => tab.dataset.pane === this.chosen);
    const next = shown.at((index + step) % shown.length);
    next?.click();
    next?.focus();
  }

  choose(pane: string): void {
    if (pane === "write" && WIDE.matches) return;
    this.chosen = pane;
    this.#mark();
    this.onChange();
  }

  #mark(): void {
    document.body.dataset.pane = this.chosen;
    for (const tab of this.#tabs) {
      const isChosen = tab.dataset.pane === this.chosen;
      tab.ariaSelected = String(isChosen);
      tab.tabIndex = isChosen ? 0 : -1;
      part(`#${tab.dataset.pane}`).classList.toggle("chosen", isChosen);
    }
  }
}
