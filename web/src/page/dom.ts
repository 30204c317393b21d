// Finding and making elements. Users' text only ever goes into text nodes.
import type { Picture } from "../engine/protocol.js";

export function part<E extends Element = HTMLElement>(selector: string, root: ParentNode = document): E {
  const found = root.querySelector<E>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** `markup` is the engine's, in which users' text is already escaped. */
export function svg({ markup, bounds: [[left, top], [width, height]] }: Picture, margin = 8): SVGSVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  made.setAttribute("viewBox", `${left - margin} ${top - margin} ${width + 2 * margin} ${height + 2 * margin}`);
  made.setAttribute("aria-hidden", "true");
  made.style.setProperty("--width", `${width + 2 * margin}px`);
  made.innerHTML = markup;
  return made;
}

/** The engine's messages put code between backticks. */
export function withCode(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
