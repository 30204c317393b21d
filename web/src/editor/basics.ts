// What any editor of code does. It closes no brackets, since here they are also cells of grids.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";

/** A guess from the line above, for typing. The formatter has the last word. */
const indentation = indentService.of((context, at) => {
  const line = context.lineAt(at, 1);
  // After Enter, the break is not yet in the text, and the line above is what stands before it.
  const endOfAbove = context.simulatedBreak === at ? at : Math.max(line.from - 1, 0);
  const above = context.lineAt(endOfAbove, -1);
  if (above.text === "" || line.from === 0) return null;

  const opensBlockOrGrid = /(\{|\S\s*""")\s*$/.test(above.text);
  const followsGrid = /^\s*"""\s*$/.test(above.text);
  const closesBlock = /^\s*\}/.test(line.text);
  let indent = context.lineIndent(above.from, -1);
  if (opensBlockOrGrid) indent += context.unit;
  if (followsGrid) indent -= context.unit;
  if (closesBlock) indent -= context.unit;
  return Math.max(indent, 0);
});

/** CodeMirror wants a time, so it gets one that is ample for passing through. */
const MILLISECONDS_TO_PASS = 60_000;

/**
 * Someone who only tabs through the page is let through: Tab indents once another key or the mouse
 * has been used.
 */
const passage = EditorView.domEventHandlers({
  focus: (_, view) => view.setTabFocusMode(MILLISECONDS_TO_PASS),
  mouseup: (_, view) => view.setTabFocusMode(false),
});

/** After a long line, the next would otherwise be scrolled only as far back as its indentation. */
const carriageReturn = EditorView.scrollHandler.of(({ state, scrollDOM }, { head }) => {
  const beforeCursor = state.sliceDoc(state.doc.lineAt(head).from, head);
  if (beforeCursor.trim() === "") scrollDOM.scrollLeft = 0;
  // The editor's own scrolling is still wanted.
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
  EditorView.contentAttributes.of({
    "aria-label": "The puzzle's text. Escape and then Tab leaves it.",
  }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
];
