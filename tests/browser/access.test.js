// Themes, pane sizes, reduced motion, and what axe-core makes of the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`axe-core finds nothing serious in the ${colorScheme} theme`, () =>
    site.visit({ colorScheme, hash: "#example=conflict.raku" }, async (playground) => {
      const { page } = playground;
      await playground.press("Why did this fail?");
      await playground.press("Legend");
      await playground.press("Share");
      await playground.press("File");
      await assertAccessible(playground);

      await page.keyboard.press("Escape");
      await playground.press("Archetypes");
      await playground.press("As text");
      await page.getByTestId("flags").getByRole("button").first().click();
      await assertAccessible(playground);

      await playground.paste("class {{{");
      await assertAccessible(playground);
    }));
}

test("the theme follows the system until it is switched, and the choice is kept", () =>
  site.visit({ colorScheme: "dark" }, async (playground) => {
    const { page } = playground;
    /** Whether the page's background is dark, and whether the graph's is. */
    async function darkness() {
      await playground.finished();
      const colours = await page.evaluate(() => [
        getComputedStyle(document.body).backgroundColor,
        getComputedStyle(document.querySelector(".qd-paper") ?? document.body).fill,
      ]);
      return colours.map((colour) => Number(/\d+/.exec(colour)) < 128);
    }
    assert.deepEqual(await darkness(), [true, true]);
    await playground.press("Switch to the light theme");
    assert.deepEqual(await darkness(), [false, false]);
    await page.reload();
    assert.deepEqual(await darkness(), [false, false]);
  }));

test("the panes are resized by mouse and by keyboard", () =>
  site.visit({}, async ({ page }) => {
    const box = async () => (await page.locator(".editor-pane").boundingBox()) ?? assert.fail("no editor");
    const before = await box();
    await page.getByRole("separator", { name: "Width of the program" }).hover();
    await page.mouse.down();
    await page.mouse.move(800, 400, { steps: 3 });
    await page.mouse.up();
    await page.mouse.move(300, 400);
    const { x, width } = await box();
    assert.ok(Math.abs(x + width - 800) < 15, `the editor ends at ${x + width}`);
    await page.getByRole("separator", { name: "Height of the program" }).press("ArrowUp");
    assert.ok((await box()).height < before.height - 15);
  }));

test("a long run shows a sign of progress, which holds still if motion is reduced", () =>
  site.visit({ code: "loop { }" }, async ({ page }) => {
    const animation = () =>
      page.locator(".running .spinner").evaluate((it) => getComputedStyle(it).animationName);
    assert.equal(await animation(), "spin");
    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.equal(await animation(), "none");
  }));
