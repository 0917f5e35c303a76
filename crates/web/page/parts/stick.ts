// An analogue stick, with an arrow to press on each side.

import { centre, div, html } from "../dom";
import { DIRECTIONS, type Controls } from "../input/controls";
import { FLICK, onDrag } from "../input/pointer";
import type { Part, Point } from "../protocol";
import { pressable } from "./button";

type Stick = Part & { kind: "joystick" };

/** How far the cap moves from the centre, in CSS pixels. */
const TRAVEL = 22;
const WAYS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A bare well and its cap. A drag leans the stick, and a click on the cap presses it. */
export function leanable(part: Stick, controls: Controls): [well: HTMLElement, cap: HTMLElement] {
  const cap = div("thumb");
  const well = div("well", cap);
  onDrag(well, (start) => {
    // Grabbing the cap off centre is no push, but touching the well beside it is.
    let isClick = start.target === cap;
    const [left, top] = isClick ? [start.clientX, start.clientY] : centre(well);
    const move = (event: PointerEvent) => {
      const [x, y] = [event.clientX - left, event.clientY - top];
      const reach = Math.max(TRAVEL, Math.hypot(x, y));
      isClick &&= Math.hypot(x, y) < FLICK;
      if (!isClick) controls.lean(part, [x / reach, y / reach]);
    };
    move(start);
    const end = ({ type }: PointerEvent) => {
      if (!isClick) controls.lean(part, [0, 0]);
      else if (type === "pointerup" && part.button) controls.tap(part.button);
    };
    return { move, end };
  });
  // Of several sticks, the arrows work the one that has the focus.
  if (part.name !== "") {
    const keys = html("button", { type: "button", class: "stick-keys", "aria-label": `${part.button}: arrows lean it` });
    for (const type of ["keydown", "keyup"] as const) {
      keys.addEventListener(type, (event) => {
        const way = WAYS[event.key];
        if (way) event.preventDefault();
        if (way && !event.repeat) controls.lean(part, type === "keydown" ? way : [0, 0]);
      });
    }
    well.append(keys);
  }
  return [well, cap];
}

/** Where it leans, from -1 to 1 each way. */
export function leaning(part: Stick, controls: Controls): Point {
  const pushed = (low: string, high: string) => (part.name === "" ? Number(controls.isHeld(high)) - Number(controls.isHeld(low)) : 0);
  const [x, y] = controls.leaning.get(part) ?? [0, 0];
  return [pushed("left", "right") || x, pushed("up", "down") || y];
}

export function stick(part: Stick, controls: Controls): HTMLElement {
  const [well, cap] = leanable(part, controls);
  controls.watch(() => {
    const [x, y] = leaning(part, controls);
    cap.style.translate = `${x * TRAVEL}px ${y * TRAVEL}px`;
  });
  const arrows = part.name === "" ? DIRECTIONS.map((name) => pressable(name, "arrow", controls)) : [];
  return div("stick pcb", well, ...arrows);
}
