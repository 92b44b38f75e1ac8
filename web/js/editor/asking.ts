// Lets the reader ask "why?" about a part of the program: by a button over a selection, or by a key.

import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { type EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";

export type OnAsk = (from: number, to: number) => void;

export function asking(onAsk: OnAsk): Extension {
  /** Without a selection, asks about the word at the cursor, or else its line. */
  function ask({ state }: EditorView): boolean {
    const { main } = state.selection;
    const { from, to } = main.empty ? (state.wordAt(main.head) ?? state.doc.lineAt(main.head)) : main;
    if (from < to) onAsk(from, to);
    return true;
  }

  function createButton(view: EditorView) {
    const dom = Object.assign(document.createElement("button"), {
      type: "button",
      className: "ask",
      textContent: "Why?",
      title: "Explain the selection (Ctrl+Enter)",
      onmousedown: (event: Event) => event.preventDefault(),
      onclick: () => ask(view),
    });
    return { dom };
  }

  /** A selection of several lines is more likely one to copy or delete. */
  function offer({ selection: { main }, doc }: EditorState): Tooltip | null {
    return main.empty || main.to > doc.lineAt(main.from).to + 1
      ? null
      : { pos: main.from, create: createButton };
  }

  const button = StateField.define<Tooltip | null>({
    create: () => null,
    update(shown, transaction) {
      if (!transaction.selection && !transaction.docChanged) return shown;
      return transaction.isUserEvent("select") ? offer(transaction.state) : null;
    },
    provide: (field) => showTooltip.from(field),
  });
  return [button, keymap.of([{ key: "Mod-Enter", run: ask }])];
}
