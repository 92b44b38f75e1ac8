// Downloads help.ts, which the first picture does not need, when the reader first turns to the editor.

import { type Extension, StateEffect } from "@codemirror/state";
import { type EditorView, ViewPlugin } from "@codemirror/view";
import { importHelp } from "../addresses";
import { blameDeploy } from "../outdated";
import type { Knowledge } from "./knowledge";

export type Help = typeof import("./help");

let help: Promise<Help | undefined> | undefined;
let failures = 0;

/** Gives nothing if the download fails. The next call then tries again. */
export function loadHelp(): Promise<Help | undefined> {
  help ??= importHelp(failures)
    .catch(blameDeploy)
    .catch((error) => {
      console.warn(error);
      help = undefined;
      failures++;
      return undefined;
    });
  return help;
}

export function completionOnDemand(knowledge: Knowledge): Extension {
  return ViewPlugin.define((view: EditorView) => {
    const waiting = new AbortController();
    const { signal } = waiting;
    async function install() {
      const loaded = await loadHelp();
      if (!loaded || signal.aborted) return;
      waiting.abort();
      view.dispatch({ effects: StateEffect.appendConfig.of(loaded.completion(knowledge)) });
    }
    for (const type of ["focusin", "pointerenter"]) view.dom.addEventListener(type, install, { signal });
    // Loading another program starts every extension afresh.
    if (view.hasFocus) install();
    return { destroy: () => waiting.abort() };
  });
}
