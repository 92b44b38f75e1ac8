// Draws what a name is, and goes to where it is declared.

import { closeHoverTooltips, type EditorView, type Tooltip } from "@codemirror/view";
import type { Hint } from "./knowledge";
import type { Span } from "./span";

export function goToDeclaration(view: EditorView, { declaration }: Hint): void {
  if (!declaration) return;
  view.focus();
  const selection = { anchor: declaration.to, head: declaration.from };
  view.dispatch({ selection, effects: closeHoverTooltips, scrollIntoView: true });
}

const element = (tag: string, textContent = "") =>
  Object.assign(document.createElement(tag), { textContent });

export function hintTooltip(name: Span, hint: Hint): Tooltip {
  function create(view: EditorView) {
    const dom = Object.assign(element("div"), { className: "name-hint" });
    dom.append(element("code", hint.title), ...hint.lines.map((line) => element("p", line)));
    if (hint.declaration) {
      dom.append(
        Object.assign(element("button", "Go to declaration"), {
          type: "button",
          title: "F12, or Ctrl+click on the name",
          onmousedown: (event: Event) => event.preventDefault(),
          onclick: () => goToDeclaration(view, hint),
        }),
      );
    }
    return { dom };
  }
  return { pos: name.from, end: name.to, above: true, create };
}
