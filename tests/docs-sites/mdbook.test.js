import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startHost } from "../browser/embed-host.js";
import { DIST } from "../browser/site.js";
import { fence, followsTheme, generate, OTHER, RAKU, runBlocks, SCHEME } from "./reader.js";

const host = await startHost(["docs-sites.md"]);
after(() => host.stop());

host.write("mdbook/src/SUMMARY.md", "- [Roles](part/roles.md)\n");
const hiding = fence({ ...RAKU, source: `~${RAKU.source}` }, ",hidelines=~");
host.write("mdbook/src/part/roles.md", `# Roles\n\nSome text.\n\n${hiding}${fence(SCHEME)}${fence(OTHER)}`);
host.write("mdbook/theme/head.hbs", host.snippet("handlebars"));
cpSync(DIST, join(host.folder, "mdbook/src/quadrinity"), { recursive: true });
await generate(join(host.folder, "mdbook"), "mdbook", "build");

for (const name of ["part/roles.html", "index.html", "print.html"]) {
  test(`mdBook's ${name}, with a hidden line and its themes`, () =>
    host.visit({ path: `mdbook/book/${name}` }, async (page) => {
      await runBlocks(page, "main", [RAKU, SCHEME]);
      await followsTheme(page, async () => {
        // By key, since the menu bar slides as the page scrolls and a click could miss.
        await page.getByRole("button", { name: "Change theme" }).press("Enter");
        await page.getByRole("menuitem", { name: "Navy" }).press("Enter");
      });
    }));
}
