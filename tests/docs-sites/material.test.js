import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { startHost } from "../browser/embed-host.js";
import { fence, followsTheme, generate, OTHER, RAKU, runBlocks, SCHEME, turnPage } from "./reader.js";

const host = await startHost(["docs-sites.md"]);
after(() => host.stop());

const THEME = `
  font: false
  features: [navigation.instant, content.code.copy, content.code.annotate]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: Go dark } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: Go light } }`;

/** @param {string} name @param {string} settings */
async function build(name, settings) {
  host.write(`${name}/mkdocs.yml`, `site_name: Roles\nsite_url: ${host.address}${name}/site/\n${settings}\n`);
  host.write(`${name}/overrides/main.html`, host.snippet("jinja"));
  const blocks = fence(RAKU) + fence(RAKU, ' linenums="8" hl_lines="2" title="r.raku"') + fence(OTHER);
  host.write(`${name}/docs/index.md`, `# Roles\n\nOn to [Slots](more/slots.md).\n\n${blocks}`);
  const annotated = `${fence({ ...SCHEME, source: `${SCHEME.source};(1)!` }, ' linenums="1"')}1. Seven.\n\n`;
  host.write(
    `${name}/docs/more/slots.md`,
    `# Slots\n\nBack to [Roles](../index.md).\n\n${annotated}${fence(OTHER)}`,
  );
  await generate(join(host.folder, name), "mkdocs", "build", "--strict");
}

const recipe = host.snippet("yaml").replace("theme:", `theme:${THEME}`);

for (const style of ["table", "inline", "pymdownx-inline"]) {
  test(`Material with ${style} line numbers, instant loading and its palettes`, async () => {
    await build(
      style,
      `${recipe}\n      linenums_style: ${style}\n      anchor_linenums: true\n      line_spans: __span`,
    );
    await host.visit({ path: `${style}/site/` }, async (page) => {
      await runBlocks(page, "article", [RAKU, RAKU]);
      await turnPage(page, "Slots");
      await page.locator(".md-annotation").waitFor();
      await runBlocks(page, "article", [SCHEME]);
      await turnPage(page, "Roles");
      await runBlocks(page, "article", [RAKU, RAKU]);
      await followsTheme(page, () => page.getByTitle("Go dark").click());
    });
  });
}

test("Material without pygments_lang_class gets a warning in the console", async () => {
  await build("plain", recipe.replace("pygments_lang_class: true", "pygments_lang_class: false"));
  await host.visit({ path: "plain/site/" }, async (page) => {
    const warned = page.waitForEvent("console", (message) => message.text().startsWith("Quadrinity"));
    await page.reload();
    assert.match((await warned).text(), /matches no code block/);
  });
});
