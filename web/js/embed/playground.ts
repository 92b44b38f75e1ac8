// Where an element's links to the full playground lead.

/** It ends in a slash. Under a bundler it is empty until the author sets it. */
export let site = "";

export function linkTo(address: string | URL): void {
  const { origin, pathname } = new URL(address, document.baseURI);
  site = origin + pathname.replace(/\/?(index\.html)?$/, "/");
}
