// Moves a site's files into a folder that is named by their hash, so that no cache can mix two versions.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const LOADERS = ["embed.js", "element.js"];
/** These name the folder. */
const ENTRIES = ["index.html", ...LOADERS];
/** These use only what the manual promises of the element, so they suit any version. */
const TIMELESS = ["icon.svg", "embed/demo.html", "embed/frame.html", "embed/frame.js"];

/** @param {string} folder */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll(sep, "/"))
    .sort();

/** @param {string} site */
export function sealVersion(site) {
  const files = filesIn(site);
  const [version, loader] = [hashOf(site, files), hashOf(site, LOADERS)];
  for (const name of files) {
    const path = join(site, name);
    if (ENTRIES.includes(name)) {
      const text = readFileSync(path, "utf8");
      writeFileSync(path, text.replaceAll("__VERSION__", version).replaceAll("__LOADER__", loader));
    } else if (!TIMELESS.includes(name)) {
      const moved = join(site, "v", version, name);
      mkdirSync(dirname(moved), { recursive: true });
      renameSync(path, moved);
    }
  }
  writeFileSync(join(site, "version.json"), JSON.stringify({ version, loader }));
}

/** @param {string} site @returns {string} */
export const versionOf = (site) => JSON.parse(readFileSync(join(site, "version.json"), "utf8")).version;

/** Where a file is in a sealed site. @param {string} site @param {string} name */
export const pathOf = (site, name) =>
  join(site, [...ENTRIES, ...TIMELESS].includes(name) ? "" : `v/${versionOf(site)}`, name);

/** @param {string} site @param {string[]} names */
function hashOf(site, names) {
  const hash = createHash("sha256");
  for (const name of names) hash.update(name).update(readFileSync(join(site, name)));
  return hash.digest("hex").slice(0, 12);
}
