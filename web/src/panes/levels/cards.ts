// The cards of all levels. There may be thousands, so only those in sight are drawn and searched.
import type { Costs } from "../../editor/costs.js";
import type { Subject } from "../../engine/version.js";
import type { Thumbnails } from "../../page/thumbnails.js";
import { Card } from "./card.js";

export class Cards {
  #cards: Card[] = [];
  #levels: Subject[] = [];
  #inSight = new Set<Card>();
  /** By a level's id. */
  #pictures = new Map<string, HTMLElement>();
  #observer: IntersectionObserver;
  chosen: Card | undefined;

  constructor(
    private list: HTMLElement,
    private thumbnails: Thumbnails,
    private costs: Costs,
  ) {
    this.#observer = new IntersectionObserver((entries) => this.#notice(entries), { root: list });
  }

  /** The card that an element of the page is part of. */
  around(target: EventTarget | null): Card | undefined {
    const entry = target instanceof Element ? target.closest("li") : null;
    return entry && this.list.contains(entry) ? this.#cards[entry.value - 1] : undefined;
  }

  /** How many cards stand side by side. */
  get columns(): number {
    return getComputedStyle(this.list).gridTemplateColumns.split(" ").length;
  }

  show(levels: Subject[], chosen: Subject | undefined): void {
    const hadFocus = this.around(document.activeElement)?.face === document.activeElement;
    if (levels !== this.#levels) this.#take(levels);
    this.#fillThoseInSight();

    const card = chosen && this.#cards[chosen.index];
    if (card === this.chosen) return;
    this.chosen?.markChosen(false);
    this.chosen = card;
    card?.markChosen(true);
    card?.element.scrollIntoView({ block: "nearest" });
    if (hadFocus) card?.face.focus();
  }

  /** The cards that there are stay, so that neither the keyboard nor the scrolling is disturbed. */
  #take(levels: Subject[]): void {
    this.#levels = levels;
    for (const card of this.#cards.splice(levels.length)) {
      this.#observer.unobserve(card.element);
      this.#inSight.delete(card);
      card.element.remove();
    }
    while (this.#cards.length < levels.length) {
      const card = new Card(this.#cards.length);
      this.#cards.push(card);
      this.list.append(card.element);
      this.#observer.observe(card.element);
    }
    for (const { index, name } of levels) this.#cards[index].showName(name);

    const ids = new Set(levels.map(({ id }) => id));
    for (const id of this.#pictures.keys()) {
      if (!ids.has(id)) this.#pictures.delete(id);
    }
  }

  #notice(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      const card = this.around(target);
      if (card && isIntersecting) this.#inSight.add(card);
      else if (card) this.#inSight.delete(card);
    }
    this.#fillThoseInSight();
  }

  #fillThoseInSight(): void {
    const inSight = [];
    for (const card of this.#inSight) {
      const level = this.#levels[card.index];
      card.showPicture(level.head ? this.#pictureOf(level) : undefined);
      card.showCost(level, this.costs);
      inSight.push(level);
    }
    this.costs.wantListed(inSight);
  }

  #pictureOf({ id, project, index }: Subject): HTMLElement {
    const picture = this.#pictures.get(id) ?? this.thumbnails.of(project, index);
    this.#pictures.set(id, picture);
    return picture;
  }
}
