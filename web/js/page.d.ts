// The module that wasm-bindgen makes of web/src/bin/page.rs.

import type { Editor } from "./editor";

/** What the playground needs from the page around it. web/src/host.rs is the other side. */
export interface Host {
  createEditor(parent: HTMLElement, text: string, onChange: (text: string) => void): Editor;
  startWorker(): Worker;
}

export default function initialize(): Promise<unknown>;

/** Without `source`, the playground opens on its first example. */
export function mount(root: Element, host: Host, source?: string): Playground;

export interface Playground {
  /** Replaces the program, in a way that the editor can undo. */
  open(source: string): void;
}
