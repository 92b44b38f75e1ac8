// Starts the full page.

import { save, savePng } from "./download";
import { Editor } from "./editor";
import initialize, { type Host, mount } from "./page.js";
import { siteHost } from "./site";

/** Compiled once, so that replacing a worker costs no download. */
async function compileEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("engine_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function start(root: Element): Promise<void> {
  const [engine] = await Promise.all([compileEngine(), initialize()]);
  const host: Host = {
    createEditor: (...parts) => new Editor(...parts),
    startWorker() {
      const worker = new Worker(new URL("worker.js", import.meta.url));
      worker.postMessage(engine);
      return worker;
    },
    save,
    savePng,
  };
  mount(root, host, siteHost);
  // A browser may have no service workers, or refuse one. The page then works only online.
  navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(console.warn);
}

const root = document.querySelector("#playground");
if (root) {
  start(root).catch((error) => {
    const message = document.createElement("p");
    message.className = "loading";
    message.role = "alert";
    message.textContent = `The playground could not load. Reload the page to try again. (${error})`;
    root.replaceChildren(message);
  });
}
