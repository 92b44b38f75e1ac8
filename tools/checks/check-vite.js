// Runs the project that check-packages.js has made under one Vite: in its dev server, and then built.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { becomes, press, prints } from "../../tests/browser/embed-host.js";
import { launchBrowser } from "../../tests/browser/site.js";

/** @param {string} module Vite's own. @param {string} root @param {string} output What the page should log. */
export async function checkVite(module, root, output) {
  const vite = await import(pathToFileURL(module).href);
  const config = { root, base: "/sub/", server: { host: "127.0.0.1" }, logLevel: "warn" };
  rmSync(join(root, "node_modules/.vite"), { recursive: true, force: true });
  const starts = {
    development: async () => (await vite.createServer(config)).listen(),
    production: () => vite.build(config).then(() => vite.preview(config)),
  };
  for (const [mode, start] of Object.entries(starts)) {
    // Vite sets this only if it is unset, so one server would pass its mode to the next.
    process.env.NODE_ENV = mode;
    const server = await start();
    await usePage(server.resolvedUrls.local[0], output).finally(() => server.close());
  }
  delete process.env.NODE_ENV;
}

/** Reaches each file that is fetched on demand. @param {string} address @param {string} output */
async function usePage(address, output) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    let logged = "";
    page.on("pageerror", (error) => console.error(error));
    page.on("console", (message) => {
      if (message.type() === "log") logged += `${message.text()}\n`;
    });
    await page.goto(address);
    await becomes(async () => logged, output);

    await press(page.locator("body"), "Run");
    const example = page.locator("quadrinity-playground");
    await prints(example, "42\n");
    await example.locator("[data-view=hierarchy]").waitFor();
    await example.locator(".cm-content").hover();
    await example.locator(".cm-content[aria-autocomplete]").waitFor();
    await press(example, "Why did this fail?");
    await example.getByTestId("why").getByText("missing").first().waitFor();
    const link = await example.getByRole("link", { name: "Open in the playground" }).getAttribute("href");
    assert.match(link ?? "", /^https:\/\/example\.org\/quadrinity\/index\.html#code=/);
  } finally {
    await browser.close();
  }
}
