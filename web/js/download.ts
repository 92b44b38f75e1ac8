// Hands the reader a file.

/** Twice the size stays sharp on dense screens. */
const PNG_SCALE = 2;
/** The largest canvas that phones allow. */
const MOST_PIXELS = 4096 * 4096;

export function download(name: string, contents: Blob): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(contents),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function save(name: string, mediaType: string, text: string): void {
  download(name, new Blob([text], { type: mediaType }));
}

export async function saveExport(name: string, mediaType: string, text: string): Promise<void> {
  if (mediaType === "image/png") await savePng(name, text);
  else save(name, mediaType, text);
}

async function savePng(name: string, svg: string): Promise<void> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (image.width * image.height)));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(name, await canvas.convertToBlob());
}
