// Starts the full page.

import { save, saveExport } from "./download";
import { Editor } from "./editor";
import { Engines } from "./engines";
import initialize, { type Host, mount } from "./page.js";
import { WorkerQueue } from "./queue";
import { siteHost } from "./site";

/** The service worker fetches the whole site, which must not compete with the first graph. */
const OFFLINE_DELAY_MILLISECONDS = 2000;

let hasReplied = false;

function prepareForOffline(): void {
  if (hasReplied) return;
  hasReplied = true;
  setTimeout(
    // A browser may have no service workers, or refuse one. The page then works only online.
    () => navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(console.warn),
    OFFLINE_DELAY_MILLISECONDS,
  );
}

async function start(root: Element): Promise<void> {
  await initialize();
  const engines = new Engines(new URL(".", import.meta.url));
  const host: Host = {
    createEditor: (...parts) => new Editor(...parts),
    // Each line has a worker to itself, so that checking an exercise disturbs no run.
    connect: (onReply, onFailure) =>
      new WorkerQueue(engines).connect((body) => {
        prepareForOffline();
        onReply(body);
      }, onFailure),
    save,
    saveExport,
  };
  mount(root, host, siteHost);
}

const root = document.querySelector("#playground");
if (root) {
  start(root).catch((error) => {
    const message = document.createElement("p");
    message.className = "loading";
    message.role = "alert";
    message.textContent = `The playground could not load. Reload the page to try again. (${error})`;
    root.replaceChildren(message);
  });
}
