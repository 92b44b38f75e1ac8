// The generated types, against the manual and against what the engine really returns.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { extname } from "node:path";
import { test } from "node:test";
import { explain, graph, trace } from "quadrinity";
import { read } from "./manual.js";

/** The kinds in a union of the generated types, and in the unions that it includes. @param {string} name @returns {string[]} */
function kinds(name) {
  const union = read("npm/src/types.ts").split(`export type ${name} =`)[1]?.split("\nexport ")[0] ?? "";
  const own = [...union.matchAll(/\bkind: "([\w-]+)"/g)].map(([, kind]) => String(kind));
  return [...own, ...[...union.matchAll(/^ {2}\| (\w+);?$/gm)].flatMap(([, part]) => kinds(String(part)))];
}

for (const [heading, union] of Object.entries({ Events: "Event", Decisions: "Decision" })) {
  test(`the manual lists every kind of ${union}, and no other`, () => {
    const section = read("docs/trace.md").split(`\n## ${heading}\n`)[1]?.split("\n## ")[0] ?? "";
    const listed = [...section.matchAll(/^\| `([\w-]+)` \|/gm)].map(([, kind]) => kind);
    assert.ok(listed.length > 0);
    assert.deepEqual(listed.sort(), kinds(union).sort());
  });
}

test("the results of every example have the declared types", async () => {
  /** @type {Record<string, import("quadrinity").Model>} */
  const models = { raku: "raku", smop: "smop", pir: "parrot", scm: "scheme" };
  const lines = ['import type * as api from "quadrinity";'];
  const examples = new URL("../../static/examples", import.meta.url);
  for (const file of readdirSync(examples, { recursive: true, encoding: "utf8" })) {
    const model = models[extname(file).slice(1)];
    if (!model) continue;
    const source = read(`static/examples/${file}`);
    const results = {
      Outcome: await trace(source, { model }),
      ExplainResult: await explain(source, { "output-line": 1 }, { model }),
      GraphResult: await graph(source, { model, format: "text" }),
    };
    for (const [type, result] of Object.entries(results)) {
      lines.push(`export const result${lines.length}: api.${type} = ${JSON.stringify(result, null, 1)};`);
    }
  }
  assert.ok(lines.length > 30);

  // Inside the package, so that its name resolves.
  const folder = new URL("../target/", import.meta.url);
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL("results.ts", folder), lines.join("\n"));
  const flags = "--ignoreConfig --noEmit --strict --module nodenext results.ts".split(" ");
  const checked = spawnSync("npx", ["--no-install", "tsc", ...flags], { cwd: folder, encoding: "utf8" });
  assert.equal(checked.status, 0, checked.stdout + checked.stderr);
});
