// Gives the host's own code blocks a Run button. A block is left as it is until that is pressed.

import { OPTIONS, type PlaygroundElement, TAG } from "./element";
import { blockAround, codeIn, languagesOf, modelOf, programsIn } from "./markup";
import { attachShell, create, runButton } from "./shell";
import { programIn } from "./source";

/** Each block's button, and later its playground. */
const companions = new Map<HTMLElement, Element>();

/** It is in the page, so that a second copy of the script sees it too. */
const TAKEN = `${TAG}, :has(+ .quadrinity-run, + .quadrinity-block)`;

/** Docusaurus sets this to "false" until React has taken the page over, which an added button would spoil. */
const HYDRATED = "data-has-hydrated";

/** `options` become the attributes of each playground. */
export function upgradeBlocks(selector: string, options: DOMStringMap): void {
  function scan() {
    const matches = document.querySelectorAll<HTMLElement>(selector);
    if (document.readyState === "loading" || document.documentElement.getAttribute(HYDRATED) === "false")
      return;
    for (const [block, companion] of companions) {
      if (block.isConnected) continue;
      companion.remove();
      companions.delete(block);
    }
    for (const match of matches) {
      if (match.closest(TAKEN) || [...companions.keys()].some((block) => block.contains(match))) continue;
      const block = blockAround(match);
      // A selector may also match a word of code in a sentence.
      if (!block.matches("code") || getComputedStyle(block).display !== "inline") offer(block, options);
    }
  }
  scan();
  // Single-page sites bring new blocks at any time.
  new MutationObserver(scan).observe(document, {
    childList: true,
    subtree: true,
    attributeFilter: [HYDRATED],
  });
  document.addEventListener("DOMContentLoaded", scan);
  addEventListener("load", () => warnIfUnmatched(selector));
}

/** A page may have no examples. It is suspect if it has blocks in a model's language, or none names a language. */
function warnIfUnmatched(selector: string): void {
  if (document.querySelector(`${selector}, .quadrinity-run`)) return;
  const codes = programsIn(document)
    .filter((pre) => !pre.closest(TAG))
    .map(codeIn);
  if (codes.some(modelOf) || (codes[0] && !codes.flatMap(languagesOf)[0])) {
    console.warn(
      `Quadrinity: data-selector="${selector}" matches no code block on this page, such as`,
      codes.find(modelOf) ?? codes[0],
    );
  }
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
  const code = codeIn(block);
  const playground = document.createElement(TAG) as PlaygroundElement;
  playground.className = "quadrinity-block";
  playground.textContent = programIn(code);
  const model = modelOf(code);
  if (model) playground.setAttribute("model", model);
  for (const name of OPTIONS) {
    // Generators put a fence's attributes on any layer of the block. Further out, data-theme is the site's own.
    const layer = code.closest<HTMLElement>(`[data-${name}]`);
    const value = (block.contains(layer) ? layer?.dataset[name] : undefined) ?? options[name];
    if (value !== undefined) playground.setAttribute(name, value);
  }
  return playground;
}
