// The board that is on the bench, from when it has started until another takes its place.

import { Board } from "./board";
import { Controls } from "./input/controls";
import { Narrator } from "./narrator";
import { notify } from "./notice";
import type { Bench, Frame, Profile } from "./protocol";
import type { Sound } from "./sound";

/** Takes the game so far, and the EEPROM if a save has just ended. */
export type Keep = (script: string, eeprom: number[] | null) => void;

export class Session {
  readonly controls: Controls;
  hasMoved = false;
  private isStopped = false;
  private readonly board: Board;
  private readonly narrator = new Narrator();

  constructor(
    private readonly bench: Bench,
    private readonly sound: Sound,
    profile: Profile,
    private readonly keep: Keep,
  ) {
    this.controls = new Controls(profile, (move) => {
      if (this.isStopped) return;
      this.hasMoved = true;
      bench.move(move);
    });
    this.board = new Board(profile, this.controls, bench);
    const frame = bench.finish();
    this.controls.setKnobs(frame.knobs);
    this.show(frame, false);
  }

  advance(ms: number): void {
    const frame = this.bench.advance(ms);
    this.sound.play(frame);
    this.show(frame, frame.hasNewMoves);
  }

  /** Lets go of everything, lets any save end and keeps the game, so that the clock can stop with nothing lost. */
  rest(): void {
    this.controls.letGo();
    this.show(this.bench.finish(), true);
    this.sound.silence();
  }

  /** Leaves the board as a still picture, since the bench may soon hold another. */
  stop(): void {
    this.isStopped = true;
    this.board.dismantle();
    this.sound.silence();
  }

  private show(frame: Frame, isWorthKeeping: boolean): void {
    this.board.show(frame);
    this.narrator.update(frame);
    if (frame.hasNewMoves) this.controls.setKnobs(frame.knobs);
    if (isWorthKeeping || frame.eeprom) this.keep(this.bench.script(), frame.eeprom);
    if (frame.faults.length > 0) notify(`A part objected. ${frame.faults.join(". ")}.`);
  }
}
