// Colours PIR, Parrot's intermediate language. It only guesses, as raku.ts does.

import { StreamLanguage } from "@codemirror/language";

const KEYWORDS = /^(?:goto|if|unless|null|self)\b/;
const TYPES = /^(?:int|num|string|pmc)\b/;

interface State {
  inPod: boolean;
  /** The line that ends the heredoc which starts on the next line. */
  heredocEnd: string | null;
}

export const pir = StreamLanguage.define<State>({
  name: "pir",
  startState: () => ({ inPod: false, heredocEnd: null }),
  token(stream, state) {
    if (stream.sol() && state.heredocEnd !== null) {
      if (stream.string === state.heredocEnd) state.heredocEnd = null;
      stream.skipToEnd();
      return "string";
    }
    if (stream.sol() && (state.inPod || stream.match(/^=\w/))) {
      state.inPod = !stream.string.startsWith("=cut");
      stream.skipToEnd();
      return "comment";
    }
    if (stream.eatSpace()) return null;
    const before = stream.string.slice(0, stream.pos);
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^<<(["'])\w+\1/)) {
      state.heredocEnd = stream.current().slice(3, -1);
      return "string";
    }
    if (stream.match(/^(?:"(?:\\.|[^"\\])*"?|'[^']*'?)/)) return "string";
    if (stream.match(/^\$[INPS]\d+/)) return "variableName";
    if (stream.match(/^(?:0[xb][\da-f]+|\d+(?:\.\d+)?(?:e[-+]?\d+)?)/i)) return "number";
    if (stream.match(/^:\w+/)) return "meta";
    // A statement starts with a label, a directive, an opcode, or a variable to assign to or call on.
    if (/^\s*(?:\w+:\s*)?$/.test(before)) {
      if (stream.match(/^\w+:/)) return "atom";
      if (stream.match(/^(?:\.\w+|\w+\b(?!\s*(?:[-+*/.]?=|[.([])))/)) return "keyword";
    }
    if (stream.match(KEYWORDS)) return "keyword";
    if (stream.match(TYPES)) return "typeName";
    if (!stream.match(/^\w+/)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});
