// The lessons, their addresses and progress, and the glossary.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, fixture, startSite } from "./site.js";

/** @typedef {import("./site.js").Playground} Playground */

const site = await startSite();
after(() => site.stop());

const LESSONS = new URL("../../static/lessons/", import.meta.url);

/** @param {string} slug @param {string} name @param {boolean} wantsOutput */
function lessonFile(slug, name, wantsOutput = false) {
  const folder = readdirSync(LESSONS).find((folder) => folder.replace(/^\d+-/, "") === slug);
  const file = readdirSync(new URL(`${folder}`, LESSONS)).find(
    (file) => file.startsWith(`${name}.`) && !file.endsWith(".err") && file.endsWith(".out") === wantsOutput,
  );
  return readFileSync(new URL(`${folder}/${file}`, LESSONS), "utf8");
}

/** Waits until a lesson's program has run. @param {Playground} playground @param {string} slug */
async function opened(playground, slug) {
  await playground.page.locator(`[data-progress=finished] [data-lesson=${slug}]`).waitFor();
}

/** Presses Check, and tells whether the program passed. @param {Playground} playground */
async function passes({ page }) {
  await page.locator(".exercise button").dispatchEvent("click");
  const verdict = page.locator("[data-verdict=passed], [data-verdict=failed]");
  return (await verdict.getAttribute("data-verdict")) === "passed";
}

/** @param {Playground} playground @param {string} source */
async function answer(playground, source) {
  await playground.paste(source);
  await playground.page.locator("[data-verdict=stale], [data-verdict=idle]").waitFor();
  return passes(playground);
}

/** @param {Playground} playground @param {string | RegExp} name */
const follow = ({ page }, name) => page.getByRole("link", { name, exact: true }).first().click();

test("in every lesson the start fails, both solutions pass, and a share link is short", () =>
  site.visit({}, async (playground) => {
    const { page } = playground;
    await follow(playground, "Tutorial");
    await follow(playground, "Start");
    const folders = readdirSync(LESSONS).filter((folder) => /^\d+-/.test(folder));
    folders.sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
    for (const slug of folders.map((folder) => folder.replace(/^\d+-/, ""))) {
      await opened(playground, slug);
      await page.locator("header").getByRole("button", { name: "Share", exact: true }).dispatchEvent("click");
      const link = await page.getByLabel("Link to this program").inputValue();
      assert.ok(link.includes("#share=") && link.length < 2000, `${slug}: ${link}`);

      assert.equal(await passes(playground), false, slug);
      for (const name of ["solution", "other"]) {
        assert.equal(await answer(playground, lessonFile(slug, name)), true, `${slug}: ${name}`);
      }
      await playground.prints(lessonFile(slug, "other", true));
      await page.locator("[rel=next]").dispatchEvent("click");
    }
    await page.reload();
    assert.equal(await playground.read("passed"), `${folders.length} of ${folders.length} passed`);
  }));

test("a lesson opens on its view and step, and no move loses the reader's text", () =>
  site.visit({}, async (playground) => {
    const { page } = playground;
    await playground.paste("say 'my draft'");
    await playground.prints("my draft\n");

    await page.goto(`${site.address}#lesson=specialization`);
    await opened(playground, "specialization");
    assert.match(`${await page.locator("[aria-current=step]").textContent()}`, /Specialized/);
    await playground.press("Ticket.^concretizations[0]");
    await page.getByTestId("why").getByText("specialized for class Ticket").waitFor();
    await playground.paste("say 'my answer'");
    await playground.prints("my answer\n");

    await page.getByText("Solution", { exact: true }).click();
    await follow(playground, "Run it");
    await playground.prints(lessonFile("specialization", "solution", true));
    await page.goBack();
    await playground.prints("my answer\n");

    await follow(playground, /^Next/);
    await opened(playground, "type-environment");
    assert.equal(await page.locator("[data-view]").getAttribute("data-view"), "concretizations");
    await page.goBack();
    await opened(playground, "specialization");
    await page.reload();
    await playground.prints("my answer\n");
    await page.goBack();
    await playground.prints("my draft\n");
    assert.equal(await page.getByTestId("tutorial").count(), 0);
  }));

test("version 1 of the progress is read, and an unknown lesson is named", () => {
  const localStorage = [{ name: "quadrinity.v1.lessons", value: fixture("progress-v1.json") }];
  const storageState = { cookies: [], origins: [{ origin: new URL(site.address).origin, localStorage }] };
  return site.visit({ storageState, hash: "#lesson=<b>none" }, async (playground) => {
    const { page } = playground;
    assert.match(await playground.read("passed"), /^2 of \d+ passed$/);
    assert.match(`${await page.getByRole("alert").textContent()}`, /no lesson “<b>none”/);
    await assertAccessible(playground);
    await follow(playground, "Continue");
    await opened(playground, "candidates");
  });
});

test("a failed check says why, and the glossary is a link away from lessons and views", () =>
  site.visit({ hash: "#lesson=conflicts", colorScheme: "dark" }, async (playground) => {
    const { page } = playground;
    await opened(playground, "conflicts");
    await passes(playground);
    assert.match(await playground.read("verdict"), /stops at line 8.*move/s);
    await answer(
      playground,
      "role Walker { }; role Swimmer { }; class Duck does Walker does Swimmer { method move { 1 } }",
    );
    assert.match(await playground.read("verdict"), /1 of 3 goals/);
    assert.match(
      `${await page.locator(".goals").textContent()}`,
      /Duck\.new\.move gave 1, not walks and swims/,
    );
    await page.getByText("Solution", { exact: true }).click();
    await assertAccessible(playground);
    await playground.press("Switch to the light theme");
    await assertAccessible(playground);

    const term = (/** @type {string} */ name) =>
      page.locator(`.glossary :focus dt:text-is("${name}")`).waitFor();
    await follow(playground, "conflict");
    await term("conflict");
    await follow(playground, "‹ Back to the lesson");
    await opened(playground, "conflicts");

    await playground.press("Close the tutorial");
    await playground.press("Legend");
    await page.getByTestId("legend").getByRole("link", { name: "built with" }).click();
    await term("built with");
    await playground.press("Archetypes");
    await page.locator(".flags").getByRole("link", { name: "coercive" }).click();
    await term("coercive");
    await page.getByTestId("flags").getByRole("button", { name: "Duck class" }).click();
    await page.getByTestId("inspector").getByRole("link", { name: "inheritable" }).click();
    await term("inheritable");
    assert.match(await playground.program(), /^role Walker \{ \}; /);
  }));

test("Check says that the model has been changed", () =>
  site.visit({ hash: "#lesson=is-and-does" }, async (playground) => {
    await opened(playground, "is-and-does");
    await playground.paste(lessonFile("is-and-does", "solution"));
    const model = playground.page.getByLabel("Model", { exact: true });
    await model.selectOption("SMOP");
    assert.equal(await passes(playground), false);
    assert.match(await playground.read("verdict"), /for Raku, but the model has been changed to SMOP/);
    await model.selectOption("Raku");
    await playground.page.locator("[data-verdict=idle]").waitFor();
    assert.equal(await passes(playground), true);
  }));
