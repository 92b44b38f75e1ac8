// The full page's service worker, on a server that the test can deploy to and take down.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openHosted, rebuild, versionsUsed } from "./deploys.js";
import { becomes } from "./embed-host.js";
import { launchBrowser, Playground } from "./site.js";

const browser = await launchBrowser();
const next = await rebuild({ "index.html": "<p id=newer>" });
after(() => browser.close().then(next.remove));

/** After a first visit, which has installed the service worker. @param {import("node:test").TestContext} t */
async function openInstalled(t) {
  const hosted = await openHosted(t, browser, { serviceWorkers: "allow" });
  const { page } = hosted;
  const devTools = await page.context().newCDPSession(page);

  /** Tells whether the page is the newer one. @param {boolean} isOnline @param {string} path */
  async function visit(isOnline, path = "") {
    hosted.isOnline = isOnline;
    // Otherwise the browser's own cache could stand in for the service worker's.
    if (!isOnline) await devTools.send("Network.clearBrowserCache");
    await hosted.arrive(`${path}#code=say%206*7`);
    assert.equal(await new Playground(page).read("output"), "42\n");
    return (await page.locator("#newer").count()) === 1;
  }
  await visit(true);
  await page.waitForFunction("navigator.serviceWorker.controller");
  return { page, visit, deploy: hosted.deploy };
}

test("after one visit the page works offline, and a new version replaces the cached one", async (t) => {
  const { page, visit, deploy } = await openInstalled(t);
  const cacheNames = () => page.evaluate(() => caches.keys());
  const [first] = await cacheNames();
  await page.evaluate("caches.open('of another site').then(() => {})");
  assert.equal(await visit(false, "index.html?from=elsewhere"), false);

  assert.equal(await visit(true), false);
  deploy(next.folder);
  assert.equal(await visit(true), true);
  assert.deepEqual(await versionsUsed(page), [next.version]);
  await becomes(async () => (await cacheNames()).includes(first ?? ""), false);
  assert.match((await cacheNames()).join(), /^of another site,quadrinity [^,]*$/);
  assert.equal(await visit(false), true);
});

test("a page that is open through a deploy gets its own version's files from the service worker", async (t) => {
  const { page, deploy } = await openInstalled(t);
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  deploy(next.folder);
  await page.getByRole("link", { name: "Tutorial", exact: true }).click();
  await page.getByRole("link", { name: "Start", exact: true }).waitFor();
});
