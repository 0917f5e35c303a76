// What the circuit needs to know of a part's picture. Lengths are CSS pixels from its top left corner.

import type { Frame, Point } from "../protocol";

export const MM = 96 / 25.4;
/** From one pin to the next. */
export const PITCH = 9.6;

export type Box = [left: number, top: number, width: number, height: number];

export interface Drawing {
  element: Element;
  /** Settles once it has its size. */
  ready?: Promise<unknown>;
  pins: Map<string, Point>;
  /** Where the bench's pixels go. */
  screen?: Box;
  /** Where a pointer works it, if not all over. */
  handle?: Box;
  /** Follows its control: whether it is down, its knob from 0 to 1023, and where its stick leans. */
  follow?(isDown: boolean, value: number, leaning: Point): void;
  show?(frame: Frame): void;
}
