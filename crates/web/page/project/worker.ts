// Runs a project away from the page, so that no program or circuit can hold that up.

import { Module } from "../module";
import type { EmulatorRequest } from "../types";

/** The first message is the module's code, and each later one is this. */
export interface Question {
  request: EmulatorRequest;
  file?: ArrayBuffer;
}
export type Reply = { answer: unknown } | { refusal: string };

let module: Promise<Module> | undefined;

addEventListener("message", async ({ data }: MessageEvent<ArrayBuffer | Question>) => {
  if (data instanceof ArrayBuffer) return void (module = Module.of(data));
  const [request, reply] = [{ emulator: data.request }, (message: Reply) => postMessage(message)];
  try {
    const ready = await module;
    const isFrame = typeof data.request === "object" && "advance" in data.request;
    reply({ answer: isFrame ? ready?.frame(request) : ready?.ask(request, data.file) });
  } catch (error) {
    reply({ refusal: error instanceof Error ? error.message : String(error) });
  }
});
