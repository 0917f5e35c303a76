// Carries out the module's steps on a port. `src/emulator/upload.rs` is the other side.

import { emulatorCode } from "../emulator";
import { Module } from "../module";
import type { UploadStep } from "../types";
import type { Program } from "./panel";
import { Port, type SerialPort } from "./port";

/** A driver that has hung never returns from a call. A sound one takes a few milliseconds. */
const PATIENCE_MS = 3000;
const HUNG = "the port has stopped answering; unplug the board, plug it in and try again";
const CANCELLED = "you cancelled it, so the board may hold half a program until the next upload";

/** Uploads and verifies a program, or throws what went wrong and what to do. */
export async function transfer(
  program: Program,
  chosen: SerialPort,
  show: (stage: string, percent: number) => void,
  cancelled: AbortSignal,
): Promise<void> {
  const port = new Port(chosen);
  const cancelling = new Promise<never>((_, reject) => {
    if (cancelled.aborted) reject(new Error(CANCELLED));
    cancelled.addEventListener("abort", () => reject(new Error(CANCELLED)));
  });
  const bounded = <T>(work: Promise<T>, ms = 0) => Promise.race([cancelling, within(PATIENCE_MS + ms, work)]);
  try {
    const [code, hex] = await Promise.race([cancelling, Promise.all([emulatorCode(), program.readHex()])]);
    // An instance holds one transfer, and the virtual board plays on undisturbed.
    const module = await Module.of(code);
    module.ask({ emulator: "upload" }, hex);
    for (let reply: number[] = []; ; ) {
      const step: UploadStep = module.ask({ emulator: { uploadStep: reply } });
      reply = [];
      if (step.kind === "done") return;
      if (step.kind === "baud") await bounded(port.open(step.baud), 10_000);
      if (step.kind === "lines") await bounded(port.setModemLines(step.asserted));
      if (step.kind === "exchange") {
        show(step.stage, step.percent);
        const exchange = port.exchange(step.request, step.replyBytes, step.timeoutMs);
        reply = await bounded(exchange.catch(() => Promise.reject(new Error(step.ifLost))), step.timeoutMs);
      }
    }
  } finally {
    await within(PATIENCE_MS / 3, port.close()).catch(() => undefined);
  }
}

function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(HUNG)), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
