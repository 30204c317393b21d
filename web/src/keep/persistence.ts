// Asks the browser not to clear what is kept, and says what it has agreed to.

let request: Promise<boolean> | undefined;

/**
 * Firefox puts the question to the user, so it is asked once a visit, and only when there is work
 * to lose.
 */
export function askForPersistence(): void {
  // A page that is not served securely has no `navigator.storage`.
  request ??= navigator.storage?.persist?.().catch(() => false);
}

/** Safari does not promise that even persistent storage outlasts its seven days. */
export async function persistenceInWords(): Promise<string> {
  const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
  const risk = isPersistent
    ? "The browser has agreed not to clear them for space, but clearing the site's data deletes them"
    : "The browser may clear them for space";
  const where = `Your puzzles are kept only in this browser, under ${location.host}.`;
  return `${where} ${risk}, and Safari may delete them after seven days without a visit.`;
}
