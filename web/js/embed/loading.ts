// Where the site is, and the one download that all elements share.

import type { App } from "./app";

if (!(document.currentScript instanceof HTMLScriptElement)) {
  throw new Error(
    "Load Quadrinity's embed.js with a plain <script src>: it finds its other files by its address.",
  );
}
export const script = document.currentScript;
export const site = new URL(".", script.src);

let app: Promise<App> | undefined;
let failures = 0;

export function loadApp(): Promise<App> {
  // A browser remembers that an import failed, so another try needs another address.
  app ??= import(`${site}embed/app.js${failures ? `?try=${failures}` : ""}`)
    .then((module: typeof import("./app")) => module.load(site))
    .catch((error) => {
      app = undefined;
      failures++;
      throw error;
    });
  return app;
}
