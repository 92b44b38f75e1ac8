// Reads the manual, so that what it shows is what is tested.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** @param {string} path From the top of the checkout. */
export const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** The example in `language`, and what the page says that it prints. @param {string} language */
export function example(language, page = "docs/api.md") {
  const blocks = [...read(page).matchAll(/^```(\w+)\n(.*?)^```$/gms)];
  const index = blocks.findIndex((block) => block[1] === language);
  const [code, output] = [blocks[index]?.[2], blocks[index + 1]?.[2]];
  assert.ok(code && output, `${page} has no ${language} example`);
  return { code, output };
}
