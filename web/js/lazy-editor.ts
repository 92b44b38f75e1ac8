// The editor as web/src/host.rs sees it. The first picture does not need CodeMirror, so a text area stands in until that has come.

import { importEditor } from "./addresses";
import type { Editor } from "./editor";
import { blameDeploy } from "./outdated";

/** How long after the first result the editor is fetched, unless the reader turns to the page sooner. */
const DELAY_MILLISECONDS = 1000;

type Parts = ConstructorParameters<typeof Editor>;

let loaded: typeof Editor | undefined;
let loading: Promise<void> | undefined;
let failures = 0;
const waiting = new Set<() => void>();

/** After a failed download, the next call tries again. */
export function fetchEditor(): void {
  loading ??= importEditor(failures)
    .catch(blameDeploy)
    .then(
      (module) => {
        loaded = module.Editor;
        for (const upgrade of waiting) upgrade();
      },
      (error) => {
        console.warn(error);
        loading = undefined;
        failures++;
      },
    );
}

export function fetchEditorSoon(): void {
  if (loading) return;
  setTimeout(fetchEditor, DELAY_MILLISECONDS);
  for (const type of ["pointerdown", "keydown", "input"])
    addEventListener(type, fetchEditor, { once: true, capture: true });
}

export class LazyEditor implements Pick<Editor, keyof Editor> {
  readonly #parts: Parts;
  readonly #area = document.createElement("textarea");
  #editor?: Editor;
  /** The latest call of each kind that the text area cannot honour. */
  readonly #owed = new Map<string, (editor: Editor) => void>();
  #opened = "";

  constructor(...parts: Parts) {
    const [parent, onChange, , , readOnly] = parts;
    this.#parts = parts;
    if (loaded) {
      this.#editor = new loaded(...parts);
      return;
    }
    const area = Object.assign(this.#area, {
      className: "stand-in",
      spellcheck: false,
      readOnly,
      ariaLabel: "Program, as plain text",
    });
    area.oninput = () => {
      this.#owed.delete("marks");
      this.#owed.delete("step");
      onChange(area.value);
    };
    area.onfocus = area.onpointerenter = fetchEditor;
    parent.append(area);
    waiting.add(this.#upgrade);
  }

  readonly #upgrade = (): void => {
    if (!loaded) return;
    const area = this.#area;
    const [hasFocus, text] = [area.matches(":focus"), area.value];
    const { selectionStart, selectionEnd } = area;
    waiting.delete(this.#upgrade);
    // Were both laid out at once, the browser would scroll the page after the editor as it moves up.
    area.remove();
    const editor = new loaded(...this.#parts);
    this.#editor = editor;
    editor.load(this.#opened);
    if (text !== this.#opened) editor.replaceText(text);
    for (const call of this.#owed.values()) call(editor);
    if (hasFocus) editor.select(selectionEnd, selectionStart);
  };

  #owe(kind: string, call: (editor: Editor) => void): void {
    if (this.#editor) call(this.#editor);
    else this.#owed.set(kind, call);
  }

  #show(text: string): void {
    Object.assign(this.#area, { value: text, rows: text.split("\n").length });
    this.#owed.delete("marks");
    this.#owed.delete("step");
  }

  load(text: string): void {
    if (this.#editor) this.#editor.load(text);
    else {
      this.#opened = text;
      this.#show(text);
    }
  }

  text(): string {
    return this.#editor?.text() ?? this.#area.value;
  }

  replaceText(text: string): void {
    if (this.#editor) this.#editor.replaceText(text);
    else {
      this.#show(text);
      this.#parts[1](text);
    }
  }

  select(from: number, to: number): void {
    if (this.#editor) this.#editor.select(from, to);
    else {
      this.#area.setSelectionRange(from, to);
      this.#area.focus();
    }
  }

  undo(): void {
    if (this.#editor) this.#editor.undo();
    else this.replaceText(this.#opened);
  }

  setModel(model: string): void {
    this.#owe("model", (editor) => editor.setModel(model));
  }

  underline(problems: Parameters<Editor["underline"]>[0]): void {
    this.#owe("marks", (editor) => editor.underline(problems));
    // The text area cannot show where a problem is.
    if (problems.length) fetchEditor();
  }

  highlight(from: number, to: number): void {
    this.#owe("step", (editor) => editor.highlight(from, to));
  }

  reveal(position: number): void {
    this.#editor?.reveal(position);
  }

  destroy(): void {
    waiting.delete(this.#upgrade);
    this.#editor?.destroy();
    this.#area.remove();
  }
}
