// <quadrinity-playground> on a page of another origin.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { brotliCompressSync } from "node:zlib";
import { becomes, isDark, press, prints, startHost } from "./embed-host.js";
import { assertAccessible, DIST, Playground } from "./site.js";

const host = await startHost();
after(() => host.stop());

/** @param {string} attributes @param {string} code */
const element = (attributes, code) => `<quadrinity-playground ${attributes}>${code}</quadrinity-playground>`;

/** Without a value, removes it. @param {import("./embed-host.js").Locator} target @param {string} name @param {string} [value] */
const set = (target, name, value) =>
  target.evaluate(
    (target, { name, value }) =>
      value === undefined ? target.removeAttribute(name) : target.setAttribute(name, value),
    { name, value },
  );

test("embed.js is at most 5 KB in brotli", () => {
  const { length } = brotliCompressSync(readFileSync(join(DIST, "embed.js")));
  assert(length <= 5000, `it is ${length} bytes`);
});

test("the guide's element runs under the guide's policy, tells its listener and links to the playground", () =>
  host.visit(
    { body: host.snippet("html", "<quadrinity-playground"), policy: host.snippet("http", "script-src") },
    async (page) => {
      const example = page.locator("quadrinity-playground");
      await prints(example, "42\n");
      assert.equal(await example.locator("[data-kind=concretization]").count(), 1);
      const source = "role R[::T] { has T $.a }\nclass C does R[Int] { }\nsay C.new(a => 42).a;";
      await press(example, "Hierarchy");
      await example.locator("[data-progress=finished] [data-view=hierarchy]").waitFor();
      assert.deepEqual(await page.evaluate("runs"), [
        { id: "", status: "success", source, output: "42\n", error_output: "", diagnostics: [] },
      ]);

      await page.evaluate(host.snippet("js", "addEventListener"));
      const logged = page.waitForEvent("console", (message) => message.type() === "log");
      await new Playground(page).paste("say 1 + 1; die 'no'");
      assert.equal((await logged).text(), "failed 2\n");
      await example.locator(".cm-lintRange-error").first().waitFor();
      assert.deepEqual(await page.evaluate("violations"), []);

      const stored = `Promise.all([navigator.serviceWorker.getRegistrations(), caches.keys(), indexedDB.databases()])
        .then((lists) => [...lists, localStorage, sessionStorage, document.cookie].map((list) => list.length))`;
      assert.deepEqual(await page.evaluate(stored), [0, 0, 0, 0, 0, 0]);

      const [opened] = await Promise.all([
        page.context().waitForEvent("page"),
        example.getByRole("link").click(),
      ]);
      assert.equal(await new Playground(opened).read("output"), "2\n");
      assert.equal(await opened.locator("[data-view=hierarchy]").count(), 1);
    },
  ));

test("changing an attribute takes effect, and the reader's edits outlast that and removal", () => {
  host.write("program.scm", "\ufeff(display 7)\r\n");
  return host.visit({ body: host.script + element("", "\n\t\tsay 1;\n\t\t  say 2;\n\t") }, async (page) => {
    const example = page.locator("quadrinity-playground");
    const playground = new Playground(page);
    assert.equal(await example.locator(".listing").textContent(), "say 1;\n  say 2;");
    await becomes(async () => host.fetched.includes("engine-raku_bg.wasm"), true);
    assert.deepEqual(await page.evaluate("runs"), []);
    await set(example, "autorun", "");
    await prints(example, "1\n2\n");

    const edited = "class A { }; say 'edited'";
    await playground.paste(edited);
    await prints(example, "edited\n");
    await set(example, "view", "hierarchy");
    await example.locator("[data-view=hierarchy]").waitFor();
    await set(example, "step", "1");
    await example.getByText("Step 1 of").waitFor();
    await set(example, "step");
    await prints(example, "edited\n");

    await example.evaluate(async (example) => {
      example.remove();
      await new Promise((resolve) => setTimeout(resolve));
      if (example.shadowRoot?.querySelector(".playground")) throw new Error("it was left running");
      document.body.append(example);
    });
    await prints(example, "edited\n");
    await press(example, "Reset");
    await prints(example, "1\n2\n");

    await set(example, "height", "700");
    assert.equal((await example.boundingBox())?.height, 700);
    await set(example, "theme", "dark");
    assert(await isDark(example));
    await set(example, "readonly", "");
    await example.locator(".readonly [data-progress=finished]").waitFor();
    await playground.paste("say 3");
    assert.equal(await playground.program(), "say 1;\n  say 2;");

    await set(example, "model", "cobol");
    await example.getByText("there is no model “cobol”").waitFor();
    assert(await example.locator(".listing").isVisible());
    await set(example, "model", "scheme");
    await set(example, "src", "absent.scm");
    await example.getByText("absent.scm answered 404").waitFor();
    await set(example, "src", "program.scm");
    await prints(example, "7");
    await set(example, "src");
    await example.evaluate((example) => example.replaceChildren("(display 8)"));
    await prints(example, "8");
  });
});

test("the extension of src chooses the model, unless the author does", () =>
  host.visit({ body: host.script + element("autorun", "") }, async (page) => {
    const example = page.locator("quadrinity-playground");
    const scheme = ["scm", "SLS", "ss?v=1.raku", "sps#top", "sld"];
    const raku = ["raku", "RakuMod", "rakutest", "pm6", "p6", "t?from=a.scm"];
    // In turn, so that no file gets by on the model of the one before.
    for (const [n, ending] of raku.flatMap((ending, n) => [ending, ...scheme.slice(n, n + 1)]).entries()) {
      host.write(
        `a.${ending.replace(/[?#].*/, "")}`,
        scheme.includes(ending) ? `(display ${n})` : `print ${n}`,
      );
      await set(example, "src", `a.${ending}`);
      await prints(example, `${n}`);
    }
    host.write("really-raku.scm", "print 'chosen'");
    await set(example, "model", "raku");
    await set(example, "src", "really-raku.scm");
    await prints(example, "chosen");
  }));

test("a view of another model is named, and the example still runs", () =>
  host.visit({ body: host.script + element('autorun view="storage"', "say 1") }, async (page) => {
    const example = page.locator("quadrinity-playground");
    const message = example.locator(".foot .status");
    await prints(example, "1\n");
    assert.equal(await message.textContent(), "The model “raku” has no view “storage”.");
    await set(example, "model", "smop");
    await example.locator("[data-view=storage]").waitFor();
    assert.equal(await message.textContent(), "");
  }));

test("twenty elements load when near, share one download and one worker, and outlive a runaway", () => {
  const twenty = Array.from({ length: 20 }, (_, n) => element(`id="e${n}" autorun height="60"`, `say ${n}`));
  const runaway = element('id="runaway"', "say 'before'; loop { }");
  const body = `${host.script}<div style="height: 3000px"></div>${runaway}<div style="columns: 2">${twenty.join("")}</div>`;
  return host.visit({ body }, async (page) => {
    let workers = 0;
    page.on("worker", () => workers++);
    await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 200)))");
    assert.deepEqual(host.fetched, ["embed.js"]);

    await page.locator("#e9").scrollIntoViewIfNeeded();
    await becomes(() => page.evaluate("runs.length"), 20);
    assert(await page.evaluate("runs.every(({ id, output }) => id + '\\n' === 'e' + output)"));
    assert.equal(workers, 1);

    await press(page.locator("#runaway"), "Run");
    await page.locator("#runaway").getByTestId("output").getByText("before").waitFor();
    await page.locator("#e0").evaluate((example) => example.replaceChildren("say 'meanwhile'"));
    await prints(page.locator("#e0"), "meanwhile\n");
    // By key, since the neighbours are still changing size and a click could miss.
    await page.locator("#runaway").getByRole("button", { name: "Stop", exact: true }).press("Enter");
    await page.locator("#e1").evaluate((example) => example.replaceChildren("say 'after'"));
    await becomes(
      () => page.evaluate("runs.slice(20).map(({ id, status, output }) => [id, status, output])"),
      [
        ["e0", "success", "meanwhile\n"],
        ["runaway", "stopped", "before\n"],
        ["e1", "success", "after\n"],
      ],
    );
    await becomes(async () => page.workers().length, 1);
    assert.deepEqual(host.fetched, [...new Set(host.fetched)]);
  });
});

test("it follows the host's theme, and leaves its styles, focus, scrolling, keys and address alone", () => {
  const body = `
    <style>
      body { font: italic 40px serif; letter-spacing: 9px; text-transform: uppercase; height: 3000px }
      * { --text: red }
      pre, button, svg { display: none !important }
      body.night { background: black; color: oklch(0.9 0 0) }
    </style>
    <input autofocus><p class="pane notice">Host</p>
    <script>var keys = []; addEventListener("keydown", (event) => keys.push(event.key))</script>
    ${host.script}${element("autorun", "class A { }; say 1")}`;
  return host.visit({ body }, async (page) => {
    const example = page.locator("quadrinity-playground");
    await prints(example, "1\n");
    const looks = await example.getByTestId("output").evaluate((output) => {
      const { display, fontStyle, letterSpacing, textTransform, color } = getComputedStyle(output);
      return [display, fontStyle, letterSpacing, textTransform, color];
    });
    assert.deepEqual(looks, ["block", "normal", "normal", "none", "rgb(29, 36, 48)"]);
    assert.deepEqual(
      await page.evaluate(`[document.styleSheets.length, document.adoptedStyleSheets.length,
        getComputedStyle(document.querySelector("p")).display, document.activeElement.localName, scrollY]`),
      [1, 0, "block", "input", 0],
    );

    for (const night of [true, false]) {
      await page.evaluate(`document.body.classList.toggle("night", ${night})`);
      await becomes(() => isDark(example), night);
    }

    const address = page.url();
    await page.keyboard.press("a");
    await new Playground(page).editor.press("End");
    await page.keyboard.type("2");
    await prints(example, "12\n");
    await example.getByRole("group", { name: "Graph" }).press("ArrowLeft");
    assert.deepEqual(await page.evaluate("keys"), ["a"]);
    assert.equal(page.url(), address);

    const width = async () => Math.round((await example.locator("[data-kind]").boundingBox())?.width ?? 0);
    const fitted = await width();
    await example.getByTestId("graph").hover();
    await page.mouse.wheel(0, 100);
    await page.waitForFunction("scrollY > 0");
    assert.equal(await width(), fitted);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -100);
    await becomes(async () => (await width()) > fitted, true);
    await page.keyboard.up("Control");

    await press(example, "Compare");
    const link = example.getByRole("link", { name: "Open the Sagittarius program" });
    const [opened] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
    await opened.waitForURL((url) => url.href.startsWith(`${host.site}index.html#code=`));
    assert.equal(page.url(), address);
  });
});

test("the code stays readable if loading fails, and Run tries again", () => {
  host.missing.add("embed/app.js");
  // As `quadrinity mdbook` writes it.
  const body = host.script + element('model="raku" autorun=""', "<samp>say 1&#10;</samp>");
  return host.visit({ body }, async (page) => {
    const example = page.locator("quadrinity-playground");
    await example.getByText("This example could not start").waitFor();
    assert.equal(await example.locator(".listing").innerText(), "say 1");
    host.missing.clear();
    await press(example, "Run");
    await prints(example, "1\n");
  });
});

test("markup in names, strings and output stays text in the element and its link", () => {
  const text = '</pre><script>alert(1)</script><img src=x> "&amp;" ]]> `{x}` a+b%20#&view=x\nnext';
  const source = `my $name = Q｢${text}｣;\nMetamodel::ClassHOW.new_type(:$name).^compose;\nsay $name;\ndie $name;`;
  const escaped = source.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return host.visit({ body: host.script + element("", escaped) }, async (page) => {
    const example = page.locator("quadrinity-playground");
    assert.equal(await example.locator(".listing").textContent(), source);
    await press(example, "Run");
    await prints(example, `${text}\n`);
    assert.equal(await example.locator(".notice .message").textContent(), text);
    await example.locator("[data-kind=class]").click();
    assert((await example.locator(".inspector").textContent())?.includes(text));
    assert.equal(await example.locator("script, img").count(), 0);
    const link = (await example.getByRole("link").getAttribute("href")) ?? "";
    assert.equal(decodeURIComponent(link.match(/#code=([^&]*)/)?.[1] ?? ""), source);
  });
});

test("the link has what the reader selected, until the author's program changes", () =>
  host.visit({ body: host.script + element("autorun", "class A { }; say 1") }, async (page) => {
    const example = page.locator("quadrinity-playground");
    const selection = async () => {
      const link = await example.getByRole("link", { name: "Open in the playground" }).getAttribute("href");
      return new URLSearchParams(link?.split("#")[1]).get("select");
    };
    await example.locator("[data-kind=class]").click();
    await becomes(selection, "class A");
    await example.evaluate((example) => example.replaceChildren("class A { }; say 2"));
    await prints(example, "2\n");
    assert.equal(await selection(), null);
  }));

test("the guide's iframe runs under the guide's policy", () =>
  host.visit(
    { body: host.snippet("html", "<iframe"), policy: host.snippet("http", "frame-src") },
    async (page) => {
      const example = page.frameLocator("iframe").locator("quadrinity-playground");
      await prints(example, "((A) (Any) (Mu))\n");
      assert.equal(await example.locator("[data-view=hierarchy]").count(), 1);
      assert.equal((await example.boundingBox())?.height, 680);
      assert.deepEqual(await page.evaluate("violations"), []);
      assert(!host.fetched.includes("offline.js"));
    },
  ));

test("every example of the demonstration page runs", () =>
  host.visit({ path: `${host.site}embed/demo.html` }, async (page) => {
    const examples = page.locator("quadrinity-playground");
    await prints(examples.first(), "42\n");
    await assertAccessible(new Playground(page));
    await press(examples.nth(1), "Run");
    await examples.nth(1).getByTestId("diagnostics").getByText("must be resolved").waitFor();
    await press(page.locator(".quadrinity-run"), "Run");
    await prints(examples.nth(2), "Hello\n");
    await page.locator("iframe").scrollIntoViewIfNeeded();
    await prints(page.frameLocator("iframe").locator("body"), "((B) (A) (Any) (Mu))\n");
  }));
