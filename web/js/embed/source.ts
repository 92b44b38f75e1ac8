// Reads a program out of the host's markup.

/** Buttons, line numbers, a session's prompts (gp) and answers (go), and Material's annotations. */
const NOT_CODE =
  "button, style, .linenos, .lineno, .ln, .line-number, .gp, .go, .md-annotation, pre [aria-hidden=true]";

/** The program in an element or a code block, without its common indentation or blank lines around it. */
export function programIn(element: Element): string {
  const lines = textIn(element).split(/\r\n?|\n/);
  const isCode = (line: string) => line.trim() !== "";
  const code = lines.slice(lines.findIndex(isCode), lines.findLastIndex(isCode) + 1);
  let indent = code[0]?.match(/^\s*/)?.[0] ?? "";
  for (const line of code.filter(isCode)) {
    while (!line.startsWith(indent)) indent = indent.slice(0, -1);
  }
  return code.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : "")).join("\n");
}

function textIn(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(NOT_CODE) || isUnselectable(node)) return "";
  if (node.matches("br")) return "\n";
  // The markup's own indentation around a wrapper is not the program's.
  const isWrapper = (child: Node) => child instanceof Element && child.matches("pre, code, samp, script");
  const children = [...node.childNodes];
  const filled = children.filter((child) => !(child instanceof Comment) && child.textContent?.trim());
  const text = (filled.every(isWrapper) && filled[0] ? filled : children).map(textIn).join("");
  // Some highlighters make a div of each line, and keep its spaces from collapsing.
  return node.matches("pre div") && text ? text.replaceAll("\u00a0", " ").replace(/\n?$/, "\n") : text;
}

/** What a site keeps out of a copy of its code is not code, whatever its class. */
function isUnselectable(element: Element): boolean {
  const isOff = (element: Element | null) => element && getComputedStyle(element).webkitUserSelect === "none";
  return element.matches("pre span") && !!isOff(element) && !isOff(element.closest("code, pre"));
}
