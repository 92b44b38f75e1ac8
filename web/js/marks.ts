// Marks on the program's text, which last until they are replaced or the text changes.

import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export interface Problem {
  from: number;
  to: number;
  severity: "error" | "warning" | "info";
  message: string;
}

/** `RangeSet.eq` will not do: it takes sets of marks in different places for equal. */
function isSame(shown: DecorationSet, wanted: DecorationSet): boolean {
  const [a, b] = [shown.iter(), wanted.iter()];
  for (; a.value && b.value; a.next(), b.next()) {
    if (a.from !== b.from || a.to !== b.to || !a.value.eq(b.value)) return false;
  }
  return a.value === b.value;
}

function layer() {
  const effect = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, transaction) =>
      transaction.effects.find((each) => each.is(effect))?.value ??
      (transaction.docChanged ? Decoration.none : marks),
    provide: (field) => EditorView.decorations.from(field),
  });
  const show = (view: EditorView, marks: Range<Decoration>[]) => {
    const wanted = Decoration.set(marks, true);
    // Even an update that changes nothing makes the browser lay the page out.
    if (!isSame(view.state.field(field), wanted)) view.dispatch({ effects: effect.of(wanted) });
  };
  return { field, show };
}

const [step, problems] = [layer(), layer()];

export const marks = [step.field, problems.field];

/** An empty range marks nothing. */
export function markStep(view: EditorView, from: number, to: number): void {
  step.show(view, from < to ? [Decoration.mark({ class: "code-step" }).range(from, to)] : []);
}

export function underline(view: EditorView, found: Problem[]): void {
  const ranges = found.flatMap(({ from, to, severity, message }) => {
    const mark = Decoration.mark({
      class: `cm-lintRange cm-lintRange-${severity}`,
      attributes: { title: message },
    });
    if (view.state.sliceDoc(from, to).trim()) return mark.range(from, to);
    // There is nothing to draw under, as at the end of the text, so the last character before it stands in.
    const last = /\S(?=\s*$)/u.exec(view.state.sliceDoc(Math.max(from - 200, 0), from));
    const start = Math.max(from - 200, 0) + (last?.index ?? 0);
    return last ? mark.range(start, start + last[0].length) : [];
  });
  problems.show(view, ranges);
}
