// Part of index.html itself, for when main.js cannot run: the browser is too old, or a deploy has deleted it.

import { deployed } from "./deployed";
import { NOT_LOADED, reloadOnce, showProblem } from "./starting";
import { isSupported, TOO_OLD } from "./support";

function showWhenParsed(text: string): void {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => showProblem(text));
  else showProblem(text);
}

function rescue({ target }: Event): void {
  const isScript = target instanceof HTMLScriptElement;
  if (!isScript && !(target instanceof HTMLLinkElement && target.rel === "stylesheet")) return;
  deployed(location.href).then((latest) => {
    const isReloading = latest && latest.version !== "__VERSION__" && reloadOnce();
    if (isScript && !isReloading) showWhenParsed(NOT_LOADED);
  });
}

if (isSupported()) addEventListener("error", rescue, true);
else showWhenParsed(TOO_OLD);
