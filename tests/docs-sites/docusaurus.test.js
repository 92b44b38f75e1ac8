import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { prints, startHost } from "../browser/embed-host.js";
import { fence, followsTheme, generate, OTHER, RAKU, runBlocks, SCHEME, turnPage } from "./reader.js";

const host = await startHost(["docs-sites.md"]);
after(() => host.stop());

const base = new URL("docusaurus/build/", host.address);
const CONFIG = `export default {
  title: "Site", url: "${base.origin}", baseUrl: "${base.pathname}", trailingSlash: true,
  presets: [["classic", { docs: { routeBasePath: "/" }, blog: false }]],
  themeConfig: { navbar: { title: "Site" }, prism: { additionalLanguages: ["scheme"] } },
  ${host.snippet("js")}
};`;

test("Docusaurus with line numbers, hydration, page turns and its themes", async () => {
  const folder = join(host.folder, "docusaurus");
  host.write("docusaurus/package.json", "{}");
  host.write("docusaurus/docusaurus.config.js", CONFIG);
  const blocks = fence(RAKU) + fence(RAKU, ' showLineNumbers title="r.raku" {2}') + fence(OTHER);
  host.write("docusaurus/docs/index.md", `# Roles\n\nOn to [Slots](slots.mdx).\n\n${blocks}`);
  const more = fence(SCHEME, " showLineNumbers") + fence(OTHER) + host.snippet("mdx");
  host.write("docusaurus/docs/slots.mdx", `# Slots\n\nBack to [Roles](index.md).\n\n${more}\n`);
  assert(process.env.DOCUSAURUS_MODULES, "tools/checks/docs-sites.sh runs this test");
  symlinkSync(process.env.DOCUSAURUS_MODULES, join(folder, "node_modules"));
  // Webpack would keep its cache among the shared modules, for a site that is about to be deleted.
  process.env.DOCUSAURUS_NO_PERSISTENT_CACHE = "true";
  await generate(folder, "node_modules/.bin/docusaurus", "build", "--no-minify");
  // Deferred scripts run in order, and React's must be able to wait for embed.js.
  const html = readFileSync(join(folder, "build/index.html"), "utf8");
  const unordered = html.replace(/(assets\/js\/main\.[^>]*) defer(="defer")?/, "$1 async");
  assert.notEqual(unordered, html);
  host.write("docusaurus/build/index.html", unordered);

  await host.visit({ path: "docusaurus/build/" }, async (page) => {
    /** React reports a failed hydration only in the console. @type {string[]} */
    const errors = [];
    page.on("console", (message) => /React|hydrat/i.test(message.text()) && errors.push(message.text()));
    // The hard order: embed.js runs before React does.
    await page.route("**/assets/js/main.*", async (route) => {
      await page.waitForFunction("customElements.get('quadrinity-playground')");
      await route.continue();
    });
    // A narrower window has no theme switch.
    await page.setViewportSize({ width: 1200, height: 900 });
    await page.reload();
    await runBlocks(page, "article", [RAKU, RAKU]);
    await turnPage(page, "Slots");
    await runBlocks(page, "article", [SCHEME]);
    await prints(page.locator("[view=hierarchy]"), "((A) (Any) (Mu))\n");
    await turnPage(page, "Roles");
    await runBlocks(page, "article", [RAKU, RAKU]);

    await page.goto(`${base}slots/`);
    await runBlocks(page, "article", [SCHEME]);
    await prints(page.locator("[view=hierarchy]"), "((A) (Any) (Mu))\n");
    await followsTheme(page, () => page.getByRole("button", { name: /dark and light mode/ }).click());
    assert.equal(await page.locator("article .theme-code-block:visible").count(), 1);
    assert.deepEqual(errors, []);
  });
});
