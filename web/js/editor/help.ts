// The part of the editor that is downloaded on demand, as editor-help.js.

export { completion } from "./completion";
export { goToDeclaration, hintTooltip } from "./hints";
