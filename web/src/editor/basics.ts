// What any editor of code does.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentService, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

/** A line after an opening brace goes further in. Any other keeps the indentation of the one above. */
const afterBrace = indentService.of((context, at) => {
  const isOpened = (text: string): boolean => text.trimEnd().endsWith("{");
  const above = context.lineAt(at, -1);
  return context.simulatedBreak === at && isOpened(above.text) ? context.lineIndent(above.from, -1) + context.unit : null;
});

export const basics: Extension = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  bracketMatching(),
  closeBrackets(),
  indentUnit.of("    "),
  afterBrace,
  EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", "{"] } }]),
  EditorView.contentAttributes.of({ "aria-label": "The puzzle's text" }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
];
