// Writes embed.js, and the folder embed/ with what only embedding needs.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** @param {string} site */
export async function bundleEmbed(site) {
  const common = { bundle: true, minify: true, target: "es2022", outdir: site };
  await build({
    ...common,
    entryPoints: { embed: "web/js/embed/loader.ts", "embed/frame": "web/js/embed/frame.ts" },
    format: "iife",
  });
  await build({
    ...common,
    entryPoints: {
      "embed/app": "web/js/embed/app.ts",
      "embed/editor-help": "web/js/editor/help.ts",
      "embed/style": "static/styles/embed.css",
    },
    // As in bundle.js.
    splitting: true,
    chunkNames: "embed/editor",
    external: ["../page.js"],
    format: "esm",
  });
  for (const page of ["demo.html", "frame.html"]) {
    copyFileSync(join("static/embed", page), join(site, "embed", page));
  }
}
