// A line that shows while work takes long, with its progress and a button that stops it.
import { element } from "./dom.js";

/** Work that ends sooner would only make it flicker. */
const DELAY_MILLISECONDS = 400;

export class Busy {
  #text = element("span", {});
  #stop = element("button", { type: "button" }, "Stop");
  #label = "";
  #latest: unknown;
  readonly element = element("div", { className: "busy", hidden: true }, element("progress", { ariaLabel: "Working" }), this.#text, this.#stop);

  async during<T>(work: Promise<T>, label: string, stop: () => void): Promise<T> {
    [this.#latest, this.#label, this.#stop.onclick] = [work, label, stop];
    this.#text.textContent = `${label}…`;
    const timer = setTimeout(() => (this.element.hidden = false), DELAY_MILLISECONDS);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
      if (this.#latest === work) this.element.hidden = true;
    }
  }

  report(progress: string): void {
    this.#text.textContent = `${this.#label}: ${progress}`;
  }
}
