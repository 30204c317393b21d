// Hover, completion and going to a definition. Each is a question for the engine.
import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import {
  type Command,
  type EditorView,
  hoverTooltip,
  type HoverTooltipSource,
  keymap,
} from "@codemirror/view";
import type { Engine } from "../engine/engine.js";
import type { Project } from "../engine/protocol.js";
import { element, withCode } from "../page/dom.js";

/** A name that is being typed, a dot, or the quote that opens a path. */
const INVITATION = /(?<![\p{L}\p{M}\p{N}_])[\p{L}_][\p{L}\p{M}\p{N}_]*$|[."]$/u;
/** While what is typed stays one word or one path, the same completions hold. */
const ONE_WORD = /^([\p{L}\p{M}\p{N}_]+|"[^"]*)$/u;

function described(text: string): HTMLElement {
  return element("div", { className: "described" }, ...withCode(text));
}

function hover(engine: Engine, project: () => Project): Extension {
  const source: HoverTooltipSource = async (_view, at, side) => {
    // `at` lies between two characters, and `side` says which of them the pointer is on.
    const offset = side < 0 ? at - 1 : at;
    const found = await engine.call("hover", project(), offset).catch(() => undefined);
    if (!found) return null;
    return {
      pos: found.from,
      end: found.to,
      above: true,
      create: () => ({ dom: described(found.text) }),
    };
  };
  return hoverTooltip(source, { hideOnChange: true });
}

function completion(engine: Engine, project: () => Project): Extension {
  const source: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(INVITATION)) return null;
    const found = await engine.call("completions", project(), context.pos).catch(() => undefined);
    if (!found?.words.length) return null;
    const options = found.words.map(({ word, description }, rank) => ({
      label: word,
      sortText: String(rank).padStart(6, "0"),
      info: description ? () => described(description) : undefined,
    }));
    return { from: found.typed.from, options, validFor: ONE_WORD };
  };
  // Nothing is chosen at first, so that Enter after a whole word is a new line. No key then takes a
  // word by accident, so the list need not ignore keys for its first moments.
  return autocompletion({
    override: [source],
    selectOnOpen: false,
    interactionDelay: 0,
    icons: false,
  });
}

/** Takes the completion that is chosen, or else the first. */
const takeCompletion: Command = (view) => {
  if (selectedCompletion(view.state) === null) {
    const chooseNext = moveCompletionSelection(true);
    if (!chooseNext(view)) return false;
  }
  return acceptCompletion(view);
};

async function selectDefinition(view: EditorView, engine: Engine, project: Project): Promise<void> {
  const { doc, selection } = view.state;
  const found = await engine
    .call("definition", project, selection.main.head)
    .catch(() => undefined);
  // The answer's offsets hold only in the text that was asked about.
  if (!found || doc !== view.state.doc) return;
  view.dispatch({ selection: { anchor: found.from, head: found.to }, scrollIntoView: true });
}

/** `project` gives the text as it is now. A question that is stopped has no answer. */
export function assistance(engine: Engine, project: () => Project): Extension {
  const goToDefinition: Command = (view) => {
    void selectDefinition(view, engine, project());
    return true;
  };
  const keys = keymap.of([
    { key: "Tab", run: takeCompletion },
    { key: "F12", run: goToDefinition },
    { key: "Mod-b", run: goToDefinition },
  ]);
  return [hover(engine, project), completion(engine, project), Prec.high(keys)];
}
