// The module that wasm-bindgen makes of web/src/bin/page.rs.

import type { OnAsk } from "./editor/asking";
import type { Knowledge } from "./editor/knowledge";
import type { LazyEditor } from "./lazy-editor";
import type { WorkerQueue } from "./queue";
import type { siteHost } from "./site";

/** What the playground needs from the page around it. web/src/host.rs is the other side. */
export interface Host {
  createEditor(
    parent: HTMLElement,
    onChange: (text: string) => void,
    onAsk: OnAsk,
    knowledge: Knowledge,
  ): LazyEditor;
  connect: WorkerQueue["connect"];
  save(name: string, mediaType: string, text: string): void;
  saveExport(name: string, mediaType: string, text: string): Promise<void>;
}

export default function initialize(options?: { module_or_path: URL }): Promise<unknown>;

/** Fills `root` with the full page. */
export function mount(
  root: Element,
  host: Host,
  site: typeof siteHost,
  fetchJson: (name: string) => Promise<unknown>,
): void;

/** The element's side of web/src/embed/mod.rs. */
export interface EmbedOwner {
  /** The program that Reset goes back to. */
  start: string;
  /** Gets what is on show, as the fields of a `#code=` link. */
  changed(fields: [name: string, value: string][]): void;
  ended(ending: unknown): void;
}

/** Fills `root` with what the fields of a `#code=` link describe. Returns what takes it away. */
export function mountEmbed(root: Element, host: Host, owner: EmbedOwner, fields: URLSearchParams): () => void;
