// Whether the browser is new enough. docs/hosting.md says what sets these versions.

export const TOO_OLD =
  "Quadrinity needs Chrome or Edge 123, Firefox 125, Safari 17.5 or a later version, with WebAssembly turned on.";

/** Each browser gained one of these last, of all that is needed. */
export const isSupported = (): boolean =>
  typeof WebAssembly === "object" &&
  "showPopover" in HTMLElement.prototype &&
  CSS.supports("color", "light-dark(red, red)");
