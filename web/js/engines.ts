// Fetches each engine when it is first needed, and starts workers on it.

import { fetchFile } from "./fetching";

/** The names of web/src/bin/. The whole engine can do all that Raku's can. */
export type EngineName = "engine" | "engine-raku";

/** Starts a worker. The engine is compiled once, so that replacing a worker costs no download. */
export type Engine = () => Worker;

type Adopt = (script: URL) => Promise<string>;

export class Engines {
  readonly #site: URL;
  readonly #adopt: Adopt;
  readonly #loading = new Map<EngineName, Promise<Engine>>();
  #whole?: Engine;

  /** `adopt` gives the address from which the page may start a worker's script. */
  constructor(site: URL, adopt: Adopt = async (script) => script.href) {
    this.#site = site;
    this.#adopt = adopt;
  }

  /** Gives an engine that can do what `name` can. A download that failed is tried again. */
  async load(name: EngineName): Promise<Engine> {
    if (this.#whole) return this.#whole;
    const loading = this.#loading.get(name) ?? this.#download(name);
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
    const wasm = fetchFile(new URL(`${name}_bg.wasm`, this.#site));
    const [module, script] = await Promise.all([
      wasm.then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
      this.#adopt(new URL(`${name}-worker.js`, this.#site)),
    ]);
    return () => {
      const worker = new Worker(script);
      worker.postMessage(module);
      return worker;
    };
  }
}
