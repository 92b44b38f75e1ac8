// What every generator's site must do for its reader.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { becomes, isDark, press, prints } from "../browser/embed-host.js";

/** @typedef {import("../browser/embed-host.js").Page} Page */
/** @typedef {{ language: string, source: string, output: string }} Example */

/** It has a blank line, indentation, markup and a line that looks like a line number. @type {Example} */
export const RAKU = {
  language: "raku",
  source: 'role R {\n    method m { "<b>" ~\n1\n    }\n}\n\nclass C does R { }\nsay C.m;',
  output: "<b>1\n",
};
/** @type {Example} */
export const SCHEME = { language: "scheme", source: "(display\n  (+ 3 4))", output: "7" };
/** No selector in the recipes matches it. @type {Example} */
export const OTHER = { language: "text", source: "Not a program.", output: "" };

/** @param {Example} example */
export const fence = ({ language, source }, options = "") =>
  `\`\`\`${language}${options}\n${source}\n\`\`\`\n\n`;

/** Runs a generator. @param {string} cwd @param {string} command @param {string[]} flags */
export const generate = (cwd, command, ...flags) => promisify(execFile)(command, flags, { cwd });

/**
 * Runs each of the page's blocks, which must be `examples`. Each playground must take its whole block's place.
 * @param {Page} page @param {string} column The selector of the site's text column. @param {Example[]} examples
 */
export async function runBlocks(page, column, examples) {
  const offers = page.locator(".quadrinity-run");
  await becomes(() => offers.count(), examples.length);
  await screenshot(page, "offered");
  const text = await page.locator(`${column} p`).first().boundingBox();
  for (const [index, { source, output }] of examples.entries()) {
    await press(offers.first(), "Run");
    const playground = page.locator(".quadrinity-block").nth(index);
    assert.equal(await playground.textContent(), source);
    await prints(playground, output);
    const box = await playground.boundingBox();
    assert.deepEqual([box?.x, box?.width], [text?.x, text?.width]);
    assert(!(await isDark(playground)));
  }
  const shown = page.locator(`${column} pre:not(quadrinity-playground *)`).filter({ visible: true });
  assert.deepEqual(
    (await shown.allInnerTexts()).map((text) => text.trim()),
    [OTHER.source],
  );
  await screenshot(page, "run");
}

/** @param {Page} page @param {() => Promise<unknown>} darken Chooses the site's dark theme. */
export async function followsTheme(page, darken) {
  await darken();
  for (const playground of await page.locator("quadrinity-playground").all()) {
    await becomes(() => isDark(playground), true);
  }
  await screenshot(page, "dark");
}

/** Follows a link, and checks that the browser loaded no new document. @param {Page} page @param {string} name */
export async function turnPage(page, name) {
  await page.evaluate("window.isSameDocument = true");
  await page.getByRole("link", { name, exact: true }).last().click();
  await page.getByRole("heading", { level: 1, name }).waitFor();
  assert(await page.evaluate("window.isSameDocument"));
}

/** QUADRINITY_SCREENSHOTS names a folder for pictures of each site. @param {Page} page @param {string} name */
async function screenshot(page, name) {
  const folder = process.env.QUADRINITY_SCREENSHOTS;
  const site = new URL(page.url()).pathname.split("/").slice(3).join("-");
  if (folder) await page.screenshot({ path: join(folder, `${site}-${name}.png`), fullPage: true });
}
