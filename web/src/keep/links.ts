// A link ends in `#v1/example/NAME`, or in `#v1/edit/` or `#v1/play/` and a puzzle that the engine
// has packed. `#v1/play/example/NAME` plays an example.

const VERSION = 1;
/** A chat program may take the punctuation after a link to be a part of it, so that is let pass. */
const FRAGMENT = /^#v(?<version>\d+)\/(?<kind>[a-z]*)\/?(?<content>.*?)[.,;:!?*~)\]]{0,3}$/;

export interface Link {
  kind: "example" | "edit" | "play";
  content: string;
}

export const fragmentOf = ({ kind, content }: Link): string => `#v${VERSION}/${kind}/${content}`;

export const linkTo = (link: Link): string => new URL(fragmentOf(link), location.href).href;

export const isToPlay = (fragment: string): boolean =>
  fragment.startsWith(fragmentOf({ kind: "play", content: "" }));

/** No packed puzzle has a slash in it. */
const EXAMPLE_TO_PLAY = "example/";

export const fragmentToPlayExample = (name: string): string =>
  fragmentOf({ kind: "play", content: EXAMPLE_TO_PLAY + name });

/** The link that opens in the playground what a link to play holds. */
export function editingOf({ content }: Link): Link {
  if (!content.startsWith(EXAMPLE_TO_PLAY)) return { kind: "edit", content };
  return { kind: "example", content: content.slice(EXAMPLE_TO_PLAY.length) };
}

/** Throws if the link cannot be read. */
export function readLink(fragment: string): Link {
  // Markdown may put a backslash before each `_`.
  const unescaped = fragment.replaceAll(/\\|%5C/gi, "");
  const { version, kind, content } = FRAGMENT.exec(unescaped)?.groups ?? {};
  if (Number(version) > VERSION) {
    throw new Error("This link was made by a later version of the playground.");
  }
  if (kind !== "example" && kind !== "edit" && kind !== "play") {
    throw new Error("This link is damaged: it does not say what it holds.");
  }
  return { kind, content };
}
