// What an element needs in order to run: the page's wasm file, the editor, the styles and the worker.

import styles from "../../../static/styles/embed.css" with { type: "text" };
import { addressOf } from "../addresses";
import { save, saveExport } from "../download";
import { Engines } from "../engines";
import { fetchEditorSoon, LazyEditor } from "../lazy-editor";
import { showOutdated, whenOutdated } from "../outdated";
import initialize, { type Host, mountEmbed } from "../page.js";
import { WorkerQueue } from "../queue";
import { keepStill } from "./room";

export interface Owner {
  /** The program that Reset goes back to. */
  start: string;
  /** Gets what is on show, as the fields of a `#code=` link. */
  changed(fields: Record<string, string>): void;
  ended(detail: unknown): void;
}

export type App = Awaited<ReturnType<typeof load>>;

/** `site` gives the full playground's address, if there is one. After `refreshScript`, a reload gets the newest version. */
export async function load(site: () => string, refreshScript?: () => Promise<unknown>) {
  const [sheet] = await Promise.all([
    new CSSStyleSheet().replace(styles),
    initialize({ module_or_path: addressOf("page_bg.wasm") }),
  ]);
  const frames = new Set<HTMLElement>();
  whenOutdated(async () => {
    await refreshScript?.();
    // An element stores nothing, but its link has the reader's edits.
    const advice = "Reload the page, or to keep your edits, choose “Open in the playground”.";
    for (const frame of frames) showOutdated(frame, advice);
  });
  const engines = new Engines();
  const queue = new WorkerQueue(engines);

  return {
    /** Fetches the engine that an example of this model starts on, so that Run need not wait. */
    prepare: (model: string | null) => engines.load((model ?? "raku") === "raku" ? "engine-raku" : "engine"),

    /** Adds a playground to `stage`, and returns what takes it away. Throws if a field is wrong. */
    mount(stage: HTMLElement, fields: URLSearchParams, readonly: boolean, owner: Owner): () => void {
      const host: Host = {
        createEditor: (...parts) => new LazyEditor(...parts, readonly),
        connect: (onReply, onFailure) =>
          queue.connect((body) => {
            fetchEditorSoon();
            onReply(body);
          }, onFailure),
        save,
        saveExport,
      };
      const shadow = stage.getRootNode() as ShadowRoot;
      if (!shadow.adoptedStyleSheets.includes(sheet)) shadow.adoptedStyleSheets.push(sheet);
      const root = document.createElement("div");
      const frame = frameAround(root, site);
      frame.classList.toggle("readonly", readonly);
      const reserveOutput = keepStill(frame);
      let isMounted = true;
      const unmount = mountEmbed(
        root,
        host,
        {
          start: owner.start,
          changed(fields) {
            if (isMounted) owner.changed(Object.fromEntries(fields));
          },
          // A listener may change the element, which must not happen while the playground is drawing.
          ended: (detail) =>
            queueMicrotask(() => {
              if (!isMounted) return;
              reserveOutput((detail as { output: string }).output);
              owner.ended(detail);
            }),
        },
        fields,
      );
      // Yew draws in a later microtask, by when the editor can find its shadow root.
      stage.append(frame);
      frames.add(frame);
      return () => {
        isMounted = false;
        unmount();
        frame.remove();
        frames.delete(frame);
        // After a deploy, another version may be mounted here.
        shadow.adoptedStyleSheets = shadow.adoptedStyleSheets.filter((other) => other !== sheet);
      };
    },
  };
}

/** Shares the wheel, the keys and the address out between the playground and the host page. */
function frameAround(root: Element, site: () => string): HTMLElement {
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
      const isTyping = (event.target as Element).closest(".editor, input, select");
      if (isTyping || event.defaultPrevented) event.stopPropagation();
    });
  }
  // A link to a part of the full page would change the host's address. Any use of a link starts with one of these.
  for (const type of ["pointerover", "focusin", "click"]) {
    frame.addEventListener(type, (event) => {
      const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
      if (link && !site()) link.removeAttribute("href");
      else if (link) Object.assign(link, { href: `${site()}index.html${link.hash}`, target: "_blank" });
    });
  }
  return frame;
}
