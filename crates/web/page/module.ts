// A WebAssembly module's requests and answers. `src/exports.rs` is the other side.

import type { Frame as BareFrame, Request } from "./types";

/** With the new picture of each display that has one. */
export type Frame = BareFrame & { images: Map<string, ImageData> };

interface Exports {
  memory: WebAssembly.Memory;
  gridcade_message(length: number): number;
  gridcade_attach(): void;
  gridcade_answer(): number;
  gridcade_pixels(): number;
}

/** A refused request throws its reason. */
export class Module {
  private constructor(private readonly exports: Exports) {}

  /** Not streamed, because some static hosts give .wasm files the wrong type. */
  static async of(code: ArrayBuffer): Promise<Module> {
    return new Module((await WebAssembly.instantiate(code)).instance.exports as unknown as Exports);
  }

  /** `file` is the one that the request speaks of. */
  ask<T>(request: Request, file?: ArrayBuffer): T {
    if (file) {
      this.message(file.byteLength).set(new Uint8Array(file));
      this.exports.gridcade_attach();
    }
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    this.message(bytes.length).set(bytes);
    const text = new TextDecoder().decode(this.message(this.exports.gridcade_answer()));
    const answer = JSON.parse(text) as { Ok: T } | { Err: string };
    if ("Err" in answer) throw new Error(answer.Err);
    return answer.Ok;
  }

  frame(request: Request): Frame {
    const frame: Frame = { ...this.ask<BareFrame>(request), images: new Map() };
    let address = this.exports.gridcade_pixels();
    for (const [display, width, height] of frame.pictures) {
      const pixels = this.exports.memory.buffer.slice(address, (address += 4 * width * height));
      frame.images.set(display, new ImageData(new Uint8ClampedArray(pixels), width));
    }
    return frame;
  }

  private message(length: number): Uint8Array {
    // The call may grow the memory, which replaces its buffer.
    const address = this.exports.gridcade_message(length);
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }
}
