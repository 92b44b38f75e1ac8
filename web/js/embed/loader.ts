// embed.js, the one file that a host page names. It stays small: app.ts is fetched when it is needed.

import { upgradeBlocks } from "./blocks";
import { PlaygroundElement, TAG } from "./element";
import { script } from "./loading";

// A page may name the script twice, as with two selectors.
if (!customElements.get(TAG)) customElements.define(TAG, PlaygroundElement);
if (script.dataset.selector) upgradeBlocks(script.dataset.selector, script.dataset);
