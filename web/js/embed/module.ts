// element.js: embed.js as an ES module. On a server, where a site generator may import it, it does nothing.

import type * as declared from "../../../npm/src/element";
import * as define from "./define";
import { loadBeside } from "./loading";
import { linkTo } from "./playground";

const isPage = typeof document === "object";

export const upgradeBlocks: typeof declared.upgradeBlocks = (selector, options = {}) => {
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== false);
  const attributes = given.map(([name, value]) => [name, value === true ? "" : `${value}`]);
  if (isPage) define.upgradeBlocks(selector, Object.fromEntries(attributes));
};

export const setPlaygroundAddress: typeof declared.setPlaygroundAddress = (address) => {
  if (isPage) linkTo(address);
};

if (isPage) {
  loadBeside(import.meta.url);
  define.defineElement();
}
