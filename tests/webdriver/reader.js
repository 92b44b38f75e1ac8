// What a reader does, through WebDriver: real keys and clicks, on the page or in its first embed.

import assert from "node:assert/strict";
import axe from "axe-core";
import { Key } from "selenium-webdriver";
import { becomes } from "../browser/embed-host.js";

const FIND = `[...(document.querySelector("quadrinity-playground")?.shadowRoot ?? document).querySelectorAll(arguments[0])]`;

export class Reader {
  /** @param {import("selenium-webdriver").WebDriver} driver */
  constructor(driver) {
    this.driver = driver;
  }

  /** Loads the address afresh, even if only its hash is new. @param {string} address */
  async open(address) {
    await this.driver.get("about:blank");
    await this.driver.get(address);
  }

  /** Waits for an element, and with `name`, for one of that label or text. @param {string} selector @param {string} [name] */
  find(selector, name) {
    const script = `return ${FIND}.find((it) => it.getClientRects().length &&
      (!arguments[1] || [it.getAttribute("aria-label"), it.textContent.trim()].includes(arguments[1])))`;
    /** @type {() => Promise<import("selenium-webdriver").WebElement>} */
    const look = () => this.driver.executeScript(script, selector, name);
    return this.driver.wait(look, 30_000, `there is no ${selector} ${name ?? ""}`, 30);
  }

  /** @param {string} name */
  async press(name) {
    await this.find("[data-progress=finished]");
    await (await this.find("button, a", name)).click();
  }

  /** @param {string} label @param {string} text */
  async enter(label, text) {
    await (await this.find("input", label)).sendKeys(text, Key.ENTER);
  }

  /** Replaces the program. @param {string} text */
  async type(text) {
    await (await this.find(".cm-content")).click();
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).perform();
    // WebKit's driver types nothing for a plain newline.
    await this.driver.actions().sendKeys(text.replaceAll("\n", Key.RETURN)).perform();
  }

  /** Waits until the run is over, and what `selector` matches has this text. @param {string} selector @param {RegExp} expected */
  sees(selector, expected) {
    return becomes(async () => {
      const script = `return ${FIND}.map((it) => it.textContent).join("|")`;
      const text = String(await this.driver.executeScript(script, `[data-progress=finished] ${selector}`));
      return expected.test(text) ? expected : text;
    }, expected);
  }

  /** Fails if axe-core finds a serious or critical fault. */
  async assertAccessible() {
    /** @type {axe.Result[]} */
    const violations = await this.driver.executeScript(
      `${axe.source}; return window.axe.run({ resultTypes: ["violations"] }).then((it) => it.violations)`,
    );
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`),
      ),
      [],
    );
  }
}
