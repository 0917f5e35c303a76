// What a console and a project share: the clock, keys, gamepads, sound and the board's own tools.

import { runClock } from "./clock";
import { byId } from "./dom";
import { pick } from "./files";
import type { Controls } from "./input/controls";
import { Gamepads } from "./input/gamepad";
import { listenToKeys } from "./input/keyboard";
import { attempt, notify } from "./notice";
import { Sound } from "./sound";

/** Whatever is on the bench. */
export interface Stage {
  /** Absent while it cannot be played. */
  readonly controls: Controls | undefined;
  advance(ms: number): void;
  downloadScript(): void;
  downloadEeprom(): void;
  loadEeprom(name: string, file: Blob): Promise<void>;
  eraseSaves(): void;
  /** Takes it off the bench. */
  close(): void;
}

export const sound = new Sound();

export function runWorkbench(current: () => Stage | undefined): void {
  addEventListener("error", ({ message }) => notify(`Gridcade has failed, so please reload the page. ${message}`));
  listenToKeys(() => current()?.controls);
  const gamepads = new Gamepads();
  runClock((ms) => {
    const stage = current();
    if (stage?.controls) gamepads.poll(stage.controls);
    stage?.advance(ms);
  });
  addEventListener("gamepaddisconnected", () => current()?.controls?.letGo());
  for (const type of ["keydown", "pointerup"]) addEventListener(type, () => sound.wake());

  const showMute = () => byId("mute").setAttribute("aria-pressed", String(sound.isMuted));
  showMute();
  onClick("mute", () => {
    sound.toggleMute();
    showMute();
  });
  onClick("script", () => current()?.downloadScript());
  onClick("download", () => current()?.downloadEeprom());
  onClick("erase", () => current()?.eraseSaves());
  for (const id of ["load", "load-puzzles"]) {
    onClick(id, () => pick("file", (file) => attempt(file.name, async () => current()?.loadEeprom(file.name, file))));
  }
  // A used control would keep the focus, and take Space and Enter away from the game.
  // The board's own keep it if the keyboard put it there.
  addEventListener("click", ({ detail, target }) => {
    if (!(target instanceof Element) || target.closest("form")) return;
    // An upload's news is beside its button, and must stay in view.
    const mayScroll = detail === 0 && !target.closest("#flash");
    if (target.closest("#board") ? detail > 0 : target.closest("a, button")) focusBoard(mayScroll);
  });
}

export function onClick(id: string, act: () => unknown): void {
  byId(id).addEventListener("click", act);
}

/** Lets the player use only what works in this state. */
export function showState(state: "starting" | "own" | "shared" | "elsewhere"): void {
  document.body.dataset.state = state;
  byId("board").inert = state === "elsewhere";
  byId("board").setAttribute("aria-busy", String(state === "starting"));
  byId<HTMLFieldSetElement>("tools").disabled = state === "starting" || state === "elsewhere";
  for (const id of ["load", "erase", "puzzles"]) byId<HTMLButtonElement>(id).disabled = state !== "own";
}

export function focusBoard(mayScroll: boolean): void {
  byId("board").focus({ preventScroll: !mayScroll });
}
