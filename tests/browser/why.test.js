// Each way to ask "why?", and the other ways into a graph: search and text.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const PETS = `# 🦋
class Animal { method speak { 'noise' } }
class Dog is Animal { }
class Stone { method weigh { 3 } }
say Dog.new.speak;
say Stone.new.weigh`;

/** @param {import("./site.js").Playground} playground @param {string} expression */
async function ask(playground, expression) {
  await playground.page.getByLabel("Expression to explain").fill(expression);
  await playground.page.keyboard.press("Enter");
  return playground.read("why");
}

test("an expression is explained, with links to the source and its path lit", () =>
  site.visit({ code: PETS }, async (playground) => {
    const { page } = playground;
    assert.match(await ask(playground, "Dog.speak"), /The value is noise.*speak.*Animal/s);
    const lit = () =>
      page.locator("svg:has(.qd-dimmed) [data-node]:not(.qd-dimmed) > title").allTextContents();
    assert.deepEqual((await lit()).sort(), ["Animal", "Dog"]);
    await page.getByTestId("why").getByRole("button", { name: "line 2" }).first().click();
    assert.match(await page.evaluate(() => String(getSelection())), /speak/);

    assert.match(await ask(playground, "Dog.new("), /never closed/);
    assert.equal(await playground.read("diagnostics"), "");
    assert.equal(await playground.read("output"), "noise\n3\n");
    await playground.press("Close the answer");
    assert.equal(await playground.read("why"), "");
    assert.deepEqual(await lit(), []);
  }));

test("a call, an output line and a type are asked about by mouse and by keyboard", () =>
  site.visit({ code: PETS }, async (playground) => {
    const { page } = playground;
    await playground.editor.press("ControlOrMeta+End");
    await page.keyboard.press("ControlOrMeta+Enter");
    assert.match(await playground.read("why"), /^About line 6: weigh.*Stone/s);

    await page
      .locator(".cm-line")
      .nth(4)
      .dblclick({ position: { x: 115, y: 10 } });
    await playground.press("Why?");
    assert.match(await playground.read("why"), /^About line 5: speak.*Animal/s);

    await page.getByLabel("Why was line 1 printed?").press("ArrowDown");
    await page.keyboard.press("Enter");
    assert.match(await playground.read("why"), /^About line 2 of the output: 3.*weigh/s);
    await page.getByTestId("output").getByText("noise").click();
    assert.match(await playground.read("why"), /^About line 1 of the output: noise.*speak/s);

    await page.locator("[data-kind=class]", { hasText: "Dog" }).click();
    await playground.press("Why is this type as it is?");
    assert.match(await playground.read("why"), /^Which Dog is this.*class Dog.*line 3.*Animal/s);
  }));

test("an error is explained", () =>
  site.visit({ hash: "#example=conflict.raku" }, async (playground) => {
    await playground.press("Why did this fail?");
    assert.match(await playground.read("why"), /speak/);
  }));

test("a collapsed type is found and shown close up, and the graph can be read as text", () => {
  const classes = Array.from({ length: 150 }, (_, n) => `class P${n} { }; class K${n} is P${n} { };`);
  return site.visit({ code: classes.join("\n") }, async (playground) => {
    assert.doesNotMatch(await playground.read("graph"), /K77/);
    await playground.page.getByLabel("Find a type").fill("k77");
    await playground.page.keyboard.press("Enter");
    await playground.press("As text");
    assert.match(await playground.read("description"), /class K77.*is class P77/s);
    await playground.press("Overview");
    assert.doesNotMatch(await playground.read("graph"), /K77/);
  });
});

test("the inspector asks about the type that it shows, and an answer leads on to why not", () =>
  site.visit({ code: `role R { }\n${PETS}`, hash: "&select=group%20R" }, async (playground) => {
    const { page } = playground;
    await playground.press("Why is this type as it is?");
    assert.match(await playground.read("why"), /It is the group/);
    await ask(playground, "Dog.speak");
    await page.getByLabel("What you expected").fill("Stone");
    await playground.press("Why not?");
    await page.getByText("Dog neither inherits from Stone nor does it").waitFor();
  }));

test("a fix is applied with one click, and can be undone", () => {
  const code = "role A { method m { 'a' } }\nrole B { method m { 'b' } }\nclass C does A does B { }\nsay C.m";
  return site.visit({ code }, async (playground) => {
    await playground.press("Fix: Let C use the 'm' of B");
    await playground.prints("b\n");
    await playground.editor.press("ControlOrMeta+z");
    await playground.prints("");
    assert.equal(await playground.program(), code);
  });
});
