// Colours Raku. It only guesses: the engine's parser decides what a program means.

import { StreamLanguage, type StringStream } from "@codemirror/language";

const words = (list: string) => new Set(list.split(" "));

const KEYWORDS = words(
  "also and andthen anon augment but class cmp constant default div do does else elsif enum eq eqv for " +
    "gather ge given grammar gt handles has hides if is last le loop lt method mod module multi my ne next " +
    "not of only or orelse our package proto redo repeat return returns role self so state sub submethod " +
    "subset take temp trusts try unit unless until use when where while with without xor xx " +
    "BEGIN CATCH CHECK CONTROL END ENTER FIRST INIT KEEP LAST LEAVE NEXT POST PRE UNDO",
);
const CONSTANTS = words("True False Nil Inf NaN");
const CLOSERS: Record<string, string> = {
  "(": ")",
  "[": "]",
  "{": "}",
  "<": ">",
  "«": "»",
  "｢": "｣",
  "“": "”",
};

export const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*(?:(?:[-']|::)[\p{L}_][\p{L}\p{N}_]*)*`;
const IDENTIFIER = new RegExp(`^${NAME}`, "u");
const VARIABLE = new RegExp(`^(?:[$@%&][!.*?^:]?${NAME}|\\$[!/]|\\$\\d+)`, "u");
const TYPE_CAPTURE = new RegExp(`^::\\??${NAME}`, "u");
const METHOD_CALL = new RegExp(`^\\.[\\^?+*=&]?${NAME}`, "u");
const NUMBER = /^(?:0[xob][\da-f_]+|\d[\d_]*(?:\.\d[\d_]*)?(?:e[-+]?\d+)?)/i;
const HEREDOC = /^(?:qq?|Q):to\s*[/<'"[](\w+)[/>'"\]]/;
const QUOTE_OPENER = /^(?:qqw?|qw?|Q|rx|m)(?=[/[{<])/;

/** A string, a regex or a comment that has been opened, and may span lines. */
interface Enclosure {
  open: string;
  close: string;
  depth: number;
  style: "string" | "comment";
}

interface State {
  enclosure: Enclosure | null;
  /** The line that ends the heredoc or the Pod block which starts on the next line. */
  block: { end: string; style: "string" | "comment" } | null;
  /** After a term, `<` and `/` are operators. Elsewhere they open a word list and a regex. */
  afterTerm: boolean;
  braces: number;
}

function continueEnclosure(stream: StringStream, state: State, enclosure: Enclosure): string {
  let { depth } = enclosure;
  while (depth > 0 && !stream.eol()) {
    const character = stream.next();
    if (character === "\\" && enclosure.style === "string") stream.next();
    else if (character === enclosure.close) depth -= 1;
    else if (character === enclosure.open) depth += 1;
  }
  state.enclosure = depth > 0 ? { ...enclosure, depth } : null;
  return enclosure.style;
}

function openEnclosure(stream: StringStream, state: State, style: Enclosure["style"]): string {
  const open = stream.next() ?? "";
  return continueEnclosure(stream, state, { open, close: CLOSERS[open] ?? open, depth: 1, style });
}

function word(stream: StringStream, state: State): string | null {
  const name = stream.current();
  if (stream.match(/^\s*=>/, false)) return "string";
  if (CONSTANTS.has(name)) return "atom";
  if (KEYWORDS.has(name)) {
    state.afterTerm = name === "self";
    return "keyword";
  }
  return /^\p{Lu}/u.test(name) ? "typeName" : null;
}

function code(stream: StringStream, state: State): string | null {
  const { afterTerm } = state;
  state.afterTerm = true;
  if (stream.match(HEREDOC)) {
    state.block = { end: HEREDOC.exec(stream.current())?.[1] ?? "", style: "string" };
    return "string";
  }
  if (stream.match(QUOTE_OPENER) || stream.match(/^["'｢“«]/, false))
    return openEnclosure(stream, state, "string");
  // A word list may also follow a name, as in `enum Colour <red green>` and `%hash<key>`.
  if (stream.match(/^<[^\s<>=][^<>;]*>/) || (!afterTerm && stream.match(/^\/(?:\\.|[^/\\])+\//)))
    return "string";
  if (stream.match(VARIABLE)) return "variableName";
  if (stream.match(TYPE_CAPTURE) || stream.match(/^:[DU_]\b/)) return "typeName";
  if (stream.match(METHOD_CALL)) return stream.current().startsWith(".^") ? "meta" : "propertyName";
  if (stream.match(NUMBER)) return "number";
  if (stream.match(IDENTIFIER)) return word(stream, state);

  const character = stream.match(/^(?:\/\/|\.\.+)/) ? "" : stream.next();
  if (character === "{") state.braces += 1;
  if (character === "}") state.braces = Math.max(0, state.braces - 1);
  state.afterTerm = character === ")" || character === "]" || character === "*";
  return null;
}

export const raku = StreamLanguage.define<State>({
  name: "raku",
  startState: () => ({ enclosure: null, block: null, afterTerm: false, braces: 0 }),
  token(stream, state) {
    if (state.block && stream.sol()) {
      const { end, style } = state.block;
      stream.skipToEnd();
      if (stream.current().trim() === end) state.block = null;
      return style;
    }
    if (state.enclosure) return continueEnclosure(stream, state, state.enclosure);
    if (stream.sol() && stream.match(/^\s*=begin\s+\w+/)) {
      state.block = { end: stream.current().trim().replace("begin", "end"), style: "comment" };
      return "comment";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^#`(?=[([{<])/)) return openEnclosure(stream, state, "comment");
    if (stream.match(/^#.*/)) return "comment";
    return code(stream, state);
  },
  indent: (state, textAfter, context) =>
    state.enclosure || state.block ? null : (state.braces - Number(textAfter.startsWith("}"))) * context.unit,
  languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*\}$/ },
});
