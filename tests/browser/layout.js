// The smallest phones, and what must hold of a game on them. The playground's tests use this too.
import assert from "node:assert/strict";

export const UPRIGHT = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 640, height: 360 } };

/** In pixels. A board whose longer side is shorter than this is too small to play on. */
const LEAST_BOARD = 140;

/** Where the board and the buttons round it are. */
export const layoutOf = (page) =>
  page.$$eval(".table .board > svg, .table header > *, .dock button", (parts) =>
    parts.map((part) => part.getBoundingClientRect().toJSON()),
  );

/** With no scrolling, all of the board is seen, and a finger reaches Undo and each arrow. */
export async function assertFirstScreen(page, name = "") {
  const screen = page.viewportSize();
  const where = `${name} at ${screen.width} x ${screen.height}`;
  const board = await page.locator(".table .board > svg").boundingBox();
  const room = await page.locator(".table .board").boundingBox();
  assert.ok(Math.max(board.width, board.height) >= LEAST_BOARD, `${where}: the board is tiny`);
  assert.ok(board.width <= room.width && board.height <= room.height, `${where}: it sticks out`);

  const unseen = await page.$$eval('.table .board, [data-tool="undo"], .cross button', (parts) => {
    const { document, innerWidth, innerHeight } = globalThis;
    const isSeen = (part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
      const atFoot = document.elementFromPoint((left + right) / 2, bottom - 2);
      return isOnScreen && part.closest(".scene, button").contains(atFoot);
    };
    return parts.filter((part) => !isSeen(part)).map((part) => part.ariaLabel ?? part.textContent);
  });
  assert.deepEqual(unseen, [], `${where}: not on the first screen`);
  const size = await page.$eval("html", (html) => [html.scrollWidth, html.scrollHeight]);
  assert.deepEqual(size, [screen.width, screen.height], `${where}: the page scrolls`);
}

/** Holds the phone both ways. */
export async function assertFitsPhones(page, name) {
  for (const { viewport } of [UPRIGHT, SIDEWAYS]) {
    await page.setViewportSize(viewport);
    await page.waitForFunction((width) => globalThis.innerWidth === width, viewport.width);
    await assertFirstScreen(page, name);
  }
}
