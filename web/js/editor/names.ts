// Finds the name of a type or a method at a place. Like the colours, it only guesses.

import { ensureSyntaxTree, language, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { Knowledge } from "./knowledge";
import { NAME } from "./raku";
import { type Span, touches } from "./span";

interface Word {
  text: string;
  /** Its line, up to it. */
  before: string;
  /** What the colouring takes it for. */
  token: string;
}

/** Before the quoted name of a class or a method, in PIR. */
export const PIR_CLASS_QUOTE =
  /^(?!\s*say\b)[^#]*\b(?:new|newclass|subclass|get_class|isa|does|namespace|[gs]etattribute(?=.*\[["']$))\b[^#]*["']$/;
const PIR_METHOD_QUOTE = /(?:\w\.|\.sub\s+|\b(?:can|addmethod|find_method|find_class_method)\s[^#]*)["']$/;

/** Before a method that a Raku string calls, as in "$.name", "{ self.name }" and "{ .name }". */
const INTERPOLATED_CALL = /"(?:[^"]*[$@]\.|[^"]*\{[^{}"]*[.!]\^?)$/;

function isRakuName({ text, before, token }: Word, knowledge: Knowledge): boolean {
  if (token === "comment" || token === "number") return false;
  if (token === "string") return INTERPOLATED_CALL.test(before);
  if (token === "variableName") return /[$@%&]\.$/.test(before);
  if (token === "propertyName" || token === "meta") return true;
  // A method may have a keyword's name.
  if (/(?:\b(?:sub)?method\s+[!^]?|[\p{L}\p{N}_)\]]!)$/u.test(before)) return true;
  // After one colon it is a smiley, as in `Int:D`, or the key of a pair.
  if (token === "typeName") return !/(?<!:):$/.test(before);
  return token !== "keyword" && knowledge.types().some(({ name }) => name === text);
}

const isPirName = ({ before, token }: Word) =>
  token === "string"
    ? PIR_CLASS_QUOTE.test(before) || PIR_METHOD_QUOTE.test(before)
    : /^\s*\.sub\s+$/.test(before);

const RULES: Record<string, [words: RegExp, isName: (word: Word, knowledge: Knowledge) => boolean]> = {
  raku: [new RegExp(NAME, "gu"), isRakuName],
  pir: [/(?<=["'])[^\s"',]+(?=["'])|\w+/g, isPirName],
  scheme: [/[^\s()[\]"';`,]+/g, ({ token }) => token === "variableName"],
};

export function tokenAt(state: EditorState, position: number, side: -1 | 1): string {
  return (ensureSyntaxTree(state, position + 1) ?? syntaxTree(state)).resolveInner(position, side).name;
}

/** The name that touches `position`. With a `side`, it must reach out from there in that direction. */
export function nameAt(
  state: EditorState,
  knowledge: Knowledge,
  position: number,
  side = 0,
): Span | undefined {
  const rules = RULES[state.facet(language)?.name ?? ""];
  if (!rules) return;
  const [words, isName] = rules;
  const line = state.doc.lineAt(position);
  for (const { 0: text, index } of line.text.matchAll(words)) {
    const span = { from: line.from + index, to: line.from + index + text.length };
    if (!touches(span, position) || !touches(span, position + side)) continue;
    const word = { text, before: line.text.slice(0, index), token: tokenAt(state, span.from, 1) };
    if (isName(word, knowledge)) return span;
  }
}
