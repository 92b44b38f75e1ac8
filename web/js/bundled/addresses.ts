// addresses.ts for a bundler, which copies a file only if its address is spelled out in this form.

import { choose } from "../../../npm/src/asset";
import type * as replaced from "../addresses";

const FILES: Record<string, URL> = {
  "page_bg.wasm": choose(
    new URL("./v/__VERSION__/page_bg.wasm", import.meta.url),
    new URL("quadrinity/dist/v/__VERSION__/page_bg.wasm", import.meta.url),
  ),
  "engine-raku_bg.wasm": choose(
    new URL("./v/__VERSION__/engine-raku_bg.wasm", import.meta.url),
    new URL("quadrinity/dist/v/__VERSION__/engine-raku_bg.wasm", import.meta.url),
  ),
  // The API's copy, so that a site which uses both has one.
  "engine_bg.wasm": choose(
    new URL("./engine_bg.wasm", import.meta.url),
    new URL("quadrinity/dist/engine_bg.wasm", import.meta.url),
  ),
};

/** The workers' scripts, by name. A bundler would rewrite them as modules, so npm/build.js fills them in as text. */
declare const WORKERS: Record<string, string>;

export const addressOf: typeof replaced.addressOf = (name) => {
  const address = FILES[name];
  if (!address) throw new Error(`the package has no ${name}`);
  return address;
};

export const fetchWorker: typeof replaced.fetchWorker = async (name) => WORKERS[name] ?? "";

export const importEditor: typeof replaced.importEditor = () => import("../editor");

export const isOutdated: typeof replaced.isOutdated = async () => false;
