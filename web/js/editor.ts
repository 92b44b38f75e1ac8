// CodeMirror, behind the few calls that web/src/host.rs declares. Positions count UTF-16 units.

import { history, historyKeymap, isolateHistory, standardKeymap, undo } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { raku } from "./raku";

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.typeName, class: "code-type" },
  { tag: tags.variableName, class: "code-variable" },
  { tag: tags.meta, class: "code-meta" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.atom], class: "code-constant" },
  { tag: tags.comment, class: "code-comment" },
]);

const stepMark = Decoration.mark({ class: "code-step" });
const setStepMarks = StateEffect.define<DecorationSet>();
const stepMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, transaction) =>
    transaction.effects.find((effect) => effect.is(setStepMarks))?.value ??
    (transaction.docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, text: string, onChange: (text: string) => void) {
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        lineNumbers(),
        highlightSpecialChars(),
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        raku,
        syntaxHighlighting(colours),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        stepMarks,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Raku program" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange(this.text());
        }),
      ],
    });
  }

  text(): string {
    return this.#view.state.doc.toString();
  }

  /** One undo brings the old text back. */
  replaceText(text: string): void {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: isolateHistory.of("full"),
      scrollIntoView: true,
    });
  }

  underline(problems: Diagnostic[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, problems));
  }

  /** Marks the source of the current step. An empty range marks nothing. */
  highlight(from: number, to: number): void {
    const marks = from < to ? Decoration.set(stepMark.range(from, to)) : Decoration.none;
    this.#view.dispatch({ effects: setStepMarks.of(marks) });
  }

  /** Scrolls the editor alone: on a phone, scrolling the page would take the timeline out of sight. */
  reveal(position: number): void {
    const { scrollDOM } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(position);
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
    }
  }

  select(from: number, to: number): void {
    this.#view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
    this.#view.focus();
  }

  undo(): void {
    undo(this.#view);
  }

  destroy(): void {
    this.#view.destroy();
  }
}
