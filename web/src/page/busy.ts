// A line that shows while work takes long, with its progress and a button that stops it.
import { element } from "./dom.js";

/** Work that ends sooner would only make it flicker. */
const DELAY_MILLISECONDS = 400;

export class Busy {
  #text = element("span", {});
  #stop = element("button", { type: "button" }, "Stop");
  #label = "";
  /** The work that began last. Only its end hides the line. */
  #latest: unknown;
  #progress = element("progress", { ariaLabel: "Working" });
  readonly element = element(
    "div",
    { className: "busy", hidden: true },
    this.#progress,
    this.#text,
    this.#stop,
  );

  /** Waits for some work. `stop` is what the button does. */
  async during<T>(work: Promise<T>, label: string, stop: () => void): Promise<T> {
    this.#latest = work;
    this.#label = label;
    this.#progress.removeAttribute("value");
    this.#stop.onclick = stop;
    this.#text.textContent = `${label}…`;
    const timer = setTimeout(() => {
      this.element.hidden = false;
    }, DELAY_MILLISECONDS);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
      if (this.#latest === work) this.element.hidden = true;
    }
  }

  /** `share` is how much of the work is done, from 0 to 1, if that can be told. */
  report(progress: string, share: number | null = null): void {
    if (share !== null) this.#progress.value = share;
    this.#text.textContent = `${this.#label}: ${progress}`;
  }
}
