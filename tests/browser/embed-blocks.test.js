// data-selector, on sites that mdBook and MkDocs build and on markup like that of docs.raku.org.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { becomes, isDark, press, prints, startHost } from "./embed-host.js";
import { DIST, Playground } from "./site.js";

const host = await startHost();
after(() => host.stop());

const COMMAND = fileURLToPath(new URL("../../target/debug/quadrinity", import.meta.url));
const PROGRAM = 'role R {\n    method m { "<b>" ~ 1 }\n}\nsay R.m;';
const CHAPTER = `# Roles\n\n\`\`\`raku\n${PROGRAM}\n\`\`\`\n\n\`\`\`text\nNot a program.\n\`\`\`\n`;

/**
 * Checks that the page's one block looks as it does without the script, and then runs it.
 * @param {import("./embed-host.js").Page} page
 * @param {string} selector
 */
async function runBlock(page, selector) {
  const block = page.locator(selector);
  const looks = async () => [await block.evaluate((block) => block.outerHTML), await block.boundingBox()];
  await page.locator(".quadrinity-run").waitFor();
  assert.deepEqual(host.fetched, ["embed.js"]);
  const upgraded = await looks();
  host.missing.add("embed.js");
  await page.reload();
  assert.equal(await page.locator(".quadrinity-run").count(), 0);
  assert.deepEqual(await looks(), upgraded);
  host.missing.clear();
  await page.reload();

  await press(page.locator(".quadrinity-run"), "Run");
  const example = page.locator("quadrinity-playground");
  await prints(example, "<b>1\n");
  assert.equal(await page.evaluate("runs[0].source"), PROGRAM);
  assert(await block.isHidden());
  return example;
}

test("a book that mdBook built", () => {
  host.write("mdbook/src/SUMMARY.md", "- [Roles](roles.md)\n- [Next](next.md)\n");
  host.write("mdbook/src/roles.md", CHAPTER);
  host.write("mdbook/theme/head.hbs", host.snippet("html", "code.language-raku"));
  execFileSync("mdbook", ["build"], { cwd: join(host.folder, "mdbook"), stdio: "pipe" });
  return host.visit({ path: "mdbook/book/roles.html" }, async (page) => {
    const example = await runBlock(page, "pre:has(.language-raku)");
    // To mdBook, these mean the next chapter and search.
    const { editor } = new Playground(page);
    await editor.press("ControlOrMeta+End");
    await editor.press("ArrowRight");
    await page.keyboard.type("say 2");
    await prints(example, "<b>1\n2\n");

    assert(!(await isDark(example)));
    await page.getByRole("button", { name: "Change theme" }).click();
    await page.getByRole("menuitem", { name: "Navy" }).click();
    await becomes(() => isDark(example), true);
  });
});

test("a live example that the preprocessor made", () => {
  const program = `${PROGRAM}\n\nsay '</samp> \` ]]>';`;
  host.write(
    "live/book.toml",
    `[preprocessor.quadrinity]\ncommand = "'${COMMAND}' mdbook"\nembed = "${host.site}embed.js"\n`,
  );
  host.write("live/src/SUMMARY.md", "- [Roles](roles.md)\n");
  host.write("live/src/roles.md", `\`\`\`raku,quadrinity,live,autorun\n${program}\n\`\`\`\n`);
  execFileSync("mdbook", ["build"], { cwd: join(host.folder, "live"), stdio: "pipe" });
  return host.visit({ path: "live/book/roles.html" }, (page) =>
    prints(page.locator("quadrinity-playground"), "<b>1\n</samp> ` ]]>\n"),
  );
});

test("a live example in a subfolder finds the book's own copy of the site from each page that shows it", async () => {
  const settings = `command = "'${COMMAND}' mdbook"\nembed = "quadrinity/embed.js"`;
  host.write("nested/book.toml", `[preprocessor.quadrinity]\n${settings}\n`);
  host.write("nested/src/SUMMARY.md", "- [One](a/b/one.md)\n- [Two](a/two.md)\n");
  host.write("nested/src/a/b/one.md", "```raku,quadrinity,live,autorun\nsay 1\n```\n");
  host.write("nested/src/a/two.md", "```raku,quadrinity,live\nsay 2\n```\n");
  cpSync(DIST, join(host.folder, "nested/src/quadrinity"), { recursive: true });
  execFileSync("mdbook", ["build"], { cwd: join(host.folder, "nested"), stdio: "pipe" });
  for (const name of ["a/b/one.html", "index.html", "print.html"]) {
    await host.visit({ path: `nested/book/${name}` }, (page) =>
      prints(page.locator("quadrinity-playground").first(), "1\n"),
    );
  }
});

test("a site that MkDocs built", () => {
  // Its highlighter would come from another host.
  host.write(
    "mkdocs/mkdocs.yml",
    "site_name: Roles\ntheme: { name: mkdocs, custom_dir: overrides, highlightjs: false }\n",
  );
  host.write("mkdocs/overrides/main.html", host.snippet("jinja"));
  host.write("mkdocs/docs/roles.md", CHAPTER);
  execFileSync("mkdocs", ["build"], { cwd: join(host.folder, "mkdocs"), stdio: "pipe" });
  return host.visit({ path: "mkdocs/site/roles/" }, async (page) => {
    await runBlock(page, "pre:has(.language-raku)");
  });
});

test("the markup of docs.raku.org, also when it is added later", () => {
  const lines = PROGRAM.replaceAll("<", "&lt;")
    .split("\n")
    .map((line) => `<div class="line"><span><span>${line.replaceAll(" ", "&nbsp;")}</span></span></div>`);
  const block = (/** @type {string} */ code) => `
    <div class="raku-code raku-lang">
      <button class="copy-code" title="Copy code"><i class="far fa-clipboard"></i></button>
      <label>Raku highlighting</label>
      <div><pre class="nohighlights">${code}</pre></div>
    </div>`;
  return host.visit({ body: host.snippet("html", ".raku-code") + block(lines.join("")) }, async (page) => {
    const example = await runBlock(page, ".raku-code");
    assert.equal(await example.locator("[data-view=hierarchy]").count(), 1);

    const later = block('<span class="highlite-ROUTINE">say</span> 1;\n<span>say</span> 2;');
    await page.locator(".raku-code").evaluate((old, later) => (old.outerHTML = later), later);
    await press(page.locator(".quadrinity-run"), "Run");
    await prints(example, "1\n2\n");
  });
});
