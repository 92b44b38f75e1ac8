// The worker. Its first message is the compiled engine, and each later one a request for
// web/src/bin/engine.rs. A trap is left uncaught: that tells the page to replace the worker.

declare function importScripts(address: string): void;
declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): void;
  answer(request: unknown, send: (reply: unknown) => void): void;
  errand(errand: unknown): unknown;
};

importScripts("engine.js");

addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) wasm_bindgen.initSync({ module: data });
  else if (Array.isArray(data)) postMessage(wasm_bindgen.errand(data[0]));
  else wasm_bindgen.answer(data, (reply) => postMessage(reply));
});
