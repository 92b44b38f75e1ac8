// What is fetched before the first graph, and what only later.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import sirv from "sirv";
import { BUDGET, compressedSize, FIRST_FILES } from "../../tools/site/download-size.js";
import { DIST, launchBrowser, nameAskedFor, Playground, serve } from "./site.js";

const PROGRAM = "role R[::T] { }; class C does R[Int] { }; say 'a1'.uc; C.missing";
const HOST_PAGE = `<script src="embed.js"></script><quadrinity-playground autorun>${PROGRAM}</quadrinity-playground>`;

const browser = await launchBrowser();
after(() => browser.close());

/**
 * Opens `path` on a server that notes each file as it is asked for, and refuses those in `refused`.
 * @param {import("node:test").TestContext} context @param {string} path
 */
async function open(context, path, /** @type {string[]} */ withheld = []) {
  const [files, fetched, refused] = [sirv(DIST), new Set(), new Set(withheld)];
  const { server, address } = await serve((request, response) => {
    const name = nameAskedFor(request);
    if (name === "host.html") return void response.setHeader("content-type", "text/html").end(HOST_PAGE);
    if (refused.has(name)) return void response.writeHead(503).end();
    fetched.add(name);
    files(request, response);
  });
  // The service worker starts seconds after the first graph, which a busy machine might take to notice it.
  const page = await browser.newPage({ serviceWorkers: "block" });
  context.after(() => page.close().then(() => server.close()));
  await page.goto(address + path);
  const playground = new Playground(page);
  const summonEditor = playground.summonEditor.bind(playground);
  playground.summonEditor = async () => (refused.has("editor.js") ? undefined : summonEditor());
  await playground.nodes.first().waitFor();
  return { playground, fetched, refused };
}

for (const [kind, path] of /** @type {const} */ ([
  ["page", `index.html#code=${encodeURIComponent(PROGRAM)}`],
  ["embed", "host.html"],
])) {
  test(`the ${kind} draws its first graph within the download budget`, async (context) => {
    const { fetched } = await open(context, path, ["editor.js", "embed/editor.js"]);
    // It is asked for only because the editor was withheld.
    fetched.delete("version.json");
    assert.deepEqual(new Set(FIRST_FILES[kind]), fetched.add(kind === "page" ? "icon.svg" : "embed.js"));
    const size = compressedSize(DIST, FIRST_FILES[kind]);
    context.diagnostic(`${size} bytes in brotli`);
    assert.ok(size <= BUDGET, `${size} bytes is over the budget of ${BUDGET}`);
  });
}

test("the whole engine comes with the first question, and a failed download can be tried again", async (context) => {
  const { playground, fetched, refused } = await open(
    context,
    `index.html#code=${encodeURIComponent(PROGRAM)}`,
  );
  for (const view of ["Archetypes", "Concretizations", "Hierarchy"]) await playground.press(view);
  await playground.finished();
  assert.ok(!fetched.has("engine_bg.wasm"));

  refused.add("engine_bg.wasm");
  await playground.press("Why did this fail?");
  assert.match(await playground.read("diagnostics"), /^The engine could not be loaded.*answered 503/);
  assert.equal(await playground.program(), PROGRAM);
  refused.clear();
  await playground.press("Run again");
  assert.match(await playground.read("why"), /missing/);
});

test("the first example and its picture need no engine", async (context) => {
  const { playground } = await open(context, "index.html", ["engine-raku_bg.wasm", "engine_bg.wasm"]);
  assert.notEqual(await playground.read("output"), "");
  const shapes = await playground.nodes.count();
  await playground.page.getByRole("slider", { name: "Step" }).fill("2");
  assert.ok((await playground.nodes.count()) < shapes);
  assert.match(await playground.program(), /^role /m);
});

test("a program that needs the whole engine is drawn while that is fetched", async (context) => {
  const program = encodeURIComponent("class C { }; say 'a1' ~~ /\\d/");
  const { playground, refused } = await open(context, `index.html#code=${program}`, ["engine_bg.wasm"]);
  assert.match(await playground.read("diagnostics"), /^The engine could not be loaded/);
  refused.clear();
  await playground.press("Run again");
  await playground.prints("｢1｣\n");
});

test("text that is typed before the editor has come is kept, and a failed download is tried again", async (context) => {
  const { playground, refused } = await open(context, "index.html#code=class%20Animal%20{};", ["editor.js"]);
  const { page } = playground;
  const failure = page.waitForEvent("console", (message) => message.type() === "warning");
  const standIn = page.getByLabel("Program, as plain text");
  await standIn.press("End");
  assert.match((await failure).text(), /editor\.js/);
  await page.keyboard.type("say 1;");
  await playground.prints("1\n");

  refused.clear();
  await playground.summonEditor();
  await playground.editor.waitFor();
  await page.keyboard.type("Ani");
  // The list narrows with each letter.
  await page.locator(".cm-completionLabel").nth(1).waitFor({ state: "detached" });
  assert.equal(await page.locator(".cm-completionLabel").textContent(), "Animal");
  assert.equal(await playground.program(), "class Animal {};say 1;Ani");
});
