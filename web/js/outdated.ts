// Tells a download that failed because a deploy has deleted this version's files from any other.

import { isOutdated } from "./addresses";
import { UPDATED } from "./deployed";

let listener: (() => unknown) | undefined;

export function whenOutdated(act: () => unknown): void {
  listener = act;
}

/** For the `catch` of a download. It throws the error again, or else the real reason. */
export async function blameDeploy(error: unknown): Promise<never> {
  if (!(await isOutdated())) throw error;
  await listener?.();
  throw new Error(`${UPDATED} Reload the page.`);
}

/** One for each parent, however many downloads fail. */
export function showOutdated(parent: Element, ...advice: (Node | string)[]): void {
  if (parent.querySelector(".outdated")) return;
  const banner = Object.assign(document.createElement("p"), { className: "outdated", role: "alert" });
  banner.append(`${UPDATED} `, ...advice);
  parent.prepend(banner);
}
