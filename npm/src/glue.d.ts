// What wasm-bindgen writes for web/src/bin/engine.rs, as npm/build.js wraps it.

export interface Engine {
  initSync(options: { module: WebAssembly.Module }): void;
  call(call: object): unknown;
}

export default function createEngine(): Engine;
