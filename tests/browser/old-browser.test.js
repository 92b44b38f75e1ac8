// What the reader of an older browser is told. Chromium plays each one, with features taken away.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import sirv from "sirv";
import { DIST, launchBrowser, serve } from "./site.js";

const NO_POPOVER = "delete HTMLElement.prototype.showPopover;";
const BROWSERS = {
  "light-dark()": `{ const { supports } = CSS; CSS.supports = (...it) => !/light-dark/.test(it) && supports(...it) }`,
  popovers: NO_POPOVER,
  WebAssembly: "delete window.WebAssembly",
  "constructed stylesheets": `${NO_POPOVER} delete window.CSSStyleSheet; delete Array.prototype.findLastIndex`,
};
const EXAMPLE = "<quadrinity-playground autorun>say 42</quadrinity-playground><pre>say 43</pre>";
/** @type {Record<string, string>} */
const HOSTS = {
  "/script.html": `<script src="embed.js" data-selector="pre" defer></script>${EXAMPLE}`,
  "/module.html": `<script src="element.js" type="module"></script>${EXAMPLE}`,
};

const manual = readFileSync(new URL("../../docs/hosting.md", import.meta.url), "utf8");
const sentence =
  /^> (Quadrinity needs .*)$/m.exec(manual)?.[1] ?? assert.fail("the manual lacks the sentence");

const files = sirv(DIST);
const { server, address } = await serve((request, response) => {
  const html = HOSTS[request.url ?? ""];
  if (html) response.setHeader("Content-Type", "text/html").end(html);
  else files(request, response);
});
const browser = await launchBrowser();
after(() => browser.close().then(() => server.close()));

for (const [feature, removal] of Object.entries(BROWSERS)) {
  test(`without ${feature}, the page and an embed name the browsers that work`, async () => {
    const page = await browser.newPage();
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.addInitScript(removal);
    await page.goto(address);
    assert.equal(await page.getByRole("alert").textContent(), sentence);

    for (const path of ["script.html", "module.html", "embed/frame.html#code=say%2042"]) {
      await page.goto(address + path);
      await page.getByText(sentence).waitFor();
      assert.match(await page.locator("quadrinity-playground").innerText(), /say 42/);
      assert.equal(await page.getByRole("button").count(), 0);
    }
    assert.deepEqual(errors, []);
    await page.close();
  });
}
