// CodeMirror, behind the few calls that web/src/host.rs declares. Positions count UTF-16 units.

import { history, historyKeymap, isolateHistory, standardKeymap, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { asking, type OnAsk } from "./asking";
import { completion } from "./completion";
import { describing } from "./describing";
import type { Knowledge } from "./knowledge";
import { languageOf } from "./languages";
import { pointing } from "./pointing";
import { type Problem, problems, underline } from "./problems";
import { markStep, stepMark } from "./step";
import { tooltipCloser } from "./tooltips";

const language = new Compartment();

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  #model = "";

  constructor(
    parent: HTMLElement,
    onChange: (text: string) => void,
    onAsk: OnAsk,
    knowledge: Knowledge,
    isReadOnly: boolean,
  ) {
    this.#extensions = [
      EditorState.readOnly.of(isReadOnly),
      lineNumbers(),
      highlightSpecialChars(),
      history(),
      asking(onAsk),
      keymap.of([...standardKeymap, ...historyKeymap]),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      stepMark,
      problems,
      describing(knowledge),
      pointing(knowledge),
      completion(knowledge),
      tooltipCloser,
      EditorView.lineWrapping,
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(this.text());
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  /** Starts afresh, with nothing to undo. */
  load(text: string): void {
    const extensions = [this.#extensions, language.of(languageOf(this.#model))];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
    this.#view.scrollDOM.scrollTop = 0;
  }

  setModel(model: string): void {
    this.#model = model;
    this.#view.dispatch({ effects: language.reconfigure(languageOf(model)) });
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

  underline(found: Problem[]): void {
    underline(this.#view, found);
  }

  /** Marks the source of the current step. */
  highlight(from: number, to: number): void {
    markStep(this.#view, { from, to });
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
