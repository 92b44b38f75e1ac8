// Measures the built site in Chromium: reruns, steps, typing beside a large graph, and memory.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { HARBOUR, LAPTOP, LIBRARY, SHOP } from "../../tests/browser/pictures.js";
import { startSite } from "../../tests/browser/site.js";

/** @typedef {import("../../tests/browser/site.js").Playground} Playground */
/** @typedef {{ pause: number[], rerun: number[], step: number[], key: number[] }} Timings */

const ROUNDS = 3;
const RERUNS = 1000;
const VIEWS = ["Life cycle", "Archetypes", "Concretizations", "Hierarchy", "Members"];

const LESSONS = readdirSync("static/lessons", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".raku"))
  .sort()
  .map((name) => readFileSync(join("static/lessons", name), "utf8"));

/** Runs in the page before its own scripts, and fills `timings`. */
function instrument() {
  /** @type {Timings} */
  const timings = { pause: [], rerun: [], step: [], key: [] };
  let [edited, sent] = [0, 0];
  addEventListener("paste", (event) => (edited = event.timeStamp), true);

  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    sent = performance.now();
    if (edited) timings.pause.push(sent - edited);
    edited = 0;
    post.call(this, message);
  };

  /** A task that is queued during a frame runs once that frame is painted. @returns {Promise<number>} */
  const nextPaint = () =>
    new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));

  /** Pastes a program, and waits until its picture is painted. Driving that from outside would add to the page's work. */
  async function rerun(/** @type {string} */ program) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", program);
    const editor = /** @type {HTMLElement} */ (document.querySelector(".cm-content"));
    editor.focus();
    const selectAll = { key: "a", [/Mac/.test(navigator.platform) ? "metaKey" : "ctrlKey"]: true };
    editor.dispatchEvent(new KeyboardEvent("keydown", selectAll));
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    // The page says that it has finished only after the panes have changed, at times a frame later.
    let painted = Promise.resolve(0);
    const panes = new MutationObserver(() => (painted = nextPaint()));
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    panes.observe(document.querySelector(".bench") ?? document, everything);
    await new Promise((resolve) => {
      const progress = new MutationObserver(() => {
        if (document.querySelector("[data-progress=finished]")) resolve(progress.disconnect());
      });
      progress.observe(document, { subtree: true, attributeFilter: ["data-progress"] });
    });
    panes.disconnect();
    timings.rerun.push((await painted) - sent);
  }
  Object.assign(window, { timings, rerun });

  // By the time that a key's event has bubbled up to here, Yew has drawn its step.
  addEventListener("keydown", ({ key, timeStamp }) => {
    if (key !== "ArrowLeft") return;
    document.body.getBoundingClientRect();
    timings.step.push(performance.now() - timeStamp);
  });

  addEventListener("keypress", async ({ timeStamp }) => timings.key.push((await nextPaint()) - timeStamp));
}

/** Gives the timings so far, and starts again. @param {Playground} playground @returns {Promise<Timings>} */
const takeTimings = ({ page }) =>
  page.evaluate("Object.fromEntries(Object.entries(timings).map(([name, list]) => [name, list.splice(0)]))");

/** @param {Playground} playground @param {string} program */
const rerun = ({ page }, program) => page.evaluate(`rerun(${JSON.stringify(program)})`);

/** @param {(string | number)[]} cells */
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {string[]} cells */
function printHeading(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}

/** @param {string} name @param {number[]} times */
function printSpread(name, times) {
  const sorted = [...times].sort((one, other) => one - other);
  const cells = [0.5, 0.95, 1].map(
    (share) => `${sorted[Math.ceil(share * times.length) - 1]?.toFixed(1)} ms`,
  );
  printRow(name, times.length, ...cells);
}

/** Each rerun is of another program, so that the whole picture changes. @param {Playground} playground */
async function timeLessons(playground) {
  const { page } = playground;
  await playground.finished();
  await takeTimings(playground);
  for (let round = 0; round < ROUNDS; round++) {
    for (const program of LESSONS) {
      await rerun(playground, program);
      await page.getByRole("group", { name: "Graph", exact: true }).focus();
      for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft", { delay: 20 });
    }
  }
  const timings = await takeTimings(playground);
  printHeading("What", "Samples", "Median", "95th percentile", "Longest");
  printSpread("From an edit to its rerun", timings.pause);
  printSpread("From there to the painted picture", timings.rerun);
  printSpread("A step, with its layout", timings.step);
}

/** Reruns a program in each view, and steps back through all of it. @param {Playground} playground @param {string} name @param {string} program */
async function timeRealSized(playground, name, program) {
  const { page } = playground;
  await playground.finished();
  await takeTimings(playground);
  /** @type {number[]} */
  const reruns = [];
  /** @type {number[]} */
  const steps = [];
  for (const view of VIEWS) {
    await playground.press(view);
    await playground.finished();
    for (let round = 0; round < 4 * ROUNDS; round++)
      await rerun(playground, `class Round${round} { }; ${program}`);
    await page.getByRole("group", { name: "Graph", exact: true }).focus();
    const count = Number(await page.getByRole("slider").inputValue());
    for (let step = 0; step < count; step++) await page.keyboard.press("ArrowLeft", { delay: 10 });
    const timings = await takeTimings(playground);
    reruns.push(...timings.rerun);
    steps.push(...timings.step);
  }
  printSpread(`A rerun of ${name}, to its paint`, reruns);
  printSpread(`A step in ${name}`, steps);
}

/** Some pauses are long enough for a run to start, or to end. @param {Playground} playground @param {string} name */
async function timeTyping(playground, name) {
  const nodes = (await playground.kinds()).length;
  await playground.editor.press("ControlOrMeta+End");
  await takeTimings(playground);
  for (const word of "# typing goes on while the graph is worked out again".split(" ")) {
    await playground.page.keyboard.type(`${word} `, { delay: 80 });
    await playground.page.waitForTimeout(word.length * 120);
  }
  await playground.finished();
  const { key } = await takeTimings(playground);
  printSpread(`A key in ${name} (${nodes} shapes), to its paint`, key);
}

/** @param {Playground} playground */
async function weighReruns(playground) {
  const { page } = playground;
  const devTools = await page.context().newCDPSession(page);
  /** @param {number} bytes */
  const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
  printHeading("Reruns", "The page's wasm", "The worker's wasm", "JavaScript heap", "DOM nodes", "Listeners");
  for (let count = 1; count <= RERUNS; count++) {
    // Each row is taken at the same program.
    await rerun(playground, `${LESSONS[(count % 100) % LESSONS.length]}# ${count}`);
    if (![100, RERUNS / 2, RERUNS].includes(count)) continue;
    await takeTimings(playground);
    await devTools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devTools.send("Memory.getDOMCounters");
    const sizes = [
      await page.evaluate(
        "import(document.querySelector('[rel=modulepreload]').href).then(async (page) => (await page.default()).memory.buffer.byteLength)",
      ),
      await page.workers()[0]?.evaluate("wasm_bindgen.initSync().memory.buffer.byteLength"),
      (await devTools.send("Runtime.getHeapUsage")).usedSize,
    ];
    printRow(count, ...sizes.map(Number).map(megabytes), nodes, jsEventListeners);
  }
}

const site = await startSite();
const before = `(${instrument})()`;
try {
  await site.visit({ before }, (playground) =>
    playground.editor.waitFor().then(() => timeLessons(playground)),
  );
  for (const [name, code] of Object.entries({ shop: SHOP, library: LIBRARY, harbour: HARBOUR })) {
    await site.visit({ code, before, viewport: LAPTOP }, (playground) =>
      playground.editor.waitFor().then(() => timeRealSized(playground, `${name}.raku`, code)),
    );
  }
  for (const name of ["classes.raku", "diamonds.raku"]) {
    const code = readFileSync(join("tools/bench", name), "utf8");
    await site.visit({ code, before }, (playground) => timeTyping(playground, name));
  }
  // Without the pause after each edit, this takes a fraction of the time.
  const noPause =
    "{ const wait = setTimeout; window.setTimeout = (act, delay) => wait(act, delay > 500 ? delay : 0) }";
  await site.visit({ before: `${before}; ${noPause}` }, (playground) =>
    playground.editor.waitFor().then(() => weighReruns(playground)),
  );
} finally {
  await site.stop();
}
