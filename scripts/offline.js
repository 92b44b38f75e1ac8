// Adds the service worker, which knows the full page's files.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("Trunk runs this script: use ./dev build");

const files = readdirSync(site, { recursive: true, encoding: "utf8" })
  .filter((name) => !/^(embed|offline)\b/.test(name) && statSync(join(site, name)).isFile())
  .map((name) => name.replaceAll(sep, "/"))
  .sort();
const hash = createHash("sha256");
for (const name of files) hash.update(name).update(readFileSync(join(site, name)));

await build({
  entryPoints: ["web/js/offline.ts"],
  define: { FILES: JSON.stringify(files), VERSION: JSON.stringify(hash.digest("hex").slice(0, 16)) },
  bundle: true,
  minify: true,
  target: "es2022",
  outdir: site,
});
