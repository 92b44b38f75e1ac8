// Every program in tests/runaways, on the built engine in a real worker, whose stack is smaller than any other.
// Small limits keep it quick. With QUADRINITY_DEFAULT_LIMITS set, it uses those that readers get, and takes long.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { launchBrowser, serve } from "./site.js";

const SMALL = {
  heap_bytes: 3 << 20,
  call_depth: 1000,
  number_bits: 4000,
  output_bytes: 10_000,
  trace_events: 1000,
};
const limits = process.env.QUADRINITY_DEFAULT_LIMITS ? {} : SMALL;

const { server, address } = await serve(sirv(fileURLToPath(new URL("../../npm/dist", import.meta.url))));
const browser = await launchBrowser();
after(() => browser.close().then(() => server.close()));

const page = await browser.newPage();
await page.goto(`${address}icon.svg`);
const [worker] = await Promise.all([
  page.waitForEvent("worker"),
  page.evaluate("window.worker = new Worker('api.js', { type: 'module' }); null"),
]);

/** @param {string} line */
const expanded = (line) =>
  line.replace(/⟦(.*?)⟧(\d+)/g, (_, text, count) => text.repeat(count)).replaceAll("⏎", "\n");

/** @param {string} model */
function* runaways(model) {
  let expected = "";
  for (const line of readFileSync(new URL(`../runaways/${model}.txt`, import.meta.url), "utf8").split("\n")) {
    if (line.startsWith("> ")) expected = line.slice(2);
    else if (line && !line.startsWith("# ")) yield { line, expected };
  }
}

for (const model of ["raku", "smop", "parrot", "scheme"]) {
  test(`${model}'s runaways end at the limits that they name, and can be drawn`, async () => {
    const complaints = [];
    for (const { line, expected } of runaways(model)) {
      const timeout = expected.startsWith("time") && limits === SMALL ? 0.05 : 10;
      const ending = await worker.evaluate(
        async ({ source, options }) => {
          const { graph } = await import(location.href);
          return graph(source, options).then(
            (/** @type {import("../../npm/src/types").GraphResult} */ { diagnostics }) =>
              diagnostics.at(-1)?.message ?? "success",
            String,
          );
        },
        { source: expanded(line), options: { model, limits, timeout } },
      );
      const isRight =
        expected.split("|").some((start) => ending.startsWith(start)) ||
        (limits !== SMALL && /^[a-z ]+ limit reached/.test(ending));
      if (!isRight) complaints.push(`${line}: expected ${expected}, but got ${ending}`);
    }
    assert.deepEqual(complaints, []);
  });
}
