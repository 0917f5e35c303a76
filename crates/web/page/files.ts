// Files that the player picks, and files that the player is given.

import { byId, html } from "./dom";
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

export async function fetchFile(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Error(`${address} could not be fetched; check the connection, and try again`);
  return response.arrayBuffer();
}

/** Opens the system's dialog, through the hidden input with this id. */
export function pick(id: string, use: (first: File, all: File[]) => unknown): void {
  const picker = byId<HTMLInputElement>(id);
  picker.value = "";
  picker.onchange = () => picker.files?.[0] && use(picker.files[0], [...picker.files]);
  picker.click();
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
