// What the player is holding, whichever device holds it.

import type { Frame, Move, Point, Profile } from "../protocol";

export const DIRECTIONS = ["left", "right", "up", "down"] as const;
export const KNOB_MOST = 1023;
/** A key turns a knob a quarter of its travel. */
const KNOB_STEP = 256;

export class Controls {
  /** The controls' names by input: the four directions, then the actions, the most used first. */
  readonly inputs: string[] = [...DIRECTIONS];
  readonly knobs = new Map<string, number>();
  /** Where a pointer has dragged the stick, from -1 to 1. */
  leaning: Point = [0, 0];
  /** Each key, finger or gamepad button that is down, and the control under it. */
  private readonly held = new Map<string, string>();
  private readonly watchers: (() => void)[] = [];

  constructor(
    profile: Profile,
    private readonly send: (move: Move) => void,
  ) {
    for (const part of profile.parts) {
      if (part.kind === "button") this.inputs[part.input] = part.name;
      if (part.kind === "knob") this.knobs.set(part.name, 0);
    }
  }

  /** Follows the board's knobs, which a replay or a click on the display may have turned. */
  setKnobs(knobs: Frame["knobs"]): void {
    for (const [name, value] of knobs) this.knobs.set(name, value);
    this.redraw();
  }

  /** Calls `draw` now and after every move. */
  watch(draw: () => void): void {
    this.watchers.push(draw);
    draw();
  }

  isHeld(name: string): boolean {
    return [...this.held.values()].includes(name);
  }

  hold(holder: string, name: string): void {
    if (this.held.has(holder)) return;
    const wasHeld = this.isHeld(name);
    this.held.set(holder, name);
    if (!wasHeld) this.make({ hold: name });
  }

  release(holder: string): void {
    const name = this.held.get(holder);
    this.held.delete(holder);
    if (name !== undefined && !this.isHeld(name)) this.make({ release: name });
  }

  tap(name: string): void {
    this.hold("tap", name);
    this.release("tap");
  }

  letGo(): void {
    for (const holder of [...this.held.keys()]) this.release(holder);
    if (this.leaning.some(Boolean)) this.lean([0, 0]);
  }

  lean([x, y]: Point): void {
    this.leaning = [x, y];
    const reading = (share: number) => Math.min(KNOB_MOST, Math.round(512 + share * 512));
    this.make({ lean: [reading(x), reading(y)] });
  }

  turn(name: string, value: number): void {
    const setting = Math.max(0, Math.min(KNOB_MOST, Math.round(value)));
    this.knobs.set(name, setting);
    this.make({ turn: [name, setting] });
  }

  /** Turns the knob with this place on the board, if there is one. */
  stepKnob(place: number, steps: number): void {
    const knob = [...this.knobs][place];
    if (knob) this.turn(knob[0], (Math.round(knob[1] / KNOB_STEP) + steps) * KNOB_STEP);
  }

  /** Has the controls worked so as to act on what is at these shares of the display's width and height. */
  point(at: Point, isSecond: boolean): void {
    this.make({ point: [at, isSecond] });
  }

  /** Whatever is held now is held at power-on too, and so is `name`. */
  powerCycle(name?: string): void {
    this.make({ powerCycle: name && !this.isHeld(name) ? name : null });
  }

  private make(move: Move): void {
    this.send(move);
    this.redraw();
  }

  private redraw(): void {
    for (const draw of this.watchers) draw();
  }
}
