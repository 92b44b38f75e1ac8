// embed/loading.ts for a bundler, which must see the import, and which names the files itself.

import type { App } from "../embed/app";
import type * as replaced from "../embed/loading";
import { site } from "../embed/playground";

export { site };

let app: Promise<App> | undefined;

export const loadBeside: typeof replaced.loadBeside = () => {};

export const loadApp: typeof replaced.loadApp = () => {
  app ??= import("../embed/app")
    .then((module) => module.load(() => site))
    .catch((error) => {
      app = undefined;
      throw error;
    });
  return app;
};
