// Every program in tests/runaways, on the built engine in a real worker, whose stack is smaller than any other.
// Small limits keep it quick. With QUADRINITY_DEFAULT_LIMITS set, it uses those that readers get, and takes long.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { runaways } from "./runaways.js";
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

for (const model of ["raku", "smop", "parrot", "scheme"]) {
  test(`${model}'s runaways end at the limits that they name, and can be drawn`, async () => {
    const complaints = [];
    for (const { line, source, expected } of runaways(model)) {
      // A fast machine would reach a small limit before the short time is up.
      const bounds = expected.startsWith("time") && limits === SMALL ? { timeout: 0.05 } : { limits };
      const ending = await worker.evaluate(
        async ({ source, options }) => {
          const { graph } = await import(location.href);
          return graph(source, options).then(
            (/** @type {import("../../npm/src/types").GraphResult} */ { diagnostics }) =>
              diagnostics.at(-1)?.message ?? "success",
            String,
          );
        },
        { source, options: { model, ...bounds } },
      );
      const isRight =
        expected.split("|").some((start) => ending.startsWith(start)) ||
        (limits !== SMALL && /^[a-z ]+ limit reached/.test(ending));
      if (!isRight) complaints.push(`${line}: expected ${expected}, but got ${ending}`);
    }
    assert.deepEqual(complaints, []);
  });
}
