// The API in a browser, straight from a server whose files may be cached.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { launchBrowser, serve } from "../../tests/browser/site.js";

const EMPTY_WASM = Buffer.from("\0asm\x01\0\0\0");

test("an engine of another version is refused, and one in the cache is replaced", async (t) => {
  const files = sirv(fileURLToPath(new URL("../dist", import.meta.url)));
  let isOtherVersion = true;
  const { server, address } = await serve((request, response) => {
    response.setHeader("Cache-Control", "max-age=600");
    if (isOtherVersion && request.url === "/engine_bg.wasm") response.end(EMPTY_WASM);
    else files(request, response);
  });
  const browser = await launchBrowser();
  t.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage();
  await page.goto(`${address}version.json`);
  const run = () =>
    page.evaluate(`import("./api.js").then((api) => api.run("say 42")).then((it) => it.output)`);

  await assert.rejects(run(), /not of this version/);
  await page.evaluate("fetch('engine_bg.wasm', { cache: 'reload' }).then((it) => it.blob()).then(() => {})");
  isOtherVersion = false;
  assert.equal(await run(), "42\n");
});
