// The colours to paint a sprite with: its own, some usual ones, and any that the user mixes.
import { element, part } from "../../page/dom.js";
import { CLEAR } from "./pixmap.js";

/** They go by their CSS names, since those are what the text will show. */
const USUAL =
  "black gray white crimson darkorange gold peachpuff saddlebrown yellowgreen forestgreen skyblue royalblue navy orchid";

export class Paintbox {
  /** The order in which a sprite's colours are written. */
  colours: string[] = [];
  chosen = "black";
  #list: HTMLElement;

  constructor(root: HTMLElement) {
    this.#list = part(".paints", root);
    const mixer = part<HTMLInputElement>("[type=color]", root);
    mixer.onchange = () => {
      this.chosen = mixer.value;
      this.#show(this.colours);
    };
  }

  /** A sprite's own colours come first, and in their order, so that its digits stay as they are. */
  offer(own: string[]): void {
    this.#show([...own, ...USUAL.split(" ")]);
  }

  #show(colours: string[]): void {
    this.colours = [...new Set([...colours, this.chosen])].filter((colour) => colour !== CLEAR);
    const hadFocus = this.#list.contains(document.activeElement);
    this.#list.replaceChildren(...[CLEAR, ...this.colours].map((colour) => this.#radio(colour)));
    if (hadFocus) part(":checked", this.#list).focus();
  }

  #radio(colour: string): HTMLElement {
    const name = colour === CLEAR ? "Eraser" : colour;
    const radio = element("input", {
      type: "radio",
      name: "paint",
      ariaLabel: name,
      title: name,
      className: colour === CLEAR ? "eraser" : "",
      checked: colour === this.chosen,
      onchange: () => {
        this.chosen = colour;
      },
    });
    radio.style.backgroundColor = colour;
    return radio;
  }
}
