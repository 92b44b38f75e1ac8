// Measures opening and drawing a distribution: project.js COMMAND FOLDER MODULE [DEPENDENCY'S FOLDER...]

import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startSite } from "../../tests/browser/site.js";

const [command = "", folder = "", module = "", ...dependencies] = process.argv.slice(2);

/** @param {string} name @param {string[]} words */
function timeProcess(name, words) {
  const { stderr } = spawnSync("/usr/bin/time", ["--format=%e %M %x", ...words], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [seconds, kilobytes, status] = stderr.trim().split("\n").at(-1)?.split(" ") ?? [];
  console.log(
    `| ${name} | ${seconds} s | ${(Number(kilobytes) / 1000).toFixed(0)} MB, exit status ${status} |`,
  );
}

console.log("| What | Time | Peak memory |\n| --- | --- | --- |");
// Rakudo writes what it compiles beside the sources, and would reuse it.
const copies = [folder, ...dependencies].map((original) => {
  const copy = mkdtempSync(join(tmpdir(), "project-"));
  cpSync(join(original, "lib"), copy, { recursive: true, filter: (path) => !path.includes(".precomp") });
  return copy;
});
timeProcess(`Rakudo compiles ${module}`, [
  "raku",
  ...copies.flatMap((copy) => ["-I", copy]),
  "-e",
  `use ${module}`,
]);
for (const copy of copies) rmSync(copy, { recursive: true });
timeProcess("The command draws every module", [
  command,
  "graph",
  "--view",
  "hierarchy",
  ...dependencies.flatMap((it) => ["-I", it]),
  folder,
]);

const site = await startSite();
await site.visit({}, async (playground) => {
  const { page } = playground;
  await playground.editor.waitFor();
  const finished = page.locator("[data-progress=finished]");
  const opened = performance.now();
  await page.locator("[webkitdirectory]").setInputFiles(folder);
  await page.getByRole("combobox", { name: "File" }).waitFor();
  await finished.locator("[data-view=hierarchy] [data-kind]").first().waitFor();
  const seconds = (performance.now() - opened) / 1000;
  const bytes = await page.workers()[0]?.evaluate("wasm_bindgen.initSync().memory.buffer.byteLength");
  console.log(
    `| The page opens and draws it | ${seconds.toFixed(2)} s | ${(Number(bytes) / 1e6).toFixed(0)} MB in the worker |`,
  );

  await page
    .getByRole("combobox", { name: "File" })
    .selectOption({ label: `${module.split("::").at(-1)}.rakumod` });
  await page.evaluate(`window.longest = 0;
    new PerformanceObserver((tasks) => tasks.getEntries().forEach((it) => (longest = Math.max(longest, it.duration)))).observe({ type: "longtask" })`);
  await playground.editor.press("ControlOrMeta+End");
  const edited = performance.now();
  await page.keyboard.type("#");
  await finished.waitFor({ state: "detached" });
  await finished.waitFor();
  const stall = Number(await page.evaluate("longest"));
  console.log(
    `| An edit is redrawn | ${((performance.now() - edited) / 1000).toFixed(2)} s | The page stalls for ${stall ? stall.toFixed(0) : "less than 50"} ms |`,
  );
});
await site.stop();
