// What highlighters put around a program: wrappers, a table for the line numbers, and the language's name.

import { modelOfLanguage } from "./models";

/** Pygments, Chroma, Rouge, Prism, Pandoc and their themes. */
const WRAPPER =
  ".highlight, .codehilite, .chroma, .sourceCode, [class*=highlight-], [class*=language-], .highlighter-rouge";

/** The element that holds the program of a block, or of a part of one. */
export function codeIn(block: Element): Element {
  const pre = programsIn(block)[0] ?? block;
  return pre.querySelector("pre code") ?? pre;
}

/** The whole of the block that `match` is a part of. Its playground belongs outside all of that. */
export function blockAround(match: HTMLElement): HTMLElement {
  let block = match.closest("pre") ?? match;
  const cell = block.closest("td");
  if (cell && [cell, cell.previousElementSibling].some(isGutter)) block = cell.closest("table") ?? block;
  for (let outer = block.parentElement; outer?.matches("div, figure"); outer = outer.parentElement) {
    const hasProse = outer.querySelector(":is(p, li, h1, h2, h3, h4):not(pre *)");
    if (hasProse || programsIn(outer).length > 1) break;
    if (outer.matches(WRAPPER)) block = outer;
  }
  return block;
}

/** The languages that `code` and its ancestors name, nearest first. */
export function languagesOf(code: Element | null): string[] {
  if (!code) return [];
  const classes = [...code.classList].map((name) => name.match(/^(?:language|lang|highlight)-(.+)/)?.[1]);
  const names = [...classes, code.getAttribute("data-lang"), code.getAttribute("data-language")];
  return [...names.filter((name): name is string => !!name), ...languagesOf(code.parentElement)];
}

export function modelOf(code: Element): string | undefined {
  return languagesOf(code).map(modelOfLanguage).find(Boolean);
}

export function programsIn(block: ParentNode): Element[] {
  return [...block.querySelectorAll("pre")].filter((pre) => !isGutter(pre.closest("td")));
}

/** Whether `cell` holds the line numbers of the cell after it. In an author's own table, a number is no `pre`. */
function isGutter(cell: Element | null): boolean {
  return (
    !!cell?.nextElementSibling?.querySelector("pre") &&
    /^[\d\s]+$/.test(cell.querySelector("pre")?.textContent ?? "")
  );
}
