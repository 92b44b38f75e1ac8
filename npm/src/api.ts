// The engine without a page, for browsers and Node. web/src/api/mod.rs is the other side.

import * as check from "./arguments.js";
import { callEngine } from "./engine.js";
import type {
  Comparison,
  ExplainResult,
  GraphResult,
  Model,
  Outcome,
  Question,
  RunResult,
  SlotPolicy,
  View,
} from "./types.js";

export type * from "./types.js";

export interface RunOptions {
  /** The default is `raku`. */
  model?: Model;
  /** How Scheme classes lay out their slots. The default is `article`. */
  slots?: SlotPolicy;
  /** In seconds. The default is 10. */
  timeout?: number;
  /** Modules and `META6.json` files by path, such as `lib/Shop/Cart.rakumod`. */
  files?: Record<string, string>;
  /** The folders among the `files` in which modules are looked for. The default is each `lib`, and then the root. */
  include?: string[];
  /** Raku's built-in types whose making is traced too, such as `Rat` or `Array[Int]`. */
  study?: string[];
  limits?: Limits;
}

/** A program that passes one of these ends with the status `limit-reached`. */
export interface Limits {
  /** Length of the source text. The default is 1 MiB. */
  source_bytes?: number;
  /** Calls in progress at once. The default is 100,000. */
  call_depth?: number;
  /** Memory held by values and types. The default is 256 MiB. */
  heap_bytes?: number;
  /** Size of one integer. The default is 1,048,576. */
  number_bits?: number;
  /** Nesting of brackets and blocks. The default, 100, is the most that a browser's stack is sure to hold. */
  nesting?: number;
  /** Nested engine operations, such as a role inside a role. The default, 200, is also the most. */
  engine_depth?: number;
  /** Text printed. The default is 4 MiB. */
  output_bytes?: number;
  /** Events recorded. This one stops the recording, not the program. The default is 100,000. */
  trace_events?: number;
}

export interface GraphOptions extends RunOptions {
  /** One of the model's views. The default is its first. */
  view?: View;
  /** Draws the state after this many events. The default is all of them. */
  step?: number;
  /** The default is `svg`. */
  format?: "svg" | "dot" | "mermaid" | "text";
  /** Also draws the built-in types that the program does not name, such as `Any`. */
  builtins?: boolean;
  /** Draws only this type and its neighbours: a name, or a kind and a name, as in `candidate R`. */
  focus?: string;
  /** Selects a type, named as for `focus`, or else the method or attribute of this name. */
  select?: string;
  /** Opens the group of this name in the overview of a large program. */
  open?: string;
  /** Lights the path of the answer about this expression. The default step is then the answer's. */
  why?: string;
  /** The width and height, in pixels, in which the picture is to be read. More give more detail. */
  size?: [number, number];
  /** The default is `light`. */
  theme?: "light" | "dark";
}

/** The time limit is for all of a comparison's runs together. */
export type CompareOptions = Omit<RunOptions, "model" | "files" | "include" | "study">;

/** Runs a program. One that fails gives a result too: see its `status`. */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  check.runOptions(options, "options");
  return call("run", source, options);
}

/** Runs a program, and records what the metamodel decided. */
export async function trace(source: string, options: RunOptions = {}): Promise<Outcome> {
  check.runOptions(options, "options");
  return call("trace", source, options);
}

/**
 * Runs a program, and says why something in it went as it did. A string is an expression to evaluate
 * once the program has ended. Without a question, the program's failure is explained.
 */
export async function explain(
  source: string,
  question?: string | Question,
  options: RunOptions = {},
): Promise<ExplainResult> {
  const asked = typeof question === "string" ? { expression: question } : question;
  if (asked !== undefined) check.question(asked, "question");
  check.runOptions(options, "options");
  return call("explain", source, options, asked);
}

/** Runs a program, and draws what the metamodel built. */
export async function graph(source: string, options: GraphOptions = {}): Promise<GraphResult> {
  check.graphOptions(options, "options");
  return call("graph", source, options, options.why === undefined ? undefined : { expression: options.why });
}

/** Sets the classes and roles of a Raku program side by side on all four models. */
export async function compare(source: string, options: CompareOptions = {}): Promise<Comparison> {
  check.compareOptions(options, "options");
  return call("compare", source, options);
}

function call<Result>(
  job: string,
  source: string,
  options: RunOptions,
  question?: Question,
): Promise<Result> {
  check.text(source, "source");
  return callEngine({ ...options, ...options.limits, timeout: options.timeout ?? 10, job, source, question });
}
