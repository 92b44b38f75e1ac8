// The main job, on the built site: type, step, select, fail, recover.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const ONE_ROLE = "role R[::T] { has T $.a }; class C does R[Int] { }";
const FIVE_KINDS = ["candidate", "class", "concretization", "currying", "group"];
const EXAMPLES = new URL("../../static/examples/", import.meta.url);

/** @param {string} name */
const example = (name) => readFileSync(new URL(name, EXAMPLES), "utf8");

test("the page opens on a running example", () =>
  site.visit({}, async (playground) => {
    assert.equal(await playground.read("output"), example("quadrinity.out"));
    assert.deepEqual(await playground.kinds(), FIVE_KINDS);
  }));

test("typing reruns the program", () =>
  site.visit({ code: "" }, async (playground) => {
    await playground.editor.pressSequentially(`${ONE_ROLE}\nsay C.new(a => 6 * 7).a;`);
    assert.equal(await playground.read("output"), "42\n");
    assert.deepEqual(await playground.kinds(), FIVE_KINDS);

    await playground.editor.pressSequentially("\nclass D does R[Int] { }");
    assert.deepEqual(await playground.kinds(), [...FIVE_KINDS, "class", "concretization"].sort());
  }));

test("a link keeps its plus signs, and survives a BOM, CRLF and a no-break space", () =>
  site.visit({ code: "\ufeffsay\u00a01 + 2;\r\nclass C is Missing { }\r\n" }, async (playground) => {
    assert.match(await playground.read("diagnostics"), /Missing.*line 2/s);
    assert.match(
      (await playground.page.locator(".cm-lintRange-error").allTextContents()).join(""),
      /Missing$/,
    );

    await playground.page.goto(`${site.address}index.html#code=say%201+2,%20"%26%F0%9F%A6%8B"`);
    await playground.page.getByTestId("output").getByText("3&🦋").waitFor();
  }));

test("the timeline steps by mouse and keyboard, and nodes stay where they are", () =>
  site.visit({ code: ONE_ROLE }, async (playground) => {
    const { page } = playground;
    const end = await playground.read("step");
    const group = page.locator("[data-kind=group]");
    const place = await group.locator("text").first().boundingBox();

    await playground.press("First step");
    assert.deepEqual(await playground.kinds(), []);
    await playground.press("Next step");
    assert.deepEqual(await playground.kinds(), ["group"]);
    assert.deepEqual(await group.locator("text").first().boundingBox(), place);
    assert.match((await page.locator(".code-step").allTextContents()).join(""), /R/);

    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowLeft");
    assert.match(await playground.read("step"), /^Step 2 of/);
    await page.getByRole("slider").fill("5");
    assert.match(await playground.read("step"), /^Step 5 of/);
    await page.getByRole("slider").press("ArrowRight");
    assert.match(await playground.read("step"), /^Step 6 of/);
    await page.keyboard.press("End");
    assert.equal(await playground.read("step"), end);
  }));

test("Play starts again from the top, and Pause holds", () =>
  site.visit({ code: ONE_ROLE }, async (playground) => {
    await playground.finished();
    await playground.press("Play");
    await playground.page.getByText(/^Step [23] of/).waitFor();
    await playground.press("Pause");
    const step = await playground.read("step");
    await playground.page.waitForTimeout(2000);
    assert.equal(await playground.read("step"), step);
  }));

test("selecting a node inspects it, and its link selects the source", () =>
  site.visit({ code: ONE_ROLE }, async (playground) => {
    const { page } = playground;
    await page.locator("[data-kind=currying]").click();
    assert.match(await playground.read("inspector"), /CurriedRoleHOW.*composable/s);
    await page.getByTestId("inspector").getByRole("button", { name: "Show in the program" }).click();
    assert.equal(await page.evaluate(() => String(getSelection())), "R[Int]");

    await page.locator("[data-kind=class]").press("Enter");
    assert.match(await playground.read("inspector"), /ClassHOW.*Int \$[!.]a/s);
    await page.keyboard.press("Escape");
    assert.equal(await page.getByTestId("inspector").count(), 0);
  }));

test("the graph pans, zooms and fits", () =>
  site.visit({ code: ONE_ROLE }, async (playground) => {
    const { page } = playground;
    const box = async () =>
      (await page.locator("[data-kind=class]").boundingBox()) ?? assert.fail("no class");
    const fitted = await box();
    await page.mouse.move(fitted.x + 20, fitted.y + 20);
    await page.mouse.down();
    await page.mouse.move(fitted.x - 30, fitted.y - 10, { steps: 3 });
    await page.mouse.up();
    assert.ok(Math.abs((await box()).x - (fitted.x - 50)) <= 2);
    assert.equal(await page.getByTestId("inspector").count(), 0, "a drag is not a click");

    await playground.press("Zoom in");
    assert.ok((await box()).width > 1.2 * fitted.width);
    await playground.press("Fit");
    assert.deepEqual(await box(), fitted);
  }));

test("the views and the built-in types switch", () =>
  site.visit({ code: `${ONE_ROLE}; subset S of Int(); my S:D $x = 1` }, async (playground) => {
    const { page } = playground;
    await playground.press("Archetypes");
    assert.ok((await playground.kinds()).includes("coercion"));
    assert.equal(
      await page.getByTitle("S:D is, through the type that it wraps, coercive").textContent(),
      "○",
    );
    await playground.press("Concretizations");
    assert.match(await playground.read("graph"), /T.{1,4}Int/);

    await playground.press("Life cycle");
    assert.doesNotMatch(await playground.read("graph"), /classMu/);
    await page.getByLabel("Built-in types").check();
    assert.match(await playground.read("graph"), /classMu/);
  }));

test("a failing program is drawn up to its failure, and recovers when mended", () =>
  site.visit({ code: example("conflict.raku") }, async (playground) => {
    const { page } = playground;
    assert.match(await playground.read("diagnostics"), /speak/);
    assert.equal(await page.locator("[data-kind=concretization]").count(), 2);
    assert.equal(await page.locator(".sentence.failed, .marks .failed").count(), 2);
    assert.notEqual(await page.locator(".cm-lintRange-error").count(), 0);

    await playground.paste(example("conflict.raku").replace("# method", "method"));
    assert.equal(await playground.read("output"), "Good morning, beep\n");
    assert.equal(await playground.read("diagnostics"), "");
    assert.equal(await page.locator(".sentence.failed, .marks .failed, .cm-lintRange").count(), 0);
  }));

test("every example is in the menu, and Back leaves it", () =>
  site.visit({ code: "say 'mine'" }, async (playground) => {
    const menu = playground.page.getByLabel("Examples");
    await menu.selectOption({ label: "Mixins" });
    await playground.prints(example("mixins.out"));
    await playground.page.goBack();
    await playground.prints("mine\n");

    const offered = [];
    for (let index = 0; index < (await menu.locator("option:not([hidden])").count()); index++) {
      const shown = await playground.editor.textContent();
      await menu.selectOption({ index });
      await playground.page.waitForFunction(
        (shown) => document.querySelector(".cm-content")?.textContent !== shown,
        shown,
      );
      offered.push(await playground.program());
      await playground.finished();
      assert.ok(await playground.nodes.or(playground.page.locator(".comparison table")).count());
    }
    const files = readdirSync(EXAMPLES, { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".raku"),
    );
    // An example of several files opens at its program.
    const programs = files.map((name) => example(name).split(/^# ==== /m)[0]);
    assert.deepEqual(offered.sort(), programs.sort());
  }));

test("the editor colours Raku", () =>
  site.visit(
    { code: "role A-b { has $.x = 1 < 2; } # 'note\nsay <a b>, 'it\\'s', A-b.^name" },
    async (playground) => {
      await playground.finished();
      /** @param {string} style */
      const coloured = (style) => playground.page.locator(`.code-${style}`).allTextContents();
      assert.deepEqual(await coloured("keyword"), ["role", "has"]);
      assert.deepEqual(await coloured("type"), ["A-b", "A-b"]);
      assert.deepEqual(await coloured("string"), ["<a b>", "'it\\'s'"]);
      assert.deepEqual(await coloured("comment"), ["# 'note"]);
    },
  ));

test("every view fits a phone's width, in the dark", () =>
  site.visit({ viewport: { width: 390, height: 844 }, colorScheme: "dark" }, async (playground) => {
    for (const view of ["Archetypes", "Concretizations", "Life cycle"]) {
      await playground.press(view);
      await playground.finished();
      assert.equal(await playground.page.evaluate(() => document.documentElement.scrollWidth), 390, view);
    }
    assert.equal(await playground.page.locator(".qd-dark [data-kind=class]").count(), 1);
  }));
