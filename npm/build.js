// Fills npm/dist: a copy of the built site, which has the element and the engine, and the API beside it.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const site = process.argv[2] ?? "dist";
const outdir = "npm/dist";

rmSync(outdir, { recursive: true, force: true });
cpSync(site, outdir, { recursive: true });
// npm packs no links.
copyFileSync("LICENSE", "npm/LICENSE");

// The worker's classic script keeps its instance in variables of its own. In a function, each call starts afresh.
const glue = `export default function () {\n${readFileSync(join(site, "engine.js"))}\nreturn wasm_bindgen;\n}`;

await build({
  entryPoints: ["npm/src/api.ts"],
  bundle: true,
  format: "esm",
  target: "es2022",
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

execFileSync("npx", ["--no-install", "tsc", "--project", "npm"], { stdio: "inherit" });
for (const internal of ["arguments", "engine"]) rmSync(join(outdir, `${internal}.d.ts`));
