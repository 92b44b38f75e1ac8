// The rules of docs/drafts.md, checked after each move of seeded random walks through two tabs.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { becomes } from "./embed-host.js";
import { Playground, startSite } from "./site.js";

const site = await startSite();
after(() => site.stop());

const SEEDS = Number(process.env.QUADRINITY_SEEDS ?? 3);
const MOVES = 45;
const LESSONS = ["puns", "mixins"];

/** @typedef {{ id: string, text: string, lesson: string | null, saved: number, isDeleted: boolean }} Stored */

/** A generator of the Lehmer kind. @param {number} seed */
function chooser(seed) {
  let state = seed * 7919;
  /** @template T @param {readonly T[]} choices @returns {T} */
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return /** @type {T} */ (choices[state % choices.length]);
  };
}

/** The newest first. @param {Playground} tab @returns {Promise<Stored[]>} */
const stored = ({ page }) =>
  page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => /\.(draft|deleted)\./.test(key))
      .map(([key, value]) => {
        const { id, document, lesson, saved } = JSON.parse(value);
        return { id, text: document.program.source, lesson, saved, isDeleted: key.includes(".deleted.") };
      })
      .sort((one, other) => other.saved - one.saved),
  );

/** Waits until the tab has opened what its address asks for. @param {Playground} tab */
async function shown(tab) {
  const lesson = /#lesson=(\w+)/.exec(tab.page.url())?.[1];
  if (lesson) await tab.page.locator(`[data-lesson=${lesson}]`).waitFor();
  await tab.finished();
  return (await tab.editor.locator(".cm-line").allTextContents()).join("\n");
}

/** @param {Playground} tab @param {string} hash */
async function go({ page }, hash) {
  if (new URL(page.url()).hash === hash) return;
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("popstate", () => setTimeout(resolve), { once: true });
        location.hash = hash;
      }),
    hash,
  );
}

/** @param {number} seed @param {[Playground, Playground]} tabs */
async function walk(seed, tabs) {
  const choose = chooser(seed);
  const log = [];
  let edits = 0;

  /** The moves that must write no text. @type {Record<string, (tab: Playground, text: string, before: Stored[]) => Promise<unknown>>} */
  const looks = {
    view: (tab) => tab.press(choose(["Archetypes", "Hierarchy", "Life cycle"])),
    link: (tab) => go(tab, `#code=say%20${choose([1, 2])}`),
    async glossary(tab, text) {
      await go(tab, "#glossary=pun");
      assert.equal(await shown(tab), text);
    },
    contents: (tab) => go(tab, "#lesson="),
    async lesson(tab, _, before) {
      const lesson = choose(LESSONS);
      const isOpen = (await tab.page.locator(`[data-lesson=${lesson}]`).count()) > 0;
      await go(tab, `#lesson=${lesson}`);
      const newest = before.find((draft) => draft.lesson === lesson && !draft.isDeleted);
      if (newest && !isOpen) assert.equal(await shown(tab), newest.text);
    },
    async close(tab, text) {
      if (await tab.page.getByTestId("tutorial").count()) await tab.press("Close the tutorial");
      assert.equal(await shown(tab), text);
    },
    async reload(tab, text, before) {
      const lesson = /#lesson=(\w+)/.exec(tab.page.url())?.[1];
      await tab.page.reload();
      const now = await shown(tab);
      // The other tab may have gone on with this text, or answered this lesson.
      const isLater = now.startsWith(text) || before.some((it) => it.text === now && it.lesson === lesson);
      assert.ok(text === "" || isLater, `${now} in place of ${text}`);
    },
    async back(tab) {
      if (await tab.page.evaluate("navigation.canGoBack")) await tab.page.goBack();
    },
    async forward(tab) {
      if (await tab.page.evaluate("navigation.canGoForward")) await tab.page.goForward();
    },
    async fresh(tab) {
      await tab.press("File");
      await tab.press("New program");
    },
    async menu(tab) {
      await tab.press("File");
      const buttons = await tab.page.locator(".drafts button").all();
      if (buttons.length) await choose(buttons).click();
      await tab.page.keyboard.press("Escape");
    },
  };

  /** Adds to the text, so that a later version starts with each earlier one. @param {Playground} tab @param {string} text @param {Stored[]} before */
  async function edit(tab, text, before) {
    const lesson = await tab.page
      .locator("[data-lesson]")
      .evaluateAll(([open]) => open?.dataset.lesson ?? null);
    const edited = `${text}\n# ${++edits}`;
    await tab.paste(edited);
    await becomes(async () => (await stored(tab))[0]?.text, edited);
    const [newest, ...others] = await stored(tab);
    assert.deepEqual([newest?.lesson, newest?.isDeleted], [lesson, false]);
    const replaced = before.find(({ id }) => id === newest?.id);
    if (replaced) assert.deepEqual(replaced, { ...replaced, text, lesson, isDeleted: false });
    assert.deepEqual(
      others,
      before.filter((draft) => draft !== replaced),
    );
  }

  for (let move = 0; move < MOVES; move++) {
    const [tab, name] = [choose(tabs), choose([...Object.keys(looks), ...Array(6).fill("edit")])];
    log.push(`${tabs.indexOf(tab)}:${name}`);
    try {
      const [text, before] = [await shown(tab), await stored(tab)];
      await (looks[name] ?? edit)(tab, text, before);
      await shown(tab);
      const after = await stored(tab);
      const texts = (/** @type {Stored[]} */ all) =>
        all.map((it) => ({ ...it, isDeleted: name !== "menu" && it.isDeleted }));
      if (name !== "edit") assert.deepEqual(texts(after), texts(before));
      for (const each of tabs) await becomes(() => stored(each), after);
    } catch (error) {
      throw new Error(`after ${log.join(" ")}`, { cause: error });
    }
  }
  assert.ok(edits > 5);
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`the rules of drafts hold on walk ${seed}`, () =>
    // Tall, so that the editor draws every line.
    site.visit({ viewport: { width: 1440, height: 1600 } }, async (first) => {
      const second = new Playground(await first.page.context().newPage());
      await second.page.goto(site.address);
      await walk(seed, [first, second]);
    }));
}
