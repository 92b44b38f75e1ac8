// A Trunk hook for when the site is whole.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import { build } from "esbuild";
import { minify } from "terser";
import { COMMON } from "./esbuild.js";
import { addServiceWorker } from "./offline.js";
import { sealVersion } from "./versioning.js";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("Trunk runs this script: use ./dev build");

const editor = ["editor.js", "embed/editor.js"];

// Trunk's own minifier gives up on page.js, and this one takes 2 KB more off the editor than esbuild does.
for (const path of ["page.js", "main.js", "embed/app.js", ...editor].map((name) => join(site, name))) {
  const { code = "" } = await minify(readFileSync(path, "utf8"), { module: true, compress: { passes: 2 } });
  writeFileSync(path, code);
}

for (const engine of ["engine", "engine-raku"]) {
  const banner = { js: `${readFileSync(join(site, `${engine}.js`))};` };
  const outfile = join(site, `${engine}-worker.js`);
  await build({ ...COMMON, entryPoints: ["web/js/worker.ts"], banner, outfile });
}
const engine = runInThisContext(
  `(() => { ${readFileSync(join(site, "engine.js"))}; return wasm_bindgen; })()`,
);
engine.initSync({ module: readFileSync(join(site, "engine_bg.wasm")) });
writeFileSync(join(site, "first-answer.bin"), engine.firstAnswer());

// The npm package is made from the other.
rmSync(join(site, "engine-raku.js"));

const guard = await build({ ...COMMON, entryPoints: ["web/js/guard.ts"], target: "es2015", write: false });
const index = join(site, "index.html");
// It comes before the links, whose failures it listens for.
const guarded = `</title><script>${guard.outputFiles[0]?.text.trim()}</script>`;
writeFileSync(
  index,
  readFileSync(index, "utf8").replace("</title>", () => guarded),
);

sealVersion(site);
await build({
  ...COMMON,
  entryPoints: ["web/js/embed/unversioned.ts"],
  format: "esm",
  outfile: join(site, "embed/app.js"),
});
await addServiceWorker(site);
