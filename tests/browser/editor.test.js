// The editor's marks: the current step, and the run's problems.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startSite } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const site = await startSite();
after(() => site.stop());

const SHOP = readFileSync(new URL("../pictures/shop.raku", import.meta.url), "utf8");

/** A mark is drawn in pieces, split by lines and colours. @param {Page} page @param {string} selector */
const marked = async (page, selector) => (await page.locator(selector).allTextContents()).join("");

for (const [name, code] of Object.entries({
  "a real program": SHOP,
  "a program with an emoji": "say '🦋'; role Ünï[::T] {\n  has T $.é }\n# 🦋🦋\nclass C does Ünï[Int] { }",
})) {
  test(`the highlight is on the source of every step of ${name}`, () =>
    site.visit({ code }, async (playground) => {
      const { page } = playground;
      /** @type {import("quadrinity").Outcome} */
      const { events } = JSON.parse(String((await playground.download("Export", "Trace as JSON")).bytes));
      const sources = events.map(({ span }) =>
        span ? String(Buffer.from(code).subarray(span.start, span.end)).replaceAll("\n", "") : "",
      );
      assert.ok(new Set(sources).size > 3);

      await playground.press("First step");
      assert.equal(await marked(page, ".code-step"), "");
      for (const [index, source] of sources.entries()) {
        await page.keyboard.press("ArrowRight");
        assert.match(await playground.read("step"), new RegExp(`^Step ${index + 1} of`));
        assert.equal(await marked(page, ".code-step"), source, `step ${index + 1}`);
      }
    }));
}

test("a change of model replaces the underlines", () =>
  site.visit(
    { code: "role A { method m { } }; role B { method m { } }\nclass C does A does B { }\nC.missing" },
    async (playground) => {
      const { page } = playground;
      /** @param {string} label */
      async function underlinedIn(label) {
        await page.getByLabel("Model", { exact: true }).selectOption({ label });
        await playground.finished();
        return [await marked(page, ".cm-lintRange-error"), await marked(page, ".cm-lintRange-info")];
      }
      const conflict = await underlinedIn("Raku");
      assert.match(conflict.join("|"), /^class C.*\|.*method m/);
      assert.deepEqual(await underlinedIn("SMOP"), ["C.missing", ""]);
      assert.deepEqual(await underlinedIn("Raku"), conflict);
    },
  ));
