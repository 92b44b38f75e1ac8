// Reads tests/runaways, whose README gives the format.

import { readFileSync } from "node:fs";

/** @param {string} line */
const expanded = (line) =>
  line.replace(/⟦(.*?)⟧(\d+)/g, (_, text, count) => text.repeat(count)).replaceAll("⏎", "\n");

/** @param {string} model */
export function* runaways(model) {
  let expected = "";
  for (const line of readFileSync(new URL(`../runaways/${model}.txt`, import.meta.url), "utf8").split("\n")) {
    if (line.startsWith("> ")) expected = line.slice(2);
    else if (line && !line.startsWith("# ")) yield { line, source: expanded(line), expected };
  }
}
