// The keys for undo and redo, which work beside the text as they do in it.

/** The step that a key asks for, if any. The browser is then kept from taking the key itself. */
export function historyStepOf(event: KeyboardEvent): "undo" | "redo" | undefined {
  const isCommand = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  if (!isCommand || (key !== "z" && key !== "y")) return undefined;
  event.preventDefault();
  return key === "y" || event.shiftKey ? "redo" : "undo";
}
