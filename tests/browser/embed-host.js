// Two origins on this machine: one has the built site, and the other has pages that embed it.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import sirv from "sirv";
import { DIST, launchBrowser, nameAskedFor, serve } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/** @param {string[]} guides The pages of docs/ that snippets come from. */
export async function startHost(guides = ["embedding.md", "docs-sites.md"]) {
  const guide = guides.map((name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url))).join("\n");
  /** The site's files that were asked for in this visit. @type {string[]} */
  const fetched = [];
  /** Those that the site says it does not have. @type {Set<string>} */
  const missing = new Set();
  const siteFiles = sirv(DIST);
  const site = await serve((request, response) => {
    const name = nameAskedFor(request);
    fetched.push(name);
    response.setHeader("Access-Control-Allow-Origin", "*");
    // So that every request shows in the list.
    response.setHeader("Cache-Control", "no-store");
    if (missing.has(name)) response.writeHead(404).end();
    else siteFiles(request, response);
  });

  const folder = mkdtempSync(join(tmpdir(), "quadrinity-host-"));
  const hostFiles = sirv(folder, { dev: true });
  let policyHeader = "";
  const host = await serve((request, response) => {
    if (policyHeader) response.setHeader("Content-Security-Policy", policyHeader.replace(/^.*?: /, ""));
    hostFiles(request, response);
  });
  const browser = await launchBrowser();

  /** @param {string} name @param {string} text */
  function write(name, text) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }

  return {
    site: site.address,
    address: host.address,
    script: `<script src="${site.address}embed.js"></script>`,
    folder,
    fetched,
    missing,
    write,

    /** The guide's first snippet in `language` that has `text`. @param {string} language */
    snippet(language, text = "") {
      const found = [...guide.matchAll(/^```(\w+)\n(.*?)\n```$/gms)].find(
        ([, fence, code]) => fence === language && code?.includes(text),
      );
      assert(found?.[2], `the guide has no ${language} with ${text}`);
      return found[2].replaceAll("https://example.org/quadrinity/", site.address);
    },

    /**
     * Opens a page with this `body`, or the one at `path`. Fails if it throws or asks a third origin for anything.
     * @param {{ body?: string, path?: string, policy?: string }} options
     * @param {(page: Page) => Promise<void>} visit
     */
    async visit({ body, path = "page.html", policy = "" }, visit) {
      if (body)
        write(path, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>${body}`);
      policyHeader = policy;
      fetched.length = 0;
      const context = await browser.newContext({ viewport: { width: 800, height: 900 } });
      /** @type {string[]} */
      const faults = [];
      const isOurs = (/** @type {string} */ url) =>
        [site, host].some(({ address }) => url.replace(/^blob:/, "").startsWith(new URL(address).origin));
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => isOurs(request.url()) || faults.push(request.url()));
      try {
        await context.addInitScript(`
          Object.assign(window, { runs: [], violations: [] });
          addEventListener("quadrinity-run", ({ target, detail }) => runs.push({ id: target.id, ...detail }));
          addEventListener("securitypolicyviolation", (event) => violations.push(event.effectiveDirective));`);
        const page = await context.newPage();
        await page.goto(new URL(path, host.address).href);
        await visit(page);
        assert.deepEqual(faults, []);
      } finally {
        missing.clear();
        await context.close();
      }
    },

    async stop() {
      await browser.close();
      site.server.close();
      host.server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** Waits until `read` gives `expected`. @param {() => Promise<unknown>} read @param {unknown} expected */
export async function becomes(read, expected) {
  for (const deadline = Date.now() + 30_000; ; await new Promise((resolve) => setTimeout(resolve, 30))) {
    const actual = await read();
    try {
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Waits until a finished run in `element` has printed exactly `text`. @param {Locator} element @param {string} text */
export const prints = (element, text) =>
  becomes(() => element.locator("[data-progress=finished] [data-testid=output]").allTextContents(), [text]);

/** @param {Locator} within @param {string} name */
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** @param {Locator} element */
export const isDark = async (element) =>
  (await element.locator(".embed").evaluate((box) => getComputedStyle(box).colorScheme)) === "dark";
