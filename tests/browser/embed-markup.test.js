// data-selector on the markup of each generator, cut down from what tests/docs-sites/ builds.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { becomes, isDark, press, prints, startHost } from "./embed-host.js";

const host = await startHost();
after(() => host.stop());

/** @param {string} selector */
const script = (selector) => host.script.replace("<script", `<script data-selector="${selector}"`);

const LINES = ["(display", "", "  7)"];
const CODE = LINES.join("\n");
/** @param {(line: string, number: number) => string} mark */
const lines = (mark) => LINES.map((line, index) => mark(line, index + 1)).join("");
const DARK = 'style="color: #f8f8f2; background: #272822"';
const COPY = "<button><svg><title>Copy to clipboard</title></svg></button>";

/** Each has a block of Scheme, and the selectors that must find it. */
const MARKUP = {
  "Sphinx's inline numbers": [
    `<div class="highlight-scheme notranslate"><div class="highlight"><pre><span></span>${lines((line, n) => `<span class="linenos">${n}</span>${line}\n`)}</pre>${COPY}</div></div>`,
    ".highlight-scheme",
    ".highlight-scheme pre",
  ],
  "Sphinx's table, with a copy button in each cell": [
    `<div class="highlight-scheme"><div class="highlight"><table class="highlighttable"><tr><td class="linenos"><div><pre>1\n2\n3</pre>${COPY}</div><td class="code"><div><pre>${CODE}</pre>${COPY}</div></table></div></div>`,
    ".highlight-scheme",
    ".highlight-scheme pre",
  ],
  "a prompt and an answer": [
    `<div class="highlight-scheme"><pre><span class="gp">&gt; </span>${CODE}\n<span class="go">7</span></pre></div>`,
    ".highlight-scheme",
  ],
  "Material's table, with a title and an annotation": [
    `<div class="language-scheme highlight"><table class="highlighttable"><tr><th colspan="2" class="filename">a.scm<tr><td class="linenos"><pre>1\n2\n3</pre><td class="code"><div><pre>${COPY}<code>${CODE}<aside class="md-annotation"><p>Seven.</p></aside></code></pre></div></table></div>`,
    ".language-scheme",
    ".language-scheme code",
  ],
  "Hugo's inline numbers, with styles": [
    `<div class="highlight"><pre ${DARK}><code class="language-scheme" data-lang="scheme">${lines((line, n) => `<span style="display:flex"><span style="user-select:none">${n}</span><span>${line}\n</span></span>`)}</code></pre></div>`,
    "code.language-scheme",
  ],
  "Hugo's inline numbers, with classes": [
    `<div class="highlight"><pre class="chroma"><code data-lang="scheme">${lines((line, n) => `<span class="line"><span class="ln">${n}</span><span class="cl">${line}\n</span></span>`)}</code></pre></div>`,
    "code[data-lang=scheme]",
  ],
  "Hugo's table": [
    `<div class="highlight"><div ${DARK}><table><tr><td><pre><code>1\n2\n3\n</code></pre><td><pre><code class="language-scheme">${CODE}</code></pre></table></div></div>`,
    "code.language-scheme",
    "pre",
  ],
  "Docusaurus' lines": [
    `<div class="language-scheme theme-code-block" ${DARK}><div>a.scm</div><div><pre class="prism-code language-scheme"><code>${lines((line) => `<div class="token-line"><span>${line}</span><br></div>`)}</code></pre><div>${COPY}</div></div></div>`,
    ".language-scheme",
    "pre.language-scheme",
  ],
  "mdBook's hidden line": [
    `<pre><div class="buttons">${COPY}</div><code class="language-scheme"><span class="boring" style="display: none">(display\n</span>\n  7)</code></pre>`,
    "code.language-scheme",
  ],
};

for (const [name, [markup, ...selectors]] of Object.entries(MARKUP)) {
  test(`${name}: a light playground with the bare program replaces the whole block`, async () => {
    for (const selector of selectors) {
      await host.visit({ body: `${script(selector)}<main>${markup}</main>` }, async (page) => {
        await press(page.locator(".quadrinity-run"), "Run");
        const example = page.locator("main > quadrinity-playground");
        await prints(example, "7");
        assert.equal(await page.evaluate("runs[0].source"), CODE);
        assert(!(await isDark(example)));
        assert.equal(await page.locator("main > :visible").count(), 1);
      });
    }
  });
}

test("the author's own table, prose and inline code are left alone, and two scripts make one button", () => {
  const block = `<pre><code>${CODE}</code></pre>`;
  const body = `${script("code")}${script("pre")}
    <div class="language-scheme"><p>Use <code>display</code>.</p>${block}</div>
    <table><tr><td>1<td class="language-scheme">${block}</table>`;
  return host.visit({ body }, async (page) => {
    assert.equal(await page.locator(".quadrinity-run").count(), 2);
    for (const parent of ["div", "td"]) {
      await press(page.locator(`${parent} > .quadrinity-run`), "Run");
      await prints(page.locator(`${parent} > quadrinity-playground`), "7");
    }
    assert.equal(await page.locator(".quadrinity-run").count(), 0);
    assert(await page.getByText("Use display.").isVisible());
  });
});

test("options come from any layer of the block, but not from the page around it", () => {
  const body = `${script("code")}<div data-theme="dark" data-model="cobol">
    <div class="highlight" data-height="400"><pre><code data-model="scheme">${CODE}</code></pre></div></div>`;
  return host.visit({ body }, async (page) => {
    await press(page.locator(".quadrinity-run"), "Run");
    const example = page.locator("quadrinity-playground");
    await prints(example, "7");
    assert.deepEqual([await example.getAttribute("height"), await isDark(example)], ["400", false]);
  });
});

test("a page that React has yet to hydrate gets its buttons afterwards", () => {
  const body = `<html data-has-hydrated="false">${script("code")}<pre><code>say 1</code></pre>`;
  return host.visit({ body }, async (page) => {
    assert.equal(await page.locator(".quadrinity-run").count(), 0);
    await page.evaluate("document.documentElement.dataset.hasHydrated = true");
    await becomes(() => page.locator(".quadrinity-run").count(), 1);
  });
});

test("a selector that finds nothing is reported, unless the page has only other languages", async () => {
  const spy = "<script>var warnings = []; console.warn = (text) => warnings.push(text)</script>";
  const warning =
    'Quadrinity: data-selector="code.language-raku" matches no code block on this page, such as';
  for (const [name, warnings] of Object.entries({
    highlight: [warning],
    "language-raku": [warning],
    "language-sh": [],
  })) {
    const body = `${spy}${script("code.language-raku")}<div class="${name}"><pre><code>say 1</code></pre></div>`;
    await host.visit({ body }, async (page) => assert.deepEqual(await page.evaluate("warnings"), warnings));
  }
});
