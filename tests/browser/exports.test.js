// Each export, read by a real reader of its format.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

/** A string as Raku itself writes it, which is how the graph shows an argument. */
const AWKWARD = '"<b>\\"\\&`]]>"';
const code = `role R[$x] { }; class C does R[${AWKWARD}] { }; say 'done'`;
const MERMAID = new URL("../../node_modules/mermaid/dist/mermaid.min.js", import.meta.url);

test("the graph and the trace are exported, with the reader's text intact", (context) =>
  site.visit({ code }, async (playground) => {
    const { page } = playground;
    /** @param {string} format */
    const exported = async (format) => (await playground.download("Export", format)).bytes;
    /** @param {string} svg @param {DOMParserSupportedType} type @param {string} nodes */
    const labels = (svg, type, nodes) =>
      page.evaluate(
        ({ svg, type, nodes }) =>
          [...new DOMParser().parseFromString(svg, type).querySelectorAll(nodes)].map(
            (node) => node.textContent,
          ),
        { svg, type, nodes },
      );
    /** @param {(string | null)[]} labels */
    function assertWhole(labels) {
      assert.equal(labels.length, 5);
      assert.ok(
        labels.some((label) => label?.includes(AWKWARD)),
        String(labels),
      );
    }

    await context.test("SVG and PNG", async () => {
      const svg = String(await exported("SVG"));
      assertWhole(await labels(svg, "image/svg+xml", "[data-node]"));
      const png = await exported("PNG");
      assert.equal(png.toString("latin1", 1, 4), "PNG");
      assert.equal(png.readUInt32BE(16), 2 * Number(/width="(\d+)"/.exec(svg)?.[1]));
      const colours = await page.evaluate(async (base64) => {
        const image = await createImageBitmap(
          new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]),
        );
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas?.drawImage(image, 0, 0);
        return new Set(canvas?.getImageData(0, 0, image.width, 400).data).size;
      }, png.toString("base64"));
      assert.ok(colours > 50, "the PNG is blank");
    });

    await context.test("DOT, by Graphviz", async () => {
      const svg = execFileSync("dot", ["-Tsvg"], { input: await exported("Graphviz DOT") });
      assertWhole(await labels(String(svg), "image/svg+xml", ".node"));
    });

    await context.test("Mermaid, by Mermaid", async () => {
      const chart = String(await exported("Mermaid"));
      await page.addScriptTag({ content: readFileSync(MERMAID, "utf8") });
      const { svg } = await page.evaluate(
        (chart) => Reflect.get(window, "mermaid").render("chart", chart),
        chart,
      );
      assertWhole(await labels(svg, "text/html", ".node"));
    });

    await context.test("the trace", async () => {
      const trace = JSON.parse(String(await exported("Trace as JSON")));
      assert.deepEqual([trace.format, trace.output, trace.events[0].kind], [1, "done\n", "group-created"]);
      assert.match(await playground.read("step"), new RegExp(` of ${trace.events.length}$`));
    });

    await context.test("Escape closes the menu", async () => {
      await playground.press("Export");
      await page.keyboard.press("Escape");
      await page.getByRole("button", { name: "PNG" }).waitFor({ state: "hidden" });
    });

    await context.test("an earlier step", async () => {
      await page.getByRole("slider").fill("1");
      assert.equal((await labels(String(await exported("SVG")), "image/svg+xml", "[data-node]")).length, 1);
    });
  }));

test("an export that fails says why in a sentence, and works when tried again", () =>
  site.visit({ code }, async (playground) => {
    const { page } = playground;
    await playground.finished();
    await page.context().setOffline(true);
    await playground.press("Export");
    await playground.press("SVG");
    const remark = page.getByRole("alert").filter({ hasText: "Nothing was exported" });
    assert.match(
      String(await remark.textContent()),
      /^Nothing was exported: the engine could not be loaded\. Check the connection/,
    );
    await page.context().setOffline(false);
    assert.equal((await playground.download("Export", "SVG")).name, "life-cycle.svg");
  }));
