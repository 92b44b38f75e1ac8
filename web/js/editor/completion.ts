// Offers types, metamethods and traits. Nothing is chosen beforehand, so typing never changes its meaning.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  currentCompletions,
  selectedCompletionIndex,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Knowledge, KnownType } from "./knowledge";
import { modelName } from "./languages";
import { PIR_CLASS_QUOTE, tokenAt } from "./names";
import vocabulary from "./vocabulary.json";

interface Place {
  model: string;
  /** The start of a name, up to the cursor. */
  typed: string;
  /** The line, up to that name. */
  before: string;
  token: string;
  /** The reader pressed the key that asks for completions. */
  explicit: boolean;
}

interface Rules {
  /** Matches the end of a line, from where the name being typed starts. */
  typing: RegExp;
  offer(place: Place, types: () => KnownType[]): Completion[];
}

const words = (list: string) => list.split(" ");
const isRole = ({ kind }: KnownType) => /role/i.test(kind);

function typeOptions(types: KnownType[], isLikely = (_: KnownType) => false): Completion[] {
  return types.map((type) => ({
    label: type.name,
    detail: type.builtin ? `built-in ${type.kind}` : type.kind,
    boost: (isLikely(type) ? 2 : 0) + (type.builtin ? 0 : 1),
  }));
}

function withCommonTypes(known: KnownType[]): KnownType[] {
  const common = Object.entries(vocabulary.types).flatMap(([kind, names]) =>
    words(names).map((name) => ({ name, kind, builtin: true })),
  );
  return [...known, ...common.filter(({ name }) => !known.some((type) => type.name === name))];
}

function offerInRaku(
  { model, typed, before, token, explicit }: Place,
  types: () => KnownType[],
): Completion[] {
  if (token === "comment" || token === "string") return [];
  if (before.endsWith(".^")) {
    return words(vocabulary.metamethods[model === "smop" ? "smop" : "raku"]).map((label) => ({ label }));
  }
  if (/(?:^|\s)does\s+$/.test(before)) return typeOptions(withCommonTypes(types()), isRole);
  if (/(?:^|\s)is\s+$/.test(before)) {
    const traits = words(vocabulary.traits).map((label) => ({ label, detail: "trait", boost: 0.5 }));
    return [...traits, ...typeOptions(withCommonTypes(types()))];
  }
  // A variable, a method, a pair or something new is being named.
  if (/(?:[$@%&][*?^]?|[.!:\d]|\b(?:class|role|enum|subset|method|submethod|sub)\s+)$/.test(before))
    return [];
  return explicit || /^\p{Lu}/u.test(typed) ? typeOptions(withCommonTypes(types())) : [];
}

const RAKU: Rules = { typing: /(?:[\p{L}_](?:[\p{L}\p{N}_'-]|::?)*)?$/u, offer: offerInRaku };

/** By model. Any other is written in Raku. */
const RULES: Record<string, Rules> = {
  parrot: {
    typing: /[^\s"']*$/,
    // An odd number of quotes leaves one open. `newclass` names something new.
    offer: ({ before, token }, types) =>
      token === "string" &&
      before.split(/["']/).length % 2 === 0 &&
      PIR_CLASS_QUOTE.test(before) &&
      !/\bnewclass\b/.test(before)
        ? typeOptions(types())
        : [],
  },
  scheme: {
    typing: /[^\s()[\]"';`,]*$/,
    offer: ({ typed, token, explicit }, types) =>
      token !== "comment" && token !== "string" && (explicit || /^<./.test(typed))
        ? typeOptions(types())
        : [],
  },
};

function complete(
  { state, pos, explicit }: CompletionContext,
  knowledge: Knowledge,
): CompletionResult | null {
  if (state.readOnly) return null;
  const model = state.facet(modelName);
  const { typing, offer } = RULES[model] ?? RAKU;
  const line = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 200), pos);
  const from = line.search(typing);
  const [before, typed] = [line.slice(0, from), line.slice(from)];
  const offered = offer({ model, typed, before, token: tokenAt(state, pos, -1), explicit }, () =>
    knowledge.types(),
  );
  // Any part of a name will do, as after a namespace. CodeMirror alone would also match scattered letters.
  const options = offered.filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));
  // A list with nothing to add would only take the arrow keys away.
  const longer = options.filter(({ label }) => label.startsWith(typed));
  const isWhole = longer.length === 1 && longer[0]?.label === typed;
  return options.length && !isWhole ? { from: pos - typed.length, options } : null;
}

function acceptChosenOrFirst(view: EditorView): boolean {
  if (!currentCompletions(view.state).length) return false;
  view.dispatch({ effects: setSelectedCompletion(selectedCompletionIndex(view.state) ?? 0) });
  return acceptCompletion(view);
}

export function completion(knowledge: Knowledge): Extension {
  return [
    autocompletion({
      override: [(context) => complete(context, knowledge)],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
    }),
    keymap.of([{ key: "Tab", run: acceptChosenOrFirst }]),
  ];
}
