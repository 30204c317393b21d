// Makes an edit as small as it can be.
import type { ChangeSpec } from "@codemirror/state";
import type { Edit } from "../engine/protocol.js";

/** Only what differs is replaced, so that the cursor and the marks stay where they are. */
export function narrowed(base: string, { from, to, insert }: Edit): ChangeSpec {
  const most = Math.min(to - from, insert.length);
  let prefix = 0;
  while (prefix < most && base[from + prefix] === insert[prefix]) prefix++;
  let suffix = 0;
  while (prefix + suffix < most && base[to - 1 - suffix] === insert.at(-1 - suffix)) suffix++;
  return {
    from: from + prefix,
    to: to - suffix,
    insert: insert.slice(prefix, insert.length - suffix),
  };
}
