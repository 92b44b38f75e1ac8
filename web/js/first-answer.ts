// The first example's result is part of the site, so a new reader sees its picture before any engine has come.

import { addressOf } from "./addresses";
import { fetchFile } from "./fetching";

/** Gives the reply to a request, if that is the one whose reply is ready. */
export type ReadyReply = (request: unknown) => Uint8Array | undefined;

/** The file is the request's bytes and then the reply's. Without it, an engine answers as usual. */
export async function fetchFirstAnswer(): Promise<ReadyReply> {
  const response = location.hash
    ? undefined
    : await fetchFile(addressOf("first-answer.bin")).catch(console.warn);
  const bytes = new Uint8Array((await response?.arrayBuffer().catch(console.warn)) ?? new ArrayBuffer(0));
  return (request) =>
    request instanceof Uint8Array && request.every((byte, index) => byte === bytes[index])
      ? bytes.slice(request.length)
      : undefined;
}
