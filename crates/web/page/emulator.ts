// The larger module, which adds the emulator, projects and uploads. It is fetched when first needed.

import { fetchFile } from "./files";

let code: ArrayBuffer | undefined;

export async function emulatorCode(): Promise<ArrayBuffer> {
  return (code ??= await fetchFile("emulator.wasm"));
}

/** For a page that carries it. */
export function provideEmulator(own: ArrayBuffer): void {
  code = own;
}
