// Generated from the Rust types by `./dev types`. Do not edit.

/**
 * One thing that a type can be used for.
 */
export type Archetype =
  | "nominal"
  | "nominalizable"
  | "inheritable"
  | "inheritalizable"
  | "composable"
  | "composalizable"
  | "generic"
  | "parametric"
  | "coercive"
  | "definite"
  | "augmentable";

/**
 * One way of coercing. The ways are tried in order until one is `taken`.
 */
export type Attempt = {
  route: Route;
  /**
   * The method that this way found. If it was not taken, that does not accept the value.
   */
  method: Routine | null;
  taken: boolean;
};

/**
 * An argument, or an entry of a type environment.
 */
export type Binding = {
  /**
   * Absent for a positional argument.
   */
  name: string | null;
  value: Shown;
};

/**
 * `class` cannot go next, because the order at index `order` still has `behind` before it.
 */
export type Blocked = { class: TypeId; behind: TypeId; order: number };

/**
 * How one object's attributes got their values.
 */
export type Build = {
  class: TypeId;
  /**
   * The object existed already, and only what was mixed in is built.
   */
  mixin: boolean;
  arguments: Array<Binding>;
  /**
   * Those that ran, in order.
   */
  steps: Array<BuildStep>;
  finished: boolean;
};

export type BuildStep = {
  /**
   * The class whose turn it is.
   */
  class: TypeId;
  /**
   * The attribute or the submethod, and the class or candidate that declares it.
   */
  name: string;
  origin: TypeId;
  span: Span | null;
  effect: Effect;
  value: Shown | null;
};

export type Cell = {
  verdict: Verdict;
  text: string;
  /**
   * A refusal's message, or something that helps to read the answer. It is not compared.
   */
  remark: string | null;
  /**
   * Whether the answer is other than Raku's.
   */
  differs: boolean;
  /**
   * If it differs, why.
   */
  reason: string | null;
  /**
   * The line of its program's output that has the answer, counted from 1. Asking about that line leads to the step.
   */
  line: number | null;
};

/**
 * Whether `value`, whose type is `class`, matches `expected`.
 */
export type Check = {
  value: Shown;
  class: TypeId;
  expected: TypeId;
  matched: boolean;
  /**
   * In the order that they came up. Empty if the check was not followed.
   */
  findings: Array<Finding>;
};

/**
 * The findings about one class.
 */
export type ClassTable = {
  name: string;
  /**
   * As in `class C is A does R`.
   */
  declaration: string;
  rows: Array<Row>;
};

/**
 * What each model makes of one hierarchy.
 */
export type Comparison = {
  /**
   * The version of this structure's serialized form.
   */
  format: number;
  /**
   * The policy that the Scheme program ran under.
   */
  slots: SlotPolicy;
  /**
   * Whether every declaration was read and every run ended. A refused class is a finding, not a failure.
   */
  status: Status;
  /**
   * What stopped the reading of the source, whose text their spans refer to.
   */
  diagnostics: Array<Diagnostic>;
  /**
   * What was left out, renamed or cut short, as sentences.
   */
  notes: Array<string>;
  /**
   * One for each column, in order.
   */
  programs: Array<GeneratedProgram>;
  /**
   * Each comes after its parents.
   */
  classes: Array<ClassTable>;
};

/**
 * A candidate of a proto. The one without a `reason` won.
 */
export type Contender = {
  routine: Routine;
  reason: RejectionReason | null;
  /**
   * The parameter at fault, and the position of its argument.
   */
  parameter: string | null;
  position: number | null;
  /**
   * Among those whose types fit, a lower tier is narrower.
   */
  tier: number | null;
};

/**
 * One decision, with its place in the source and in the run.
 */
export type Decision = {
  span: Span | null;
  /**
   * How many events had been recorded by then.
   */
  step: number;
  /**
   * The index of the event during which it was made.
   */
  within: number | null;
  /**
   * How many calls lie between it and what the question is about. Absent if it was not asked about.
   */
  distance: number | null;
  /**
   * Whether it made the program, or the question's expression, fail.
   */
  fatal: boolean;
} & (
  | ({ kind: "method-sought" } & Search)
  | { kind: "redispatched"; call: number | null; from: Routine | null; to: Routine | null }
  | {
      kind: "dispatched";
      proto: Routine;
      arguments: Array<Binding>;
      contenders: Array<Contender>;
      passed_on: boolean;
      /**
       * The type of each argument.
       */
      classes: Array<TypeId>;
    }
  | { kind: "type-checked"; purpose: Purpose; check: Check }
  | { kind: "merged"; target: TypeId; orders: Array<Array<TypeId>>; rounds: Array<Round> }
  | ({ kind: "built" } & Build)
  | {
      kind: "coerced";
      value: Shown;
      class: TypeId;
      coercion: TypeId;
      attempts: Array<Attempt>;
      result: Shown | null;
    }
  | { kind: "refused"; refused: TypeId; target: TypeId | null; composed: boolean }
  | { kind: "attribute-undeclared"; package: TypeId; name: string }
  | { kind: "type-shown"; target: TypeId; metamethod: string | null; mro: Array<TypeId> }
  | { kind: "roles-listed"; target: TypeId; local: boolean; transitive: boolean; roles: Array<TypeId> }
  | { kind: "delegated"; through: string; rule: string | null; delegate: Shown; method: string }
  | {
      kind: "junction-matched";
      value: Shown;
      junction: string;
      branches: Array<[Shown, boolean]>;
      matched: boolean;
    }
  | { kind: "ancestor-sought"; target: TypeId; wanted: TypeId; mro: Array<TypeId>; found: boolean }
  | { kind: "unfollowed" }
  | { kind: "answered"; value: Shown | null; printed: string; failures: Array<Diagnostic> }
);

/**
 * An attribute or a method of a participant.
 */
export type Definition = { kind: MemberKind; name: string; span: Span | null };

/**
 * A problem with a program.
 */
export type Diagnostic = {
  kind: DiagnosticKind;
  message: string;
  span: Span | null;
  hint: string | null;
  /**
   * Other places involved, such as both sides of a conflict.
   */
  related: Array<Label>;
};

/**
 * Which sort of problem a `Diagnostic` reports.
 */
export type DiagnosticKind = "syntax" | "error" | "limit" | "not-supported" | "warning";

export type Effect =
  | "called"
  | "from-argument"
  | "no-argument"
  | "from-default"
  | "default-skipped"
  | "required-present"
  | "required-missing";

/**
 * One decision, with its place in the source and in the run.
 */
export type Event = {
  span: Span | null;
  /**
   * The index of the event during which this one happened.
   */
  within: number | null;
  /**
   * How many bytes of output had been printed by then.
   */
  printed: number;
  /**
   * Whether the run's `Question` is about this decision.
   */
  asked?: boolean;
} & (
  | { kind: "group-created"; group: TypeId }
  | { kind: "candidate-added"; group: TypeId; candidate: TypeId }
  | { kind: "curried"; role: TypeId; currying: TypeId; arguments: Array<Binding>; reused: boolean }
  | { kind: "role-added"; target: TypeId; role: TypeId }
  | { kind: "specialized"; role: TypeId; candidate: TypeId; concretization: TypeId; consumer: TypeId }
  | { kind: "concretization-added"; target: TypeId; concretization: TypeId }
  | { kind: "concretization-applied"; target: TypeId; concretization: TypeId; members: Array<Migration> }
  | { kind: "type-created"; target: TypeId }
  | {
      kind: "candidate-selected";
      group: TypeId;
      consumer: TypeId;
      arguments: Array<Binding>;
      chosen: TypeId | null;
      rejected: Array<Rejection>;
    }
  | { kind: "body-ran"; candidate: TypeId; concretization: TypeId | null; environment: Array<Binding> }
  | { kind: "member-added"; target: TypeId; member: Member }
  | { kind: "parent-added"; target: TypeId; parent: TypeId }
  | { kind: "composition-started"; target: TypeId }
  | {
      kind: "composed";
      target: TypeId;
      mro: Array<TypeId>;
      /**
       * Its multi methods whose candidates joined those of an ancestor.
       */
      extended?: Array<ExtendedMulti>;
    }
  | { kind: "punned"; role: TypeId; pun: TypeId }
  | { kind: "mixin-created"; base: TypeId; mixin: TypeId; roles: Array<TypeId> }
  | { kind: "composalized"; source: TypeId; role: TypeId }
  | { kind: "archetype-refused"; target: TypeId; refused: TypeId; needed: Archetype }
  | { kind: "failed"; diagnostic: number; target: TypeId | null }
  | { kind: "trace-full" }
  | ParrotEvent
  | SchemeEvent
  | SmopEvent
);

/**
 * A run, and the answer to a question about it.
 */
export type ExplainResult = {
  /**
   * The most relevant comes first.
   */
  explanations: Array<Explanation>;
  /**
   * The value of the question's expression, as the language shows it.
   */
  answer: string | null;
  /**
   * What the question's expression printed.
   */
  answer_output: string;
  /**
   * Why the question's expression failed, if it did.
   */
  answer_diagnostics: Array<Diagnostic>;
  status: Status;
  /**
   * What the program wrote to standard output.
   */
  output: string;
  /**
   * What the program wrote to standard error.
   */
  error_output: string;
  diagnostics: Array<Diagnostic>;
};

/**
 * Why one decision went as it did. All of its text is plain, to be shown as it is.
 */
export type Explanation = {
  /**
   * The question, as in "Why is Dog ~~ Pet true?".
   */
  title: string;
  /**
   * The answer, in one sentence.
   */
  verdict: string;
  /**
   * Where the decision was made. A span past the source's end is in the question's expression.
   */
  span: Span | null;
  /**
   * The reasons, in order.
   */
  sentences: Array<Sentence>;
  /**
   * The step at which to show the picture. Asking can add steps, so this counts those of the
   * run that was asked.
   */
  step: number;
};

/**
 * A multi method that has no proto in its class, and so starts from a copy of an ancestor's.
 */
export type ExtendedMulti = { name: string; ancestor: TypeId };

export type Finding =
  | "same-type"
  | "granted"
  | { inherits: Array<TypeId> }
  | { does: TypeId }
  | { "not-among": { ancestors: Array<TypeId>; roles: Array<TypeId> } }
  | { "how-said": { by_expected: boolean; answer: boolean } }
  | { inner: { via: Via; check: Check } }
  | { definiteness: { wanted: boolean; actual: boolean } }
  | { refinement: { passed: boolean; span: Span | null } }
  | { curryings: Array<TypeId> }
  | { "argument-count": TypeId }
  | { argument: { currying: TypeId; actual: Shown; expected: Shown; accepted: boolean } };

/**
 * The hierarchy in one model's language.
 */
export type GeneratedProgram = {
  model: Model;
  /**
   * The heading of its column.
   */
  title: string;
  source: string;
  /**
   * What it printed.
   */
  output: string;
};

/**
 * A run, and a picture of it.
 */
export type GraphResult = {
  /**
   * In the format that was asked for.
   */
  picture: string;
  /**
   * The highest `step` that can be drawn.
   */
  last_step: number;
  status: Status;
  /**
   * What the program wrote to standard output.
   */
  output: string;
  /**
   * What the program wrote to standard error.
   */
  error_output: string;
  diagnostics: Array<Diagnostic>;
};

/**
 * A place in the source, and why it matters.
 */
export type Label = { span: Span; message: string };

export type LookupKind = "find-method" | "find-method-of-class" | "find-class-method";

export type LookupStep = "missed" | "found" | "skipped" | "overridden" | "cached";

export type Manner =
  | "ordinary"
  | "fallback"
  | "inspected"
  | "how"
  | { private: { owner: TypeId } }
  | { qualified: { qualifier: TypeId; related: boolean } };

/**
 * An attribute or a method.
 */
export type Member = {
  kind: MemberKind;
  /**
   * `$!a` for an attribute; a method's name has no `!`.
   */
  name: string;
  /**
   * An attribute's type, or a method's parameters without invocant or brackets. May be empty.
   */
  detail: string;
  /**
   * The class or candidate that declares it.
   */
  origin: TypeId;
  /**
   * A method whose body is `...`, which in a role makes it required.
   */
  stub: boolean;
  span: Span | null;
};

export type MemberKind =
  | "attribute"
  | "method"
  | "multi-method"
  | "proto"
  | "private-method"
  | "submethod"
  | "multi-submethod"
  | "accessor";

/**
 * What became of one member when its concretization was applied.
 */
export type Migration = {
  member: Member;
  result: MigrationResult;
  /**
   * The member that overrode it, clashed with it or satisfied it.
   */
  other: Member | null;
};

export type MigrationResult =
  "moved" | "overridden" | "clashed" | "shared" | "satisfied" | "missing" | "kept";

/**
 * An object system, and the language that its programs are written in.
 */
export type Model = "raku" | "smop" | "parrot" | "scheme";

export type ObjectOrigin = "new" | "clone" | "whence";

/**
 * Everything that a run produced, up to its end or its failure.
 */
export type Outcome = {
  /**
   * The version of this structure's serialized form.
   */
  format: number;
  model: Model;
  status: Status;
  /**
   * What the program wrote to standard output.
   */
  output: string;
  /**
   * What the program wrote to standard error, with `note`.
   */
  error_output: string;
  /**
   * Where each piece of `error_output` came: the bytes of `output` before it, and the offset of its own end.
   */
  error_places?: Array<[number, number]>;
  diagnostics: Array<Diagnostic>;
  /**
   * What was asked.
   */
  question?: Question | null;
  /**
   * The value of a `Question::Expression`, as the language shows it.
   */
  answer: string | null;
  /**
   * The metamodel's decisions, in order. Empty unless `Options::trace` is set.
   */
  events: Array<Event>;
  /**
   * The run-time decisions that the question is about, and the one that made the run fail.
   */
  decisions?: Array<Decision>;
  /**
   * Every type that an event or another entry here mentions, in order of id.
   */
  types: Array<TypeInfo>;
  /**
   * The modules that were read, in order.
   */
  files?: Array<SourceFile>;
};

/**
 * What a PMC decided.
 */
export type ParrotEvent =
  | { kind: "pmc-metaobject-made"; target: TypeId; parents: Array<TypeId> }
  | {
      kind: "pmc-sub-stored";
      target: TypeId;
      name: string;
      sub: SubRef;
      overrides: boolean;
      from_namespace: boolean;
    }
  | { kind: "pmc-attribute-added"; target: TypeId; name: string }
  | {
      kind: "pmc-parent-added";
      target: TypeId;
      parent: PmcRef;
      orders: Array<Array<PmcRef>>;
      mro: Array<PmcRef>;
      blocked: Array<PmcRef>;
    }
  | { kind: "pmc-mro-inspected"; target: TypeId; mro: Array<PmcRef> }
  | {
      kind: "pmc-role-composed";
      target: TypeId;
      role: TypeId;
      methods: Array<[string, SubRef]>;
      conflict: RoleConflict | null;
    }
  | {
      kind: "pmc-object-made";
      object: number;
      class: TypeId;
      mro: Array<PmcRef>;
      slots: Array<[TypeId, string]>;
    }
  | {
      kind: "pmc-attribute-used";
      object: number;
      class: TypeId;
      slot: number;
      hidden: Array<number>;
      stored: PmcRef | null;
    }
  | {
      kind: "pmc-type-checked";
      invocant: PmcRef;
      does: boolean;
      wanted: string;
      mro: Array<PmcRef>;
      result: boolean;
    }
  | { kind: "pmc-lookup-started"; lookup: LookupKind; invocant: PmcRef; name: string; order: Array<PmcRef> }
  | { kind: "pmc-lookup-stepped"; entry: PmcRef; step: LookupStep; rest: Array<PmcRef> }
  | { kind: "pmc-lookup-ended"; found: SubRef | null; hidden: Array<TypeId> }
  | {
      kind: "pmc-vtable-called";
      invocant: PmcRef;
      entry: string;
      answer: VtableAnswer;
      passed: Array<TypeId>;
      hidden: Array<TypeId>;
    };

export type PileAnswer = "has" | "lacks" | "only-submethod";

export type PileCheck = {
  name: string;
  /**
   * Absent for a built-in type, or a role that nothing has used.
   */
  wanted: number | null;
  matched: boolean;
};

/**
 * `is` adds at the top of a pile, and `does` at the bottom, where lookup starts.
 */
export type PileEnd = "top" | "bottom";

/**
 * A PMC, described without calling its vtable.
 */
export type PmcRef =
  | { pmc: "metaobject"; id: TypeId }
  | { pmc: "object"; object: number; class: TypeId }
  | { pmc: "builtin"; of: TypeId };

/**
 * What a type was checked for.
 */
export type Purpose = "match" | { parameter: string } | { variable: string } | "return";

/**
 * A part of a run that someone asks "why?" about.
 */
export type Question =
  { expression: string } | { place: Span } | { "output-line": number } | { type: string };

/**
 * A candidate that the selector passed over.
 */
export type Rejection = {
  candidate: TypeId;
  reason: RejectionReason;
  /**
   * The parameter at fault, as written.
   */
  parameter: string | null;
};

export type RejectionReason =
  | "too-few-arguments"
  | "too-many-arguments"
  | "wrong-type"
  | "wrong-definiteness"
  | "constraint-failed"
  | "missing-named"
  | "unexpected-named"
  | "outranked"
  | "ambiguous";

/**
 * A method that both a role and the class that takes it have.
 */
export type RoleConflict = {
  name: string;
  existing: SubRef;
  /**
   * The role that brought `existing`, unless it is the class's own.
   */
  supplied_by: TypeId | null;
};

/**
 * One turn of a C3 merge. If nothing is `taken`, the merge is stuck.
 */
export type Round = { blocked: Array<Blocked>; taken: TypeId | null };

export type Route = "unchanged" | "unacceptable" | "target-method" | "coerce" | "new";

/**
 * A method, a sub or a wrapper.
 */
export type Routine = {
  name: string;
  /**
   * Absent if it is not a method. A proto counts as a multi method.
   */
  kind: MemberKind | null;
  /**
   * Its parameters, without the brackets or an invocant that says nothing.
   */
  parameters: string;
  /**
   * The class or candidate that declares it.
   */
  origin: TypeId | null;
  builtin: boolean;
  wrapped: boolean;
  /**
   * It has `is default`.
   */
  default?: boolean;
  span: Span | null;
};

/**
 * One question, and each model's answer.
 */
export type Row = {
  topic: Topic;
  /**
   * As in "Method speak".
   */
  title: string;
  /**
   * In the order of `Comparison::programs`.
   */
  cells: Array<Cell>;
};

/**
 * How a run ended, and what it printed until then.
 */
export type RunResult = {
  status: Status;
  /**
   * What the program wrote to standard output.
   */
  output: string;
  /**
   * What the program wrote to standard error.
   */
  error_output: string;
  diagnostics: Array<Diagnostic>;
};

/**
 * A method that a call considered, and the argument that decided its fate. The first is 0.
 */
export type SchemeCandidate = { method: SchemeMethod; argument: number | null };

/**
 * A decision about classes, record types, slots or generic functions.
 */
export type SchemeEvent =
  | {
      kind: "class-defined";
      class: TypeId;
      metaclass: TypeId;
      supers: Array<TypeId>;
      direct_slots: Array<string>;
    }
  | {
      kind: "precedence-computed";
      class: TypeId;
      merged: Array<Array<TypeId>>;
      order: Array<TypeId>;
      blocked: Array<TypeId>;
    }
  | { kind: "slots-computed"; class: TypeId; policy: SlotPolicy; slots: Array<SchemeSlot> }
  | {
      kind: "record-type-described";
      class: TypeId;
      uid: string | null;
      sealed: boolean;
      opaque: boolean;
      reused: boolean;
    }
  | {
      kind: "constructor-described";
      class: TypeId;
      descriptor: number;
      parent: number | null;
      protocol: boolean;
    }
  | { kind: "generic-defined"; generic: SchemeGeneric }
  | {
      kind: "generic-method-added";
      generic: SchemeGeneric;
      method: SchemeMethod;
      replaced: SchemeMethod | null;
    }
  | {
      kind: "generic-applied";
      generic: SchemeGeneric;
      /**
       * The precedence list of each argument's class, which starts with that class.
       */
      arguments: Array<Array<TypeId>>;
      /**
       * In the order in which they would start: around, before, primary, after. Each has the
       * argument that makes it less specific than its neighbour of the same qualifier.
       */
      applicable: Array<SchemeCandidate>;
      /**
       * Each has the argument that does not fit, or none when their number is wrong.
       */
      rejected: Array<SchemeCandidate>;
    }
  | {
      kind: "generic-method-entered";
      generic: SchemeGeneric;
      method: SchemeMethod;
      from: SchemeMethod | null;
    }
  | { kind: "next-method-missing"; generic: SchemeGeneric; from: SchemeMethod }
  | { kind: "instance-filled"; class: TypeId; slots: Array<SchemeFilling> }
  | {
      kind: "slot-accessed";
      class: TypeId;
      /**
       * The class whose layout gave the index, when the program chose one.
       */
      through: TypeId | null;
      name: string;
      write: boolean;
      /**
       * The index that was used.
       */
      index: number | null;
      /**
       * Where the instance keeps the slot that was asked for. Unless this is `index`, another was reached.
       */
      meant: number | null;
      /**
       * What was read or written.
       */
      value: string | null;
      refusal: SchemeSlotRefusal | null;
    };

/**
 * The first value of a slot.
 */
export type SchemeFilling = { source: SchemeSource; value: string | null };

/**
 * A generic function. Several may share a name.
 */
export type SchemeGeneric = { id: number; name: string };

/**
 * A method of a generic function.
 */
export type SchemeMethod = {
  id: number;
  qualifier: SchemeQualifier;
  specializers: Array<SchemeSpecializer>;
  /**
   * Whether it takes any number of further arguments.
   */
  rest: boolean;
  /**
   * A built-in method has none.
   */
  span: Span | null;
};

/**
 * A method's part in a call, in the order in which the parts start.
 */
export type SchemeQualifier = "around" | "before" | "primary" | "after";

/**
 * One position in a class's layout.
 */
export type SchemeSlot = {
  name: string;
  /**
   * The class that declares it.
   */
  owner: TypeId;
  /**
   * Its index in the layout of `owner`.
   */
  home: number;
  /**
   * The other classes that declare the name, whose slots were dropped or merged into this one.
   */
  absorbed: Array<TypeId>;
  /**
   * Whether access by name finds a later slot.
   */
  hidden: boolean;
  mutable: boolean;
  keywords: Array<string>;
  /**
   * The class whose `:init-value` or `:init-form` applies.
   */
  default_from: TypeId | null;
};

/**
 * Why a slot could not be read or written.
 */
export type SchemeSlotRefusal = "missing" | "unbound" | "immutable" | "not-an-instance";

/**
 * Where the first value of a slot came from.
 */
export type SchemeSource = "init-keyword" | "init-value" | "init-form" | "constructor" | "nothing";

/**
 * What a method asks of one argument.
 */
export type SchemeSpecializer = { class: TypeId } | { eql: string };

/**
 * The search for the method of one call.
 */
export type Search = {
  invocant: Shown;
  class: TypeId;
  name: string;
  manner: Manner;
  /**
   * The method tables in order, including those after the one that had it.
   */
  tables: Array<Table>;
  found: Routine | null;
  /**
   * The class or concretization whose table had it.
   */
  holder: TypeId | null;
};

/**
 * One reason.
 */
export type Sentence = {
  text: string;
  /**
   * The source that it speaks of.
   */
  span: Span | null;
  /**
   * How far to indent it: it gives a reason for the nearest earlier sentence of less depth.
   */
  depth: number;
  /**
   * If `span` is in a module, its line there: `3 of Shop/Cart.rakumod`.
   */
  module_line: string | null;
};

/**
 * A value, described without running any of the program's code.
 */
export type Shown = {
  /**
   * Short, and like Raku source: `Int`, `42`, `"en"`.
   */
  text: string;
  /**
   * Set if the value is a type object.
   */
  type_object: TypeId | null;
};

export type SlotPlace = "object" | "class" | "nowhere";

/**
 * How a Scheme class lays out the slots that it declares and inherits.
 */
export type SlotPolicy = "article" | "old" | "clos";

export type SlotValue = {
  name: string;
  /**
   * Short, and like Raku source.
   */
  value: string;
};

export type SmopEvent =
  | {
      kind: "smop-prototype-created";
      object: number;
      name: string;
      role: boolean;
      cloned_from: number | null;
      pile: Array<number>;
      definitions: Array<Definition>;
      class_storage: Array<SlotValue>;
    }
  | {
      kind: "smop-object-created";
      object: number;
      prototype: number;
      origin: ObjectOrigin;
      cloned_from: number | null;
      pile: Array<number>;
      definitions: Array<Definition>;
    }
  | { kind: "smop-piled"; object: number; entry: number; end: PileEnd; at_run_time: boolean }
  | { kind: "smop-method-added"; object: number; method: Definition }
  | {
      kind: "smop-entry-asked";
      invocant: number;
      name: string;
      entry: number;
      through: number | null;
      answer: PileAnswer;
    }
  | {
      kind: "smop-lookup-ended";
      invocant: number;
      name: string;
      holder: number | null;
      builtin: boolean;
      hidden: Array<number>;
    }
  | { kind: "smop-vivified"; object: number }
  | { kind: "smop-submethod-ran"; object: number; participant: number; name: string }
  | { kind: "smop-space-filled"; object: number; participant: number; slots: Array<SlotValue>; late: boolean }
  | { kind: "smop-slot-sought"; invocant: number; participant: number; name: string; place: SlotPlace }
  | { kind: "smop-pile-asked"; object: number; check: PileCheck | null }
  | { kind: "smop-slot-changed"; object: number | null; participant: number; slot: SlotValue };

/**
 * A module's file. A span from `start` on is in its text.
 */
export type SourceFile = {
  name: string;
  start: number;
  text: string;
  /**
   * It is not under the first folder that was searched, and so not the project's own.
   */
  dependency: boolean;
};

/**
 * A range of the source text as it was given, in UTF-8 bytes.
 */
export type Span = { start: number; end: number };

/**
 * How a run ended.
 */
export type Status = "success" | "failed" | "limit-reached" | "not-supported";

/**
 * A method or an override.
 */
export type SubRef = {
  name: string;
  /**
   * Its `.sub` line. A method that is written in C has none.
   */
  span: Span | null;
};

/**
 * What one type has under the name that is sought.
 */
export type Table = {
  holder: TypeId;
  method: Routine | null;
  /**
   * `hides` or `is hidden` keeps `callsame` from going here.
   */
  hidden: boolean;
};

export type Topic = "conflict" | "order" | "method" | "attribute" | "layout";

/**
 * The identity of a type object within one run. Many types may share a name; none share an id.
 */
export type TypeId = number;

/**
 * A type as it stood when the run ended.
 */
export type TypeInfo = {
  id: TypeId;
  /**
   * What `.^name` gives.
   */
  name: string;
  kind: TypeKind;
  /**
   * What `.HOW.^name` gives.
   */
  how: string;
  /**
   * Whether the language provides it, as opposed to the program.
   */
  builtin: boolean;
  /**
   * A built-in type whose making was traced, because the run was asked to study it or a type that does it.
   */
  studied?: boolean;
  /**
   * It only stands in for a name that may come from a module which could not be loaded.
   */
  stand_in?: boolean;
  /**
   * Where it was declared, or first made.
   */
  span: Span | null;
  /**
   * The flags that are raised.
   */
  archetypes: Array<Archetype>;
  /**
   * What a subset refines, a definite qualifies, or a coercion makes.
   */
  wraps: TypeId | null;
  /**
   * What a coercion accepts.
   */
  coerces_from: TypeId | null;
  /**
   * A candidate's parameters as written, without the brackets.
   */
  signature: string | null;
};

/**
 * Which of the built-in metaclasses a type's HOW is, or derives from.
 */
export type TypeKind =
  | "class"
  | "group"
  | "candidate"
  | "currying"
  | "concretization"
  | "subset"
  | "enum"
  | "definite"
  | "coercion"
  | "generic"
  | "native"
  | "module"
  | "package"
  | "custom";

export type Verdict = "answered" | "refused" | "no-such-concept" | "unknown";

/**
 * How a smaller check bears on the one around it.
 */
export type Via = "ancestor" | "wrapped" | "source" | { argument: TypeId };

/**
 * One way to draw a run. Each belongs to one model.
 */
export type View =
  | "life-cycle"
  | "archetypes"
  | "concretizations"
  | "hierarchy"
  | "members"
  | "pmcs"
  | "lookups"
  | "pile"
  | "storage"
  | "classes"
  | "slots";

/**
 * What carried out a call of a vtable entry.
 */
export type VtableAnswer =
  { by: "override"; owner: TypeId; sub: SubRef } | { by: "proxy"; owner: TypeId } | { by: "own" };
