/** A part of the text, in UTF-16 units. */
export interface Span {
  from: number;
  to: number;
}

export const isSame = (a?: Span, b?: Span) => a?.from === b?.from && a?.to === b?.to;

/** Either end counts. */
export const touches = ({ from, to }: Span, position: number) => from <= position && position <= to;
