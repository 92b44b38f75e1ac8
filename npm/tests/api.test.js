// The built package in Node. `./dev check-packages` tries it installed, and in a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as api from "quadrinity";
import { example, read } from "./manual.js";

const { compare, explain, graph, run, trace } = api;

const ONE_ROLE = "role R[::T] { has T $.a }; class C does R[Int] { }";
const CONFLICT = "role A { method m { } }; role B { method m { } }; class C does A does B { }";

test("the examples print what their pages say", () => {
  for (const { code, output } of [example("js"), example("js", "npm/README.md")]) {
    const options = { cwd: new URL("..", import.meta.url), input: code };
    assert.equal(execFileSync(process.execPath, ["--input-type=module"], options).toString(), output);
  }
});

test("the package has five functions, and the crates' version", () => {
  assert.deepEqual(Object.keys(api), ["compare", "explain", "graph", "run", "trace"]);
  const version = read("Cargo.toml").match(/^version = "(.*)"/m)?.[1];
  for (const file of ["package.json", "npm/package.json"])
    assert.equal(JSON.parse(read(file)).version, version);
});

test("results are plain objects, in which text is unchanged", async () => {
  const text = "<script>\"'`]]>\n🦋";
  const expected = { status: "success", output: text, error_output: "aside\n", diagnostics: [] };
  assert.deepEqual(await run(`print Q«${text}»; note 'aside'`), expected);
  for (const result of await Promise.all([trace(CONFLICT), explain(CONFLICT), graph(CONFLICT)])) {
    assert.equal(result.status, "failed");
    assert.deepEqual(result, JSON.parse(JSON.stringify(result)));
  }
});

test("the model and the slot policy are chosen", async () => {
  assert.equal((await run('.sub main\n say "hi"\n.end\n', { model: "parrot" })).output, "hi\n");
  assert.equal((await trace("class A { }", { model: "smop" })).events[0]?.kind, "smop-prototype-created");
  const { events } = await trace("(import (clos user)) (define-class <a> () (x))", {
    model: "scheme",
    slots: "old",
  });
  assert.equal(events.find((event) => event.kind === "slots-computed")?.policy, "old");
});

test("each limit ends a run, which keeps its output", async () => {
  /** @type {[string, api.RunOptions, RegExp][]} */
  const cases = [
    ["loop { }", { timeout: 0.5 }, /^time limit/],
    ["sub f { 1 + f() }; f", {}, /100000 calls/],
    ["sub f { 1 + f() }; f", { limits: { call_depth: 50 } }, / 50 calls/],
    ["my $s = 'x' x 9_000_000", { limits: { heap_bytes: 4_000_000 } }, /4000000 bytes/],
    ["say 2 ** 200", { limits: { number_bits: 100 } }, /100 bits/],
    [`EVAL '${"(".repeat(30)}'`, { limits: { nesting: 20 } }, /20 deep/],
    ["class A { method gist { say self } }; say A.new", { limits: { engine_depth: 20 } }, /20 deep/],
    ["say 'x' x 200", { limits: { output_bytes: 100 } }, /100 bytes/],
    ["class A { method gist { [self].gist } }; say A.new", {}, /depth limit/],
  ];
  for (const [code, options, message] of cases) {
    const { status, output, diagnostics } = await run(`say 1; ${code}`, options);
    assert.deepEqual([status, output.slice(0, 2)], ["limit-reached", "1\n"], code);
    assert.match(diagnostics[0]?.message ?? "", message);
  }
  assert.equal((await run("say 1", { limits: { source_bytes: 4 } })).status, "limit-reached");
  assert.equal((await trace(ONE_ROLE, { limits: { trace_events: 3 } })).events.at(-1)?.kind, "trace-full");
});

test("a trap fails one call, and those that wait get a new engine", async () => {
  const { now } = Date;
  // The engine asks for the time, so this unwinds through its frames as a trap does.
  Date.now = () => {
    Date.now = now;
    throw new WebAssembly.RuntimeError("unreachable");
  };
  const [first, second] = [run("say 1"), run("say 2")];
  await assert.rejects(first, /the engine stopped.*unreachable/);
  assert.equal((await second).output, "2\n");
});

test("explain takes each sort of question", async () => {
  const source = "class A { method m { say 'in'; 7 } }; class B is A { }; B.m";
  const place = { start: source.length - 1, end: source.length };
  for (const question of ["B.m", { expression: "B.m" }, { place }, { "output-line": 1 }]) {
    const { explanations } = await explain(source, question);
    assert.match(JSON.stringify(explanations), /\bB\b.*\bA\b/, JSON.stringify(question));
  }
  const answered = await explain(source, "B.m");
  assert.deepEqual([answered.output, answered.answer_output, answered.answer], ["in\n", "in\n", "7"]);
  const failed = await explain(source, "B.nope");
  assert.deepEqual([failed.status, failed.answer], ["success", null]);
  assert.match(failed.answer_diagnostics[0]?.message ?? "", /nope/);
  assert.match(JSON.stringify((await explain(CONFLICT)).explanations), /\bm\b/);
});

test("graph takes a view, a step, a format and a focus", async () => {
  /** @param {api.GraphOptions} options */
  const picture = async (options) => (await graph(`${ONE_ROLE}; class Apart { }`, options)).picture;
  assert.match(await picture({}), /^<svg.*data-kind="currying"/s);
  assert.doesNotMatch(await picture({ step: 1 }), /class="qd-node[^>]*data-kind="currying"/);
  assert.match(await picture({ format: "dot" }), /^digraph.*Apart/s);
  assert.match(await picture({ format: "mermaid" }), /flowchart/);
  assert.match(await picture({ format: "text", view: "hierarchy", builtins: true }), /^Hierarchy.*\bMu\b/s);
  assert.doesNotMatch(await picture({ format: "dot", focus: "C" }), /Apart/);
  assert.equal((await graph(ONE_ROLE)).last_step, (await trace(ONE_ROLE)).events.length);
});

test("a bad argument is named", async () => {
  /** @type {[keyof typeof api, unknown[], string][]} */
  const cases = [
    ["run", [], "TypeError: source must be a string, not undefined"],
    ["run", [Buffer.from("1")], "TypeError: source must be a string, not [object Uint8Array]"],
    ["run", ["", "smop"], 'TypeError: options must be an object, not "smop"'],
    ["run", ["", null], "TypeError: options must be an object, not null"],
    ["run", ["", { view: "pile" }], "TypeError: options has no field 'view': try model, slots"],
    ["run", ["", { timeout: Number.NaN }], "TypeError: options.timeout must be a number of seconds"],
    [
      "run",
      ["", { limits: { heap_bytes: 2 ** 32 } }],
      "TypeError: options.limits.heap_bytes must be a whole",
    ],
    ["run", ["", { limits: { nesting: 101 } }], "TypeError: options.limits.nesting must be a whole"],
    ["run", ["", { model: "perl" }], "RangeError: there is no model 'perl': try raku, smop"],
    ["trace", ["", { slots: "new" }], "RangeError: there is no slot policy 'new': try article"],
    ["graph", ["", { view: "pile" }], "RangeError: there is no raku view 'pile': try life-cycle"],
    ["graph", ["", { format: "png" }], "RangeError: there is no format 'png': try svg"],
    ["graph", ["", { step: -1 }], "TypeError: options.step must be a whole number"],
    ["graph", ["", { step: 1 }], "RangeError: there is no step 1: this program's last is 0"],
    ["graph", ["", { focus: "X" }], "RangeError: this run has no 'X' to focus on"],
    ["explain", ["", " "], "TypeError: question.expression must be some code"],
    ["explain", ["", {}], "TypeError: question must have exactly one of"],
    ["explain", ["", { model: "smop" }], "TypeError: question has no field 'model'"],
    [
      "explain",
      ["", { place: { start: 2, end: 1 } }],
      "TypeError: question.place.end must be a whole number from 2",
    ],
  ];
  for (const [name, given, expected] of cases) {
    const error = await Reflect.apply(Reflect.get(api, name), undefined, given).catch(String);
    assert.equal(String(error).slice(0, expected.length), expected);
  }
});

test("a comparison has a cell for each model, and takes no model of its own", async () => {
  const { status, programs, classes } = await compare(CONFLICT, { slots: "clos" });
  assert.deepEqual(
    [status, programs.map(({ model }) => model)],
    ["success", ["raku", "smop", "parrot", "scheme"]],
  );
  assert.deepEqual(
    classes[0]?.rows[0]?.cells.map(({ verdict }) => verdict),
    ["refused", "answered", "refused", "no-such-concept"],
  );
  // @ts-expect-error
  await assert.rejects(compare("", { model: "smop" }), /no field 'model'/);
});

test("a graph can be of one class's members, of an answer, dark, and of any size", async () => {
  const members = await graph(ONE_ROLE, { view: "members", select: "C", format: "text" });
  assert.match(members.picture, /accessor a.*role R\[::T\].*R\[Int\] → C/);
  const { picture } = await graph(ONE_ROLE, { why: "C.new.a", theme: "dark", size: [2000, 2000] });
  assert.match(picture, /^<svg[^>]*qd-dark.*class="qd-node qd-class qd-current"/s);
  await assert.rejects(graph(ONE_ROLE, { size: [0, 1] }), TypeError);
});
