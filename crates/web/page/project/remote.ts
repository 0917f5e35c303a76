// The page's end of the line to a project's worker.

import type { EmulatorRequest } from "../types";
import type { Question, Reply } from "./worker";
import source from "./worker.ts?text";

/** A page that comes from a file can start a worker only in this way. */
const ADDRESS = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

export class Remote {
  private readonly worker = new Worker(ADDRESS);
  /** Replies come in the order of the requests. */
  private readonly waiting: ((reply: Reply) => void)[] = [];

  constructor(code: ArrayBuffer) {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.shift()?.(data);
    this.worker.postMessage(code);
  }

  /** `file` is the one that the request speaks of. */
  async ask<T>(request: EmulatorRequest, file?: ArrayBuffer): Promise<T> {
    this.worker.postMessage({ request, file } satisfies Question, file ? [file] : []);
    const reply = await new Promise<Reply>((resolve) => this.waiting.push(resolve));
    if ("refusal" in reply) throw new Error(reply.refusal);
    return reply.answer as T;
  }

  /** Whatever it is doing. What has been asked is never answered. */
  stop(): void {
    this.worker.terminate();
    this.waiting.length = 0;
  }
}
