// Fills npm/dist: a copy of the built site, and beside it the API and the element for bundlers.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { pathOf } from "../tools/site/versioning.js";
import { bundleElement } from "./bundle-element.js";

const site = process.argv[2] ?? "dist";
const outdir = "npm/dist";

rmSync(outdir, { recursive: true, force: true });
cpSync(site, outdir, { recursive: true });
// npm packs no links.
copyFileSync("LICENSE", "npm/LICENSE");

// Some bundlers leave it to the user to copy this file, so it has a name that lasts.
const wasm = readFileSync(pathOf(site, "engine_bg.wasm"));
writeFileSync(join(outdir, "engine_bg.wasm"), wasm);

// The worker's classic script keeps its instance in variables of its own. In a function, each call starts afresh.
const glue = `export default function () {\n${readFileSync(pathOf(site, "engine.js"))}\nreturn wasm_bindgen;\n}`;

await build({
  entryPoints: ["npm/src/api.ts"],
  bundle: true,
  format: "esm",
  target: "es2022",
  define: { INTEGRITY: JSON.stringify(`sha256-${createHash("sha256").update(wasm).digest("base64")}`) },
  outdir,
  plugins: [
    {
      name: "glue",
      setup(bundle) {
        bundle.onResolve({ filter: /^\.\/glue\.js$/ }, ({ path }) => ({ path, namespace: "glue" }));
        bundle.onLoad({ filter: /./, namespace: "glue" }, () => ({ contents: glue }));
      },
    },
  ],
});
await bundleElement(site, outdir);

execFileSync("npx", ["--no-install", "tsc", "--project", "npm"], { stdio: "inherit" });
for (const internal of ["arguments", "asset", "engine"]) rmSync(join(outdir, `${internal}.d.ts`));
copyFileSync("npm/src/element.d.ts", join(outdir, "element.d.ts"));
