// What only the full page needs of the browser. web/src/site/mod.rs is the other side.

import { del, entries, set } from "idb-keyval";
import { download } from "./download";

/** zlib's format, whose checksum gives a damaged link away. */
const COMPRESSION = "deflate";

const LISTED_TYPES = 5;
/** In Raku, in Scheme and in PIR. */
const DECLARATION =
  /(?:^|[;{}])[ \t]*(?:(?:my|our|unit) )?(?:class|role|grammar|enum|subset) +([\p{L}\p{N}_:'-]+)|\(define-(?:class|record-type) +\(?([^\s()]+)|\b(?:newclass|subclass .*,) *\[? *["']([^"']+)/gmu;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The note that says whether IndexedDB is worth opening, which would otherwise delay each start. */
const HAS_LARGE_ITEMS = "quadrinity.large";
let largeItems: [IDBValidKey, string][] = [];

export async function loadLargeItems(): Promise<void> {
  try {
    if (localStorage.getItem(HAS_LARGE_ITEMS) !== null) largeItems = await entries();
  } catch {
    // Storage is blocked, which the page finds out for itself.
  }
}

export const siteHost = {
  largeItems: (): [IDBValidKey, string][] => largeItems,

  async keepLarge(key: string, text?: string): Promise<void> {
    if (text === undefined) return del(key);
    localStorage.setItem(HAS_LARGE_ITEMS, "");
    await set(key, text);
    // An earlier and smaller text may still be there.
    localStorage.removeItem(key);
  },

  dropped: (transfer: DataTransfer): (File | FileSystemEntry)[] =>
    Array.from(transfer.items, (item) => item.webkitGetAsEntry() ?? item.getAsFile()).filter(
      (each) => each !== null,
    ),

  async readProject(
    chosen: (File | FileSystemEntry)[],
    isWanted: (path: string) => boolean,
  ): Promise<unknown> {
    return (await import("./project")).readProject(chosen, isWanted, (file) => this.readText(file));
  },

  async saveProject(files: [string, string][]): Promise<void> {
    download("project.zip", (await import("./project")).zipped(files));
  },

  /** Compresses `text` into base64url. */
  async pack(text: string): Promise<string> {
    const stream = new Blob([text]).stream().pipeThrough(new CompressionStream(COMPRESSION));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  },

  /** Gives nothing once the text has passed `mostBytes`, and throws if it is damaged. */
  async unpack(packed: string, mostBytes: number): Promise<string | undefined> {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    // A chunk is unpacked whole, so small ones keep the work within the limit.
    let sent = 0;
    const chunks = new ReadableStream({
      pull(stream) {
        if (sent < bytes.length) stream.enqueue(bytes.subarray(sent, sent + 1024));
        else stream.close();
        sent += 1024;
      },
    });
    const reader = chunks.pipeThrough(new DecompressionStream(COMPRESSION)).getReader();
    const parts = [];
    let size = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      size += part.value.length;
      if (size > mostBytes) return void reader.cancel();
      parts.push(part.value);
    }
    return utf8.decode(await new Blob(parts).arrayBuffer());
  },

  /** Safari lets a page write to the clipboard only during a click, so the write starts before the text is ready. */
  async copy(text: Promise<string>): Promise<void> {
    const type = "text/plain";
    const item = new ClipboardItem({ [type]: text.then((text) => new Blob([text], { type })) });
    await navigator.clipboard.write([item]);
  },

  /** The first few, to tell drafts apart. A draft may not even parse, so this goes by the look of the text. */
  declaredTypes(source: string): string {
    const code = source.slice(0, 20_000).replace(/^\s*[#;].*/gm, "");
    const names = [...new Set(Array.from(code.matchAll(DECLARATION), ([, ...names]) => names.join("")))];
    return names.slice(0, LISTED_TYPES).join(", ") + (names.length > LISTED_TYPES ? ", …" : "");
  },

  /** Gives nothing if the file is not UTF-8. UTF-16 without a byte order mark shows by its zeros. */
  async readText(file: File): Promise<string | undefined> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    try {
      return bytes.includes(0) ? undefined : utf8.decode(bytes);
    } catch {
      return undefined;
    }
  },

  showTheme(dark: boolean): void {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  },

  formatTime: (milliseconds: number): string =>
    new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
};
