// The Compare tab.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const PROGRAM = `class A { has $!x; method m { } }
class B is A { has $!x }
class C is A { method m { } }
class D is B is C { }`;

test("a link opens the comparison, which follows edits and the slot policy, and its programs open", () =>
  site.visit({ code: "class D { }", hash: "&view=compare" }, async (playground) => {
    const { page } = playground;
    const table = page.getByRole("table", { name: "D", exact: true });
    /** @param {string} title */
    const row = (title) => table.getByRole("row", { name: title });
    /** @param {string} title */
    const answers = (title) => row(title).locator(".answer").allTextContents();
    await table.getByText("all four agree").waitFor();

    await playground.paste(PROGRAM);
    await row("Method m").waitFor();
    assert.deepEqual(await answers("Method m"), ["C", "A", "C", "C"]);
    assert.equal(
      await row("Method m")
        .getByRole("cell", { name: /^Differs from Raku: ?A / })
        .count(),
      1,
    );
    await assertAccessible(playground);

    await page.getByLabel("Sagittarius’s slots").selectOption({ index: 2 });
    await row("Attribute $!x").getByText("1 slot").waitFor();
    assert.deepEqual(await answers("Attribute $!x"), ["2 slots", "2 slots", "2 slots", "1 slot"]);

    await page.getByRole("link", { name: "Open the Sagittarius program" }).click();
    await page.getByTestId("output").getByText("order: (<D> <B> <C> <A> <object> <top>)").waitFor();
    assert.match(await playground.read("output"), /method m: C\s+slots: \(x\)\s*$/);

    await page.goBack();
    await table.waitFor();
    assert.equal(await playground.program(), PROGRAM);
  }));

test("a cell that differs gives its reason, and leads to the step in its model", () =>
  site.visit(
    {
      code: "class A { method m { } }; class B is A { }; class C is A { method m { } }; class D is B is C { }",
      hash: "&view=compare",
    },
    async (playground) => {
      const cell = playground.page
        .getByRole("table", { name: "D" })
        .getByRole("row", { name: /^Method m/ })
        .locator(".differs");
      assert.match((await cell.textContent()) ?? "", /pile depth first.*C3/);
      await cell.getByRole("link", { name: "See it in SMOP" }).click();
      await playground.page.getByTestId("why").getByText("runs the method of A").waitFor();
    },
  ));

test("the slot switch opens the layouts, and says when it changes none", () =>
  site.visit({ code: "(define-record-type point (fields x))", hash: "&model=scheme" }, async (playground) => {
    const { page } = playground;
    await page.getByText("No effect here").waitFor();
    await page.getByLabel("Slots", { exact: true }).first().selectOption({ index: 1 });
    await page.locator("[data-view=slots]").waitFor();
    await playground.paste("(define-class <a> () (x)) (define-class <b> (<a>) (y))");
    await page.getByText("No effect here").waitFor({ state: "detached" });
  }));
