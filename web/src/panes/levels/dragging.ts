// Drags a card to another place in the list. A finger takes it by its grip, and elsewhere scrolls.
import type { Card } from "./card.js";
import type { Cards } from "./cards.js";

/** A pointer that has moved less than this many pixels is only clicking. */
const SLACK = 6;
/** Within so many pixels of the list's top or bottom, the list scrolls: the nearer, the faster. */
const SCROLL_MARGIN = 48;
const SCROLL_PER_PIXEL = 0.35;

interface Drag {
  card: Card;
  /** Where the card was taken, from the top of all that scrolls. */
  origin: DOMPoint;
  pointer: PointerEvent;
  isUnderWay: boolean;
  /** The card whose place it would take. */
  target?: Card;
}

export class Dragging {
  #drag: Drag | undefined;

  constructor(
    private list: HTMLElement,
    private cards: Cards,
    private onDrop: (index: number, place: number) => void,
  ) {
    list.onpointerdown = (event) => this.#take(event);
    list.onpointermove = (event) => this.#move(event);
    list.onpointerup = () => this.#drop();
    list.onpointercancel = () => this.#end();
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#end();
    });
  }

  #take(event: PointerEvent): void {
    const card = this.cards.around(event.target);
    const handle = event.pointerType === "touch" ? ".grip" : ".grip, .face";
    const isOnHandle = event.target instanceof Element && event.target.closest(handle);
    this.#end();
    if (!card || !isOnHandle || event.button !== 0) return;
    const origin = new DOMPoint(event.clientX, event.clientY + this.list.scrollTop);
    this.#drag = { card, origin, pointer: event, isUnderWay: false };
  }

  #offsetOf({ origin, pointer }: Drag): DOMPoint {
    const y = pointer.clientY + this.list.scrollTop;
    return new DOMPoint(pointer.clientX - origin.x, y - origin.y);
  }

  #move(event: PointerEvent): void {
    const drag = this.#drag;
    if (drag?.pointer.pointerId !== event.pointerId) return;
    // The button may have been let go outside the list.
    if (event.buttons === 0) return this.#end();
    drag.pointer = event;
    if (drag.isUnderWay) return this.#follow(drag);
    const { x, y } = this.#offsetOf(drag);
    if (Math.hypot(x, y) < SLACK) return;
    drag.isUnderWay = true;
    this.list.setPointerCapture(event.pointerId);
    // The dragged card would otherwise stretch what scrolls, without end.
    const mostScroll = this.list.scrollHeight - this.list.clientHeight;
    drag.card.element.classList.add("dragged");
    this.#scrollEachFrame(drag, mostScroll);
  }

  #scrollEachFrame(drag: Drag, mostScroll: number): void {
    if (drag !== this.#drag) return;
    const { top, bottom } = this.list.getBoundingClientRect();
    const { clientY } = drag.pointer;
    const up = Math.max(top + SCROLL_MARGIN - clientY, 0);
    const down = Math.max(clientY - bottom + SCROLL_MARGIN, 0);
    const scroll = this.list.scrollTop + (down - up) * SCROLL_PER_PIXEL;
    this.list.scrollTop = Math.min(scroll, mostScroll);
    this.#follow(drag);
    requestAnimationFrame(() => this.#scrollEachFrame(drag, mostScroll));
  }

  /** Puts the card under the pointer, and marks where it would land. */
  #follow(drag: Drag): void {
    const { x, y } = this.#offsetOf(drag);
    drag.card.element.style.translate = `${x}px ${y}px`;
    const under = document.elementsFromPoint(drag.pointer.clientX, drag.pointer.clientY);
    const cards = under.map((element) => this.cards.around(element));
    const target = cards.find((card) => card && card !== drag.card);
    // Between two cards the last target stays, unless the card is back where it came from.
    const isHome = Math.hypot(x, y) < drag.card.element.offsetWidth / 2;
    if (!target && !isHome) return;
    delete drag.target?.element.dataset.landing;
    drag.target = target;
    if (target) {
      target.element.dataset.landing = target.index < drag.card.index ? "before" : "after";
    }
  }

  #drop(): void {
    const drag = this.#drag;
    this.#end();
    if (drag?.target) this.onDrop(drag.card.index, drag.target.index);
  }

  #end(): void {
    if (!this.#drag) return;
    const { card, target } = this.#drag;
    card.element.classList.remove("dragged");
    card.element.style.translate = "";
    delete target?.element.dataset.landing;
    this.#drag = undefined;
  }
}
