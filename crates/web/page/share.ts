// A recording as the code in a link: `1.` (the version), then its text in zlib and URL-safe base 64.

const VERSION = "1.";
/** About 20,000 presses. */
export const LARGEST_RECORDING_KIB = 1024;
const TOO_LARGE = `it is larger than the limit of ${LARGEST_RECORDING_KIB} KiB for a recording`;

export async function encodeGame(script: string): Promise<string> {
  const text = new Blob([script]);
  if (text.size > LARGEST_RECORDING_KIB * 1024) throw new Error(TOO_LARGE);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return VERSION + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The code is a stranger's, so unpacking stops as soon as the text is too large. */
export async function decodeGame(code: string): Promise<string> {
  if (!code.startsWith(VERSION)) throw new Error("it is damaged, or a later release made it");
  let script = "";
  try {
    const base64 = code.slice(VERSION.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]).stream();
    const reader = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
    while (script.length <= LARGEST_RECORDING_KIB * 1024) {
      const { done, value } = await reader.read();
      if (done) return script;
      script += value;
    }
    await reader.cancel();
  } catch {
    throw new Error("it is damaged or cut short");
  }
  throw new Error(TOO_LARGE);
}
