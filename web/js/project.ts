// Reads and writes the files of a project. It is fetched when it is first needed.

import { strToU8, zipSync } from "fflate";

const MOST_ENTRIES = 50_000;
const MOST_FILES = 2000;
const MOST_BYTES = 8 << 20;

type Chosen = File | FileSystemEntry;
type Named<T> = [path: string, T];

async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    yield* batch;
  }
}

async function* walk(chosen: Chosen): AsyncGenerator<Named<Chosen>> {
  if (chosen instanceof File) yield [chosen.webkitRelativePath || chosen.name, chosen];
  else if (chosen.isFile) yield [chosen.fullPath.slice(1), chosen];
  else if (!chosen.name.startsWith("."))
    for await (const entry of entriesOf(chosen as FileSystemDirectoryEntry)) yield* walk(entry);
}

const fileOf = async (chosen: Chosen): Promise<File> =>
  chosen instanceof File
    ? chosen
    : new Promise((resolve, reject) => (chosen as FileSystemFileEntry).file(resolve, reject));

/** Gives a file that was chosen alone as it is. Throws a string that says what is wrong. */
export async function readProject(
  chosen: Chosen[],
  isWanted: (path: string) => boolean,
  readText: (file: File) => Promise<string | undefined>,
): Promise<File | Named<string>[]> {
  const found: Named<Chosen>[] = [];
  for (const each of chosen) {
    for await (const entry of walk(each)) {
      if (found.push(entry) > MOST_ENTRIES) throw `there are more than ${MOST_ENTRIES} of them`;
    }
  }
  const [first] = found;
  if (first && found.length === 1 && !first[0].includes("/")) return fileOf(first[1]);

  // One folder that holds everything is the project itself.
  const root = first?.[0].match(/^[^/]*\//)?.[0] ?? "";
  const skipped = root !== "lib/" && found.every(([path]) => path.startsWith(root)) ? root.length : 0;
  const wanted = found
    .map(([path, entry]): Named<Chosen> => [path.slice(skipped), entry])
    .filter(([path]) => isWanted(path));
  if (wanted.length > MOST_FILES) throw `a project may have ${MOST_FILES} Raku files`;
  const files = await Promise.all(
    wanted.map(async ([path, entry]): Promise<Named<File>> => [path, await fileOf(entry)]),
  );
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES)
    throw `a project may have ${MOST_BYTES >> 20} MiB of Raku`;

  const read = async ([path, file]: Named<File>): Promise<Named<string>> => {
    const text = await readText(file);
    if (text === undefined) throw `${path} is not text in UTF-8. Save it in that encoding first`;
    return [path, text];
  };
  return Promise.all(files.map(read));
}

export function zipped(files: Named<string>[]): Blob {
  const archive = zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])));
  return new Blob([archive as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}
