// What the full page does when it cannot start.

export function showProblem(text: string): void {
  const message = document.createElement("p");
  message.className = "loading";
  message.setAttribute("role", "alert");
  message.textContent = text;
  const root = document.querySelector("#playground");
  if (!root) return;
  root.textContent = "";
  root.append(message);
}

export const NOT_LOADED = "The playground could not load. Reload the page to try again.";

/** A reload gets past a cached index.html. It is tried once, so that a broken server causes no loop. */
export function reloadOnce(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival?.type === "reload") return false;
  location.reload();
  return true;
}
