// The language of each model, and its colours.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { scheme } from "@codemirror/legacy-modes/mode/scheme";
import { type Extension, Facet } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { pir } from "./pir";
import { raku } from "./raku";

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.typeName, class: "code-type" },
  { tag: tags.standard(tags.variableName), class: "code-keyword" },
  { tag: tags.variableName, class: "code-variable" },
  { tag: tags.meta, class: "code-meta" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.atom], class: "code-constant" },
  { tag: tags.comment, class: "code-comment" },
]);

/** By model. Any other is written in Raku. */
const LANGUAGES: Record<string, [name: string, support: Extension]> = {
  parrot: ["PIR", pir],
  scheme: ["Scheme", StreamLanguage.define(scheme)],
};

/** Two models may share a language, and still differ in what its names mean. */
export const modelName = Facet.define<string, string>({ combine: ([model = ""]) => model });

export function languageOf(model: string): Extension {
  const [name, support] = LANGUAGES[model] ?? ["Raku", raku];
  return [
    support,
    modelName.of(model),
    syntaxHighlighting(colours),
    EditorView.contentAttributes.of({ "aria-label": `${name} program`, tabindex: "0" }),
  ];
}
