// The reader's text is never lost: drafts, Reset, files, and storage that fails.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fixture, Playground, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

/** The first lines of the drafts, sorted. @param {Playground} playground */
async function drafts(playground) {
  await playground.press("File");
  const lines = playground.page.getByTestId("drafts").locator("code");
  await lines.first().waitFor();
  const texts = await lines.allTextContents();
  await playground.page.keyboard.press("Escape");
  return texts.sort();
}

/** @param {Playground} playground @param {string} word */
async function write(playground, word) {
  await playground.paste(`say '${word}'`);
  await playground.prints(`${word}\n`);
}

/** @param {Playground} playground @param {string} name @param {Buffer} buffer */
const openFile = (playground, name, buffer) =>
  playground.page.locator("[type=file][multiple]").setInputFiles({ name, mimeType: "text/plain", buffer });

test("version 1 of the storage opens, and Reset can be undone even after a reload", () => {
  const localStorage = Object.entries(JSON.parse(fixture("storage-v1.json")))
    .map(([name, value]) => ({ name, value: JSON.stringify(value) }))
    .concat({ name: "quadrinity.v1.draft.damaged", value: "{" });
  const storageState = { cookies: [], origins: [{ origin: new URL(site.address).origin, localStorage }] };
  return site.visit({ storageState }, async (playground) => {
    await playground.prints("🦋 from version 1\n");
    assert.equal(await playground.page.locator(".qd-dark [data-view=archetypes]").count(), 1);
    await playground.press("Reset");
    await playground.prints("start\n");
    await playground.page.reload();
    await playground.press("Undo reset");
    await playground.prints("🦋 from version 1\n");
    assert.match(await playground.program(), /^role R/);
  });
});

test("a draft survives a reload, a link, an example and a file, and deleting one can be undone", () =>
  site.visit({ code: "say 'linked'" }, async (playground) => {
    const { page } = playground;
    await write(playground, "first");
    await page.reload();
    await playground.prints("first\n");

    await page.goto(`${site.address}index.html#code=say%201`);
    await playground.prints("1\n");
    await playground.editor.press("ControlOrMeta+z");
    await write(playground, "second");
    await page.getByLabel("Examples").selectOption({ label: "Puns" });
    await openFile(playground, "third.raku", Buffer.from("\ufeffsay 'third'\r\n"));
    await playground.prints("third\n");
    assert.deepEqual(await drafts(playground), ["say 'first'", "say 'second'", "say 'third'"]);

    await page.evaluate(() => history.go(-3));
    await playground.prints("first\n");
    await page.goForward();
    await playground.prints("second\n");

    await playground.press("File");
    await page.getByRole("button", { name: "Delete this draft" }).first().click();
    await page.keyboard.press("Escape");
    assert.deepEqual(await drafts(playground), ["say 'first'", "say 'second'"]);
    await playground.press("Bring it back");
    await playground.press("File");
    await page.getByRole("button", { name: "say 'third'" }).click();
    await playground.prints("third\n");
  }));

test("a double click deletes one draft, and each deleted one can be brought back after a reload", () => {
  const localStorage = Object.entries(JSON.parse(fixture("deleted-v1.json"))).map(([name, value]) => ({
    name,
    value: JSON.stringify(value),
  }));
  const storageState = { cookies: [], origins: [{ origin: new URL(site.address).origin, localStorage }] };
  return site.visit({ storageState }, async (playground) => {
    const { page } = playground;
    for (const word of ["a", "b", "c", "d"]) {
      await playground.press("File");
      await playground.press("New program");
      await write(playground, word);
    }
    for (const left of [3, 2]) {
      await playground.press("File");
      await page.getByRole("button", { name: "Delete this draft" }).first().dblclick();
      await page.keyboard.press("Escape");
      assert.equal((await drafts(playground)).length, left);
    }
    await page.reload();
    for (const word of ["b", "c", "deleted in version 1"]) {
      await playground.press("File");
      await page
        .getByTestId("deleted")
        .getByRole("button", { name: word.length > 1 ? "Gone" : `'${word}'` })
        .click();
      await playground.prints(`${word}\n`);
    }
    assert.equal((await drafts(playground)).length, 5);

    await playground.press("File");
    await page.getByRole("button", { name: "Delete this draft" }).first().click();
    await page.keyboard.press("Escape");
    await playground.press("File");
    page.once("dialog", (dialog) => dialog.accept());
    await playground.press("Erase the deleted drafts…");
    assert.equal(await page.evaluate("localStorage.length"), 4);
  });
});

test("drafts go by their types or their lesson, and an empty program is none", () =>
  site.visit({ hash: "#lesson=puns" }, async (playground) => {
    const { page } = playground;
    await page.locator("[data-lesson=puns]").waitFor();
    await write(playground, "answer");
    for (const text of [
      "# class Not\nmy role A::B[::T] { }; class Ünï { }",
      "(define-class <c> () ())",
      "$P0 = newclass 'P'",
      " \n",
    ]) {
      await playground.press("File");
      await playground.press("New program");
      await playground.paste(text);
    }
    await playground.press("File");
    const rows = page.getByTestId("drafts").getByRole("listitem");
    await rows.first().waitFor();
    assert.deepEqual(await rows.locator("b").allTextContents(), ["P", "<c>", "A::B, Ünï", "Lesson: Puns"]);
    assert.equal(await rows.count(), 4);
  }));

/** @type {Record<string, (playground: Playground) => Promise<void>>} */
const WAYS_OUT = {
  "closing the tutorial": (playground) => playground.press("Close the tutorial"),
  "going to the list of lessons": ({ page }) => page.getByRole("link", { name: "All lessons" }).click(),
};

for (const [way, leave] of Object.entries(WAYS_OUT)) {
  test(`a program written after ${way} leaves the lesson's answer alone`, () =>
    site.visit({ hash: "#lesson=puns" }, async (playground) => {
      await playground.page.locator("[data-lesson=puns]").waitFor();
      await write(playground, "answer");
      await leave(playground);
      await playground.page.reload();
      await playground.prints("answer\n");
      await write(playground, "other");
      await playground.page.goto(`${site.address}#lesson=puns`);
      await playground.prints("answer\n");
      assert.deepEqual(await drafts(playground), ["say 'answer'", "say 'other'"]);
    }));
}

for (const hash of ["", "#lesson=puns"]) {
  test(`a second tab that only changes the view leaves the newest text alone, at “${hash}”`, () =>
    site.visit({ hash }, async (first) => {
      if (hash) await first.page.locator("[data-lesson=puns]").waitFor();
      await write(first, "begun");
      const openTab = async () => {
        const tab = new Playground(await first.page.context().newPage());
        await tab.page.goto(site.address + hash);
        return tab;
      };
      const second = await openTab();
      await second.prints("begun\n");
      await write(first, "finished");
      await second.press("Archetypes");
      await second.finished();
      await (await openTab()).prints("finished\n");
      assert.deepEqual(await drafts(first), ["say 'finished'"]);
    }));
}

test("the glossary keeps the exercise through a reload, and Check's result through a visit", () =>
  site.visit({ hash: "#lesson=puns" }, async (playground) => {
    const { page } = playground;
    const term = page.locator(".lesson [href^='#glossary=']").first();
    await page.locator("[data-lesson=puns]").waitFor();
    for (const edit of [async () => {}, () => write(playground, "answer")]) {
      await edit();
      const program = await playground.program();
      await playground.press("Check");
      await page.locator("[data-verdict=failed]").waitFor();
      const verdict = await playground.read("verdict");
      await term.click();
      await page.getByRole("link", { name: "Back to the lesson" }).click();
      await term.and(page.locator(":focus")).waitFor();
      assert.equal(await playground.read("verdict"), verdict);

      await term.click();
      await page.locator(".glossary").first().waitFor();
      await page.reload();
      assert.equal(await playground.program(), program);
      await page.getByRole("link", { name: "Back to the lesson" }).click();
    }
  }));

test("a shared program and its question outlast the glossary and a reload", () =>
  site.visit({ hash: fixture("link-v2.txt").trim() }, async (playground) => {
    const { page } = playground;
    await page.getByTestId("inspector").getByRole("link", { name: "composable" }).click();
    await playground.press("Close the tutorial");
    await page.reload();
    assert.match(await playground.program(), /from version 2/);
    assert.equal(await page.getByLabel("Expression to explain").inputValue(), "C.new.m");
  }));

test("an edit is kept even if a link is followed in the same instant", () =>
  site.visit({ code: "say 'mine'" }, async (playground) => {
    await playground.editor.press("End");
    await playground.editor.evaluate((editor) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", ", 2");
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      location.hash = "#code=say%201";
    });
    await playground.prints("1\n");
    assert.deepEqual(await drafts(playground), ["say 'mine', 2"]);
  }));

test("two tabs that edit one draft each keep their own text", () =>
  site.visit({}, async (left) => {
    await write(left, "shared");
    const right = new Playground(await left.page.context().newPage());
    await right.page.goto(site.address);
    await right.prints("shared\n");
    await write(left, "left");
    await write(right, "right");
    await write(left, "left again");
    await Promise.all([left.page.reload(), right.page.reload()]);
    await left.prints("left again\n");
    await right.prints("right\n");
    assert.deepEqual(await drafts(right), ["say 'left again'", "say 'right'"]);
  }));

test("a draft with an endless loop does not lock the page", () =>
  site.visit({}, async (playground) => {
    await playground.paste("loop { }");
    await playground.page.getByRole("button", { name: "Stop" }).waitFor();
    await playground.page.reload();
    assert.equal(await playground.program(), "loop { }");
    await write(playground, "free");
  }));

for (const [trouble, before] of Object.entries({
  blocked:
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
  full: "for (let size = 1 << 23; size; size >>= 1) try { localStorage.setItem(size, 'x'.repeat(size)) } catch {}",
})) {
  test(`the page works when storage is ${trouble}, and says that it cannot save`, () =>
    site.visit({ before }, async (playground) => {
      await write(playground, "unsaved");
      assert.match(await playground.read("storage"), new RegExp(`cannot save.*${trouble}`));
      await playground.page.getByLabel("Examples").selectOption({ label: "Puns" });
      await playground.page.getByTestId("graph").filter({ hasText: "pun" }).waitFor();
      await playground.page.goBack();
      await playground.prints("unsaved\n");
    }));
}

test("a file's extension picks the model, and a file that is not UTF-8 is refused", () =>
  site.visit({}, async (playground) => {
    const text = '(display "é")\n';
    await playground.finished();
    for (const [name, language] of Object.entries({
      "a.sls": "Scheme",
      "b.rakumod": "Raku",
      "c.ss": "Scheme",
      "d.t": "Raku",
    })) {
      await openFile(playground, name, Buffer.from(text));
      await playground.page.getByRole("textbox", { name: `${language} program` }).waitFor();
    }
    await openFile(playground, "records.SCM", Buffer.from(text));
    await playground.page.getByRole("textbox", { name: "Scheme program" }).waitFor();
    for (const encoding of /** @type {const} */ (["latin1", "utf16le"])) {
      await openFile(playground, `${encoding}.raku`, Buffer.from("say 'é'", encoding));
      await playground.page
        .getByText(`“${encoding}.raku” cannot be opened: it is not text in UTF-8`)
        .waitFor();
    }
    const { name, bytes } = await playground.download("File", "Save as a file");
    assert.deepEqual([name, bytes.toString()], ["program.scm", text]);
  }));
