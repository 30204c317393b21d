// What any editor of code does. It closes no brackets, since here they are also cells of grids.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

/** A guess from the line above, for typing. The formatter has the last word. */
const indentation = indentService.of((context, at) => {
  const line = context.lineAt(at, 1);
  const above = context.simulatedBreak === at ? context.lineAt(at, -1) : context.lineAt(Math.max(line.from - 1, 0), -1);
  if (above.text === "" || line.from === 0) return null;
  const goesIn = /(\{|\S\s*""")\s*$/.test(above.text);
  const goesOut = [/^\s*"""\s*$/.test(above.text), /^\s*\}/.test(line.text)].filter(Boolean).length;
  return Math.max(context.lineIndent(above.from, -1) + context.unit * (Number(goesIn) - goesOut), 0);
});

const MILLISECONDS_TO_PASS = 60_000;

/** Someone who only tabs through the page is let through: Tab indents once another key or the mouse has been used. */
const passage = EditorView.domEventHandlers({
  focus: (_, view) => view.setTabFocusMode(MILLISECONDS_TO_PASS),
  mouseup: (_, view) => view.setTabFocusMode(false),
});

/** After a long line, the next would otherwise be scrolled only as far back as its indentation. */
const carriageReturn = EditorView.scrollHandler.of(({ state, scrollDOM }, { head }) => {
  if (!state.sliceDoc(state.doc.lineAt(head).from, head).trim()) scrollDOM.scrollLeft = 0;
  return false;
});

export const basics: Extension = [
  lineNumbers(),
  // Wrapping spoils a wide grid, but a phone shows too little of any line without it.
  matchMedia("(max-width: 36rem)").matches ? EditorView.lineWrapping : [],
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  bracketMatching(),
  indentUnit.of("    "),
  indentation,
  indentOnInput(),
  passage,
  carriageReturn,
  EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, indentOnInput: /^\s+\}$/ }]),
  EditorView.contentAttributes.of({ "aria-label": "The puzzle's text. Escape and then Tab leaves it." }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
];
