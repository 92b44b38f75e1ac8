// Writes embed.js, element.js, and the folder embed/ with what only embedding needs.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { COMMON, OLDER } from "./esbuild.js";

/** @param {string} site */
export async function bundleEmbed(site) {
  await build({
    ...OLDER,
    entryPoints: { embed: "web/js/embed/loader.ts", "embed/frame": "web/js/embed/frame.ts" },
    format: "iife",
    outdir: site,
  });
  await build({
    ...OLDER,
    entryPoints: { element: "web/js/embed/module.ts" },
    format: "esm",
    outdir: site,
  });
  await build({
    ...COMMON,
    entryPoints: { "embed/app": "web/js/embed/app.ts", "embed/editor": "web/js/editor/index.ts" },
    external: ["../page.js"],
    define: { FOLDER: '"../"' },
    format: "esm",
    outdir: site,
  });
  for (const page of ["demo.html", "frame.html"]) {
    copyFileSync(join("static/embed", page), join(site, "embed", page));
  }
}
