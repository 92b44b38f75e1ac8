// The size of the pictures' text on the screen: in every view of every example, lesson and real-sized program.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startHost } from "./embed-host.js";
import { ENTERPRISE, HARBOUR, LAPTOP, LIBRARY, measure, PHONE, SHOP } from "./pictures.js";
import { Playground, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const STATIC = new URL("../../static/", import.meta.url);
const MODELS = { raku: "raku", smop: "smop", pir: "parrot", scm: "scheme" };

/** @param {string} folder @param {RegExp} pattern */
function programsIn(folder, pattern) {
  const paths = readdirSync(new URL(folder, STATIC), { recursive: true, encoding: "utf8" });
  return paths
    .filter((path) => pattern.test(path))
    .map((path) => ({
      name: path,
      model: MODELS[/** @type {keyof typeof MODELS} */ (path.split(".").at(-1))],
      code: readFileSync(new URL(folder + path, STATIC), "utf8"),
    }));
}

const REAL_SIZED = Object.entries({ LIBRARY, SHOP, HARBOUR, ENTERPRISE }).map(([name, code]) => ({
  name,
  model: "raku",
  code,
}));
const LESSONS = programsIn("lessons/", /start\.(raku|smop|pir|scm)$/);
const PROGRAMS = [...programsIn("examples/", /\.(raku|smop|pir|scm)$/), ...LESSONS, ...REAL_SIZED];

/**
 * Runs in the page, since there are thousands of pictures. Opens each view, steps, searches and asks in it,
 * and gives what was too small or out of sight. The page must have `measure`.
 * @param {Element} root
 */
async function survey(root) {
  /** @param {string} selector */
  const one = (selector) => /** @type {HTMLInputElement} */ (root.querySelector(selector));
  const drawn = () => new Promise((resolve) => setTimeout(resolve));
  async function settled() {
    do await new Promise(requestAnimationFrame);
    while (root.getAttribute("data-progress") === "running");
    await drawn();
  }
  /** @type {string[]} */
  const faults = [];
  let shapeCount = 0;
  /** @param {"isLit" | "isSelected"} [followed] */
  function look(followed) {
    const { shapes, smallestText } = measure(one("[data-testid=graph]"));
    const wanted = shapes.filter((shape) => followed && shape[followed]);
    const found = shapes.filter(({ size }) => size < 11).map(({ name, size }) => `${name} is ${size} px`);
    if (smallestText < 9) found.push(`some text is ${smallestText} px`);
    if (wanted.length > 0 && !wanted.some((shape) => shape.isInFrame))
      found.push(`${wanted[0]?.name} is out of sight`);
    return { shapes, found };
  }
  /** @param {string} moment @param {"isLit" | "isSelected"} [followed] */
  async function check(moment, followed) {
    let seen = look(followed);
    // The page learns of a frame's new size just before it paints, and only what is painted counts.
    if (seen.found.length > 0) seen = await settled().then(() => look(followed));
    faults.push(...seen.found.map((what) => `${one("[data-view]").dataset.view}, ${moment}: ${what}`));
    shapeCount += seen.shapes.length;
    return seen.shapes;
  }

  const buttons = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".tabs button")]);
  const tabs = buttons.filter((tab) => tab.textContent !== "Compare");
  for (const tab of tabs) {
    tab.click();
    await settled();
    const last = (await check("on opening")).findLast(({ name }) => /^\w+$/.test(name));
    const slider = one("[aria-label=Step]");
    for (const share of [0.3, 0.7, 1]) {
      slider.valueAsNumber = Math.round(Number(slider.max) * share);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await drawn();
      await check(`at step ${slider.value}`, "isLit");
    }
    if (!last) continue;
    const field = one("[type=search]");
    field.value = last.name;
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    await drawn();
    await check(`on finding ${last.name}`, "isSelected");
    one("[aria-label='Close the inspector']")?.click();
  }
  one("[data-line]")?.click();
  await settled();
  for (const tab of root.querySelector(".why-pane.open") ? tabs : []) {
    tab.click();
    await settled();
    await check("on an answer", "isLit");
  }
  return { faults, shapeCount };
}

/** @param {Playground} playground @param {string} name */
async function faultsOf(playground, name) {
  await playground.finished();
  await playground.page.evaluate(`window.measure = ${measure}`);
  const { faults, shapeCount } = await playground.page.locator(".playground").evaluate(survey);
  return (shapeCount > 0 ? faults : ["nothing was drawn"]).map((fault) => `${name}: ${fault}`);
}

/** @param {Playground} playground @param {string} hash */
async function open({ page }, hash) {
  await page.evaluate(async (hash) => {
    const arrived = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    location.hash = hash;
    await arrived;
  }, hash);
}

for (const [place, viewport] of Object.entries({ "a laptop": LAPTOP, "a phone": PHONE })) {
  test(`every picture can be read on ${place}`, () =>
    site.visit({ viewport }, async (playground) => {
      await playground.finished();
      const faults = [];
      for (const { name, model, code } of PROGRAMS) {
        await open(playground, `code=${encodeURIComponent(code)}&model=${model}`);
        faults.push(...(await faultsOf(playground, name)));
      }
      assert.deepEqual(faults, []);
    }));
}

test("every picture can be read beside a lesson", () =>
  site.visit({ viewport: LAPTOP }, async (playground) => {
    await playground.finished();
    const faults = [];
    for (const { name } of LESSONS) {
      const slug = name.replace(/^\d+-|\/.*/g, "");
      await open(playground, `lesson=${slug}`);
      await playground.page.locator(`[data-lesson=${slug}]`).waitFor();
      faults.push(...(await faultsOf(playground, name)));
    }
    for (const { name, code } of REAL_SIZED) {
      await playground.paste(code);
      faults.push(...(await faultsOf(playground, name)));
    }
    assert.deepEqual(faults, []);
  }));

test("every picture can be read in an embed", async (context) => {
  const host = await startHost();
  context.after(() => host.stop());
  await host.visit({ body: `${host.script}<main style="width:760px"></main>` }, async (page) => {
    const faults = [];
    for (const { name, model, code } of PROGRAMS) {
      await page.locator("main").evaluate(
        (main, { model, code }) => {
          const element = Object.assign(document.createElement("quadrinity-playground"), {
            textContent: code,
          });
          element.setAttribute("model", model);
          element.setAttribute("autorun", "");
          main.replaceChildren(element);
        },
        { model, code },
      );
      faults.push(...(await faultsOf(new Playground(page), name)));
    }
    assert.deepEqual(faults, []);
  });
});
