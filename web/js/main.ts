// Starts the full page.

import { Editor } from "./editor";
import initialize, { mount } from "./page.js";

/** The program in an address that ends in `#code=…`. */
function linkedSource(): string | undefined {
  // Links are percent-encoded, not form-encoded, so a plus sign is itself.
  return new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("code") ?? undefined;
}

/** Compiled once, so that replacing a worker costs no download. */
async function compileEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("engine_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function start(root: Element): Promise<void> {
  const [engine] = await Promise.all([compileEngine(), initialize()]);
  const playground = mount(
    root,
    {
      createEditor: (parent, text, onChange) => new Editor(parent, text, onChange),
      startWorker() {
        const worker = new Worker(new URL("worker.js", import.meta.url));
        worker.postMessage(engine);
        return worker;
      },
    },
    linkedSource(),
  );
  addEventListener("hashchange", () => {
    const source = linkedSource();
    if (source !== undefined) playground.open(source);
  });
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
