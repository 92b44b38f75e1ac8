/**
 * Chooses between two addresses of one file: from this module, and by the package's name. The dev server of
 * Vite 6 and 7 moves the module away from its files, but resolves the name.
 */
export function choose(beside: URL, byName: URL): URL {
  const isViteServer = (import.meta as { env?: { DEV?: boolean } }).env?.DEV && beside.protocol !== "file:";
  // Vite 8 moves the module too, but points `beside` back at the file.
  const wasLeftAsItIs = beside.href.startsWith(import.meta.url.replace(/[^/]*$/, ""));
  return isViteServer && wasLeftAsItIs ? byName : beside;
}
