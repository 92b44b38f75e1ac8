// The room that the picture has, and what stands around it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startHost } from "./embed-host.js";
import { find, LAPTOP, LIBRARY, PHONE } from "./pictures.js";
import { assertAccessible, fixture, Playground, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

/** @param {Playground} playground @param {string} selector */
async function box(playground, selector) {
  await playground.finished();
  return (await playground.page.locator(selector).boundingBox()) ?? assert.fail(`no ${selector}`);
}

/** @param {Playground} playground */
async function frameSize(playground) {
  const { width, height } = await box(playground, ".frame");
  return { width, height };
}

for (const [place, viewport] of Object.entries({ "a laptop": LAPTOP, "a phone": PHONE })) {
  test(`the legend and the text leave the picture its size on ${place}`, () =>
    site.visit({ code: LIBRARY, viewport }, async (playground) => {
      for (const toggle of ["Fill the window", "Leave the full window"]) {
        const size = await frameSize(playground);
        for (const drawer of ["As text", "Legend"]) {
          await playground.page.getByRole("button", { name: drawer, exact: true }).press("Enter");
          assert.ok((await box(playground, ".drawer")).height > 150);
          assert.deepEqual(await frameSize(playground), size);
        }
        await playground.page.keyboard.press("Escape");
        await playground.press(toggle);
      }
    }));
}

/** @param {Playground} playground */
async function assertFillsAndLeaves(playground) {
  const { page } = playground;
  const size = await frameSize(playground);
  await playground.press("Fill the window");
  const { width, height } = await box(playground, ".view-pane");
  const window = page.viewportSize() ?? assert.fail();
  assert.ok(width > window.width - 30 && height > window.height - 30);
  await page.keyboard.press("Escape");
  assert.deepEqual(await frameSize(playground), size);
}

test("the picture fills the window until Escape", () =>
  site.visit({ code: LIBRARY, viewport: LAPTOP }, async (playground) => {
    await assertFillsAndLeaves(playground);
    await playground.press("Fill the window");
    await find(playground, "Book");
    await playground.page.getByTestId("inspector").waitFor();
    await assertAccessible(playground);
  }));

test("so does an embed's, from a box that clips it", async (context) => {
  const host = await startHost();
  context.after(() => host.stop());
  const element = "<quadrinity-playground autorun>class A { }</quadrinity-playground>";
  const body = `${host.script}<div style="width:500px;overflow:hidden;scale:1">${element}</div>`;
  await host.visit({ body }, (page) => assertFillsAndLeaves(new Playground(page)));
});

test("pane sizes of version 1 are read, and a change is remembered", () => {
  const localStorage = [{ name: "quadrinity.v1.panes", value: fixture("panes-v1.json") }];
  const storageState = { cookies: [], origins: [{ origin: new URL(site.address).origin, localStorage }] };
  return site.visit({ storageState, viewport: LAPTOP }, async (playground) => {
    const { page } = playground;
    const { width } = await box(playground, ".column");
    assert.ok(Math.abs(width - LAPTOP.width / 2) < 20);
    await page.getByRole("separator", { name: "Width of the program" }).press("ArrowLeft");
    const moved = await box(playground, ".column");
    assert.ok(moved.width < width);
    await page.reload();
    assert.deepEqual(await box(playground, ".column"), moved);
  });
});

test("the flag table never breaks a name", () =>
  site.visit({ hash: "#lesson=generics", viewport: { width: 1280, height: 800 } }, async ({ page }) => {
    const names = page.getByTestId("flags").locator("tbody code");
    await names.first().waitFor();
    const lines = await names.evaluateAll((names) => names.map((name) => name.getClientRects().length));
    assert.deepEqual(new Set(lines), new Set([1]));
  }));

for (const [place, options] of Object.entries({
  "beside a lesson": { hash: "#lesson=generics", viewport: { width: 1280, height: 800 } },
  "on a phone": { code: LIBRARY, viewport: PHONE },
})) {
  test(`"Out of date" stays clear of Export ${place}`, () =>
    site.visit(options, async (playground) => {
      await playground.page.getByTestId("graph").waitFor();
      await playground.paste("class {{{");
      await playground.page.locator(".stale-notice span").waitFor();
      const [notice, button] = [
        await box(playground, ".stale-notice span"),
        await box(playground, ".view-pane .opener"),
      ];
      assert.ok(notice.y >= button.y + button.height);
    }));
}

test("an export has the detail, the lit path and the theme of the screen", () =>
  site.visit({ code: LIBRARY, viewport: LAPTOP, colorScheme: "dark" }, async (playground) => {
    const { page } = playground;
    await page.getByLabel("Expression to explain").fill("Ebook.new.key");
    await playground.press("Ask");
    await page.locator("[data-testid=graph] .qd-current").first().waitFor();
    const svg = String((await playground.download("Export", "SVG")).bytes);
    const [exported, shown, theme] = await page.getByTestId("graph").evaluate((graph, svg) => {
      const file = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
      const shapes = (/** @type {Element} */ root) =>
        [...root.querySelectorAll("[data-kind]")].map((it) => [
          it.getAttribute("class"),
          it.textContent.replaceAll("\n", ""),
        ]);
      return [shapes(file), shapes(graph), file.getAttribute("class")];
    }, svg);
    assert.deepEqual(exported, shown);
    assert.match(String(theme), /qd-dark/);
  }));
