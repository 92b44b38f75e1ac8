import { join } from "node:path";
import { after, test } from "node:test";
import { startHost } from "../browser/embed-host.js";
import { followsTheme, generate, OTHER, RAKU, runBlocks, SCHEME } from "./reader.js";

const host = await startHost(["docs-sites.md"]);
after(() => host.stop());

/** @param {import("./reader.js").Example} example @param {string[]} options */
const block = ({ language, source }, ...options) =>
  `.. code-block:: ${language}\n${[...options, "", source].join("\n").replace(/^/gm, "   ")}\n\n`;

const session = { language: "console", source: "$ say 6 * 7;\n42", output: "42\n" };
const PAGE = [
  "Roles\n=====\n\nSome text.\n\n",
  block(RAKU),
  block(RAKU, ":linenos:", ":lineno-start: 8", ":emphasize-lines: 2", ":caption: r.raku"),
  block(SCHEME, ":linenos:"),
  block(session, ":class: highlight-raku"),
  block(OTHER),
];

for (const [theme, style] of [
  ["alabaster", "inline"],
  ["furo", "inline"],
  ["furo", "table"],
]) {
  test(`Sphinx with ${theme}, ${style} line numbers, copy buttons and a prompt`, async () => {
    const name = `${theme}-${style}`;
    const settings = `html_theme = "${theme}"\nhtml_codeblock_linenos_style = "${style}"\nextensions = ["sphinx_copybutton"]`;
    host.write(`${name}/conf.py`, `${settings}\n${host.snippet("python")}\n`);
    host.write(`${name}/index.rst`, PAGE.join(""));
    await generate(join(host.folder, name), "sphinx-build", "--fail-on-warning", ".", "site");
    await host.visit({ path: `${name}/site/` }, async (page) => {
      await page.locator(".copybtn").first().waitFor({ state: "attached" });
      await runBlocks(page, "#roles", [RAKU, RAKU, SCHEME, { ...session, source: "say 6 * 7;" }]);
      if (theme === "furo") await followsTheme(page, () => page.locator(".theme-toggle:visible").click());
    });
  });
}
