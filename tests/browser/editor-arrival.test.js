// The editor takes its stand-in's place at a moment that the reader does not choose, so nothing may move.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startHost } from "./embed-host.js";
import { PHONE, SHOP } from "./pictures.js";
import { Playground, startSite } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const site = await startSite();
after(() => site.stop());

/** Where the top of the window is, from the top of the editor, in heights of the editor. */
const PLACES = [-0.5, 0.5, 1.1, 1.6];

/** How far `landmark` moves on the screen when the editor comes, at each place. @param {Page} page @param {string} landmark */
async function jumps(page, landmark) {
  let gate = Promise.resolve();
  await page.route("**/editor.js", (route) => gate.then(() => route.continue()));
  const paintedTop = () =>
    page.locator(landmark).evaluate(async (element) => {
      for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
      return element.getBoundingClientRect().top;
    });
  const found = [];
  for (const place of PLACES) {
    let open = () => {};
    gate = new Promise((resolve) => {
      open = resolve;
    });
    await page.reload();
    await page.locator("[data-progress=finished] [data-kind]").first().waitFor();
    await page.locator("textarea.stand-in").evaluate((standIn, place) => {
      const { top, height } = standIn.getBoundingClientRect();
      scrollBy(0, top + place * height);
    }, place);
    const before = await paintedTop();
    open();
    await new Playground(page).summonEditor();
    found.push(Math.abs(Math.round((await paintedTop()) - before)));
  }
  return found;
}

const STILL = PLACES.map(() => 0);

test("on a phone, the page stays where it is when the editor comes", () =>
  site.visit(
    { hash: "#lesson=curryings", viewport: PHONE, hasTouch: true, isMobile: true },
    async ({ page }) => assert.deepEqual(await jumps(page, ".why-pane"), STILL),
  ));

for (const [where, room] of Object.entries({ "the middle": 2000, "the end": 0 })) {
  test(`a host page stays where it is when the editor comes to an embed at ${where} of it`, async (context) => {
    const host = await startHost();
    context.after(() => host.stop());
    const code = SHOP.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    const body = `${host.script}<div style="height:400px"></div>
      <quadrinity-playground autorun>${code}</quadrinity-playground><footer style="height:${room}px"></footer>`;
    await host.visit({ body }, async (page) => {
      await page.setViewportSize({ width: 800, height: 400 });
      assert.deepEqual(await jumps(page, "body > footer"), STILL);
    });
  });
}
