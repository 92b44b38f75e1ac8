// What the playground tells the editor about the program. web/src implements it.

import type { Span } from "./span";

/** Positions count UTF-16 units of the current text. */
export interface Knowledge {
  /** What the type name or method name at this range is. It may take a second, as it reruns the program. */
  describe(from: number, to: number): Promise<Hint | undefined>;
  /** The types of the last run that a program can name, the program's own first. */
  types(): KnownType[];
  /** The reader put the cursor on this name. Selects its shape, if it names a type. */
  point(from: number, to: number): void;
}

export interface KnownType {
  name: string;
  kind: string;
  builtin: boolean;
}

export interface Hint {
  title: string;
  lines: string[];
  declaration?: Span;
}
