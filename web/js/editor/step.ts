// Marks the source of the current step, until the step or the text changes.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { isSame, type Span } from "./span";

const MARK = Decoration.mark({ class: "code-step" });
const NOWHERE = { from: 0, to: 0 };
const move = StateEffect.define<Span>();

export const stepMark = StateField.define<Span>({
  create: () => NOWHERE,
  update: (span, { effects, docChanged }) =>
    effects.find((effect) => effect.is(move))?.value ?? (docChanged ? NOWHERE : span),
  provide: (field) =>
    EditorView.decorations.from(field, ({ from, to }) =>
      Decoration.set(from < to ? MARK.range(from, to) : []),
    ),
});

/** An empty span marks nothing. */
export function markStep(view: EditorView, span: Span): void {
  // Even an update that changes nothing makes the browser lay the page out.
  if (!isSame(span, view.state.field(stepMark))) view.dispatch({ effects: move.of(span) });
}
