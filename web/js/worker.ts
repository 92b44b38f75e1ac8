// The worker, which tools/site/finish-site.js appends to each engine's own script. Its first message is the
// compiled engine, and each later one a job. A trap is left uncaught: that tells the page to replace it.

import type { Order, Reply } from "./queue";

declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): void;
  answer(request: unknown, send: (report: unknown, isLast: boolean) => void): void;
  describe(request: unknown): unknown;
  lessonJob(job: unknown): unknown;
  exportFile(order: unknown): string;
};

const send = (body: unknown, isLast: boolean) => postMessage({ body, isLast } satisfies Reply);

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Order>) => {
  if (data instanceof WebAssembly.Module) wasm_bindgen.initSync({ module: data });
  else if (data.job === "answer") wasm_bindgen.answer(data.body, send);
  else send(wasm_bindgen[data.job](data.body), true);
});
