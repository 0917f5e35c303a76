// Carries out the module's steps on a port. `src/flash.rs` is the other side.

import type { Port } from "./port";

interface Exports {
  memory: WebAssembly.Memory;
  gridcade_flash_message(length: number): number;
  gridcade_flash_step(): number;
}

type Step =
  | { kind: "done" }
  | { kind: "failed"; reason: string }
  | { kind: "baud"; baud: number }
  | { kind: "lines"; asserted: boolean }
  | { kind: "exchange"; request: number[]; replyBytes: number; timeoutMs: number; stage: string; percent: number; ifLost: string };

async function download(path: string): Promise<ArrayBuffer> {
  const response = await fetch(path).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path} could not be fetched; check the connection, and try again`);
  return response.arrayBuffer();
}

/** Uploads and verifies the HEX file at `path`, or throws what went wrong and what to do. */
export async function transfer(path: string, port: Port, show: (stage: string, percent: number) => void): Promise<void> {
  const [code, file] = await Promise.all([download("gridcade.wasm"), download(path)]);
  // An instance holds one transfer, and the virtual board's plays on undisturbed.
  const module = (await WebAssembly.instantiate(code)).instance.exports as unknown as Exports;
  const message = (length: number) => {
    // The call may grow the memory, which replaces its buffer.
    const address = module.gridcade_flash_message(length);
    return new Uint8Array(module.memory.buffer, address, length);
  };
  for (let input: ArrayLike<number> = new Uint8Array(file); ; ) {
    message(input.length).set(input);
    const step = JSON.parse(new TextDecoder().decode(message(module.gridcade_flash_step()))) as Step;
    input = [];
    switch (step.kind) {
      case "done":
        return;
      case "failed":
        throw new Error(step.reason);
      case "baud":
        await port.open(step.baud);
        break;
      case "lines":
        await port.setModemLines(step.asserted);
        break;
      case "exchange":
        show(step.stage, step.percent);
        input = await port.exchange(step.request, step.replyBytes, step.timeoutMs).catch(() => {
          throw new Error(step.ifLost);
        });
    }
  }
}
