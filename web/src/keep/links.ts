// Links: `#v1/example/NAME`, or `#v1/edit/` or `#v1/play/` and a puzzle that the engine has packed.

const VERSION = 1;

export interface Link {
  kind: "example" | "edit" | "play";
  content: string;
}

export const fragmentOf = ({ kind, content }: Link): string => `#v${VERSION}/${kind}/${content}`;

export const linkTo = (link: Link): string => new URL(fragmentOf(link), location.href).href;

export const isToPlay = (fragment: string): boolean => fragment.startsWith(fragmentOf({ kind: "play", content: "" }));

export function readLink(fragment: string): Link {
  // A chat program may take in the full stop or the bracket that follows a link.
  const [, version, kind, content] = /^#v(\d+)\/([a-z]*)\/?(.*?)[.,;!)]{0,3}$/.exec(fragment) ?? [];
  if (Number(version) > VERSION) throw new Error("This link was made by a later version of the playground.");
  if (kind !== "example" && kind !== "edit" && kind !== "play") throw new Error("This link is damaged: it does not say what it holds.");
  return { kind, content };
}
