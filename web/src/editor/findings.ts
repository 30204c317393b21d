// Errors and warnings: under the text that they mark, and in a list below it.
import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Edit, Finding } from "../engine/protocol.js";
import { element, withCode } from "../page/dom.js";

/** Its message, a link to the manual, and its remarks. */
export function findingInWords({ message, remarks, code }: Finding): HTMLElement {
  const manual = element("a", { href: `manual/diagnostics.html#${code}`, target: "manual" }, code);
  const headline = element("div", {}, ...withCode(message), " ", manual);
  const lines = remarks.map((remark) =>
    element("div", { className: "remark" }, ...withCode(remark)),
  );
  return element("div", { className: "words" }, headline, ...lines);
}

/** A finding as CodeMirror marks it in the text. */
export function asDiagnostic(finding: Finding, mend: (edit: Edit) => void): Diagnostic {
  const { from, to, isError, message, fix } = finding;
  const actions = fix ? [{ name: fix.title.replaceAll("`", ""), apply: () => mend(fix.edit) }] : [];
  return {
    from,
    to,
    severity: isError ? "error" : "warning",
    message,
    renderMessage: () => findingInWords(finding),
    actions,
  };
}

/** A finding as the list below the text has it. */
export function asEntry(
  finding: Finding,
  text: Text,
  mend: (edit: Edit) => void,
  visit: () => void,
): HTMLElement {
  const { isError, from, fix } = finding;
  const severity = isError ? "Error" : "Warning";
  const label = `${severity}, line ${text.lineAt(from).number}`;
  const place = element("button", { className: "place", onclick: visit }, label);
  const className = isError ? "is-error" : "is-warning";
  const entry = element("li", { className }, place, findingInWords(finding));
  if (fix) {
    entry.append(element("button", { onclick: () => mend(fix.edit) }, ...withCode(fix.title)));
  }
  return entry;
}
