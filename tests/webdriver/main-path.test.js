// What most readers do, in the two engines that the other tests leave out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import sirv from "sirv";
import { DIST, serve } from "../browser/site.js";
import { BROWSERS } from "./browsers.js";
import { Reader } from "./reader.js";

const OUTPUT = "[data-testid=output]";
const PETS = "role Pet { method speak { 'woof' } }; class Dog does Pet { }; say Dog.new.speak;";

/** @param {string} path */
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

const files = sirv(DIST);
const site = await serve((request, response) => {
  response.setHeader("Access-Control-Allow-Origin", "*");
  files(request, response);
});
const policy =
  /^Content-Security-Policy: (.*script-src.*)$/m.exec(read("docs/embedding.md"))?.[1] ?? assert.fail();
const host = await serve(({ url }, response) => {
  const script =
    url === "/module" ? `type="module" src="${site.address}element.js"` : `src="${site.address}embed.js"`;
  response.setHeader(
    "Content-Security-Policy",
    policy.replaceAll("https://example.org/quadrinity/", site.address),
  );
  response.setHeader("Content-Type", "text/html").end(`<!doctype html><html lang="en"><title>Host</title>
    <script ${script}></script><main><quadrinity-playground>${PETS}</quadrinity-playground></main>`);
});
after(() => {
  site.server.close();
  host.server.close();
});

for (const [name, start] of Object.entries(BROWSERS)) {
  describe(name, () => {
    /** @type {import("./browsers.js").Browser} */
    let browser;
    /** @type {Reader} */
    let reader;
    before(async () => {
      browser = await start();
      await browser.driver.manage().window().setRect({ width: 1440, height: 1000 });
      reader = new Reader(browser.driver);
    });
    after(() => browser?.stop());

    test("the first example runs, an edit reruns, and a reload keeps the draft", async () => {
      await reader.open(site.address);
      await reader.find("[data-progress=finished] [data-kind=concretization]");
      await reader.assertAccessible();
      await reader.type(PETS);
      await reader.sees(OUTPUT, /^woof\n$/);
      await browser.driver.navigate().refresh();
      await reader.sees(OUTPUT, /^woof\n$/);
    });

    test("a reader steps, switches view, searches, asks why, and shares a link", async () => {
      await reader.open(`${site.address}#code=${encodeURIComponent(PETS)}`);
      await reader.press("First step");
      await reader.sees(OUTPUT, /^$/);
      await reader.press("Next step");
      await reader.sees("[data-testid=step]", /^Step 1 of/);
      await reader.press("Last step");
      await reader.press("Hierarchy");
      await reader.sees("[data-view=hierarchy]", /Dog/);
      await reader.enter("Find a type, method or attribute", "Dog");
      await reader.sees(".qd-selected > title", /^Dog$/);
      await reader.enter("Expression to explain", "Dog.speak");
      await reader.sees("[data-testid=why]", /The value is woof/);
      await reader.press("Share");
      const link = (await (await reader.find("input", "Link to this program")).getAttribute("value")) ?? "";
      await reader.assertAccessible();

      assert.match(link, /#share=/);
      await reader.open(link);
      await reader.sees(OUTPUT, /^woof\n$/);
      await reader.find("[data-view=hierarchy]");
    });

    test("a lesson's check refuses the starter, and passes a solution", async () => {
      await reader.open(site.address);
      await reader.press("Tutorial");
      await reader.press("Start");
      await reader.find("[data-lesson=how-many-roles]");
      await reader.press("Check");
      await reader.find("[data-verdict=failed]");
      await reader.type(read("static/lessons/01-how-many-roles/other.raku"));
      await reader.sees(OUTPUT, /^\(\(Box\[Str\]\)\)\n$/);
      await reader.press("Check");
      await reader.find("[data-verdict=passed]");
      await reader.assertAccessible();
    });

    for (const kind of ["script", "module"]) {
      test(`an embed from a ${kind} runs, and is edited, under the manual's policy`, async () => {
        await reader.open(host.address + kind);
        await browser.driver.executeScript(`window.violations = [];
          addEventListener("securitypolicyviolation", (event) => {
            // The browser asks for this by itself.
            if (!event.blockedURI.endsWith("/favicon.ico")) violations.push(event.effectiveDirective);
          })`);
        await (await reader.find("button", "Run")).click();
        await reader.sees(OUTPUT, /^woof\n$/);
        assert.equal(await (await reader.find(".qd-paper")).getCssValue("fill"), "rgb(255, 255, 255)");
        await reader.type("class Cat { }; say 6 * 7;");
        await reader.sees(OUTPUT, /^42\n$/);
        assert.deepEqual(await browser.driver.executeScript("return window.violations"), []);
        await reader.assertAccessible();
      });
    }
  });
}
