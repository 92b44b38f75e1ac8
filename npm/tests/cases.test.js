// The recorded cases on the engine as it is shipped, whose standard library is built with flags of its own.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { trace } from "quadrinity";

const cases = fileURLToPath(new URL("../../tests/cases/", import.meta.url));

for (const model of /** @type {const} */ (["raku", "smop", "parrot", "scheme"])) {
  test(`each ${model} case prints what it should`, async () => {
    const programs = readdirSync(cases + model, { recursive: true, encoding: "utf8" })
      .filter((name) => /\.(raku|smop|pir|scm)$/.test(name))
      .map((name) => `${cases}${model}/${name}`);
    assert(programs.length > 10);
    for (const program of programs) {
      const beside = (/** @type {string} */ extension) => program.replace(/\w+$/, extension);
      const { status, output } = await trace(readFileSync(program, "utf8"), { model });
      const expected = [
        existsSync(beside("err")) ? "failed" : "success",
        readFileSync(beside("out"), "utf8"),
      ];
      assert.deepEqual([status, output], expected, program);
    }
  });
}
