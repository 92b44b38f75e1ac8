// Share links and plain links.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { find, LAPTOP, LIBRARY, seen } from "./pictures.js";
import { fixture, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const LINK = fixture("link-v1.txt").trim();

/** @param {string} json */
const linkTo = (json) => `#share=1.${deflateSync(json).toString("base64url")}`;

/** @param {import("./site.js").Playground} playground */
async function share(playground) {
  await playground.press("Share");
  return playground.page.getByLabel("Link to this program").inputValue();
}

test("a version 1 link opens its program, view and step, and sharing it makes one that does too", () =>
  site.visit({ hash: LINK, permissions: ["clipboard-read", "clipboard-write"] }, async (playground) => {
    const { page } = playground;
    assert.match(await playground.read("step"), /^Step 3 of/);
    assert.equal(await page.locator("[data-view]").getAttribute("data-view"), "concretizations");
    assert.match(await playground.program(), /🦋 from version 1/);

    const code = "role R { }; class C does R { }; say '</script> \" & % + ]]> ` 🦋\u2028'";
    await playground.paste(code);
    await playground.press("Archetypes");
    await playground.finished();
    await page.getByRole("slider").fill("2");
    const link = await share(playground);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);

    await site.visit({ hash: new URL(link).hash }, async (other) => {
      assert.match(await other.read("step"), /^Step 2 of/);
      assert.equal(await other.page.locator("[data-view]").getAttribute("data-view"), "archetypes");
      assert.equal(await other.program(), code);
    });
  }));

/** What a link must bring back. @param {import("./site.js").Playground} playground */
async function sight(playground) {
  const { page } = playground;
  const { shapes } = await seen(playground);
  const texts = await page.locator(".why-pane, .inspector, .timeline, .caption").allTextContents();
  const [question, builtins] = [page.getByLabel("Expression to explain"), page.getByLabel("Built-in types")];
  return { shapes, texts, question: await question.inputValue(), builtins: await builtins.isChecked() };
}

/** @param {import("./site.js").Playground} playground @param {string} expression */
async function ask({ page }, expression) {
  await page.getByLabel("Expression to explain").fill(expression);
  await page.keyboard.press("Enter");
  await page.locator(".verdict").waitFor();
}

/** @type {Record<string, (playground: import("./site.js").Playground) => Promise<void>>} */
const SIGHTS = {
  "a question and its answer": (playground) => ask(playground, "Ebook.new.key"),
  async "a later answer about a line of output"({ page }) {
    await page.locator("[data-line]").first().click();
    await page.getByTestId("why").getByRole("heading").nth(1).getByRole("button").click();
  },
  async "an answer that the sender has stepped away from"(playground) {
    await ask(playground, "Ebook ~~ Logger");
    await playground.press("Previous step");
  },
  async "a member that was found, with the built-in types"(playground) {
    await playground.page.getByLabel("Built-in types").check();
    await find(playground, "audit");
  },
  async "a focus"(playground) {
    await find(playground, "Customer");
    await playground.press("Focus");
  },
  async "one type's steps"(playground) {
    await find(playground, "Logger");
    await playground.page.getByLabel("Only Logger").check();
    await playground.press("Next step");
  },
};

for (const [name, arrange] of Object.entries(SIGHTS)) {
  test(`a link opens ${name}`, () =>
    site.visit({ code: LIBRARY, viewport: LAPTOP }, async (sender) => {
      const plain = await sight(sender);
      await arrange(sender);
      const sent = await sight(sender);
      assert.notDeepEqual(sent, plain);
      const { hash } = new URL(await share(sender));
      await site.visit({ hash, viewport: LAPTOP }, async (other) =>
        assert.deepEqual(await sight(other), sent),
      );
    }));
}

test("a version 2 link opens its answer, selection, focus and built-in types", () =>
  site.visit({ hash: fixture("link-v2.txt").trim() }, async (playground) => {
    const { shapes, texts, question, builtins } = await sight(playground);
    assert.deepEqual([question, builtins], ["C.new.m", true]);
    assert.match(texts.join(), /Why did \.m on C run R's method.*Focused on C/s);
    assert.deepEqual(
      shapes.filter((shape) => shape.isSelected).map((shape) => shape.name),
      ["R"],
    );
  }));

test("a plain link can ask, select and focus", () =>
  site.visit(
    { code: LIBRARY, hash: "&view=hierarchy&why=Book.new.log(1)&focus=Book&builtins" },
    async (playground) => {
      const { shapes, builtins } = await sight(playground);
      assert.ok(builtins && shapes.some(({ name, isLit }) => name === "Logger" && isLit));
      assert.ok(shapes.every(({ name }) => name !== "Customer"));
      await playground.page.goto(`${playground.page.url().replace(/&why.*/, "")}&select=Logger`);
      await playground.page.getByTestId("inspector").getByRole("heading", { name: "Logger" }).waitFor();
    },
  ));

test("Share starts to write to the clipboard during the click, as Safari demands", () => {
  const before =
    "if (window.Clipboard) Clipboard.prototype.write = async () => { window.during = window.event?.type }";
  return site.visit({ before }, async (playground) => {
    await share(playground);
    assert.equal(await playground.page.evaluate("during"), "click");
  });
});

test("a link holds the model and the slot policy", () =>
  site.visit({ code: "(display 1)", hash: "&model=scheme&slots=clos&view=slots" }, async (playground) => {
    await playground.finished();
    const link = await share(playground);
    await playground.page.getByLabel("Model", { exact: true }).selectOption("Raku");
    await playground.page.goto(link);
    assert.match(await playground.page.getByLabel("Slots", { exact: true }).inputValue(), /^clos/);
    assert.equal(
      await playground.page.getByLabel("Model", { exact: true }).inputValue(),
      "Sagittarius (Scheme)",
    );
    assert.equal(await playground.page.locator(".tabs [aria-pressed=true]").textContent(), "Slots");
  }));

test("a bad link says what is wrong, and leaves the program alone", () =>
  site.visit({ hash: LINK.slice(0, -9) }, async (playground) => {
    const { page } = playground;
    assert.match(await playground.read("notice"), /damaged.*cut short/);
    await playground.paste("say 'mine'");
    const program = { source: "x".repeat(50_000_000), model: "raku", slots: "article" };
    for (const [hash, message] of /** @type {const} */ ([
      [`${LINK.slice(0, 40)}AA${LINK.slice(42)}`, "it is damaged"],
      ["#share=1.!!!", "it is damaged"],
      ["#share=", "it is damaged"],
      [LINK.replace("=1.", "=99."), "another version"],
      [linkTo("[1, 2]"), "does not know"],
      [linkTo(JSON.stringify({ program, view: "life-cycle" })), "too long"],
      ["#code=1&model=cobol", "no model “cobol”"],
      ["#example=missing", "no example “missing”"],
      ["#what", "names no program"],
    ])) {
      await playground.press("Dismiss");
      await page.goto(site.address + hash);
      await page.getByTestId("notice").getByText(message).waitFor();
      assert.equal(await playground.read("output"), "mine\n");
    }
  }));

test("a link with any one character lost or changed, before or after packing, opens or says why not", () =>
  site.visit({ code: "" }, async ({ page }) => {
    const json = JSON.stringify({
      program: { source: "1", model: "raku", slots: "old" },
      view: "slots",
      step: 3,
    });
    /** @param {string} text */
    const spoiled = (text) =>
      [...text].flatMap((_, at) =>
        ["", '"9-{%'[at % 5]].map((other) => text.slice(0, at) + other + text.slice(at + 1)),
      );
    const packed = linkTo(json).slice("#share=".length);
    const hashes = [...spoiled(json).map(linkTo), ...spoiled(packed).map((text) => `#share=${text}`)];
    await page.locator("[data-progress=finished]").waitFor();
    const endings = await page.evaluate(async (hashes) => {
      /** @param {string} hash @param {() => string | false | undefined} ending */
      async function go(hash, ending) {
        history.replaceState(null, "", hash);
        dispatchEvent(new Event("popstate"));
        for (;;) {
          await new Promise((resolve) => setTimeout(resolve));
          const found = ending();
          if (found) return found;
        }
      }
      const isBlank = () => document.querySelector(".cm-line")?.textContent === "blank";
      const notice = () => document.querySelector("[data-testid=notice] p")?.textContent;
      const endings = new Set();
      for (const hash of hashes) {
        await go("#code=blank", () => isBlank() && !notice() && "blank");
        endings.add(await go(hash, () => notice()?.split(": ")[0] ?? (!isBlank() && "opened")));
      }
      return [...endings].sort();
    }, hashes);
    assert.deepEqual(endings, ["This link cannot be opened", "opened"]);
  }));
