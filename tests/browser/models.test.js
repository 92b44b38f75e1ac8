// Choosing a model: its examples, views and colours.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

for (const [model, title] of Object.entries({
  smop: "SMOP",
  parrot: "Parrot (PIR)",
  scheme: "Sagittarius (Scheme)",
})) {
  test(`${title} offers its examples and draws each of its views`, () =>
    site.visit({}, async (playground) => {
      const { page } = playground;
      const folder = new URL(`../../static/examples/${model}/`, import.meta.url);
      const outputs = readdirSync(folder)
        .filter((name) => name.endsWith(".out"))
        .map((name) => readFileSync(new URL(name, folder), "utf8"));
      await page.getByLabel("Model", { exact: true }).selectOption(title);
      await page.locator("[data-view]:not([data-view=life-cycle])").waitFor();
      assert.ok(outputs.includes(await playground.read("output")));
      assert.equal(await page.getByLabel("Examples").locator("option").count(), outputs.length);
      assert.equal(await page.locator(".counter, .stages").count(), 0);
      assert.equal(await page.getByLabel("Slots", { exact: true }).count(), model === "scheme" ? 1 : 0);

      const views = new Set();
      for (const tab of await page.locator(".tabs button").all()) {
        await tab.click();
        assert.notDeepEqual(await playground.kinds(), []);
        views.add(await page.locator("[data-view]").getAttribute("data-view"));
      }
      assert.ok(views.size >= 2 && !views.has("life-cycle"));
    }));
}

test("the reader's own text stays when the model changes, and the slot policy reruns it", () =>
  site.visit(
    {
      code: `(import (rnrs) (clos user) (clos core))
        (define-class <a> () (x y)) (define-class <b> (<a>) (x))
        (display (map slot-definition-name (class-slots <b>)))`,
    },
    async (playground) => {
      await playground.page.getByLabel("Model", { exact: true }).selectOption("Sagittarius (Scheme)");
      assert.equal(await playground.read("output"), "(x y x)");
      await playground.page.getByLabel("Slots", { exact: true }).selectOption({ index: 2 });
      assert.equal(await playground.read("output"), "(x y)");
    },
  ));

for (const [model, code, keywords] of /** @type {const} */ ([
  ["parrot", ".sub main :main # note\n  x = 1\nagain: say 'a # b'\n.end", [".sub", "say", ".end"]],
  ["scheme", '(define x "a ; b") ; note', ["define"]],
])) {
  test(`the editor colours ${model}`, () =>
    site.visit({ code, hash: `&model=${model}` }, async (playground) => {
      await playground.finished();
      /** @param {string} style */
      const coloured = async (style) =>
        (await playground.page.locator(`.code-${style}`).allTextContents()).join(" ");
      assert.equal(await coloured("keyword"), keywords.join(" "));
      assert.match(await coloured("string"), /^.a . b.$/);
      assert.match(await coloured("comment"), /^. note$/);
    }));
}
