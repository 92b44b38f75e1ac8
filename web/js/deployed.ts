// Asks the server which version it has. tools/site/versioning.js writes the answer.

export const UPDATED = "Quadrinity has been updated since this page was loaded.";

export interface Deployed {
  /** The name of the folder under `v/`. */
  version: string;
  /** Two versions with the same `loader` differ only in what is in that folder. */
  loader: string;
}

/** Gives nothing if the server does not say, as when the reader is offline. */
export const deployed = (site: string | URL): Promise<Deployed | undefined> =>
  fetch(new URL("version.json", site), { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => undefined);
