// Programs of real size, and measures of what the frame shows.

import { readFileSync } from "node:fs";

/** @typedef {import("./site.js").Playground} Playground */

/** @param {string} name */
const picture = (name) => readFileSync(new URL(`../pictures/${name}`, import.meta.url), "utf8");

export const LIBRARY = picture("library.raku");
export const SHOP = picture("shop.raku");
export const HARBOUR = picture("harbour.raku");

const AREAS = ["Billing", "Catalogue", "Shipping", "Accounts", "Reporting", "Warehouse"];
const THINGS = "Invoice Customer Shipment Supplier Ledger Parcel Contract Voucher".split(" ");
const PATTERNS = "Repository ServiceFacade ValidationStrategy EventListener Factory Serializer".split(" ");

/** 300 types with long names. */
export const ENTERPRISE = AREAS.map((area) => `Acme::Enterprise::${area}`)
  .flatMap((space) => [
    `role ${space}::Auditable[::T] { has T $.stamp; method audit { 'audit' } }`,
    `class ${space}::AbstractComponent does ${space}::Auditable[Int] { method run { } }`,
    ...THINGS.flatMap((thing) =>
      PATTERNS.map((pattern) => `class ${space}::${thing}${pattern} is ${space}::AbstractComponent { }`),
    ),
  ])
  .join("\n");

export const LAPTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };

/**
 * Runs in the page. Sizes are on the screen, in pixels, and a shape's name is its largest text.
 * @param {Element} graph
 */
export function measure(graph) {
  const frame = (graph.closest(".canvas") ?? graph).getBoundingClientRect();
  /** @param {SVGTextElement} text */
  const size = (text) => Number.parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0);
  const shapes = [...graph.querySelectorAll("[data-kind]")].map((shape) => {
    const [name] = [...shape.querySelectorAll("text")].sort((one, other) => size(other) - size(one));
    const { left, right, top, bottom } = (name ?? shape).getBoundingClientRect();
    return {
      kind: shape.getAttribute("data-kind"),
      name: name?.textContent ?? "",
      size: name ? size(name) : 0,
      isInFrame: left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom,
      isLit: shape.classList.contains("qd-current"),
      isSelected: shape.classList.contains("qd-selected"),
    };
  });
  return { shapes, smallestText: Math.min(...[...graph.querySelectorAll("text")].map(size)) };
}

/** @param {Playground} playground */
export async function seen(playground) {
  await playground.finished();
  return playground.page.getByTestId("graph").evaluate(measure);
}

/** @param {Playground} playground @param {string} text */
export async function find(playground, text) {
  await playground.finished();
  const field = playground.page.getByRole("combobox", { name: "Find a type" });
  await field.fill(text);
  await field.press("Enter");
}
