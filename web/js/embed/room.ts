// Reserves room for what comes and goes, so that nothing moves while the reader steps.

/** Returns what to call with the output of each run that ends. */
export function keepStill(frame: HTMLElement): (output: string) => void {
  reserveInspector(frame);
  return (output) => reserveOutput(frame, output);
}

function reserveOutput(frame: HTMLElement, output: string): void {
  const body = frame.querySelector<HTMLElement>(".output-pane .pane-body");
  const shown = body?.querySelector<HTMLElement>("[data-testid=output]");
  if (!body || !shown) return;
  // A run may end at a step before its last, with lines still to come.
  const lines = (text: string) => text.replace(/[^\n]$/, "$&\n").split("\n").length;
  const toCome = lines(output) - lines(shown.textContent ?? "");
  // Scrolled and squeezed parts count in full, so the content is measured, not the pane.
  const [first, last] = [body.firstElementChild, body.lastElementChild];
  const height = (last?.getBoundingClientRect().bottom ?? 0) - (first?.getBoundingClientRect().top ?? 0);
  const line = getComputedStyle(shown).lineHeight;
  body.style.setProperty("--room", `calc(${Math.ceil(height)}px + ${Math.max(toCome, 0)} * ${line})`);
}

/** The inspector goes away at the steps before its type exists. Its room stays, unless it was closed. */
function reserveInspector(frame: HTMLElement): void {
  let openAt: string | null | undefined;
  new MutationObserver(() => {
    const step = frame.querySelector("[data-testid=step]")?.textContent;
    const isOpen = frame.querySelector(".inspector");
    const isSelected = frame.querySelector(".only :enabled");
    if (isOpen) openAt = step;
    else if (!isSelected || step === openAt) openAt = undefined;
    frame.classList.toggle("inspector-away", !isOpen && !!openAt);
  }).observe(frame, { childList: true, characterData: true, subtree: true });
}
