// Measures the time from opening the page to its first picture, on a line of 10 Mbit/s with an empty cache.

import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { SHOP } from "../../tests/browser/pictures.js";
import { DIST, launchBrowser, serve } from "../../tests/browser/site.js";

const ROUNDS = 5;
const LINE = { offline: false, latency: 20, downloadThroughput: 1_250_000, uploadThroughput: 1_250_000 };
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** @type {Map<string, Buffer>} */
const compressed = new Map();
const { server, address } = await serve(({ url = "" }, response) => {
  const bytes = compressed.get(url) ?? brotliCompressSync(readFileSync(join(DIST, url)));
  compressed.set(url, bytes);
  response.writeHead(200, { "content-encoding": "br", "content-type": TYPES[extname(url)] ?? "" }).end(bytes);
});
const browser = await launchBrowser();

/** @param {string} hash */
async function timeOpening(hash) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Network.emulateNetworkConditions", LINE);
  await page.goto(`${address}index.html${hash}`, { waitUntil: "commit" });
  const drawn = await page.waitForFunction(() => document.querySelector("[data-kind]") && performance.now());
  const milliseconds = Number(await drawn.jsonValue());
  await page.close();
  return milliseconds;
}

console.log("\n| Opening | Median | Longest |\n| --- | --- | --- |");
for (const [name, hash] of [
  ["The first example", ""],
  ["A link to shop.raku", `#code=${encodeURIComponent(SHOP)}`],
]) {
  // The first round compresses the files.
  const times = [];
  for (let round = 0; round <= ROUNDS; round++) times.push(await timeOpening(hash ?? ""));
  const sorted = times.slice(1).sort((one, other) => one - other);
  console.log(`| ${name} | ${sorted[ROUNDS >> 1]?.toFixed(0)} ms | ${sorted.at(-1)?.toFixed(0)} ms |`);
}
await browser.close();
server.close();
