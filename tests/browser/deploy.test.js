// A deploy, as readers meet it: with some of the old version in their caches, or with its page still open.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { versionOf } from "../../tools/site/versioning.js";
import { openHosted, rebuild, versionsUsed } from "./deploys.js";
import { press, prints } from "./embed-host.js";
import { assertAccessible, DIST, launchBrowser, Playground, serve } from "./site.js";

const OLD = versionOf(DIST);
const UPDATED = "Quadrinity has been updated since this page was loaded.";
const PROGRAM = "class C { }; say 'mine'; C.missing";

const browser = await launchBrowser();
const next = await rebuild({ "lessons.json": " " });
const withNewLoader = await rebuild({
  "embed.js": ";window.isNew = true",
  "element.js": ";window.isNew = true",
});
after(async () => {
  await browser.close();
  next.remove();
  withNewLoader.remove();
});

/** @typedef {import("node:test").TestContext} TestContext */

test("a change to any one file gives a new folder", () => {
  assert.equal(new Set([OLD, next.version, withNewLoader.version]).size, 3);
});

for (const name of ["main.js", "style.css", "page_bg.wasm", "engine-raku_bg.wasm"]) {
  test(`a cached index.html whose ${name} is gone moves to the new version by itself`, async (t) => {
    const { page, arrive, deploy } = await openHosted(t, browser, { evicted: [name] });
    await arrive("#code=say%201");
    await prints(page.locator("body"), "1\n");
    deploy(next.folder);
    await arrive("#code=say%202");
    await page.locator(`script[src*="${next.version}"]`).waitFor({ state: "attached" });
    await prints(page.locator("body"), "2\n");
    assert.deepEqual(await versionsUsed(page), [next.version]);
    assert.equal(await page.evaluate("performance.getEntriesByType('navigation')[0].type"), "reload");
  });
}

test("a cached index.html whose editor is gone keeps its result, and offers the new version", async (t) => {
  const { page, arrive, deploy } = await openHosted(t, browser, { evicted: ["editor.js"] });
  await arrive("#code=say%201");
  await new Playground(page).editor.waitFor();
  deploy(next.folder);
  await arrive("#code=say%202");
  await page.locator(".outdated").getByText(UPDATED).waitFor();
  await prints(page.locator("body"), "2\n");
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
  await page.locator(`script[src*="${next.version}"]`).waitFor({ state: "attached" });
});

test("a page whose script is simply missing says so, and does not reload", async (t) => {
  const { page, arrive } = await openHosted(t, browser);
  await page.route("**/main.js", (route) => route.fulfill({ status: 404 }));
  await arrive("");
  await page.getByRole("alert").getByText("The playground could not load.").waitFor();
  assert.equal(await page.evaluate("performance.getEntriesByType('navigation')[0].type"), "navigate");
});

/** @type {Record<string, (playground: Playground) => Promise<unknown>>} */
const NEEDS = {
  "engine_bg.wasm": (playground) => playground.press("Why did this fail?"),
  "lessons.json": ({ page }) => page.getByRole("link", { name: "Tutorial", exact: true }).click(),
  "examples.json": ({ page }) => page.evaluate("location.hash = 'example=puns.raku'"),
};
for (const [name, need] of Object.entries(NEEDS)) {
  test(`an open page that needs its ${name} says what happened, and its text outlasts the reload`, async (t) => {
    const { page, arrive, deploy } = await openHosted(t, browser);
    const playground = new Playground(page);
    await arrive("");
    await playground.paste(PROGRAM);
    await playground.prints("mine\n");
    await page.locator(".cm-content[aria-autocomplete]").waitFor();
    deploy(next.folder);
    await need(playground);
    await page.locator(".outdated").getByText(UPDATED).waitFor();
    assert.equal(await playground.program(), PROGRAM);

    await Promise.all([page.waitForEvent("load"), playground.press("Reload")]);
    await playground.finished();
    assert.deepEqual(await versionsUsed(page), [next.version]);
    await arrive("");
    assert.equal(await playground.program(), PROGRAM);
  });
}

test("an open page that needs its whole engine says what happened, and still runs what is typed", async (t) => {
  const { page, arrive, deploy } = await openHosted(t, browser, { evicted: ["engine-raku-worker.js"] });
  const playground = new Playground(page);
  await arrive("#code=say%201");
  await playground.prints("1\n");
  await playground.editor.waitFor();
  deploy(next.folder);
  await playground.page.getByRole("button", { name: "Why was line 1 printed?" }).click();
  await page.locator(".outdated").getByText(UPDATED).waitFor();
  await playground.press("Close the answer");
  await playground.paste("loop { }");
  // That takes a new worker.
  await playground.press("Stop");
  await playground.paste("say 2");
  await playground.prints("2\n");
  await assertAccessible(playground);
});

/** A page of another origin, with an example that has run. @param {TestContext} t @param {string} script @param {string[]} evicted */
async function openEmbed(t, script, evicted) {
  const hosted = await openHosted(t, browser, { evicted });
  const type = script === "element.js" ? "module" : "";
  const html = `<!doctype html><script type="${type}" src="${hosted.address}${script}"></script>
    <quadrinity-playground autorun>${PROGRAM}</quadrinity-playground>`;
  const host = await serve((_, response) => response.setHeader("Content-Type", "text/html").end(html));
  t.after(() => host.server.close());
  await hosted.arrive(host.address);
  const example = hosted.page.locator("quadrinity-playground");
  await prints(example, "mine\n");
  return { ...hosted, example, returnTo: () => hosted.arrive(host.address) };
}

for (const name of ["embed/app.js", "page_bg.wasm", "engine-raku_bg.wasm"]) {
  test(`a cached embed.js whose ${name} is gone moves to the new version by itself`, async (t) => {
    const { page, example, deploy, returnTo } = await openEmbed(t, "embed.js", [name]);
    deploy(next.folder);
    await returnTo();
    await prints(example, "mine\n");
    assert.deepEqual(await versionsUsed(page), [OLD, next.version]);
    await press(example, "Why did this fail?");
    await example.getByTestId("why").getByText("missing").first().waitFor();
  });
}

for (const script of ["embed.js", "element.js"]) {
  test(`a cached ${script} that does not suit the new version asks for a reload, which works`, async (t) => {
    const { page, example, deploy, returnTo } = await openEmbed(t, script, ["embed/app.js"]);
    deploy(withNewLoader.folder);
    await returnTo();
    await example.getByText(`${UPDATED} Reload the page.`).waitFor();
    assert.deepEqual(await versionsUsed(page), [OLD]);
    await page.reload();
    await prints(example, "mine\n");
    assert.deepEqual(await versionsUsed(page), [withNewLoader.version]);
    assert.equal(await page.evaluate("window.isNew"), true);
  });
}

test("an open embed that needs its whole engine says how to keep the edits, and a reload works", async (t) => {
  const { page, example, deploy } = await openEmbed(t, "embed.js", []);
  await new Playground(page).paste("say 'edited'; 1.missing");
  await prints(example, "edited\n");
  await example.locator(".cm-content[aria-autocomplete]").waitFor();
  deploy(next.folder);
  await press(example, "Why did this fail?");
  await example.locator(".outdated").getByText(UPDATED).waitFor();
  const link = example.getByRole("link", { name: "Open in the playground" });
  const [opened] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await prints(opened.locator("body"), "edited\n");

  await page.reload();
  await prints(example, "mine\n");
  assert.deepEqual(await versionsUsed(page), [next.version]);
});

test("the embed/app.js that an unversioned embed.js asks for gets the new script into the cache", async (t) => {
  const { page, address, example, deploy } = await openEmbed(t, "embed.js", []);
  deploy(withNewLoader.folder);
  const load = `import("${address}embed/app.js").then((app) => app.load(new URL("${address}")))`;
  await assert.rejects(page.evaluate(load), /Reload the page/);
  await page.reload();
  await prints(example, "mine\n");
  assert.equal(await page.evaluate("window.isNew"), true);
});
