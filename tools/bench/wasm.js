// Runs one program on the npm package's engine, and prints its output. On the last line are the seconds
// that it took, with the loading and compiling of the engine but without Node's own start-up.

import { readFileSync } from "node:fs";

const source = readFileSync(process.argv[2] ?? 0, "utf8");
const started = performance.now();
const { run } = await import(new URL("../../npm/dist/api.js", import.meta.url).href);
const { output } = await run(source, { timeout: 60 });
console.log(`${output}${(performance.now() - started) / 1000}`);
