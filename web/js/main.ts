// Starts the full page.

import { addressOf } from "./addresses";
import { save, saveExport } from "./download";
import { Engines } from "./engines";
import { fetchFile } from "./fetching";
import { fetchFirstAnswer } from "./first-answer";
import { fetchEditor, fetchEditorSoon, LazyEditor } from "./lazy-editor";
import { blameDeploy, showOutdated, whenOutdated } from "./outdated";
import initialize, { type Host, mount } from "./page.js";
import { WorkerQueue } from "./queue";
import { loadLargeItems, siteHost } from "./site";
import { NOT_LOADED, reloadOnce, showProblem } from "./starting";
import { isSupported } from "./support";

/** The service worker fetches the whole site, which must not compete with the first graph. */
const OFFLINE_DELAY_MILLISECONDS = 2000;

/** After the first example, the editor has the line to itself for this long. */
const ENGINE_DELAY_MILLISECONDS = 1000;

let hasReplied = false;
let wasEdited = false;

function prepareForOffline(): void {
  if (hasReplied) return;
  hasReplied = true;
  setTimeout(
    // A browser may have no service workers, or refuse one. The page then works only online.
    () => navigator.serviceWorker?.register(addressOf("../../offline.js")).catch(console.warn),
    OFFLINE_DELAY_MILLISECONDS,
  );
}

/** Once the page is in use, the reader decides when to reload: the browser may be unable to store drafts. */
function offerUpdate(): void {
  if (!hasReplied && !wasEdited && reloadOnce()) return;
  const button = Object.assign(document.createElement("button"), {
    className: "button",
    textContent: "Reload",
    onclick: () => location.reload(),
  });
  showOutdated(document.body, "Some of it will not work until you reload.", button);
}

const fetchJson = (name: string) =>
  fetchFile(addressOf(name))
    .then((response) => response.json())
    .catch(blameDeploy);

async function start(root: Element): Promise<void> {
  whenOutdated(offerUpdate);
  const [readyReply] = await Promise.all([
    fetchFirstAnswer(),
    initialize().catch(blameDeploy),
    loadLargeItems(),
  ]);
  const engines = new Engines();
  const host: Host = {
    createEditor: (...parts) => new LazyEditor(...parts, false),
    // Each line has a worker to itself, so that checking an exercise disturbs no run.
    connect(onReply, onFailure) {
      const reply = (body: unknown) => {
        prepareForOffline();
        fetchEditorSoon();
        onReply(body);
      };
      const line = new WorkerQueue(engines).connect(reply, (...failure) => {
        fetchEditor();
        onFailure(...failure);
      });
      return {
        close: line.close,
        send(engine, job, body) {
          const ready = job === "answer" && readyReply(body);
          if (!ready) return line.send(engine, job, body);
          fetchEditor();
          queueMicrotask(() => reply(ready));
          setTimeout(() => engines.load(engine).catch(console.warn), ENGINE_DELAY_MILLISECONDS);
        },
      };
    },
    save,
    saveExport,
  };
  for (const type of ["keydown", "input", "paste", "drop"])
    addEventListener(type, () => (wasEdited = true), true);
  mount(root, host, siteHost, fetchJson);
}

const root = document.querySelector("#playground");
// guard.ts speaks to the reader of an older browser.
if (root && isSupported()) start(root).catch((error) => showProblem(`${NOT_LOADED} (${error})`));
