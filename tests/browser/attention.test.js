// Finding one's way about a real-sized program: overviews, search, selection, zoom and chapters.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ENTERPRISE, find, HARBOUR, LAPTOP, LIBRARY, PHONE, SHOP, seen } from "./pictures.js";
import { assertAccessible, startSite } from "./site.js";

/** @typedef {import("./site.js").Playground} Playground */

const site = await startSite();
after(() => site.stop());

/** @param {string} code @param {string} view @param {(playground: Playground) => Promise<void>} visit */
const onLaptop = (code, view, visit) => site.visit({ code, hash: `&view=${view}`, viewport: LAPTOP }, visit);

/** The names in the frame. @param {Playground} playground @param {"isLit" | "isSelected"} [state] */
const names = async (playground, state) =>
  (await seen(playground)).shapes.filter((it) => it.isInFrame && (!state || it[state])).map((it) => it.name);

/** @param {Playground} playground @param {string} name */
const shape = ({ nodes, page }, name) => nodes.filter({ has: page.getByText(name, { exact: true }) }).last();

/** @param {Playground} playground */
const stepNumber = async (playground) => Number(/\d+/.exec(await playground.read("step")));

for (const [name, code] of Object.entries({ LIBRARY, SHOP })) {
  test(`the hierarchy has every type of ${name} in its frame`, () =>
    onLaptop(code, "hierarchy", async (playground) => {
      const drawn = (await names(playground)).map((name) => name.replace(/\[.*/, ""));
      const declared = [...code.matchAll(/^(?:role|class) (\w+)/gm)].map(([, name]) => name);
      assert.ok(declared.length >= 13);
      assert.deepEqual(
        declared.filter((name) => !drawn.includes(name ?? "")),
        [],
      );
    }));
}

test("the life cycle counts each role's objects, and opens the life of the selected one", () =>
  onLaptop(LIBRARY, "life-cycle", async (playground) => {
    await playground.finished();
    assert.match((await shape(playground, "Priced").textContent()) ?? "", /2 curryings.*2 concretizations/);
    await shape(playground, "Priced").click();
    const kinds = await playground.kinds();
    assert.equal(kinds.filter((kind) => kind === "currying").length, 2);
    await assertAccessible(playground);
    await playground.press("Overview");
    assert.ok(!(await playground.kinds()).includes("currying"));
  }));

test("300 types are grouped, a group opens in place, and a search reaches into a closed one", () =>
  onLaptop(ENTERPRISE, "hierarchy", async (playground) => {
    assert.equal((await names(playground)).length, 6);
    await shape(playground, "Acme::Enterprise::Billing").click();
    await shape(playground, "Ledger…").click();
    const drawn = await names(playground);
    assert.ok(
      drawn.some((name) => name.endsWith("LedgerFactory")),
      String(drawn),
    );
    assert.equal(new Set(drawn).size, drawn.length);

    await find(playground, "shipping::parcelfactory");
    assert.match(String(await names(playground, "isSelected")), /ParcelFactory$/);
  }));

test("a search goes by names alone, in any case, and selects what it finds", () =>
  onLaptop(`${LIBRARY}class Ünï { }`, "life-cycle", async (playground) => {
    const { page } = playground;
    await playground.finished();
    await page.getByRole("combobox", { name: "Find a type" }).fill("id");
    const offered = await page.getByRole("listbox").getByRole("option").allTextContents();
    assert.deepEqual(offered.slice(0, 2), ["has Int $!id in role Identified", "Identified role"]);
    assert.ok(
      offered.every((text) => text.includes("Identified")),
      String(offered),
    );
    await assertAccessible(playground);
    await page.getByRole("listbox").getByRole("option").nth(1).click();
    assert.deepEqual(await names(playground, "isSelected"), ["Identified"]);

    await find(playground, "ünï");
    assert.deepEqual(await names(playground, "isSelected"), ["Ünï"]);
    await playground.press("First step");
    await find(playground, "KEY");
    assert.deepEqual(await names(playground, "isSelected"), ["Identified"]);
    assert.match((await page.locator(".inspector .found").textContent()) ?? "", /^method key/);
    await find(playground, "nowhere");
    await page.getByText("No type, method or attribute has that in its name.").waitFor();
  }));

test("Members says where a method came from, and scrolls to one that is found", () =>
  site.visit({ code: LIBRARY, hash: "&view=members", viewport: PHONE }, async (playground) => {
    const { page } = playground;
    await playground.finished();
    await page.getByLabel("Members of").selectOption("class Ebook");
    assert.match(
      await playground.read("graph"),
      /accessor gramsrole Shippable, line 28Shippable → Book → Ebook/,
    );
    await find(playground, "weight");
    const [frame, row] = await Promise.all(
      [".frame", ".qd-marker"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(frame && row && row.y > frame.y && row.y + row.height < frame.y + frame.height);
    assert.equal((await seen(playground)).shapes[0]?.name, "Ebook");
    await assertAccessible(playground);
  }));

test("an edit keeps the zoom and the selection", () =>
  onLaptop(LIBRARY, "hierarchy", async (playground) => {
    await playground.finished();
    await shape(playground, "Book").click();
    await playground.press("Zoom in");
    const selected = async () => (await seen(playground)).shapes.find((shape) => shape.isSelected);
    const before = await selected();
    await playground.paste(`role First { }\n${LIBRARY.replace("Book is Product", "$& does First")}`);
    await shape(playground, "First").waitFor({ state: "attached" });
    const after = await selected();
    assert.deepEqual([after?.name, after?.size], ["Book", before?.size]);
    assert.match(await playground.read("inspector"), /Book/);
  }));

test("from afar only names remain, and a step or an answer comes close again", () =>
  onLaptop(HARBOUR, "life-cycle", async (playground) => {
    const { page } = playground;
    await find(playground, "Tanker");
    /** @param {() => Promise<void>} act */
    async function comesCloseOn(act) {
      for (let times = 0; times < 3; times++) await playground.press("Zoom out");
      const far = await seen(playground);
      assert.equal(await page.locator("[data-testid=graph] text").count(), far.shapes.length);
      await act();
      const lit = (await seen(playground)).shapes.filter((shape) => shape.isLit);
      assert.ok(lit.length > 0 && lit.every((shape) => shape.isInFrame && shape.size >= 11));
    }
    await comesCloseOn(() => playground.press("Previous step"));
    await comesCloseOn(async () => {
      await page.getByLabel("Expression to explain").fill("Tanker.new.registration");
      await playground.press("Ask");
      await page.locator(".verdict").waitFor();
    });
    assert.ok((await names(playground, "isLit")).includes("Registered"));
  }));

test("a focus has every role that gives the class a member", () =>
  onLaptop(LIBRARY, "hierarchy", async (playground) => {
    await find(playground, "Customer");
    await playground.press("Focus");
    const expected = ["Auditable", "Customer", "Entity", "Identified", "Logger", "Named", "Serializable"];
    assert.deepEqual((await names(playground)).sort(), expected);
    await playground.press("Show all");
    assert.equal((await names(playground)).length, 14);
  }));

test("the timeline goes by chapters, and keeps only one type's steps if asked", () =>
  onLaptop(LIBRARY, "life-cycle", async (playground) => {
    const { page } = playground;
    await playground.finished();
    const chapters = page.getByRole("combobox", { name: "Chapter" });
    const declared = [...LIBRARY.matchAll(/^(?:role|class) \S+/gm)].map(([title]) => title);
    assert.deepEqual(await chapters.locator("option").allTextContents(), declared);

    await chapters.selectOption("class Book");
    await playground.press("Step over");
    assert.match(await playground.read("sentence"), /^Class Book is ready/);
    await playground.press("Step into");
    assert.equal(await chapters.inputValue(), "class Ebook");
    await page.keyboard.press("PageUp");
    assert.match(await playground.read("sentence"), /^Class Book is ready/);

    await find(playground, "Comparable");
    await page.getByLabel("Only Comparable").check();
    await playground.press("First step");
    const count = Number(await page.getByRole("slider").getAttribute("max"));
    assert.ok(count > 5 && count < 20, String(count));
    for (let position = 0; position <= count; position++) {
      assert.match(await playground.read("sentence"), /Comparable/);
      await page.keyboard.press("ArrowRight");
    }
  }));

test("the arrow keys go on stepping once the selected shape has gone", () =>
  onLaptop("class A { }; class B { }", "hierarchy", async (playground) => {
    const last = await stepNumber(playground);
    await shape(playground, "B").click();
    for (let step = last - 1; step >= 0; step--) {
      await playground.page.keyboard.press("ArrowLeft");
      assert.equal(await stepNumber(playground), step);
    }
  }));

test("Escape closes the inspector from inside it, and from the editor", () =>
  onLaptop(LIBRARY, "hierarchy", async (playground) => {
    const inspector = playground.page.getByTestId("inspector");
    for (const place of [inspector.locator(".pane-body"), playground.editor]) {
      await find(playground, "Book");
      await place.press("Escape");
      assert.equal(await inspector.count(), 0);
    }
  }));
