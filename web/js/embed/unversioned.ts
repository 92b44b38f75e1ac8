// embed/app.js, which an embed.js of 0.1.0 asks for while it is still in a reader's cache.

import { UPDATED } from "../deployed";

export async function load(site: URL): Promise<never> {
  const options = { cache: "reload", mode: "no-cors", credentials: "include" } as const;
  await (await fetch(new URL("embed.js", site), options)).blob();
  throw new Error(`${UPDATED} Reload the page.`);
}
