// The one download that all elements share. Under a bundler, bundled/loading.ts takes this file's place.

import { deployed, UPDATED } from "../deployed";
import type { App } from "./app";
import { linkTo, site } from "./playground";

export { site };

/** tools/site/versioning.js fills these in. */
let version = "__VERSION__";
const LOADER: string = "__LOADER__";

let script: URL;
let app: Promise<App> | undefined;
let failures = 0;

/** `address` is that of embed.js or element.js. */
export function loadBeside(address: string): void {
  script = new URL(address);
  linkTo(new URL(".", script));
}

export async function loadApp(): Promise<App> {
  let current = await withApp((app) => app);
  return {
    // The app may come from the browser's cache, and only its engine be gone.
    prepare: (model) =>
      withApp((app) => {
        current = app;
        return app.prepare(model);
      }),
    mount: (...parts) => current.mount(...parts),
  };
}

/** If a deploy has deleted this version, moves on to the new one, provided that its loader is this very script. */
async function withApp<Result>(use: (app: App) => Result | Promise<Result>): Promise<Result> {
  const tried = version;
  try {
    return await use(await download());
  } catch (error) {
    const latest = await deployed(script);
    if (!latest?.version || latest.version === tried) throw error;
    await refreshScript();
    if (latest.loader !== LOADER) throw new Error(`${UPDATED} Reload the page.`);
    if (version === tried) [version, app] = [latest.version, undefined];
    return withApp(use);
  }
}

function download(): Promise<App> {
  // A browser remembers that an import failed, so another try needs another address.
  const address = new URL(`v/${version}/embed/app.js${failures ? `?try=${failures}` : ""}`, script);
  app ??= import(address.href)
    .then((module: typeof import("./app")) => module.load(() => site, refreshScript))
    .catch((error) => {
      app = undefined;
      failures++;
      throw error;
    });
  return app;
}

/** A reload takes scripts from the cache, which may keep a plain script apart from a module. */
function refreshScript(): Promise<unknown> {
  const ways: RequestInit[] = [{ mode: "no-cors", credentials: "include" }, {}];
  return Promise.allSettled(
    ways.map(async (way) => (await fetch(script, { ...way, cache: "reload" })).blob()),
  );
}
