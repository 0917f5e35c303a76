// The requests that play a console. `src/protocol.rs` is the other side.

import type { Frame, Module } from "./module";
import type { Gesture, Imported, Move, Picked, Profile, WiredPart } from "./types";

export type { Frame } from "./module";
export type { Gesture, Move, Picked, Profile, Words } from "./types";
export type Rgb = Frame["matrix"][number];
export type Point = [number, number];
export type Part = WiredPart & {
  /** A button's own key, as in `KeyboardEvent.key`. */
  key?: string;
  /** A button's own colour. */
  colour?: string;
  /** A stick whose left and up read 1023. */
  isMirrored?: boolean;
};

/** The bench, with one console on it at a time. */
export class Bench {
  constructor(private readonly module: Module) {}

  /** From now on the console runs this firmware. Only the larger module can do that. */
  fit(console: string, firmware: ArrayBuffer): void {
    this.module.ask({ emulator: { fit: console } }, firmware);
  }

  catalogue(): Profile[] {
    return this.module.ask("catalogue");
  }

  restore(console: string, kept: number[]): number[] {
    return this.module.ask({ restore: [console, kept] });
  }

  import(file: Picked): Imported {
    return this.module.ask({ import: file });
  }

  /** Checks a script from elsewhere, and gives the console that it is for. */
  vet(open: string, script: string): string {
    return this.module.ask({ vet: [open, script] });
  }

  start(console: string, seed: string, eeprom: number[] | null): void {
    this.module.ask({ start: { console, seed, eeprom } });
  }

  /** Starts a board, and gives the share of `script` that has been played each time it is asked for more. */
  *replay(console: string, script: string): Generator<number> {
    this.module.ask({ replay: [console, script] });
    for (let share; (share = this.module.ask<number | null>("catchUp")) !== null; ) yield share;
  }

  move(move: Move): void {
    this.module.ask({ move });
  }

  /** Gives whether it was of any use. */
  follow(gesture: Gesture): boolean {
    return this.module.ask({ gesture });
  }

  settle(): void {
    this.module.ask("settle");
  }

  forgetPastGames(): void {
    this.module.ask("forgetPastGames");
  }

  eepromWithoutSettings(): number[] {
    return this.module.ask("withoutSettings");
  }

  advance(ms: number): Frame {
    return this.module.frame({ advance: ms });
  }

  finish(): Frame {
    return this.module.frame("finish");
  }

  eeprom(): number[] {
    return this.module.ask("eeprom");
  }

  script(): string {
    return this.module.ask("script");
  }
}
