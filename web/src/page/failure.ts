// What a page says in place of "Loading…" when it cannot start.

const BROWSERS =
  "It needs Chrome or Edge 111, Firefox 119 or Safari 16.4, or a later one, with WebAssembly switched on.";

/** `cause` is in whole sentences. */
export function showFailure(cause: string): void {
  const loading = document.getElementById("loading");
  if (!loading) return;
  loading.className = "failure";
  loading.setAttribute("role", "alert");
  loading.textContent = `This page cannot start. ${cause}\n\n${BROWSERS}`;
}
