// Hands a file to the browser, to save.
import { element } from "./dom.js";

/** No event says when the browser has read the content, so it is kept for ample time. */
const MILLISECONDS_TO_SAVE = 60_000;

/** A browser may add `.txt` to the name of a file that is said to be text. */
export const PLAIN_FILE = "application/octet-stream";

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_SAVE);
}
