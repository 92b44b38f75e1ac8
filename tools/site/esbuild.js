// What all of the bundles have in common.

import { build } from "esbuild";

/** The oldest that work, as in web/js/support.ts. esbuild adds the prefixes that they need. */
const BROWSERS = ["chrome123", "edge123", "firefox125", "safari17.5", "ios17.5"];

/** A stylesheet that a script imports becomes its text, bundled like any other. @type {import("esbuild").Plugin} */
const stylesAsText = {
  name: "styles-as-text",
  setup(bundle) {
    bundle.onLoad({ filter: /\.css$/ }, async ({ path, with: { type } }) => {
      if (type !== "text") return;
      const { outputFiles } = await build({ ...COMMON, entryPoints: [path], write: false });
      return { contents: outputFiles[0]?.text, loader: "text" };
    });
  },
};

export const COMMON = { bundle: true, minify: true, target: BROWSERS, plugins: [stylesAsText] };

/** For the scripts that tell the reader of an older browser, which must be able to parse them. */
export const OLDER = { ...COMMON, target: "es2022" };
