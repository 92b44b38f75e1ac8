// embed.js, the one file that a host page names. It stays small: app.ts is fetched when it is needed.

import { defineElement, upgradeBlocks } from "./define";
import { loadBeside } from "./loading";

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) {
  throw new Error("Load Quadrinity's embed.js with a plain <script src>. The ES module is element.js.");
}
loadBeside(script.src);
defineElement();
if (script.dataset.selector) upgradeBlocks(script.dataset.selector, script.dataset);
