// What wasm-bindgen writes for web/src/bin/engine.rs, as npm/build.js wraps it.

export interface Engine {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  call(call: object): unknown;
}

export default function createEngine(): Engine;
