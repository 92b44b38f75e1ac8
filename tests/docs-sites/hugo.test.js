import { join } from "node:path";
import { after, test } from "node:test";
import { startHost } from "../browser/embed-host.js";
import { fence, followsTheme, generate, OTHER, RAKU, runBlocks, SCHEME } from "./reader.js";

const host = await startHost(["docs-sites.md"]);
after(() => host.stop());

const LAYOUT = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
  <title>Roles</title><link rel="stylesheet" href="syntax.css">${host.snippet("html", "data-lang")}
  <main>{{ .Content }}</main>`;
const PAGE = [
  "Some text.\n\n",
  fence(RAKU),
  fence(RAKU, " {linenos=inline,linenostart=8,hl_lines=[2]}"),
  fence(RAKU, " {linenos=table,anchorlinenos=true,hl_lines=[2]}"),
  fence(SCHEME, " {linenos=table}"),
  fence(OTHER),
];

// Hugo's default style is dark, whatever the page is.
for (const name of ["styles", "classes"]) {
  test(`Hugo with ${name}, and inline and table line numbers`, async () => {
    host.write(`${name}/hugo.toml`, `markup.highlight.noClasses = ${name === "styles"}\n`);
    host.write(`${name}/layouts/home.html`, LAYOUT);
    host.write(`${name}/content/_index.md`, PAGE.join(""));
    const folder = join(host.folder, name);
    const { stdout } = await generate(folder, "hugo", "gen", "chromastyles", "--style=monokai");
    host.write(`${name}/static/syntax.css`, stdout);
    await generate(folder, "hugo", "--minify");
    await host.visit({ path: `${name}/public/` }, async (page) => {
      await runBlocks(page, "main", [RAKU, RAKU, RAKU, SCHEME]);
      await followsTheme(page, () => page.emulateMedia({ colorScheme: "dark" }));
    });
  });
}
