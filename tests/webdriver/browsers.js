// Starts Firefox and WebKitGTK through their drivers, which must be on PATH.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { Builder } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";

// Its types are under another name than its code, which only `require` reconciles.
/** @type {typeof import("selenium-webdriver/remote")} */
const { DriverService } = createRequire(import.meta.url)("selenium-webdriver/remote");

/** @typedef {{ driver: import("selenium-webdriver").WebDriver, stop(): Promise<unknown> }} Browser */

/** Given no path, Selenium would download a program. @param {string} name */
const pathOf = (name) => execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();

/** @type {Record<string, () => Promise<Browser>>} */
export const BROWSERS = {
  async Firefox() {
    const options = new firefox.Options();
    options.addArguments("-headless").setBinary(pathOf("firefox"));
    const service = new firefox.ServiceBuilder(pathOf("geckodriver"));
    const driver = await new Builder()
      .forBrowser("firefox")
      .setFirefoxOptions(options)
      .setFirefoxService(service)
      .build();
    return { driver, stop: () => driver.quit() };
  },

  /** It has no headless mode, so it needs a display. */
  async WebKit() {
    // With no GPU, compositing is emulated, and slow.
    const environment = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
    const service = new DriverService.Builder(pathOf("WebKitWebDriver"))
      .setLoopback(true)
      .setEnvironment(environment)
      .build();
    try {
      const driver = await new Builder()
        .usingServer(await service.start())
        .withCapabilities({ browserName: "MiniBrowser" })
        .build();
      return { driver, stop: () => driver.quit().finally(() => service.kill()) };
    } catch (error) {
      await service.kill();
      throw error;
    }
  },
};
