// Prints what a browser fetches before the first graph, which is all but the lessons, the embed and the service worker.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

const BUDGET = 750_000;

const site = process.argv[2] ?? "dist";
const names = readdirSync(site).filter((name) => !/^(embed|lessons|offline)\b/.test(name));
const files = names.map((name) => {
  const bytes = readFileSync(join(site, name));
  return { name, raw: bytes.length, brotli: brotliCompressSync(bytes).length };
});
const total = {
  name: "before the first graph",
  raw: files.reduce((sum, file) => sum + file.raw, 0),
  brotli: files.reduce((sum, file) => sum + file.brotli, 0),
};

/** @param {number} bytes */
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`.padStart(11);
for (const { name, raw, brotli } of [...files, total]) {
  console.log(`${name.padEnd(24)}${kilobytes(raw)} raw${kilobytes(brotli)} brotli`);
}
const spare = BUDGET - total.brotli;
console.log(
  `That is ${kilobytes(Math.abs(spare)).trim()} ${spare < 0 ? "OVER" : "under"} the budget of ${BUDGET / 1000} KB.`,
);
