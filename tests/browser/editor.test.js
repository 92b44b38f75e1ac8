// The editor: the current step, the run's problems, and what it knows about names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import vocabulary from "../../web/js/editor/vocabulary.json" with { type: "json" };
import { becomes, startHost } from "./embed-host.js";
import { assertAccessible, Playground, startSite } from "./site.js";

/** @typedef {import("playwright-core").Page} Page */

const site = await startSite();
after(() => site.stop());

const SHOP = readFileSync(new URL("../pictures/shop.raku", import.meta.url), "utf8");
const LIBRARY = readFileSync(new URL("../pictures/library.raku", import.meta.url), "utf8");

/** A mark is drawn in pieces, split by lines and colours. @param {Page} page @param {string} selector */
const marked = async (page, selector) => (await page.locator(selector).allTextContents()).join("");

for (const [name, code] of Object.entries({
  "a real program": SHOP,
  "a program with an emoji": "say '🦋'; role Ünï[::T] {\n  has T $.é }\n# 🦋🦋\nclass C does Ünï[Int] { }",
})) {
  test(`the highlight is on the source of every step of ${name}`, () =>
    site.visit({ code }, async (playground) => {
      const { page } = playground;
      /** @type {import("quadrinity").Outcome} */
      const { events } = JSON.parse(String((await playground.download("Export", "Trace as JSON")).bytes));
      const sources = events.map(({ span }) =>
        span ? String(Buffer.from(code).subarray(span.start, span.end)).replaceAll("\n", "") : "",
      );
      assert.ok(new Set(sources).size > 3);

      await playground.press("First step");
      assert.equal(await marked(page, ".code-step"), "");
      for (const [index, source] of sources.entries()) {
        await page.keyboard.press("ArrowRight");
        assert.match(await playground.read("step"), new RegExp(`^Step ${index + 1} of`));
        assert.equal(await marked(page, ".code-step"), source, `step ${index + 1}`);
      }
    }));
}

test("a change of model replaces the underlines", () =>
  site.visit(
    { code: "role A { method m { } }; role B { method m { } }\nclass C does A does B { }\nC.missing" },
    async (playground) => {
      const { page } = playground;
      /** @param {string} label */
      async function underlinedIn(label) {
        await page.getByLabel("Model", { exact: true }).selectOption({ label });
        await playground.finished();
        return [await marked(page, ".cm-lintRange-error"), await marked(page, ".cm-lintRange-info")];
      }
      const conflict = await underlinedIn("Raku");
      assert.match(conflict.join("|"), /^class C.*\|.*method m/);
      assert.deepEqual(await underlinedIn("SMOP"), ["C.missing", ""]);
      assert.deepEqual(await underlinedIn("Raku"), conflict);
    },
  ));

const CONFLICT = "role A { method m { } }\nrole B { method m { } }\nsay 1;\nclass C does A does B { }";
const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

/** Waits for a tooltip with such a text, and checks that nothing hides a part of it. @param {Page} page @param {RegExp} text */
async function assertTooltip(page, text) {
  const tooltip = page.locator(".cm-tooltip", { hasText: text });
  const hiddenCorners = () =>
    tooltip.evaluate((box) => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const root = /** @type {Document} */ (box.getRootNode());
      return [left + 5, right - 5]
        .flatMap((x) => [top + 5, bottom - 5].map((y) => root.elementFromPoint(x, y)))
        .filter((element) => !box.contains(element)).length;
    });
  await becomes(hiddenCorners, 0);
}

/** @param {Page} page */
const tooltipCount = (page) => page.locator(".cm-tooltip:not(.ask)").count();

/** The middle of `name`, where it ends the first `context` in the editor. @param {Page} page @param {string} context */
const placeOf = (page, context, name = context) =>
  page
    .locator(".cm-line", { hasText: context })
    .first()
    .evaluate(
      (line, { context, name }) => {
        line.scrollIntoView({ block: "nearest" });
        let offset = line.textContent.indexOf(context) + context.length - Math.ceil(name.length / 2);
        const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
        let text = /** @type {Text} */ (texts.nextNode());
        for (; offset >= text.length; text = /** @type {Text} */ (texts.nextNode())) offset -= text.length;
        const range = new Range();
        range.setStart(text, offset);
        range.setEnd(text, offset + 1);
        const { x, y, width, height } = range.getBoundingClientRect();
        return /** @type {[number, number]} */ ([x + width / 3, y + height / 2]);
      },
      { context, name },
    );

test("the mouse opens an error's tooltip, and Escape closes it wherever the focus is", () =>
  site.visit({ code: CONFLICT, colorScheme: "dark" }, async (playground) => {
    const { page } = playground;
    await playground.finished();
    assert.equal(await page.locator(".cm-content [title]").count(), 0);
    await page.mouse.move(...(await placeOf(page, "class")));
    await assertTooltip(page, /must be resolved/);
    await assertAccessible(playground);
    await page.keyboard.press("Escape");
    assert.equal(await tooltipCount(page), 0);
  }));

test("the cursor and F8 open an error's tooltip, and Escape, leaving or typing closes it", () =>
  site.visit({ code: "say 1;\nInt.missing;" }, async (playground) => {
    const { page, editor } = playground;
    await playground.finished();
    await editor.press("ArrowDown");
    await assertTooltip(page, /No such method 'missing'/);
    await editor.press("Escape");
    await editor.press("ArrowRight");
    assert.equal(await tooltipCount(page), 0);

    for (const key of ["Escape", "ControlOrMeta+Home", "Tab", "x"]) {
      await editor.press("F8");
      await assertTooltip(page, /No such method 'missing'/);
      assert.match((await page.locator(".cm-announced").textContent()) ?? "", /No such method/);
      await editor.press(key);
      assert.equal(await tooltipCount(page), 0, key);
    }
  }));

test("F8 goes through the places of a conflict in turn", () =>
  site.visit({ code: CONFLICT }, async (playground) => {
    const { page, editor } = playground;
    await playground.finished();
    for (const [key, text] of /** @type {const} */ ([
      ["F8", /\bA\b/],
      ["F8", /\bB\b/],
      ["F8", /must be resolved/],
      ["Shift+F8", /^(?!.*must be resolved).*\bB\b/],
    ])) {
      await editor.press(key);
      await assertTooltip(page, text);
    }
  }));

test("a tap opens an error's tooltip on a phone", () =>
  site.visit({ code: CONFLICT, ...PHONE }, async (playground) => {
    await playground.finished();
    await playground.page.touchscreen.tap(...(await placeOf(playground.page, "class")));
    await assertTooltip(playground.page, /must be resolved/);
    await assertAccessible(playground);
  }));

/** Moves the mouse to a name, and gives its hint. @param {Page} page @param {string} context */
async function hover(page, context, name = context) {
  await page.mouse.move(...(await placeOf(page, context, name)));
  const hint = page.locator(".name-hint", { has: page.locator("code", { hasText: name }) });
  await hint.waitFor();
  return {
    title: await hint.locator("code").textContent(),
    lines: await hint.locator("p").allTextContents(),
  };
}

/** The line where the selection starts, if the editor has the focus. @param {Playground} playground */
const cursorLine = ({ editor }) =>
  editor.evaluate((editor) => {
    if (!editor.matches(":focus")) return null;
    const start = getSelection()?.getRangeAt(0).startContainer ?? null;
    return [...editor.children].find((line) => line.contains(start))?.textContent.trim();
  });

/** Opens library.raku, and scrolls to its calls. @type {typeof site.visit} */
const visitLibrary = (options, visit) =>
  site.visit({ code: LIBRARY, ...options }, async (playground) => {
    await playground.finished();
    await playground.editor.press("ControlOrMeta+End");
    await visit(playground);
  });

const KEY_DECLARATION = "method key { self.^name ~ '#' ~ $!id }";

test("the mouse shows what a method or a type is, and where it comes from", () =>
  visitLibrary({}, async (playground) => {
    const { page } = playground;
    const { title, lines } = await hover(page, "say $e.key", "key");
    assert.equal(title, "method key");
    assert.match(lines.join("\n"), /\bIdentified\b/);
    await assertTooltip(page, /method key/);
    await assertAccessible(playground);
    assert.equal((await hover(page, "class Book is Product", "Product")).title, "class Product");
    await page.keyboard.type("#");
    assert.equal(await tooltipCount(page), 0);
  }));

test("a hint is about the right name after an emoji, and markup in it stays text", () =>
  site.visit(
    { code: "say '🦋🦋'; role R[$x] { method é { } }\nclass Ünï does R['<img src=x>'] { }" },
    async (playground) => {
      const { page } = playground;
      await playground.finished();
      assert.equal((await hover(page, "Ünï")).title, "class Ünï");
      assert.equal(await page.locator(".name-hint img").count(), 0);
      await playground.press("Go to declaration");
      await becomes(() => cursorLine(playground), "class Ünï does R['<img src=x>'] { }");
    },
  ));

/** @type {Record<string, (playground: Playground) => Promise<void>>} */
const WAYS_TO_A_DECLARATION = {
  async F12({ page }) {
    await page.mouse.click(...(await placeOf(page, "say $e.key", "key")));
    await page.keyboard.press("F12");
  },
  async "a click with Control"({ page }) {
    await page.keyboard.down("ControlOrMeta");
    await page.mouse.click(...(await placeOf(page, "say $e.key", "key")));
    await page.keyboard.up("ControlOrMeta");
  },
  async "the hint's button"(playground) {
    await hover(playground.page, "say $e.key", "key");
    await playground.press("Go to declaration");
  },
};

for (const [way, go] of Object.entries(WAYS_TO_A_DECLARATION)) {
  test(`${way} goes to a method's declaration`, () =>
    visitLibrary({}, async (playground) => {
      await go(playground);
      await becomes(() => cursorLine(playground), KEY_DECLARATION);
      assert.equal(await tooltipCount(playground.page), 0);
    }));
}

test("Control and I open a hint, which a screen reader hears and Escape closes", () =>
  site.visit({ code: "class Cat { }\nsay Cat" }, async (playground) => {
    const { page, editor } = playground;
    await playground.finished();
    await editor.press("ControlOrMeta+End");
    await editor.press("ControlOrMeta+i");
    await assertTooltip(page, /class Cat/);
    assert.match((await page.locator(".cm-announced").textContent()) ?? "", /^class Cat/);
    await editor.press("Escape");
    assert.equal(await tooltipCount(page), 0);
  }));

test("a tap opens a hint on a phone, and another goes to the declaration", () =>
  visitLibrary(PHONE, async (playground) => {
    const { page } = playground;
    await page.touchscreen.tap(...(await placeOf(page, "say $e.key", "key")));
    await assertTooltip(page, /method key/);
    await page.getByRole("button", { name: "Go to declaration" }).tap();
    await becomes(() => cursorLine(playground), KEY_DECLARATION);
  }));

test("the cursor on a type's name selects its shape", () =>
  site.visit({ code: SHOP }, async (playground) => {
    const { page } = playground;
    await playground.press("Hierarchy");
    await playground.finished();
    /** @param {string} name */
    const selects = (name) =>
      becomes(async () => (await marked(page, "[data-testid=graph] .qd-selected")).includes(name), true);
    await page.mouse.click(...(await placeOf(page, "class Admin", "Admin")));
    await selects("Admin");
    for (const key of ["ControlOrMeta+Home", ...Array(6).fill("ArrowRight")]) await page.keyboard.press(key);
    await selects("Identifiable");
    assert.match((await cursorLine(playground)) ?? "", /^role Identifiable/);
  }));

/** @param {Page} page */
const offered = (page) => page.locator(".cm-completionLabel").allTextContents();

/** Types `text` on a new last line, once completion has been downloaded. @param {Playground} playground @param {string} text */
async function typeAtEnd(playground, text) {
  await playground.finished();
  await playground.editor.press("ControlOrMeta+End");
  await playground.editor.and(playground.page.locator("[aria-autocomplete]")).waitFor();
  await playground.page.keyboard.type(`\n${text}`);
}

for (const [what, typed, options, completed] of /** @type {const} */ ([
  ["a type", "say Repo", ["Repository", "UserRepo", "OrderRepo"], "say Repository"],
  [
    "a role before a class",
    "class C does Co",
    ["Comparable", "Container", "Code", "Cool"],
    "class C does Comparable",
  ],
  ["a metamethod", "say User.^mr", ["mro", "mro_unhidden"], "say User.^mro"],
  ["a trait", "my $x is requ", ["required"], "my $x is required"],
])) {
  test(`completion offers ${what}, and Tab takes the first`, () =>
    site.visit({ code: SHOP }, async (playground) => {
      const { page } = playground;
      await typeAtEnd(playground, typed);
      await becomes(async () => (await offered(page)).slice(0, options.length), options);
      await assertAccessible(playground);
      await page.keyboard.press("Tab");
      assert.equal(await cursorLine(playground), completed);
    }));
}

test("completion still knows the program's types while it does not parse", () =>
  site.visit({ code: SHOP }, async (playground) => {
    const { page } = playground;
    await typeAtEnd(playground, "class C { also does");
    await page.locator(".cm-lintRange-error").first().waitFor();
    await page.keyboard.type(" Time");
    await becomes(() => offered(page), ["Timestamped"]);
  }));

test("Enter breaks the line unless an arrow key has chosen a completion", () =>
  site.visit({ code: "class Animal { }", colorScheme: "dark" }, async (playground) => {
    const { page } = playground;
    for (const keys of [["Enter"], ["ArrowDown", "Enter"]]) {
      await typeAtEnd(playground, "say Ani");
      await becomes(() => offered(page), ["Animal"]);
      for (const key of keys) await page.keyboard.press(key);
    }
    assert.equal(await playground.program(), "class Animal { }\nsay Ani\n\nsay Animal");
  }));

test("completion keeps out of comments, strings, variables and new names", () =>
  site.visit({ code: "class Animal { }" }, async (playground) => {
    const { page } = playground;
    for (const text of ["# Ani", "my $Ani", "say 1.Ani", "class Ani", "say 'Ani"]) {
      await typeAtEnd(playground, text);
      await page.keyboard.press("Control+Space");
      // Nothing marks that a list was not opened, so this outwaits CodeMirror's delay.
      await page.waitForTimeout(300);
      assert.deepEqual(await offered(page), [], text);
    }
  }));

for (const [model, code, typed, options] of /** @type {const} */ ([
  ["smop", "class A { }", "A.^pi", ["pile"]],
  ["parrot", ".sub main :main\n$P0 = newclass 'Animal'\n.end", "$P1 = new 'Ani", ["Animal"]],
  ["scheme", "(import (rnrs) (clos user))\n(define-class <animal> () ())", "(make <anim", ["<animal>"]],
])) {
  test(`completion follows the model: ${model}`, () =>
    site.visit({ code, hash: `&model=${model}` }, async (playground) => {
      await typeAtEnd(playground, typed);
      await becomes(() => offered(playground.page), options);
    }));
}

test("the engine has every type, metamethod and trait that completion offers", () => {
  const { types, metamethods, traits } = vocabulary;
  const uses = `class A is hidden is export { has $.a is built is default(1) is required is rw }
    sub f($a is copy, $b is raw, $c is readonly) { }`;
  assert.equal(
    uses
      .match(/(?<=is )\w+/g)
      ?.sort()
      .join(" "),
    traits,
  );
  const code = `
    role R { }; class C does R { }; subset S of Int; enum E <e>;
    my @hows = (C, R, R.^candidates[0], Positional[Int], S, E, Int:D, Int(Str)).map({ .HOW });
    for <${metamethods.raku}> -> $name { say $name unless @hows.first(*.^can($name)) }
    ${Object.values(types).join(" ").replace(/\S+/g, "$&.^name;")}
    ${uses}
    say 'checked';`;
  return site.visit({ code }, async (playground) =>
    assert.equal(await playground.read("output"), "checked\n"),
  );
});

test("an embed has hints and completion, under the guide's policy", async (context) => {
  const host = await startHost();
  context.after(() => host.stop());
  const body = `${host.script}<quadrinity-playground autorun>class Animal { }; say Animal</quadrinity-playground>`;
  await host.visit({ body, policy: host.snippet("http", "script-src") }, async (page) => {
    const playground = new Playground(page);
    await playground.finished();
    assert.equal((await hover(page, "say Animal", "Animal")).title, "class Animal");
    await assertTooltip(page, /class Animal/);
    await typeAtEnd(playground, "say Ani");
    await assertTooltip(page, /^Animal/);
    assert.deepEqual(await page.evaluate("violations"), []);
  });
});
