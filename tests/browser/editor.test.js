// The editor's marks: the current step, and the run's problems.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { becomes } from "./embed-host.js";
import { assertAccessible, startSite } from "./site.js";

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

const CONFLICT = "role A { method m { } }\nrole B { method m { } }\nsay 1;\nclass C does A does B { }";
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** Waits for a tooltip with such a text, and checks that nothing hides a part of it. @param {Page} page @param {RegExp} text */
async function assertTooltip(page, text) {
  const tooltip = page.locator(".cm-tooltip", { hasText: text });
  const hiddenCorners = () =>
    tooltip.evaluate((box) => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const root = /** @type {Document} */ (box.getRootNode());
      return [left + 5, right - 5]
        .flatMap((x) => [top + 5, bottom - 5].map((y) => root.elementFromPoint(x, y)))
        .filter((element) => !box.contains(element)).length;
    });
  await becomes(hiddenCorners, 0);
}

/** @param {Page} page */
const tooltipCount = (page) => page.locator(".cm-tooltip:not(.ask)").count();

/** The middle of `name`, where it ends the first `context` in the editor. @param {Page} page @param {string} context */
const placeOf = (page, context, name = context) =>
  page
    .locator(".cm-line", { hasText: context })
    .first()
    .evaluate(
      (line, { context, name }) => {
        line.scrollIntoView({ block: "nearest" });
        let offset = line.textContent.indexOf(context) + context.length - Math.ceil(name.length / 2);
        const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        let text = /** @type {Text} */ (texts.nextNode());
        for (; offset >= text.length; text = /** @type {Text} */ (texts.nextNode())) offset -= text.length;
        const range = new Range();
        range.setStart(text, offset);
        range.setEnd(text, offset + 1);
        const { x, y, width, height } = range.getBoundingClientRect();
        return /** @type {[number, number]} */ ([x + width / 3, y + height / 2]);
      },
      { context, name },
    );

test("the mouse opens an error's tooltip, and Escape closes it wherever the focus is", () =>
  site.visit({ code: CONFLICT, colorScheme: "dark" }, async (playground) => {
    const { page } = playground;
    await playground.finished();
    assert.equal(await page.locator(".cm-content [title]").count(), 0);
    await page.mouse.move(...(await placeOf(page, "class")));
    await assertTooltip(page, /must be resolved/);
    await assertAccessible(playground);
    await page.keyboard.press("Escape");
    assert.equal(await tooltipCount(page), 0);
  }));

test("the cursor and F8 open an error's tooltip, and Escape, leaving or typing closes it", () =>
  site.visit({ code: "say 1;\nInt.missing;" }, async (playground) => {
    const { page, editor } = playground;
    await playground.finished();
    await editor.press("ArrowDown");
    await assertTooltip(page, /No such method 'missing'/);
    await editor.press("Escape");
    await editor.press("ArrowRight");
    assert.equal(await tooltipCount(page), 0);

    for (const key of ["Escape", "ControlOrMeta+Home", "Tab", "x"]) {
      await editor.press("F8");
      await assertTooltip(page, /No such method 'missing'/);
      assert.match((await page.locator(".cm-announced").textContent()) ?? "", /No such method/);
      await editor.press(key);
      assert.equal(await tooltipCount(page), 0, key);
    }
  }));

test("F8 goes through the places of a conflict in turn", () =>
  site.visit({ code: CONFLICT }, async (playground) => {
    const { page, editor } = playground;
    await playground.finished();
    for (const [key, text] of /** @type {const} */ ([
      ["F8", /\bA\b/],
      ["F8", /\bB\b/],
      ["F8", /must be resolved/],
      ["Shift+F8", /^(?!.*must be resolved).*\bB\b/],
    ])) {
      await editor.press(key);
      await assertTooltip(page, text);
    }
  }));

test("a tap opens an error's tooltip on a phone", () =>
  site.visit({ code: CONFLICT, ...PHONE }, async (playground) => {
    await playground.finished();
    await playground.page.touchscreen.tap(...(await placeOf(playground.page, "class")));
    await assertTooltip(playground.page, /must be resolved/);
    await assertAccessible(playground);
  }));
