// The element as an ES module, and its styles under the manual's policy. `./dev check-packages` has the bundlers.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { press, prints, startHost } from "./embed-host.js";

const host = await startHost();
after(() => host.stop());

const PROGRAM = "role R[::T] { }; class C does R[Int] { }; say 42; C.missing";

test("the manual's module runs with all of its styles, under a policy that allows none inline", () => {
  const policy = host.snippet("http", "script-src");
  assert.doesNotMatch(policy, /style-src|unsafe-inline/);
  const body = `${host.snippet("html", "element.js")}<quadrinity-playground autorun>${PROGRAM}</quadrinity-playground>`;
  return host.visit({ body, policy }, async (page) => {
    const example = page.locator("quadrinity-playground");
    /** @param {string} selector @param {string} property */
    const styleOf = (selector, property) =>
      example
        .locator(selector)
        .last()
        .evaluate((it, property) => getComputedStyle(it).getPropertyValue(property), property);
    await prints(example, "42\n");
    assert.equal(await styleOf(".qd-paper", "fill"), "rgb(255, 255, 255)");
    assert.equal(await styleOf(".cm-scroller", "display"), "flex");
    assert.match(await styleOf(".panes", "--program"), /^\d+%$/);
    assert.match(
      (await example.locator(".timeline i").last().getAttribute("style")) ?? "",
      /^left: [\d.]+%;$/,
    );
    await press(example, "Why did this fail?");
    assert.match(await styleOf("[data-testid=why] li", "--depth"), /^\d$/);
    assert.deepEqual(await page.evaluate("violations"), []);
  });
});

test("the module upgrades blocks, and links to the playground that the author names", () => {
  const body = `<script type="module">
    import { setPlaygroundAddress, upgradeBlocks } from "${host.site}element.js";
    setPlaygroundAddress("/elsewhere");
    upgradeBlocks("pre", { view: "hierarchy", height: 500, readonly: false });
  </script><pre>class C { }; say 42</pre>`;
  return host.visit({ body }, async (page) => {
    await press(page.locator("body"), "Run");
    const example = page.locator("quadrinity-playground");
    await prints(example, "42\n");
    const names = ["view", "height", "readonly"];
    assert.deepEqual(await Promise.all(names.map((name) => example.getAttribute(name))), [
      "hierarchy",
      "500",
      null,
    ]);
    const link = await example.getByRole("link", { name: "Open in the playground" }).getAttribute("href");
    assert.equal(new URL(link ?? "").pathname, "/elsewhere/index.html");
  });
});
