// Runaway and very deep programs, in the real worker, whose stack is smaller than any other.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { runaways } from "./runaways.js";
import { startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

/**
 * Checks that the page still has its text, and still runs programs.
 * @param {import("./site.js").Playground} playground
 * @param {string} code
 */
async function assertAlive(playground, code) {
  assert.equal(await playground.program(), code);
  await playground.paste("say 'alive'");
  assert.equal(await playground.read("output"), "alive\n");
}

const ENDLESS_LOOP = "class A { }; say 'before'; loop { }";

for (const [name, code, message] of /** @type {const} */ ([
  ["an endless loop", ENDLESS_LOOP, /time/i],
  ["endless recursion", "sub f($n) { f($n + 1) + 1 }; f(0)", /call/i],
  ["endless printing", "loop { say 'more' x 10 }", /output/i],
  ["10,000 nested brackets", `say ${"(".repeat(10_000)}1${")".repeat(10_000)}`, /nest/i],
])) {
  test(`${name} ends at a named limit`, () =>
    site.visit({ code }, async (playground) => {
      const said = await playground.read("diagnostics");
      assert.match(said, /^Limit reached/);
      assert.match(said, message);
      await assertAlive(playground, code);
    }));
}

test("Stop ends an endless loop and keeps its first output and its picture", () =>
  site.visit({ code: ENDLESS_LOOP }, async (playground) => {
    await playground.page.getByTestId("output").getByText("before").waitFor();
    await playground.press("Stop");
    assert.match(await playground.read("diagnostics"), /^Stopped/);
    assert.equal(await playground.read("output"), "before\n");
    assert.deepEqual(await playground.kinds(), ["class"]);
    await assertAlive(playground, ENDLESS_LOOP);
  }));

test("an edit ends the worker that is in an endless loop", () =>
  site.visit({ code: ENDLESS_LOOP }, async (playground) => {
    await playground.page.getByTestId("output").getByText("before").waitFor();
    const looping = playground.page.workers()[0] ?? assert.fail("no worker");
    const ended = new Promise((resolve) => looping.once("close", resolve));
    await playground.paste("say 'next'");
    assert.equal(await playground.read("output"), "next\n");
    await ended;
  }));

test("a draft that holds an endless loop can be edited after a reload", () =>
  site.visit({ code: "" }, async (playground) => {
    await playground.finished();
    await playground.paste(ENDLESS_LOOP);
    const output = playground.page.getByTestId("output").getByText("before");
    await output.waitFor();
    await playground.page.reload();
    await output.waitFor();
    await assertAlive(playground, ENDLESS_LOOP);
  }));

test("recursion works 10,000 calls deep", () =>
  site.visit({ code: "sub f($n) { $n == 0 ?? 0 !! 1 + f($n - 1) }; say f(10_000)" }, async (playground) => {
    assert.equal(await playground.read("output"), "10000\n");
  }));

/** @type {Record<string, (depth: number) => string>} */
const NESTINGS = {
  parentheses: (depth) => `say ${"(1 + ".repeat(depth)}1${")".repeat(depth)}`,
  arrays: (depth) => `say ${"[".repeat(depth)}1${"]".repeat(depth)}`,
  blocks: (depth) => `${"if True { ".repeat(depth)}say 1${" }".repeat(depth)}`,
  calls: (depth) => `sub f($x) { $x }; say ${"f(".repeat(depth)}1${")".repeat(depth)}`,
  interpolations: (depth) => `say ${'"{'.repeat(depth)}1${'}"'.repeat(depth)}`,
  classes: (depth) => `${"my class A { method m { ".repeat(depth)}1${" } }".repeat(depth)}; say 1`,
  curryings: (depth) => `role R[::T] { }; say ${"R[".repeat(depth)}Int${"]".repeat(depth)}.^name`,
  prefixes: (depth) => `say ${"- ".repeat(depth)}1`,
};

for (const [name, nest] of Object.entries(NESTINGS)) {
  test(`${name} run at every depth up to the limit on nesting`, () =>
    site.visit({ code: "" }, async (playground) => {
      // Bisection ends by having run the deepest program that the limit allows.
      let [runs, refused] = [0, 1024];
      while (refused - runs > 1) {
        const depth = (runs + refused) >> 1;
        await playground.paste(nest(depth));
        const said = await playground.read("diagnostics");
        assert.match(said, /^$|^Limit reached/, `at depth ${depth}`);
        if (said) refused = depth;
        else runs = depth;
      }
      assert.ok(runs >= 20, `only ${runs} levels ran`);
    }));
}

test("the small engine's stack holds out until the limit on engine depth", () =>
  site.visit({ code: "" }, async (playground) => {
    const deep = [...runaways("raku")].filter(({ expected }) => expected === "engine depth limit");
    assert.notEqual(deep.length, 0);
    for (const { line, source } of deep) {
      await playground.paste(source);
      assert.match(await playground.read("diagnostics"), /Limit reached/, line);
    }
  }));

test("both channels are shown in order, while the program is still running", () =>
  site.visit(
    { code: "say 1; note 2; say 3; my $end = now + 1.5; 0 while now < $end; say 'late'; loop { }" },
    async (playground) => {
      const output = playground.page.locator("[data-progress=running] [data-testid=output]");
      await output.getByText("late").waitFor();
      assert.equal(await output.textContent(), "1\n2\n3\nlate\n");
      await playground.press("Stop");
      assert.equal(await playground.read("output"), "1\n2\n3\nlate\n");
    },
  ));

test("a recursive Str goes ten thousand deep", () =>
  site.visit(
    {
      code: `class N { has $.next; method Str { "x" ~ ($!next // "") } }
my $n = N.new; $n = N.new(next => $n) for ^10_000; say (~$n).chars`,
    },
    (playground) => playground.prints("10001\n"),
  ));
