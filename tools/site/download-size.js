// What a browser fetches before the first graph of a Raku program. As a script, it prints the sizes.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { pathOf } from "./versioning.js";

export const BUDGET = 850_000;

/** tests/browser/download.test.js checks these against what a browser asks for. */
const SHARED = ["engine-raku_bg.wasm", "engine-raku-worker.js", "page_bg.wasm", "page.js"];
export const FIRST_FILES = {
  page: [...SHARED, "main.js", "style.css", "index.html", "icon.svg"],
  embed: [...SHARED, "embed/app.js", "embed.js"],
};

/** @type {Map<string, number>} */
const sizes = new Map();

/** In bytes of brotli. @param {string} site @param {string[]} names */
export function compressedSize(site, names) {
  let total = 0;
  for (const path of names.map((name) => pathOf(site, name))) {
    const size = sizes.get(path) ?? brotliCompressSync(readFileSync(path)).length;
    sizes.set(path, size);
    total += size;
  }
  return total;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const site = process.argv[2] ?? "dist";
  /** @param {string} label @param {string[]} names */
  const print = (label, names) =>
    console.log(
      `${label.padEnd(36)}${(compressedSize(site, names) / 1000).toFixed(1).padStart(7)} KB in brotli`,
    );
  for (const name of FIRST_FILES.page) print(name, [name]);
  print(`The page, of ${BUDGET / 1000} KB allowed`, FIRST_FILES.page);
  print("An embed", FIRST_FILES.embed);
  print("The first example, which needs no engine", [
    ...FIRST_FILES.page.filter((name) => !name.startsWith("engine")),
    "first-answer.bin",
  ]);
  print("The editor, after the first graph", ["editor.js"]);
  print("The whole engine, on demand", ["engine_bg.wasm", "engine-worker.js"]);
}
