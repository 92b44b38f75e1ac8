// The full page's service worker, on a copy of the site that the test can change and take down.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import sirv from "sirv";
import { becomes } from "./embed-host.js";
import { DIST, launchBrowser, Playground, serve } from "./site.js";

test("after one visit the page works offline, and a new version replaces the cached one", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "quadrinity-offline-"));
  cpSync(DIST, folder, { recursive: true });
  const files = sirv(folder, { dev: true });
  let isOnline = true;
  const { server, address } = await serve((request, response) =>
    isOnline ? files(request, response) : request.socket.destroy(),
  );
  const browser = await launchBrowser();
  t.after(async () => {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  });
  const page = await browser.newPage();

  /** @param {boolean} online @param {string} path */
  async function visit(online, path) {
    isOnline = online;
    await page.goto("about:blank");
    await page.goto(`${address}${path}#code=say%206*7`);
    assert.equal(await new Playground(page).read("output"), "42\n");
    return page.title();
  }
  const cacheNames = () => page.evaluate(() => caches.keys());

  const title = await visit(true, "");
  await page.waitForFunction("navigator.serviceWorker.controller");
  const [first] = await cacheNames();
  await page.evaluate("caches.open('of another site').then(() => {})");
  assert.equal(await visit(false, "index.html?from=elsewhere"), title);

  const index = join(folder, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace(/<title>.*<\/title>/, "<title>Newer</title>"));
  execFileSync("node", ["scripts/offline.js"], {
    cwd: join(DIST, ".."),
    env: { ...process.env, TRUNK_STAGING_DIR: folder },
  });
  assert.equal(await visit(true, ""), "Newer");
  await becomes(async () => (await cacheNames()).includes(first ?? ""), false);
  assert.match((await cacheNames()).join(), /^of another site,quadrinity [^,]*$/);
  assert.equal(await visit(false, ""), "Newer");
});
