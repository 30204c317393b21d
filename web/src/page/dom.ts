// Finding and making elements. Users' text only ever goes into text nodes.
import { capitalised } from "../../../src/present/render/html/player/describe.js";
import type { Picture } from "../engine/protocol.js";

/** An element that the page is known to have. */
export function part<E extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): E {
  const found = root.querySelector<E>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** `markup` is the engine's, in which users' text is already escaped. */
export function svg({ markup, bounds }: Picture, margin = 8): SVGSVGElement {
  const [[left, top], [width, height]] = bounds;
  const viewBox = [left - margin, top - margin, width + 2 * margin, height + 2 * margin];
  const made = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  made.setAttribute("viewBox", viewBox.join(" "));
  made.setAttribute("aria-hidden", "true");
  made.style.setProperty("--width", `${width + 2 * margin}px`);
  made.innerHTML = markup;
  return made;
}

/** The engine's messages put code between backticks. */
export function withCode(text: string): (Node | string)[] {
  // The split keeps what the group has matched, so every second piece is code.
  const pieces = text.split(/`([^`]+)`/);
  return pieces.map((piece, index) => (index % 2 === 1 ? element("code", {}, piece) : piece));
}

/** Makes a sentence of one of the engine's clauses. */
export function sentence(clause: string): string {
  return capitalised(clause.endsWith(".") ? clause : `${clause}.`);
}

/** A symbol of a grid, with a space made visible. */
export function symbolAsCode(symbol: string): HTMLElement {
  return element("code", {}, symbol === " " ? "␣" : symbol);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Waits until a dialog is closed. */
export function closingOf(dialog: HTMLDialogElement): Promise<unknown> {
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
}
