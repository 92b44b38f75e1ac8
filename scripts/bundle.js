// A Trunk hook: bundles the scripts, styles and lessons into the site that Trunk is assembling.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundleEmbed } from "./bundle-embed.js";

const outdir = process.env.TRUNK_STAGING_DIR;
if (!outdir) throw new Error("Trunk runs this script: use ./dev build");

await build({
  entryPoints: { main: "web/js/main.ts", worker: "web/js/worker.ts", style: "static/styles/index.css" },
  // wasm-bindgen writes this one.
  external: ["./page.js"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir,
});
await bundleEmbed(outdir);

writeFileSync(`${outdir}/lessons.json`, execFileSync(process.execPath, ["scripts/lessons.js"]));
