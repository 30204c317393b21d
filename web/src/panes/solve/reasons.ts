// Why a level is unsolvable: boards with marked cells, sentences, and statements of the rules.
import { capitalised } from "../../../../src/present/render/html/player/describe.js";
import type { Reason } from "../../engine/protocol.js";
import { element, svg, withCode } from "../../page/dom.js";

function shown(reason: Reason): HTMLElement {
  switch (reason.kind) {
    case "board": {
      const figure = element("figure", { className: "exhibit" }, svg(reason.picture));
      if (reason.meaning) {
        figure.append(element("figcaption", { className: "key" }, capitalised(reason.meaning)));
      }
      return figure;
    }
    case "words":
      return element("p", { className: "reason" }, ...withCode(reason.text));
    case "statement": {
      const place = element("span", { className: "quiet" }, reason.place);
      return element("pre", {}, place, " ", reason.text);
    }
  }
}

export function explanation(reasons: Reason[]): HTMLElement[] {
  return reasons.map(shown);
}
