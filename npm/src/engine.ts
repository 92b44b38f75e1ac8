// Loads the engine on first use, and replaces it if it traps.

import { choose } from "./asset.js";
import createEngine, { type Engine } from "./glue.js";

/** The hash of the engine that this module was built with. npm/build.js fills it in. */
declare const INTEGRITY: string;

let compiled: WebAssembly.Module | undefined;
let current: Promise<Engine> | undefined;

async function download(): Promise<BufferSource> {
  // Bundlers know this form, and copy the file.
  const address = choose(
    new URL("./engine_bg.wasm", import.meta.url),
    new URL("quadrinity/dist/engine_bg.wasm", import.meta.url),
  );
  if (address.protocol === "file:" && globalThis.process?.getBuiltinModule) {
    // An import would have to be hidden from bundlers.
    return globalThis.process.getBuiltinModule("node:fs/promises").readFile(address);
  }
  // A cache may have the file of another version.
  const response = await fetch(address, { integrity: INTEGRITY })
    .catch(() => fetch(address, { integrity: INTEGRITY, cache: "reload" }))
    .catch((cause) => {
      throw new Error(`${address} is out of reach, or is not of this version`, { cause });
    });
  return response.arrayBuffer();
}

async function start(): Promise<Engine> {
  compiled ??= await WebAssembly.compile(await download());
  const engine = createEngine();
  // The other way to start it names `Request`, for which Node takes 40 ms to load its HTTP client.
  engine.initSync({ module: compiled });
  return engine;
}

export async function callEngine<Result>(call: object): Promise<Result> {
  current ??= start().catch((cause) => {
    current = undefined;
    throw new Error(`the engine could not be loaded: ${cause}`, { cause });
  });
  const awaited = current;
  const engine = await awaited;
  // A call that was waiting too may have broken it.
  if (current !== awaited) return callEngine(call);
  try {
    return engine.call(call) as Result;
  } catch (cause) {
    if (typeof cause === "string") throw new RangeError(cause);
    current = undefined;
    throw new Error(`the engine stopped, perhaps for lack of memory or stack: ${cause}`, { cause });
  }
}
