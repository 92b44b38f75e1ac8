// Underlines the run's problems until the text changes, and shows their messages to mouse, finger and keys.

import {
  diagnosticCount,
  forEachDiagnostic,
  linter,
  nextDiagnostic,
  previousDiagnostic,
  setDiagnosticsEffect,
} from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { isSame, type Span, touches } from "./span";
import { pinTooltip } from "./tooltips";

export interface Problem extends Span {
  severity: "error" | "warning" | "info";
  message: string;
}

/** Where there is nothing to draw under, as at the end of the text, the last character before it stands in. */
function visible(state: EditorState, problem: Problem): Problem[] {
  if (state.sliceDoc(problem.from, problem.to).trim()) return [problem];
  const start = Math.max(problem.from - 200, 0);
  const last = /\S(?=\s*$)/u.exec(state.sliceDoc(start, problem.from));
  return last ? [{ ...problem, from: start + last.index, to: start + last.index + last[0].length }] : [];
}

export function underline(view: EditorView, found: Problem[]): void {
  const shown = found.flatMap((problem) => visible(view.state, problem));
  if (shown.length || diagnosticCount(view.state)) view.dispatch({ effects: setDiagnosticsEffect.of(shown) });
}

/** The narrowest, if one lies within another. */
function problemAt(state: EditorState, position = state.selection.main.head) {
  const found: (Span & { message: string })[] = [];
  forEachDiagnostic(state, (problem) => touches(problem, position) && found.push(problem));
  return found.sort((a, b) => a.to - a.from - (b.to - b.from))[0];
}

function showProblemAt(view: EditorView, position: number): boolean {
  const problem = problemAt(view.state, position);
  if (problem) pinTooltip(view, problem, problem.message);
  return problem !== undefined;
}

/** With only one problem `move` may have nowhere to go, and the message must still show. */
const showAfter =
  (move: Command): Command =>
  (view) => {
    move(view);
    return showProblemAt(view, view.state.selection.main.from);
  };

export const problems = [
  linter(null),
  EditorState.transactionExtender.of(({ docChanged, startState }) =>
    docChanged && diagnosticCount(startState) ? { effects: setDiagnosticsEffect.of([]) } : null,
  ),
  keymap.of([{ key: "F8", run: showAfter(nextDiagnostic), shift: showAfter(previousDiagnostic) }]),
  EditorView.updateListener.of(({ view, state, startState, transactions }) => {
    const { empty, head } = state.selection.main;
    if (!empty || !transactions.some((each) => each.isUserEvent("select"))) return;
    // Only on the way in, so that a message closed with Escape stays closed.
    if (!isSame(problemAt(state), problemAt(startState))) showProblemAt(view, head);
  }),
  EditorView.domEventObservers({
    click(event, view) {
      const isUnderlined = (event.target as Element).closest(".cm-lintRange");
      if (isUnderlined && view.state.selection.main.empty)
        showProblemAt(view, view.posAtCoords(event, false));
    },
  }),
];
