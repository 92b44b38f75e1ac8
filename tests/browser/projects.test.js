// Programs of several files, and built-in types that are studied.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, fixture, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const SHOP = {
  "app.raku": "use Shop::User;\nsay Shop::User.save;\n",
  "lib/Shop/Saved.rakumod": "\ufeffunit role Shop::Saved;\r\nmethod save { 'saved' }\r\n",
  "lib/Shop/User.rakumod": "use Shop::Saved;\nunit class Shop::User does Shop::Saved;\n",
  "lib/.precomp/Stale.rakumod": "not Raku {",
  "logo.png": "\x89PNG",
};

/** @param {import("./site.js").Playground} playground @param {Record<string, string>} files */
async function openFolder({ page }, files) {
  const root = mkdtempSync(join(tmpdir(), "project-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  await page.locator("[webkitdirectory]").setInputFiles(root);
}

/** @param {import("./site.js").Playground} playground */
const chooser = ({ page }) => page.getByRole("combobox", { name: "File" });

test("a folder opens as a project, whose answers lead to the right file and whose edits are kept", () =>
  site.visit({}, async (playground) => {
    const { page } = playground;
    await openFolder(playground, SHOP);
    await playground.prints("saved\n");
    assert.deepEqual(await chooser(playground).locator("option").allTextContents(), [
      "The program",
      "Saved.rakumod",
      "User.rakumod",
    ]);
    await assertAccessible(playground);

    await playground.press("Why was line 1 printed?");
    await page
      .getByTestId("why")
      .getByRole("button", { name: /Saved\.rakumod/ })
      .first()
      .click();
    await page.locator(".cm-content", { hasText: "unit role" }).waitFor();
    await playground.paste("unit role Shop::Saved; method save { 'changed' }");
    await playground.prints("changed\n");
    await page.reload();
    await playground.prints("changed\n");
  }));

test("files are added, renamed and removed, and a removal can be undone", () =>
  site.visit({ code: "use Cart; say total" }, async (playground) => {
    const { page } = playground;
    await playground.press("File");
    await playground.press("Add a module");
    await playground.paste("sub total is export { 3 }");
    await playground.press("Rename");
    await page.getByLabel("Path of the file").fill("lib/Cart.rakumod");
    await page.keyboard.press("Enter");
    await playground.prints("3\n");
    await playground.press("Remove");
    await playground.prints("");
    assert.match(await playground.read("diagnostics"), /Could not find Cart/);
    await playground.press("Undo removal");
    await playground.prints("3\n");
  }));

test("a project too large for local storage and for a link is kept, and can be downloaded", () =>
  site.visit({}, async (playground) => {
    const { page } = playground;
    const noise = (/** @type {number} */ seed) =>
      Array.from({ length: 45_000 }, (_, index) => `# ${Math.sin(seed * 1e5 + index)}`.slice(0, 19)).join(
        "\n",
      );
    const padding = Object.fromEntries([0, 1, 2, 3].map((seed) => [`t/${seed}.rakutest`, noise(seed)]));
    await openFolder(playground, { ...SHOP, ...padding });
    await playground.prints("saved\n");
    await playground.paste("use Shop::User; say 2");
    await playground.prints("2\n");
    await playground.press("Share");
    await page.getByText(/too large/).waitFor();
    const offer = page.getByTestId("notice").getByRole("button", { name: "Save as a zip file" });
    const [file] = await Promise.all([page.waitForEvent("download"), offer.click()]);
    const [name, bytes] = [file.suggestedFilename(), readFileSync(await file.path())];
    assert.ok(name === "project.zip" && bytes.includes("lib/Shop/User.rakumod"));
    await page.reload();
    await playground.prints("2\n");
    assert.equal(await chooser(playground).locator("option").count(), 7);
  }));

test("a project past the limit is refused", () =>
  site.visit({ code: "say 1" }, async (playground) => {
    await openFolder(playground, { "lib/A.rakumod": "#".repeat(9 << 20), "lib/B.rakumod": "" });
    await playground.page.getByText("a project may have 8 MiB of Raku").waitFor();
    await playground.prints("1\n");
  }));

test("version 3 of a link and version 2 of a draft open with their files", async () => {
  await site.visit({ hash: fixture("link-v3.txt").trim() }, async (playground) => {
    await playground.prints("🦋 from version 3\n");
    assert.match(await playground.read("why"), /Which Greeter is this/);
  });
  const localStorage = Object.entries(JSON.parse(fixture("storage-v2.json"))).map(([name, value]) => ({
    name,
    value: JSON.stringify(value),
  }));
  const storageState = { cookies: [], origins: [{ origin: new URL(site.address).origin, localStorage }] };
  await site.visit({ storageState }, (playground) => playground.prints("🦋 from version 3\n"));
});

test("a built-in type that no program names can be searched for and watched", () =>
  site.visit({ code: "say 1" }, async (playground) => {
    const { page } = playground;
    await playground.finished();
    await page.getByRole("combobox", { name: "Find a type" }).fill("Rat");
    await page.keyboard.press("Enter");
    await page.locator("[data-kind=currying]", { hasText: "Rational[Int,Int]" }).waitFor();
  }));
