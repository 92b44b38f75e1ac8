// Tells the playground which name the reader has put the cursor on.

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Knowledge } from "./knowledge";
import { nameAt } from "./names";
import { isSame, type Span, touches } from "./span";

export function pointing(knowledge: Knowledge): Extension {
  let pointedAt: Span | undefined;
  return [
    EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
      if (!transactions.some((each) => each.isUserEvent("select"))) {
        if (docChanged || selectionSet) pointedAt = undefined;
        return;
      }
      const { head, anchor } = state.selection.main;
      const found = nameAt(state, knowledge, head);
      const name = found && touches(found, anchor) ? found : undefined;
      const isNew = !isSame(name, pointedAt);
      pointedAt = name;
      if (name && isNew) knowledge.point(name.from, name.to);
    }),
    EditorView.domEventObservers({
      // Outside the editor the reader may select another shape.
      blur() {
        pointedAt = undefined;
      },
    }),
  ];
}
