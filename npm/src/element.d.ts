// Importing this module defines <quadrinity-playground>.

import type { Diagnostic, Model, Status } from "./types.js";

/** The attributes of the elements that take the blocks' places. */
export interface BlockOptions {
  model?: Model;
  slots?: string;
  view?: string;
  step?: number;
  theme?: "light" | "dark";
  /** A number of pixels, or a CSS length. */
  height?: number | string;
  readonly?: boolean;
}

/** Gives a Run button to each code block that matches `selector`, now or later. */
export function upgradeBlocks(selector: string, options?: BlockOptions): void;

/** Says where the full playground is, for the elements' links. Call it straight after the import. */
export function setPlaygroundAddress(address: string | URL): void;

export interface PlaygroundElement extends HTMLElement {
  /** Does what the Run button does. */
  run(): void;
}

/** The `detail` of a `quadrinity-run` event. */
export interface RunDetail {
  status: Status | "stopped" | "crashed";
  /** The program, with the reader's edits. */
  source: string;
  output: string;
  error_output: string;
  diagnostics: Diagnostic[];
}

declare global {
  interface HTMLElementTagNameMap {
    "quadrinity-playground": PlaygroundElement;
  }
  interface GlobalEventHandlersEventMap {
    "quadrinity-run": CustomEvent<RunDetail>;
  }
}
