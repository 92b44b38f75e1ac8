// Serves the built site from a sub-path on this machine, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import sirv from "sirv";

const SUB_PATH = "/some/sub-path";

/** @typedef {import("playwright-core").Page} Page */

export const DIST = process.env.QUADRINITY_SITE ?? fileURLToPath(new URL("../../dist", import.meta.url));

/** A file's name, without the folder of its version. @param {import("node:http").IncomingMessage} request */
export const nameAskedFor = ({ url = "" }) => url.replace(/^\/(v\/\w+\/)?/, "");

/** Answers under a sub-path of a new origin. @param {import("node:http").RequestListener} answer */
export async function serve(answer) {
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(`${SUB_PATH}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    answer(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, address: `http://127.0.0.1:${port}${SUB_PATH}/` };
}

export function launchBrowser() {
  const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', process.env.CHROMIUM ?? "chromium"]);
  return chromium.launch({ executablePath: executablePath.toString().trim() });
}

export async function startSite() {
  const { server, address } = await serve(sirv(DIST));
  const browser = await launchBrowser();

  return {
    address,

    /**
     * Opens the playground and hands it to `visit`. Fails if the page throws, or asks for anything
     * that is not a file of the site. The address ends in `code` and then `hash`. The script `before` runs first.
     * @param {{ code?: string, hash?: string, before?: string } & import("playwright-core").BrowserContextOptions} options
     * @param {(playground: Playground) => Promise<void>} visit
     */
    async visit({ code, hash = "", before, ...options }, visit) {
      const context = await browser.newContext({
        viewport: { width: 1440, height: 900 },
        serviceWorkers: "block",
        ...options,
      });
      /** @type {string[]} */
      const faults = [];
      const isOurs = (/** @type {string} */ url) => url.startsWith(address) || url.startsWith("blob:");
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("request", (request) => isOurs(request.url()) || faults.push(request.url()));
      context.on("response", (response) => response.status() < 400 || faults.push(response.url()));
      try {
        if (before) await context.addInitScript(before);
        const page = await context.newPage();
        const start = code === undefined ? "" : `index.html#code=${encodeURIComponent(code)}`;
        await page.goto(address + start + hash);
        await visit(new Playground(page));
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    },

    async stop() {
      await browser.close();
      server.close();
    },
  };
}

/** @param {string} name */
export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

/** Fails if axe-core finds a serious or critical fault. @param {Playground} playground */
export async function assertAccessible(playground) {
  await playground.finished();
  await playground.page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await playground.page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`)),
    [],
  );
}

export class Playground {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: /^(Raku|PIR|Scheme) program$/ });
    this.nodes = page.locator("[data-kind]");
  }

  async finished() {
    await this.page.locator("[data-progress]:not([data-progress=running])").waitFor({ state: "attached" });
    await this.summonEditor();
  }

  /** The editor comes a second after the first result, or as soon as the pointer reaches its stand-in. */
  async summonEditor() {
    const standIns = this.page.locator("textarea.stand-in");
    const count = await standIns.evaluateAll(
      (all) => all.map((it) => it.dispatchEvent(new Event("pointerenter"))).length,
    );
    if (count) await standIns.first().waitFor({ state: "detached" });
  }

  /** The text of a `data-testid`, once the run has ended. @param {string} id */
  async read(id) {
    await this.finished();
    return (await this.page.getByTestId(id).textContent()) ?? "";
  }

  /** Replaces the program. @param {string} text */
  async paste(text) {
    await this.editor.press("ControlOrMeta+a");
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** The whole program. The editor draws only the part in sight, so this asks it for a copy. */
  async program() {
    await this.editor.press("ControlOrMeta+a");
    return this.editor.evaluate((editor) => {
      const clipboardData = new DataTransfer();
      editor.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Waits for the program to print exactly `text`, as after a move through the history. @param {string} text */
  async prints(text) {
    await this.page.waitForFunction(
      (text) => document.querySelector("[data-progress=finished] [data-testid=output]")?.textContent === text,
      text,
    );
  }

  /** Chooses a command from a menu, and gives the file that it saves. @param {string} menu @param {string} item */
  async download(menu, item) {
    await this.finished();
    await this.press(menu);
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(item)]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  async kinds() {
    await this.finished();
    return (
      await this.nodes.evaluateAll((nodes) => nodes.map((node) => node.getAttribute("data-kind")))
    ).sort();
  }
}
