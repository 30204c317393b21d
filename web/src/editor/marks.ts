// Decorations that come from the engine a moment after a change, and follow the text until then.
import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export class Marks {
  #effect = StateEffect.define<DecorationSet>();

  readonly extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => {
      const replacement = effects.findLast((effect) => effect.is(this.#effect));
      return replacement?.value ?? marks.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });

  set(view: EditorView, marks: Range<Decoration>[]): void {
    view.dispatch({ effects: this.#effect.of(Decoration.set(marks, true)) });
  }
}
