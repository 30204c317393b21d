// Hover, completion and going to a definition. Each is a question for the engine.
import { acceptCompletion, autocompletion, type CompletionSource, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type Command, hoverTooltip, keymap } from "@codemirror/view";
import type { Engine } from "../engine/engine.js";
import type { Project } from "../engine/protocol.js";
import { element, withCode } from "../page/dom.js";

const WORD = /[\p{L}\p{M}\p{N}_]*$/u;

const described = (text: string): HTMLElement => element("div", { className: "described" }, ...withCode(text));

/** `project` gives the text as it is now. A question that is stopped has no answer. */
export function assistance(engine: Engine, project: () => Project): Extension {
  const hover = hoverTooltip(
    async (_, at, side) => {
      const found = await engine.call("hover", project(), side < 0 ? at - 1 : at).catch(() => undefined);
      return found ? { pos: found.from, end: found.to, above: true, create: () => ({ dom: described(found.text) }) } : null;
    },
    { hideOnChange: true },
  );

  const complete: CompletionSource = async ({ state, pos, explicit }) => {
    const before = state.sliceDoc(Math.max(pos - 100, 0), pos);
    const typed = WORD.exec(before)?.[0] ?? "";
    if (!explicit && !/^\D/.test(typed) && !before.endsWith(".")) return null;
    const found = await engine.call("completions", project(), pos).catch(() => []);
    const options = found.map(({ word, description }) => ({ label: word, info: description ? () => described(description) : undefined }));
    return { from: pos - typed.length, options, validFor: (text) => WORD.exec(text)?.[0] === text };
  };

  const takeFirst: Command = (view) => (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);

  const goToDefinition: Command = (view) => {
    const { doc, selection } = view.state;
    engine.call("definition", project(), selection.main.head).then(
      (found) => found && doc === view.state.doc && view.dispatch({ selection: { anchor: found.from, head: found.to }, scrollIntoView: true }),
      () => {},
    );
    return true;
  };

  return [
    hover,
    // Nothing is chosen at first, so that Enter after a whole word is a new line. No key then takes a word
    // by accident, so the list need not ignore keys for its first moments.
    autocompletion({ override: [complete], selectOnOpen: false, interactionDelay: 0, icons: false }),
    Prec.high(keymap.of([{ key: "Tab", run: takeFirst }, { key: "F12", run: goToDefinition }, { key: "Mod-b", run: goToDefinition }])),
  ];
}
