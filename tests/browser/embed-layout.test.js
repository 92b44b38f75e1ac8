// The size of an element: while it steps, with a height, and in the host's layouts.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { becomes, press, prints, startHost } from "./embed-host.js";

/** @typedef {import("./embed-host.js").Locator} Locator */

const host = await startHost();
after(() => host.stop());

/** Fourteen lines, which print between their steps. */
const PROGRAM = `role Named { has $.name }
say 'one';
role Box[::T] { has T $.content }
say 'two';
class Parcel does Box[Int] does Named {
    method weight { 1 }
    method size { 2 }
}
say 'three';
class Letter is Parcel { }
say 'four';
subset Small of Int where * < 9;
say Named.new(name => 'five').name;
say 'six';`;
const OUTPUT = "one\ntwo\nthree\nfour\nfive\nsix\n";

const element = (attributes = "", code = PROGRAM) =>
  `<quadrinity-playground autorun ${attributes}>${code.replaceAll("<", "&lt;")}</quadrinity-playground>`;

/** Goes through every step, and gives each different set of places that it saw. @param {Locator} example */
const placesWhileStepping = (example) =>
  example.evaluate(async (example) => {
    const part = (/** @type {string} */ selector) => example.shadowRoot?.querySelector(selector);
    const slider = /** @type {HTMLInputElement} */ (part(".track input"));
    const places = new Set();
    for (let step = 0; step <= Number(slider.max); step++) {
      slider.value = `${step}`;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      while (!part("[data-testid=step]")?.textContent?.startsWith(`Step ${step} `)) {
        await new Promise(requestAnimationFrame);
      }
      const [box, play] = [example, part(".play")].map((each) => each?.getBoundingClientRect());
      if (box && play) places.add(`height ${box.height}, Play at ${play.x - box.x} ${play.y - box.y}`);
    }
    return [...places];
  });

for (const [width, attributes] of [
  [360, ""],
  [560, 'step="0"'],
  [760, ""],
  [760, 'height="600"'],
  [1100, ""],
]) {
  test(`nothing moves while it steps, at ${width} pixels ${attributes}`, () =>
    host.visit(
      { body: `${host.script}<div style="width: ${width}px">${element(`${attributes}`)}</div>` },
      async (page) => {
        const example = page.locator("quadrinity-playground");
        await page.waitForFunction("runs.length");
        const seen = new Map();
        for (const view of ["Archetypes", "Members", "Hierarchy"]) {
          await press(example, view);
          await example.locator(`[data-progress=finished] [data-view=${view.toLowerCase()}]`).waitFor();
          const places = await placesWhileStepping(example);
          assert.equal(places.length, 1, `${view}: ${places.join("; ")}`);
          seen.set(view, places);
        }
        await prints(example, OUTPUT);
        const output = example.locator(".output-pane .pane-body");
        if (!`${attributes}`.includes("height"))
          assert(await output.evaluate((body) => body.scrollHeight <= body.clientHeight));

        await example.locator("[data-kind=class]").first().press("Enter");
        await example.locator(".inspector").waitFor();
        const places = await placesWhileStepping(example);
        assert.equal(places.length, 1, `with the inspector: ${places.join("; ")}`);
        // The type stays selected in this view, but a closed inspector gives its room back.
        await press(example, "Members");
        await example.locator("[data-progress=finished] [data-view=members]").waitFor();
        await press(example, "Close the inspector");
        assert.deepEqual(await placesWhileStepping(example), seen.get("Members"));
      },
    ));
}

/** Checks that code, output, picture and step buttons all show without scrolling. @param {Locator} example @param {number} picture */
async function assertFits(example, picture) {
  await prints(example, OUTPUT);
  const stage = await example.locator(".stage").boundingBox();
  const least = { ".editor": 40, ".output-pane .pane-body": 25, ".canvas": picture, ".transport": 25 };
  for (const [selector, height] of Object.entries(least)) {
    const box = await example.locator(selector).boundingBox();
    assert(box && stage && box.height >= height, `${selector} is ${box?.height} pixels high`);
    assert(box.y + box.height <= stage.y + stage.height + 1, `${selector} is cut off`);
  }
  const [pane, timeline] = [
    await example.locator(".view-pane").boundingBox(),
    await example.locator(".timeline").boundingBox(),
  ];
  assert(
    pane && timeline && timeline.y + timeline.height <= pane.y + pane.height + 1,
    "the timeline is cut off",
  );
}

test("with any height from 300 pixels, it shows its code, output, picture and timeline", () =>
  host.visit({ body: host.script + element() }, async (page) => {
    const example = page.locator("quadrinity-playground");
    for (const width of [340, 530, 610, 670, 760, 1100]) {
      for (const height of [300, 400, 540, 600, 680, 820]) {
        await example.evaluate(
          (example, { width, height }) => {
            example.style.width = `${width}px`;
            example.setAttribute("height", `${height}`);
          },
          { width, height },
        );
        const picture = width > 600 || height > 500 ? 120 : 70;
        await assertFits(example, picture).catch((error) =>
          assert.fail(`${width} by ${height}: ${error.message}`),
        );
      }
    }
  }));

test("the guide's iframe shows the timeline of a program of 14 lines", () => {
  const body = host.snippet("html", "<iframe").replace(/#code=[^&]*/, `#code=${encodeURIComponent(PROGRAM)}`);
  return host.visit({ body }, (page) =>
    assertFits(page.frameLocator("iframe").locator("quadrinity-playground"), 160),
  );
});

test("it takes the width that there is, whatever the length of its lines", () => {
  const layouts = [
    '<div style="display: flex">@</div>',
    '<div style="display: flex"><div>@</div></div>',
    '<div style="display: flex; flex-direction: column; align-items: start">@</div>',
    '<div style="display: grid; grid-template-columns: 1fr; justify-items: center">@</div>',
    '<div style="display: inline-block">@</div>',
    '<table style="border-spacing: 0"><tr><td style="padding: 0">@</table>',
  ];
  const both = [element("", "say 1"), element("", `say 1 # ${"long ".repeat(80)}`).replace("autorun", "")];
  const cases = layouts.flatMap((layout) => both.map((each) => layout.replace("@", each)));
  return host.visit(
    { body: `${host.script}<main style="width: 700px">${cases.join("")}</main>` },
    async (page) => {
      const examples = page.locator("quadrinity-playground");
      await prints(examples.first(), "1\n");
      const widths = await examples.evaluateAll((all) =>
        all.map((each) => each.getBoundingClientRect().width),
      );
      assert.deepEqual(
        widths,
        cases.map(() => 700),
      );
    },
  );
});

test("the editor's lower edge is shaded while it hides lines", () =>
  host.visit({ body: host.script + element("", `${"# A line.\n".repeat(30)}say 1`) }, async (page) => {
    await prints(page.locator("quadrinity-playground"), "1\n");
    const scroller = page.locator(".cm-scroller");
    const box = await scroller.boundingBox();
    assert(box);
    const patch = (/** @type {number} */ y) =>
      page.screenshot({ clip: { x: box.x + 400, y, width: 4, height: 4 } });
    const isShaded = async () => !(await patch(box.y + box.height - 6)).equals(await patch(box.y + 100));
    assert(await isShaded());
    await scroller.evaluate((scroller) => scroller.scrollTo(0, 9999));
    await becomes(isShaded, false);
  }));
