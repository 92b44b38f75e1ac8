// Adds the service worker, which knows the full page's files.

import { build } from "esbuild";
import { COMMON } from "./esbuild.js";
import { filesIn, versionOf } from "./versioning.js";

/** @param {string} site */
export async function addServiceWorker(site) {
  const files = filesIn(site).filter((name) => /^(index\.html|icon\.svg|v\/\w+\/[^/]+)$/.test(name));
  await build({
    ...COMMON,
    entryPoints: ["web/js/offline.ts"],
    define: { FILES: JSON.stringify(files), VERSION: JSON.stringify(versionOf(site)) },
    outdir: site,
  });
}
