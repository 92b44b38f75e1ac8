// Fetches each engine when it is first needed, and starts workers on it.

import { addressOf, fetchWorker } from "./addresses";
import { fetchFile } from "./fetching";
import { blameDeploy } from "./outdated";

/** The names of web/src/bin/. The whole engine can do all that Raku's can. */
export type EngineName = "engine" | "engine-raku";

/** Starts a worker. The engine is compiled once, so that replacing a worker costs no download. */
export type Engine = () => Worker;

export class Engines {
  readonly #loading = new Map<EngineName, Promise<Engine>>();
  #whole?: Engine;

  /** Gives an engine that can do what `name` can. A download that failed is tried again. */
  async load(name: EngineName): Promise<Engine> {
    if (this.#whole) return this.#whole;
    const loading = this.#loading.get(name) ?? this.#download(name).catch(blameDeploy);
    this.#loading.set(name, loading);
    try {
      const engine = await loading;
      if (name === "engine") this.#whole = engine;
      return engine;
    } catch (error) {
      this.#loading.delete(name);
      throw error;
    }
  }

  async #download(name: EngineName): Promise<Engine> {
    const wasm = fetchFile(addressOf(`${name}_bg.wasm`));
    const [module, text] = await Promise.all([
      wasm.then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
      fetchWorker(`${name}-worker.js`),
    ]);
    // A blob has the host page's origin, as a worker's script must, and it outlasts a deploy.
    const script = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    return () => {
      const worker = new Worker(script);
      worker.postMessage(module);
      return worker;
    };
  }
}
