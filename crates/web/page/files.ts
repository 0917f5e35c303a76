// Files that the player picks, and files that the player is given.

import { html } from "./dom";
import type { Picked } from "./protocol";

/** The browser's own decoder follows a byte-order mark, so the module needs none. */
export async function readText(file: Blob, mostKib: number): Promise<string> {
  if (file.size > mostKib * 1024) throw new Error(`it is larger than the limit of ${mostKib} KiB`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, "utf-8");
  });
}

export async function readPicked(file: Blob, mostKib: number): Promise<Picked> {
  return { text: await readText(file, mostKib), bytes: [...new Uint8Array(await file.arrayBuffer())] };
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
