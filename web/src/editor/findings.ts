// Errors and warnings: under the text that they mark, and in a list below it.
import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Edit, Finding } from "../engine/protocol.js";
import { element, withCode } from "../page/dom.js";

export function findingInWords({ message, remarks, code }: Finding): HTMLElement {
  const manual = element("a", { href: `manual/diagnostics.html#${code}`, target: "manual" }, code);
  const lines = remarks.map((remark) => element("div", { className: "remark" }, ...withCode(remark)));
  return element("div", { className: "words" }, element("div", {}, ...withCode(message), " ", manual), ...lines);
}

export function asDiagnostic(finding: Finding, mend: (edit: Edit) => void): Diagnostic {
  const { from, to, isError, message, fix } = finding;
  const actions = fix ? [{ name: fix.title.replaceAll("`", ""), apply: () => mend(fix.edit) }] : [];
  return { from, to, severity: isError ? "error" : "warning", message, renderMessage: () => findingInWords(finding), actions };
}

export function asEntry(finding: Finding, text: Text, mend: (edit: Edit) => void, visit: () => void): HTMLElement {
  const { isError, from, fix } = finding;
  const place = element("button", { className: "place", onclick: visit }, `${isError ? "Error" : "Warning"}, line ${text.lineAt(from).number}`);
  const button = fix ? [element("button", { onclick: () => mend(fix.edit) }, ...withCode(fix.title))] : [];
  return element("li", { className: isError ? "is-error" : "is-warning" }, place, findingInWords(finding), ...button);
}
