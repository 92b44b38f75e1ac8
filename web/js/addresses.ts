// Where the running version's files are. Under a bundler, bundled/addresses.ts takes this file's place.

import { deployed } from "./deployed";
import { fetchFile } from "./fetching";

/** The way from this script to its version's folder. tools/site/bundle.js and bundle-embed.js fill it in. */
declare const FOLDER: string;

export const addressOf = (name: string): URL => new URL(FOLDER + name, import.meta.url);

export const fetchWorker = async (name: string): Promise<string> => (await fetchFile(addressOf(name))).text();

/** A browser remembers that an import failed, so another try needs another address. */
export const importEditor = (failures: number): Promise<typeof import("./editor")> =>
  import(new URL(`editor.js${failures ? `?try=${failures}` : ""}`, import.meta.url).href);

export async function isOutdated(): Promise<boolean> {
  const latest = await deployed(addressOf("../../"));
  return !!latest?.version && !import.meta.url.includes(`/${latest.version}/`);
}
