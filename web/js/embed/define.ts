// Defines the element, or in an older browser a stand-in that says so.

import { isSupported, TOO_OLD } from "../support";

const TAG = "quadrinity-playground";

// These two throw as they load, in an older browser or on a server. `require` puts that off until the call.
const element = (): typeof import("./element") => require("./element");
const blocks = (): typeof import("./blocks") => require("./blocks");

export function defineElement(): void {
  // A page may name the script twice, as with two selectors.
  if (customElements.get(TAG)) return;
  customElements.define(TAG, isSupported() ? element().PlaygroundElement : standIn());
}

/** In an older browser the blocks stay plain code. */
export function upgradeBlocks(selector: string, options: DOMStringMap): void {
  if (isSupported()) blocks().upgradeBlocks(selector, options);
}

const standIn = () =>
  class extends HTMLElement {
    constructor() {
      super();
      const [code, message] = [document.createElement("pre"), document.createElement("p")];
      code.append(document.createElement("slot"));
      message.textContent = `This example cannot run here. ${TOO_OLD}`;
      this.attachShadow({ mode: "open" }).append(code, message);
    }

    run(): void {}
  };
