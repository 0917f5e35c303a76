// An analogue stick, with an arrow to press on each side.

import { centre, div } from "../dom";
import { DIRECTIONS, type Controls } from "../input/controls";
import { onDrag } from "../input/pointer";
import { pressable } from "./button";

/** How far the cap moves from the centre, in CSS pixels. */
const TRAVEL = 22;

export function stick(controls: Controls): HTMLElement {
  const cap = div("thumb");
  const well = div("well", cap);
  onDrag(well, (start) => {
    // Grabbing the cap off centre is no push, but touching the well beside it is.
    const [left, top] = start.target === cap ? [start.clientX, start.clientY] : centre(well);
    const move = (event: PointerEvent) => {
      const [x, y] = [event.clientX - left, event.clientY - top];
      const reach = Math.max(TRAVEL, Math.hypot(x, y));
      controls.lean([x / reach, y / reach]);
    };
    move(start);
    return { move, end: () => controls.lean([0, 0]) };
  });
  controls.watch(() => {
    const pushed = (low: string, high: string) => Number(controls.isHeld(high)) - Number(controls.isHeld(low));
    const [x, y] = [pushed("left", "right") || controls.leaning[0], pushed("up", "down") || controls.leaning[1]];
    cap.style.translate = `${x * TRAVEL}px ${y * TRAVEL}px`;
  });
  return div("stick pcb", well, ...DIRECTIONS.map((name) => pressable(name, "arrow", controls)));
}
