// Checks the shape of the API's arguments. The engine checks the names in them.

import type { CompareOptions, GraphOptions, Limits, RunOptions } from "./api.js";

/** Throws unless `value` will do for the argument called `name`. */
type Check = (value: unknown, name: string) => void;

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (Object(value) !== value) return typeof value === "bigint" ? `${value}n` : String(value);
  return Object.prototype.toString.call(value);
}

function accepting(expected: string, accepts: (value: unknown) => boolean): Check {
  return (value, name) => {
    if (!accepts(value)) throw new TypeError(`${name} must be ${expected}, not ${shown(value)}`);
  };
}

/** The engine's integers have 32 bits. */
const countFrom = (least: number, most = 2 ** 32 - 1) =>
  accepting(
    `a whole number from ${least} to ${most}`,
    (value) => typeof value === "number" && value >>> 0 === value && value >= least && value <= most,
  );

const count = countFrom(0);
const flag = accepting("true or false", (value) => typeof value === "boolean");
const seconds = accepting(
  "a number of seconds above zero",
  (value) => typeof value === "number" && value > 0,
);
const record = accepting("an object", (value) => Object.prototype.toString.call(value) === "[object Object]");
export const text = accepting("a string", (value) => typeof value === "string");

/** An object whose fields are all optional. */
function fields(checks: Record<string, Check>): Check {
  const known = new Map(Object.entries(checks));
  return (value, name) => {
    record(value, name);
    for (const [key, field] of Object.entries(value as object)) {
      const check = known.get(key);
      if (!check) throw new TypeError(`${name} has no field '${key}': try ${[...known.keys()].join(", ")}`);
      if (field !== undefined) check(field, `${name}.${key}`);
    }
  };
}

const limits: Record<keyof Limits, Check> = {
  source_bytes: count,
  call_depth: count,
  heap_bytes: count,
  number_bits: count,
  // More could overflow the host's stack, whose size a script cannot choose.
  nesting: countFrom(0, 100),
  engine_depth: countFrom(0, 200),
  output_bytes: count,
  trace_events: count,
};

const compare: Record<keyof CompareOptions, Check> = {
  slots: text,
  timeout: seconds,
  limits: fields(limits),
};

const texts = accepting(
  "a list of strings",
  (value) => Array.isArray(value) && value.every((each) => typeof each === "string"),
);
const files: Check = (value, name) => {
  record(value, name);
  for (const [path, contents] of Object.entries(value as object)) text(contents, `${name}['${path}']`);
};
const run: Record<keyof RunOptions, Check> = { model: text, ...compare, files, include: texts, study: texts };

const expression = accepting("some code", (value) => typeof value === "string" && value.trim() !== "");

const size = accepting(
  "a width and a height in pixels, such as [1600, 1000]",
  (value) =>
    Array.isArray(value) && value.length === 2 && value.every((side) => side === side >>> 0 && side > 0),
);

const graph: Record<keyof GraphOptions, Check> = {
  ...run,
  view: text,
  step: count,
  format: text,
  builtins: flag,
  focus: text,
  select: text,
  open: text,
  why: expression,
  size,
  theme: text,
};

export const compareOptions = fields(compare);
export const runOptions = fields(run);
export const graphOptions = fields(graph);

const place: Check = (value, name) => {
  record(value, name);
  const { start, end } = value as Record<string, number>;
  count(start, `${name}.start`);
  countFrom(start ?? 0)(end, `${name}.end`);
};

export const question: Check = (value, name) => {
  fields({ expression, place, "output-line": countFrom(1) })(value, name);
  const given = Object.values(value as object);
  if (given.length !== 1 || given[0] === undefined) {
    throw new TypeError(`${name} must have exactly one of expression, place, output-line`);
  }
};
