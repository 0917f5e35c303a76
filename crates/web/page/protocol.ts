// The WebAssembly module's requests and answers. `src/protocol.rs` is the other side.

import type { Frame, Imported, Move, Picked, Profile, Request } from "./types";

export type { Frame, Move, Picked, Profile, WiredPart as Part, Words } from "./types";
export type Rgb = Frame["matrix"][number];
export type Point = NonNullable<Frame["picture"]>;

interface Exports {
  memory: WebAssembly.Memory;
  gridcade_message(length: number): number;
  gridcade_answer(): number;
  gridcade_pixels(): number;
}

/** The bench, with one board on it at a time. A refused request throws its reason. */
export class Bench {
  private constructor(private readonly module: Exports) {}

  static async load(): Promise<Bench> {
    // Not streamed, because some static hosts give .wasm files the wrong type.
    const response = await fetch("gridcade.wasm");
    if (!response.ok) throw new Error(`gridcade.wasm could not be fetched (status ${response.status})`);
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer());
    return new Bench(instance.exports as unknown as Exports);
  }

  catalogue(): Profile[] {
    return this.ask("catalogue");
  }

  restore(console: string, kept: number[]): number[] {
    return this.ask({ restore: [console, kept] });
  }

  import(file: Picked): Imported {
    return this.ask({ import: file });
  }

  /** Checks a script from elsewhere, and gives the console that it is for. */
  vet(open: string, script: string): string {
    return this.ask({ vet: [open, script] });
  }

  start(console: string, seed: string, eeprom: number[] | null): void {
    this.ask({ start: { console, seed, eeprom } });
  }

  /** Starts a board, and gives the share of `script` that has been played each time it is asked for more. */
  *replay(console: string, script: string): Generator<number> {
    this.ask({ replay: [console, script] });
    for (let share; (share = this.ask<number | null>("catchUp")) !== null; ) yield share;
  }

  move(move: Move): void {
    this.ask({ move });
  }

  advance(ms: number): Frame {
    return this.ask({ advance: ms });
  }

  finish(): Frame {
    return this.ask("finish");
  }

  eeprom(): number[] {
    return this.ask("eeprom");
  }

  script(): string {
    return this.ask("script");
  }

  /** A view of the module's memory, good until the next request. */
  picture([width, height]: Point): ImageData {
    const address = this.module.gridcade_pixels();
    return new ImageData(new Uint8ClampedArray(this.module.memory.buffer, address, width * height * 4), width);
  }

  private ask<T>(request: Request): T {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    this.message(bytes.length).set(bytes);
    const text = new TextDecoder().decode(this.message(this.module.gridcade_answer()));
    const answer = JSON.parse(text) as { Ok: T } | { Err: string };
    if ("Err" in answer) throw new Error(answer.Err);
    return answer.Ok;
  }

  private message(length: number): Uint8Array {
    // The call may grow the memory, which replaces its buffer.
    const address = this.module.gridcade_message(length);
    return new Uint8Array(this.module.memory.buffer, address, length);
  }
}
