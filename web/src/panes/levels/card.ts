// One level in the list: its picture, its name and its best cost.
import { correctionInWords } from "../../editor/corrections.js";
import { type Costs, showCost } from "../../editor/costs.js";
import type { Subject } from "../../engine/version.js";
import { element } from "../../page/dom.js";

export class Card {
  #picture = element("span", { className: "picture" });
  #name = element("b", {});
  #cost = element("span", {});
  /** It chooses the level. Only that of the level in hand is a stop for the Tab key. */
  readonly face = element("button", { className: "face", tabIndex: -1 }, this.#picture, this.#name);
  readonly update = element("button", { className: "quick-fix", hidden: true }, "Update expect");
  readonly element = element(
    "li",
    {},
    this.face,
    element("span", { className: "grip", ariaHidden: "true", title: "Drag to reorder" }),
    this.#cost,
    this.update,
  );

  constructor(readonly index: number) {
    this.element.value = index + 1;
  }

  showName(name: string): void {
    if (this.#name.textContent === name) return;
    this.#name.textContent = name;
    this.face.title = name;
    this.#picture.replaceChildren();
  }

  /** While the rules are typed, the last picture stays until the next is drawn. */
  showPicture(thumbnail: HTMLElement | undefined): void {
    if (thumbnail && this.#picture.lastElementChild === thumbnail) return;
    const drawn = [...this.#picture.children].findLast((old) => old.hasChildNodes());
    this.#picture.replaceChildren();
    if (drawn && thumbnail) this.#picture.append(drawn);
    if (thumbnail) this.#picture.append(thumbnail);
  }

  showCost(level: Subject, costs: Costs): void {
    showCost(this.#cost, costs.of(level));
    const correction = costs.corrections.of(level);
    this.update.hidden = !correction;
    this.update.title = correction ? correctionInWords(correction) : "";
  }

  markChosen(isChosen: boolean): void {
    this.face.ariaCurrent = String(isChosen);
    this.face.tabIndex = isChosen ? 0 : -1;
  }

  /** Lets the user type over the name. It gives nothing if they leave it as it was. */
  askName(): Promise<string | undefined> {
    const old = this.#name.textContent;
    const field = element("input", { value: old, ariaLabel: "Level name", enterKeyHint: "done" });
    this.element.append(field);
    field.focus();
    field.select();
    field.onkeydown = (event) => {
      // The list's keys must not take those of typing.
      event.stopPropagation();
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      if (event.key === "Escape") field.value = old;
      event.preventDefault();
      this.face.focus();
    };
    return new Promise((resolve) => {
      field.onblur = () => {
        field.onblur = null;
        field.remove();
        resolve(field.value === old ? undefined : field.value);
      };
    });
  }
}
