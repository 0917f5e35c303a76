// A recording as the code in a link: `1.` (the version), then its text in zlib and URL-safe base 64.

const VERSION = "1.";
/** About 20,000 presses. */
export const LARGEST_RECORDING_KIB = 1024;
const TOO_LARGE = `it is larger than the limit of ${LARGEST_RECORDING_KIB} KiB for a recording`;

/** The browser's own streams would leave out Safari before 16.4. */
const zlib = () => import("./zlib");

export async function encodeGame(script: string): Promise<string> {
  const text = new TextEncoder().encode(script);
  if (text.length > LARGEST_RECORDING_KIB * 1024) throw new Error(TOO_LARGE);
  const base64 = btoa(Array.from((await zlib()).deflate(text), (byte) => String.fromCharCode(byte)).join(""));
  return VERSION + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The code is a stranger's, so unpacking stops as soon as the text is too large. */
export async function decodeGame(code: string): Promise<string> {
  if (!code.startsWith(VERSION)) throw new Error("it is damaged, or a later release made it");
  const base64 = code.slice(VERSION.length).replaceAll("-", "+").replaceAll("_", "/");
  const damaged = new Error("it is damaged or cut short");
  if (!/^[A-Za-z\d+/]*=*$/.test(base64) || base64.replaceAll("=", "").length % 4 === 1) throw damaged;
  const [inflater, decoder] = [new (await zlib()).Inflate(), new TextDecoder()];
  let [script, isWhole] = ["", false];
  inflater.onData = (bytes) => {
    script += decoder.decode(bytes as Uint8Array, { stream: true });
    if (script.length > LARGEST_RECORDING_KIB * 1024) throw new Error(TOO_LARGE);
  };
  inflater.onEnd = (status) => void (isWhole = status === 0);
  inflater.push(Uint8Array.from(atob(base64.replaceAll("=", "")), (letter) => letter.charCodeAt(0)));
  if (!isWhole) throw damaged;
  return script;
}
