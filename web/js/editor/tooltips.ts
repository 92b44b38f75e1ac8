// Opens hover tooltips for readers who cannot hover, and closes any of them.

import type { Transaction } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hasHoverTooltips,
  type hoverTooltip,
  ViewPlugin,
} from "@codemirror/view";
import { type Span, touches } from "./span";

class Closer {
  /** What the last key or tap opened a tooltip on. */
  pinned?: Span;
  readonly #listening = new AbortController();

  constructor(readonly view: EditorView) {
    const { signal } = this.#listening;
    // On the document, since the mouse opens a tooltip wherever the focus is.
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal, capture: true });
    view.dom.addEventListener("focusout", (event) => this.#onFocusOut(event), { signal });
    view.contentDOM.addEventListener("pointermove", (event) => this.#onMove(event), { signal });
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !hasHoverTooltips(this.view.state)) return;
    event.preventDefault();
    event.stopPropagation();
    if (this.view.dom.matches(":focus-within")) this.view.focus();
    this.#close();
  }

  /** A press on a tooltip may be the start of copying its text. */
  #onFocusOut({ relatedTarget }: FocusEvent): void {
    const { dom } = this.view;
    if (dom.contains(relatedTarget as Node | null) || dom.querySelector(".cm-tooltip:hover")) return;
    // An update that removes a focused button gets here too, and must end before the next begins.
    queueMicrotask(() => this.#close());
  }

  /** All hover tooltips share one box, so a pinned one must give way when the mouse goes elsewhere. */
  #onMove(event: PointerEvent): void {
    if (!this.pinned || event.pointerType !== "mouse") return;
    if (!touches(this.pinned, this.view.posAtCoords(event, false))) this.#close();
  }

  #close(): void {
    this.pinned = undefined;
    if (hasHoverTooltips(this.view.state)) this.view.dispatch({ effects: closeHoverTooltips });
  }

  destroy(): void {
    this.#listening.abort();
  }
}

export const tooltipCloser = ViewPlugin.fromClass(Closer);

/** Opens the tooltips of `span`, or only `tooltip`, until the cursor leaves it. A screen reader says `spoken`. */
export function pinTooltip(
  view: EditorView,
  span: Span,
  spoken: string,
  tooltip?: ReturnType<typeof hoverTooltip>,
): void {
  const closer = view.plugin(tooltipCloser);
  if (closer) closer.pinned = span;
  const until = ({ docChanged, selection }: Transaction) =>
    docChanged || (selection !== undefined && !touches(span, selection.main.head));
  view.dispatch({ effects: EditorView.announce.of(spoken) });
  activateHover(view, span.from, 1, { tooltip, until });
}
