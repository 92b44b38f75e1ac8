// Writes `quadrinity/element`: the site's element.js, with imports and addresses that a bundler can follow.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "esbuild";
import { COMMON } from "../tools/site/esbuild.js";
import { pathOf, versionOf } from "../tools/site/versioning.js";

/** @param {string} site @param {string} outdir */
export async function bundleElement(site, outdir) {
  const read = (/** @type {string} */ name) => readFileSync(pathOf(site, name), "utf8");
  const workers = ["engine-worker.js", "engine-raku-worker.js"].map((name) => [name, read(name)]);
  /** @type {import("esbuild").Plugin} */
  const forBundlers = {
    name: "for-bundlers",
    setup(bundle) {
      bundle.onResolve({ filter: /^\.\.?\/(addresses|loading)$/ }, ({ path }) => ({
        path: resolve(`web/js/bundled/${basename(path)}.ts`),
      }));
      bundle.onResolve({ filter: /\/page\.js$/ }, () => ({ path: "page.js", namespace: "glue" }));
      // The app gives the wasm's address. A bundler would look for wasm-bindgen's default one in vain.
      bundle.onLoad({ filter: /./, namespace: "glue" }, () => ({
        contents: read("page.js").replace('new URL("page_bg.wasm",import.meta.url)', "undefined"),
      }));
    },
  };
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: { bundled: "web/js/embed/module.ts" },
    splitting: true,
    chunkNames: "bundled-[hash]",
    format: "esm",
    define: { WORKERS: JSON.stringify(Object.fromEntries(workers)) },
    plugins: [forBundlers, ...COMMON.plugins],
    outdir,
    write: false,
  });
  for (const { path, text } of outputFiles)
    writeFileSync(path, text.replaceAll("__VERSION__", versionOf(site)));
}
