// The tabs. On a narrow screen the text is one of them; on a wide one it is always there.
import { part } from "./dom.js";

const WIDE = matchMedia("(min-width: 56rem)");

export class Tabs {
  #tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  chosen = "play";

  constructor(private onChange: () => void) {
    for (const tab of this.#tabs) tab.onclick = () => this.choose(tab.dataset.pane ?? "");
    part("[role=tablist]").onkeydown = (event) => {
      const shown = this.#tabs.filter((tab) => tab.offsetParent);
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const next = step && shown.at((shown.findIndex((tab) => tab.dataset.pane === this.chosen) + step) % shown.length);
      if (!next) return;
      next.click();
      next.focus();
    };
    WIDE.onchange = () => WIDE.matches && this.chosen === "write" && this.choose("play");
    this.#mark();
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
      [tab.ariaSelected, tab.tabIndex] = [String(isChosen), isChosen ? 0 : -1];
      part(`#${tab.dataset.pane}`).classList.toggle("chosen", isChosen);
    }
  }
}
