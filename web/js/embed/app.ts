// What an element needs in order to run: the page's wasm file, the editor, the styles and the worker.

import { EditorState } from "@codemirror/state";
import { save, savePng } from "../download";
import { Editor } from "../editor";
import initialize, { type Host, mountEmbed } from "../page.js";
import { fetchFile } from "./fetching";
import { WorkerQueue } from "./queue";

export interface Owner {
  /** The program that Reset goes back to. */
  start: string;
  /** Gets what is on show, as the fields of a `#code=` link. */
  changed(fields: Record<string, string>): void;
  ended(detail: unknown): void;
}

export type App = Awaited<ReturnType<typeof load>>;

export async function load(site: URL) {
  const file = (name: string) => fetchFile(new URL(name, site));
  const text = async (name: string) => (await file(name)).text();
  const [engine, glue, worker, sheet] = await Promise.all([
    file("engine_bg.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
    text("engine.js"),
    text("worker.js"),
    text("embed/style.css").then((styles) => new CSSStyleSheet().replace(styles)),
    initialize(),
  ]);
  // A worker must start from the host's origin, as a blob does. The one script that it imports is put in with it.
  const script = URL.createObjectURL(
    new Blob([glue, "\nfunction importScripts() {}\n", worker], { type: "text/javascript" }),
  );
  const queue = new WorkerQueue(() => {
    const worker = new Worker(script);
    worker.postMessage(engine);
    return worker;
  });

  return {
    /** Adds a playground to `stage`, and returns what takes it away. Throws if a field is wrong. */
    mount(stage: HTMLElement, fields: URLSearchParams, readonly: boolean, owner: Owner): () => void {
      const host: Host = {
        createEditor: (parent, onChange, onAsk) =>
          new Editor(parent, onChange, onAsk, EditorState.readOnly.of(readonly)),
        startWorker: () => queue.connect(),
        sharesWorker: true,
        save,
        savePng,
      };
      const shadow = stage.getRootNode() as ShadowRoot;
      if (!shadow.adoptedStyleSheets.includes(sheet)) shadow.adoptedStyleSheets.push(sheet);
      const root = document.createElement("div");
      const frame = frameAround(root, site);
      frame.classList.toggle("readonly", readonly);
      let isMounted = true;
      const unmount = mountEmbed(
        root,
        host,
        {
          start: owner.start,
          changed({ program: { source, model, slots }, view, step }) {
            const fields = { code: source, model, slots, view, ...(step !== null && { step: `${step}` }) };
            if (isMounted) owner.changed(fields);
          },
          // A listener may change the element, which must not happen while the playground is drawing.
          ended: (detail) => queueMicrotask(() => isMounted && owner.ended(detail)),
        },
        fields,
      );
      // Yew draws in a later microtask, by when the editor can find its shadow root.
      stage.append(frame);
      return () => {
        isMounted = false;
        unmount();
        frame.remove();
      };
    },
  };
}

/** Shares the wheel, the keys and the address out between the playground and the host page. */
function frameAround(root: Element, site: URL): HTMLElement {
  const frame = document.createElement("div");
  frame.className = "mounted";
  frame.append(root);
  // The wheel scrolls the page. It zooms the graph only with Control, which is also how a pinch arrives.
  frame.addEventListener("wheel", (event) => event.ctrlKey || event.metaKey || event.stopPropagation(), {
    capture: true,
    passive: true,
  });
  // The host cannot see that the reader is typing, and would take letters and arrows for its shortcuts.
  for (const type of ["keydown", "keypress", "keyup"]) {
    frame.addEventListener(type, (event) => {
      const isTyping = (event.target as Element).closest(".cm-editor, input, select");
      if (isTyping || event.defaultPrevented) event.stopPropagation();
    });
  }
  // A link to a part of the full page would change the host's address. Any use of a link starts with one of these.
  for (const type of ["pointerover", "focusin", "click"]) {
    frame.addEventListener(type, (event) => {
      const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
      if (link) Object.assign(link, { href: `${site}index.html${link.hash}`, target: "_blank" });
    });
  }
  return frame;
}
