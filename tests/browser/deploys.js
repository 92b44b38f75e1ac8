// A server with the cache headers of GitHub Pages, on which a deploy deletes the old files.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { addServiceWorker } from "../../tools/site/offline.js";
import { sealVersion, versionOf } from "../../tools/site/versioning.js";
import { DIST, nameAskedFor, serve } from "./site.js";

/**
 * Builds the site again as tools/site/finish-site.js does, with `endings` added to its files.
 * @param {Record<string, string>} endings
 */
export async function rebuild(endings) {
  const folder = mkdtempSync(join(tmpdir(), "quadrinity-deploy-"));
  const { version, loader } = JSON.parse(readFileSync(join(DIST, "version.json"), "utf8"));
  /** @param {string} name @param {(text: string) => string} change */
  const edit = (name, change) =>
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name), "utf8")));

  const sealed = ["v", "version.json", "offline.js"].map((name) => join(DIST, name));
  cpSync(DIST, folder, { recursive: true, filter: (path) => !sealed.includes(path) });
  cpSync(join(DIST, "v", version), folder, { recursive: true });
  for (const name of ["index.html", "embed.js", "element.js"]) {
    edit(name, (text) => text.replaceAll(version, "__VERSION__").replaceAll(loader, "__LOADER__"));
  }
  for (const [name, ending] of Object.entries(endings)) edit(name, (text) => text + ending);
  sealVersion(folder);
  cpSync(join(DIST, "embed/app.js"), join(folder, "embed/app.js"));
  await addServiceWorker(folder);
  return { folder, version: versionOf(folder), remove: () => rmSync(folder, { recursive: true }) };
}

/**
 * Serves the built site until `deploy` names another, and opens a page that has a cache of its own.
 * @param {import("node:test").TestContext} test @param {import("playwright-core").Browser} browser
 * @param {{ evicted?: string[], serviceWorkers?: "allow" | "block" }} options The browser does not keep the `evicted` files.
 */
export async function openHosted(test, browser, { evicted = [], serviceWorkers = "block" } = {}) {
  let files = sirv(DIST, { etag: true });
  const hosting = {
    isOnline: true,
    /** @param {string} folder */
    deploy(folder) {
      files = sirv(folder, { etag: true });
    },
  };
  const { server, address } = await serve((request, response) => {
    if (!hosting.isOnline) return void request.socket.destroy();
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Cache-Control", evicted.includes(nameAskedFor(request)) ? "no-store" : "max-age=600");
    files(request, response, () => void response.writeHead(404, { "Cache-Control": "no-store" }).end());
  });
  const page = await browser.newPage({ serviceWorkers, viewport: { width: 1440, height: 900 } });
  test.after(() => page.close().then(() => server.close()));
  return Object.assign(hosting, {
    address,
    page,
    /** As by a link, which trusts the cache more than a reload does. @param {string} url */
    async arrive(url) {
      await page.goto("about:blank");
      await page.goto(new URL(url, address).href, { waitUntil: "commit" });
    },
  });
}

/** The versions that the page has asked for files of. @param {import("playwright-core").Page} page */
export const versionsUsed = (page) =>
  page.evaluate(() => {
    const names = performance.getEntriesByType("resource").map(({ name }) => name);
    return [...new Set(names.flatMap((name) => /\/v\/(\w+)\//.exec(name)?.[1] ?? []))];
  });
