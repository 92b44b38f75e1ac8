// Builds the packages, installs them outside the checkout by each route, and does the main job with each.
// `./dev check-packages` sets up the tools and runs this. Nothing is published.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { example, read } from "../../npm/tests/manual.js";
import { checkVite } from "./check-vite.js";

const CRATES = ["quadrinity-core", "quadrinity-diagram", "quadrinity"];
const INTERNAL = ["trace", "session", "syntax", "metamodel", "raku", "parrot", "scheme"].map(
  (name) => `quadrinity-${name}`,
);
const LIBRARIES = CRATES.slice(0, 2);
/** Each is installed as `vite6` and so on. */
const VITE_VERSIONS = [6, 7, 8];
const CHECKS = { cargo: checkCargo, npm: checkNpm };

const words = process.argv.slice(2);
if (words.some((word) => word !== "--debug" && !Object.hasOwn(CHECKS, word))) {
  console.error("Usage: ./dev check-packages [--debug] [cargo] [npm]");
  process.exit(2);
}
const debug = words.includes("--debug");
const parts = Object.entries(CHECKS).filter(
  ([name]) => words.includes(name) || words.length === Number(debug),
);

const checkout = process.cwd();
const { version } = JSON.parse(read("npm/package.json"));
const target = resolve(process.env.CARGO_TARGET_DIR ?? "target/check-packages");
// Each build is in a new folder, so only its dependencies can be reused.
Object.assign(process.env, {
  CARGO_TARGET_DIR: target,
  CARGO_INCREMENTAL: "0",
  CARGO_PROFILE_DEV_DEBUG: "false",
});
if (process.env.QUADRINITY_SITE) process.env.QUADRINITY_SITE = resolve(process.env.QUADRINITY_SITE);
// These reach the Trunk that npm starts in its own clone.
if (debug)
  Object.assign(process.env, { TRUNK_BUILD_RELEASE: "false", TRUNK_BUILD_CARGO_PROFILE: "browser-test" });

const work = mkdtempSync(join(tmpdir(), "quadrinity-packages-"));
try {
  const repository = join(work, "quadrinity.git");
  execute(work, "git", "clone", "--quiet", "--bare", checkout, repository);
  for (const [, check] of parts) await check(pathToFileURL(repository).href);
  announce(`Passed: ${parts.map(([name]) => name).join(" ")}`);
} finally {
  rmSync(work, { recursive: true, force: true });
}

/** @param {string} gitUrl */
function checkCargo(gitUrl) {
  announce("Packing the crates");
  // Building them unpacked, below, verifies them.
  execute(
    checkout,
    "cargo",
    "package",
    "--locked",
    "--allow-dirty",
    "--no-verify",
    ...[...INTERNAL, ...CRATES].map((name) => `-p${name}`),
  );
  const unpacked = (/** @type {string} */ name) => join(work, `${name}-${version}`);
  for (const name of [...INTERNAL, ...CRATES]) {
    execute(work, "tar", "-xzmf", join(target, "package", `${name}-${version}.crate`));
    assert.equal(readFileSync(join(unpacked(name), "LICENSE"), "utf8"), read("LICENSE"));
    assert.ok(
      INTERNAL.includes(name) || readdirSync(unpacked(name)).includes("README.md"),
      `${name} has no README`,
    );
  }

  // The packed crates ask the registry for one another.
  const patches = [...INTERNAL, ...LIBRARIES].map(
    (name) => `--config=patch.crates-io.${name}.path=${JSON.stringify(unpacked(name))}`,
  );
  announce("The command, from its package");
  useCommand("packed-command", "--path", unpacked("quadrinity"), ...patches);
  announce("The libraries, from their packages");
  useLibraries("packed-libraries", `"${version}"`, ...patches);
  announce("The command, from a git URL");
  useCommand("git-command", "--locked", "--git", gitUrl, "quadrinity");
  announce("The libraries, from a git URL");
  useLibraries("git-libraries", `{ git = "${gitUrl}" }`);
}

/** @param {string} name @param {string[]} source */
function useCommand(name, ...source) {
  const program = "role R { }; class C does R { }; say C ~~ R";
  const folder = project(name, {
    "roles.raku": program,
    "book.toml": '[preprocessor.quadrinity]\ncommand = "quadrinity mdbook"\n',
    "src/SUMMARY.md": "- [Roles](roles.md)\n",
    "src/roles.md": `~~~raku,quadrinity\n${program}\n~~~\n`,
  });
  execute(folder, "cargo", "install", "--root", ".", ...(debug ? ["--debug"] : []), ...source);
  process.env.PATH = join(folder, "bin") + delimiter + process.env.PATH;
  assert.equal(execute(folder, "bin/quadrinity", "run", "roles.raku"), "True\n");
  assert.match(execute(folder, "bin/quadrinity", "graph", "roles.raku"), /data-kind="concretization"/);
  execute(folder, "mdbook", "build");
  assert.match(readFileSync(join(folder, "book/roles.html"), "utf8"), /data-kind="concretization"/);
}

/** @param {string} name @param {string} dependency @param {string[]} flags */
function useLibraries(name, dependency, ...flags) {
  const { code, output } = example("rust");
  const dependencies = LIBRARIES.map((library) => `${library} = ${dependency}\n`).join("");
  const manifest = `[package]\nname = "${name}"\nedition = "2024"\n[dependencies]\n${dependencies}`;
  const folder = project(name, {
    "Cargo.toml": manifest,
    "src/main.rs": code,
  });
  assert.equal(execute(folder, "cargo", "run", ...flags), output);
}

/** @param {string} gitUrl */
async function checkNpm(gitUrl) {
  announce("The npm package, from its archive");
  execute(join(checkout, "npm"), "npm", "pack", "--pack-destination", work);
  await useNpm("packed-npm", ["npm", "install", join(work, `quadrinity-${version}.tgz`)]);

  announce("The npm package, from a git URL, by the manual's line on npm 12");
  const line =
    /`(npm install [^`]*git\+URL)`/.exec(read("docs/api.md"))?.[1] ?? assert.fail("no install line");
  const words = line.split(" ").map((word) => word.replace("URL", gitUrl));
  await useNpm("git-npm", ["env", `PATH=${process.env.PATH_WITH_NPM_12}`, ...words]);
}

/** @param {string} name @param {[string, ...string[]]} install */
async function useNpm(name, install) {
  const { code, output } = example("js");
  const element = /^```js\n(import [^\n]*"quadrinity\/element".*?)^```$/ms.exec(
    read("docs/embedding.md"),
  )?.[1];
  assert.ok(element, "docs/embedding.md does not import the element");
  const folder = project(name, {
    "package.json": '{ "private": true, "type": "module" }',
    // Vite 6 builds for browsers that have no top-level await.
    "main.js": code.replace(/\n\n(.*)/s, "\n(async () => {\n$1})();"),
    "element.js": element,
    "typed.ts": `${code}${element}
      document.querySelector("quadrinity-playground")?.run();
      document.addEventListener("quadrinity-run", ({ detail }) => detail.output.trim());`,
    "index.html": `<link rel="icon" href="data:,">
      <script type="module" src="main.js"></script><script type="module" src="element.js"></script>
      <pre><code class="language-raku">class C { }; say 42; C.missing</code></pre>`,
  });
  execute(folder, ...install);
  const vites = VITE_VERSIONS.map((major) => `vite${major}@npm:vite@${major}`);
  execute(folder, "npm", "install", "--no-audit", "--no-fund", ...vites);
  const installed = createRequire(`${folder}/`);
  assert.equal(readFileSync(join(folder, "node_modules/quadrinity/LICENSE"), "utf8"), read("LICENSE"));
  // Throws unless the package has every file of the site.
  const site = process.env.QUADRINITY_SITE ?? "dist";
  for (const file of readdirSync(site, { recursive: true, withFileTypes: true })) {
    if (file.isFile())
      installed.resolve(`quadrinity/dist/${relative(site, join(file.parentPath, file.name))}`);
  }
  assert.equal(execute(folder, "node", "main.js"), output);
  // As a site generator does, with no page.
  execute(folder, "node", "element.js");
  const tsc = join(checkout, "node_modules/.bin/tsc");
  execute(folder, tsc, "--noEmit", "--strict", "--module", "nodenext", "typed.ts");

  for (const major of VITE_VERSIONS) {
    announce(`Vite ${major}`);
    await checkVite(join(folder, `node_modules/vite${major}/dist/node/index.js`), folder, output);
  }
}

/** Makes a folder outside the checkout. @param {string} name @param {Record<string, string>} files */
function project(name, files) {
  const folder = join(work, name);
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  return folder;
}

/** Gives what the command prints, and throws if it fails. @param {string} cwd @param {string} command @param {string[]} flags */
function execute(cwd, command, ...flags) {
  return execFileSync(command, flags, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** @param {string} message */
function announce(message) {
  console.error(`\n==> ${message}`);
}
