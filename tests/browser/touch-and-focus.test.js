// The page for a finger on a phone, and for a keyboard whose focus must stay somewhere.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { becomes } from "./embed-host.js";
import { find, LIBRARY, PHONE } from "./pictures.js";
import { startSite } from "./site.js";

/** @typedef {import("./site.js").Playground} Playground */

const site = await startSite();
after(() => site.stop());

const phone = { viewport: PHONE, hasTouch: true, isMobile: true };

test("on a phone, an explanation comes into sight each time that it is asked for", () =>
  site.visit({ hash: "#lesson=curryings", ...phone }, async ({ page }) => {
    for (let times = 0; times < 2; times++) {
      await page.locator(".suggestion button").tap();
      const isInSight = (/** @type {Element} */ verdict) => {
        const { top, bottom } = verdict.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
      };
      await becomes(() => page.locator(".verdict").evaluate(isInSight), true);
    }
  }));

test("on a phone, every control is big enough to touch", () =>
  site.visit({ hash: "#lesson=curryings", ...phone }, async (playground) => {
    const { page } = playground;
    await page.locator("[data-lesson]").waitFor();
    await playground.paste(LIBRARY);
    await find(playground, "Book");
    await playground.press("File");
    // Links inside a sentence are left out, as they are by WCAG.
    const controls = page.locator(
      "button:not(.source-link, [data-line] *), select, summary, nav a, .button, input",
    );
    const small = await controls.evaluateAll((controls) =>
      controls.flatMap((control) => {
        const { width, height } = (control.closest(".switch") ?? control).getBoundingClientRect();
        return width > 0 && Math.min(width, height) < 43.5
          ? [`${control.outerHTML.slice(0, 90)} ${width}x${height}`]
          : [];
      }),
    );
    assert.deepEqual(small, []);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.width);
  }));

/** Each arranges for a button that goes away or is disabled when pressed, and names it. @type {Record<string, (playground: Playground) => Promise<unknown>>} */
const VANISHING = {
  "Close the tutorial": ({ page }) => page.getByRole("link", { name: "Tutorial" }).click(),
  "Close the inspector": (playground) => find(playground, "Book"),
  "Close the answer": ({ page }) => page.locator("[data-line]").first().click(),
  Overview: (playground) => find(playground, "Book"),
  Close: (playground) => playground.press("Legend"),
  Dismiss: (playground) => playground.press("Share"),
  "Why did this fail?": (playground) => playground.paste("class A { }; A.nope"),
  Stop: (playground) => playground.paste("loop { }"),
  "Run again": async () => {},
  async "Delete this draft"(playground) {
    await playground.press("File");
    await playground.press("New program");
    await playground.press("File");
  },
  "Bring it back": ({ page }) => page.keyboard.press("Escape"),
};

test("the focus never drops to the page's body", () =>
  site.visit({ code: LIBRARY }, async (playground) => {
    const { page } = playground;
    for (const [name, arrange] of Object.entries(VANISHING)) {
      await arrange(playground);
      await page.getByRole("button", { name, exact: true }).press("Enter");
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      assert.notEqual(await page.evaluate("document.activeElement.localName"), "body", name);
    }
  }));
