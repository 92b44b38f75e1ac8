// Gives the host's own code blocks a Run button. A block is left as it is until that is pressed.

import { OPTIONS, type PlaygroundElement, TAG } from "./element";
import { attachShell, create, runButton } from "./shell";
import { programIn } from "./source";

const MODELS = { smop: "smop", pir: "parrot", scheme: "scheme" };

/** Each block's button, and later its playground. */
const companions = new Map<HTMLElement, Element>();

/** `options` become the attributes of each playground. */
export function upgradeBlocks(selector: string, options: DOMStringMap): void {
  function scan() {
    for (const [block, companion] of companions) {
      if (block.isConnected) continue;
      companion.remove();
      companions.delete(block);
    }
    for (const match of document.querySelectorAll<HTMLElement>(selector)) {
      const block = match.closest("pre") ?? match;
      const isTaken = companions.has(block) || [...companions.keys()].some((other) => other.contains(block));
      if (!isTaken && !block.closest(TAG)) offer(block, options);
    }
  }
  // Single-page sites bring new blocks at any time.
  new MutationObserver(scan).observe(document, { childList: true, subtree: true });
  scan();
}

function offer(block: HTMLElement, options: DOMStringMap): void {
  const holder = create("div", { className: "quadrinity-run" });
  const button = runButton(() => {
    const playground = playgroundFor(block, options);
    block.style.setProperty("display", "none", "important");
    holder.replaceWith(playground);
    companions.set(block, playground);
    // The focus was on the button that has just gone.
    playground.shadowRoot?.querySelector<HTMLElement>(".stage")?.focus({ preventScroll: true });
    playground.run();
  });
  attachShell(holder, create("div", { className: "offer" }, button));
  block.after(holder);
  companions.set(block, holder);
}

function playgroundFor(block: HTMLElement, options: DOMStringMap): PlaygroundElement {
  const code = block.querySelector("pre code") ?? block.querySelector("pre") ?? block;
  const playground = document.createElement(TAG) as PlaygroundElement;
  playground.textContent = programIn(code);
  for (const [language, model] of Object.entries(MODELS)) {
    if (code.closest(`.language-${language}`)) playground.setAttribute("model", model);
  }
  for (const name of OPTIONS) {
    const value = block.dataset[name] ?? options[name];
    if (value !== undefined) playground.setAttribute(name, value);
  }
  return playground;
}
