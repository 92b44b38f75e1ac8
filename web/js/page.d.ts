// The module that wasm-bindgen makes of web/src/bin/page.rs.

import type { Editor } from "./editor";
import type { siteHost } from "./site";

/** What the playground needs from the page around it. web/src/host.rs is the other side. */
export interface Host {
  createEditor(...parts: ConstructorParameters<typeof Editor>): Editor;
  startWorker(): Worker;
  save(name: string, mediaType: string, text: string): void;
  savePng(name: string, svg: string): Promise<void>;
}

export default function initialize(): Promise<unknown>;

/** Fills `root` with the full page. */
export function mount(root: Element, host: Host, site: typeof siteHost): void;
