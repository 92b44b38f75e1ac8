// Loads the engine on first use, and replaces it if it traps.

import createEngine, { type Engine } from "./glue.js";

let compiled: WebAssembly.Module | undefined;
let current: Promise<Engine> | undefined;

async function download(): Promise<BufferSource> {
  // Bundlers know this form, and copy the file.
  const address = new URL("./engine_bg.wasm", import.meta.url);
  if (address.protocol === "file:" && globalThis.process?.getBuiltinModule) {
    // An import would have to be hidden from bundlers.
    return globalThis.process.getBuiltinModule("node:fs/promises").readFile(address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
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
