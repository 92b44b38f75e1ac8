// The gestures that ask what a name is. They listen from the start, so that none is lost while hints.ts downloads.

import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { hintTooltip, goToDeclaration as selectDeclaration } from "./hints";
import type { Hint, Knowledge } from "./knowledge";
import { modelName } from "./languages";
import { nameAt } from "./names";
import { isSame, type Span, touches } from "./span";
import { pinTooltip } from "./tooltips";

const isSameProgram = (a: EditorState, b: EditorState) =>
  a.doc === b.doc && a.facet(modelName) === b.facet(modelName);

export function describing(knowledge: Knowledge): Extension {
  /** Each answer costs a run, and CodeMirror asks again whenever the mouse stirs. */
  let awaited: { state: EditorState; name: Span; hint: Promise<Hint | undefined> } | undefined;
  /** Where the mouse is, while it is in the editor. */
  let mouse: PointerEvent | undefined;
  let isTouching = false;
  /** What `hover` answers with, during the call that pins it. */
  let pinning: Tooltip | undefined;

  async function describe(view: EditorView, name: Span) {
    const { state } = view;
    if (!awaited || !isSameProgram(awaited.state, state) || !isSame(awaited.name, name)) {
      awaited = { state, name, hint: knowledge.describe(name.from, name.to) };
    }
    const asked = awaited;
    const hint = await Promise.resolve(asked.hint).finally(() => {
      if (awaited === asked) awaited = undefined;
    });
    return hint && view.dom.isConnected && isSameProgram(state, view.state) ? hint : undefined;
  }

  const isUnderMouse = (view: EditorView, name: Span) =>
    mouse && touches(name, view.posAtCoords(mouse, false));
  const hasCursor = (view: EditorView, name: Span) =>
    view.hasFocus && touches(name, view.state.selection.main.head);

  const hover = hoverTooltip(
    (view, position, side) => {
      if (pinning) return pinning;
      const name = nameAt(view.state, knowledge, position, side);
      if (!name || !isUnderMouse(view, name)) return null;
      return describe(view, name).then((found) =>
        found && isUnderMouse(view, name) ? hintTooltip(name, found) : null,
      );
    },
    { hideOn: ({ startState, state }) => !isSameProgram(startState, state) },
  );

  async function show(view: EditorView, name: Span): Promise<void> {
    const found = await describe(view, name);
    if (!found || !hasCursor(view, name)) return;
    pinning = hintTooltip(name, found);
    pinTooltip(view, name, [found.title, ...found.lines].join(". "), hover);
    pinning = undefined;
  }

  async function goToDeclaration(view: EditorView, name: Span): Promise<void> {
    const found = await describe(view, name);
    if (found && hasCursor(view, name)) selectDeclaration(view, found);
  }

  const atCursor = (action: typeof show) => (view: EditorView) => {
    const name = nameAt(view.state, knowledge, view.state.selection.main.head);
    if (name) action(view, name);
    return name !== undefined;
  };

  function clickedName(view: EditorView, event: MouseEvent): Span | undefined {
    const position = view.posAtCoords(event, false);
    // Beyond the end of a line, the nearest position is still on it.
    const distance = Math.abs(event.x - (view.coordsAtPos(position)?.left ?? 0));
    return distance < 2 * view.defaultCharacterWidth ? nameAt(view.state, knowledge, position) : undefined;
  }

  return [
    hover,
    keymap.of([
      { key: "F12", run: atCursor(goToDeclaration) },
      { key: "Mod-i", run: atCursor(show), preventDefault: true },
    ]),
    EditorView.domEventObservers({
      pointerdown(event) {
        isTouching = event.pointerType !== "mouse";
      },
      pointermove(event) {
        mouse = event.pointerType === "touch" ? undefined : event;
      },
      pointerleave() {
        mouse = undefined;
      },
      click(event, view) {
        const action = event.ctrlKey || event.metaKey ? goToDeclaration : isTouching && show;
        const name = action && clickedName(view, event);
        if (name) action(view, name);
      },
    }),
  ];
}
