// A Trunk hook: bundles the scripts, styles, lessons and examples into the site that Trunk is assembling.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { build } from "esbuild";
import { bundleEmbed } from "./bundle-embed.js";
import { COMMON } from "./esbuild.js";

const outdir = process.env.TRUNK_STAGING_DIR;
if (!outdir) throw new Error("Trunk runs this script: use ./dev build");

await build({
  ...COMMON,
  entryPoints: {
    main: "web/js/main.ts",
    editor: "web/js/editor/index.ts",
    project: "web/js/project.ts",
    style: "static/styles/index.css",
  },
  // Only so that main.js imports project.js, and does not include it.
  splitting: true,
  // wasm-bindgen writes this one.
  external: ["./page.js"],
  define: { FOLDER: '"./"' },
  format: "esm",
  outdir,
});
await bundleEmbed(outdir);

writeFileSync(`${outdir}/lessons.json`, execFileSync(process.execPath, ["tools/site/lessons.js"]));

const examples = readdirSync("static/examples", { recursive: true, encoding: "utf8" })
  .filter((path) => /\.(raku|smop|pir|scm)$/.test(path))
  .sort()
  .map((path) => [path.replaceAll(sep, "/"), readFileSync(join("static/examples", path), "utf8")]);
writeFileSync(`${outdir}/examples.json`, JSON.stringify(Object.fromEntries(examples)));
