// Mouse, pen and touch.

import type { Controls } from "./controls";

/** How far a finger travels before it is a swipe, in CSS pixels. */
const SWIPE = 24;
/** The same on a board that slides, where a tap would push some other way. A resting finger shakes less. */
export const FLICK = 6;
const LONG_PRESS_MS = 450;

export interface Drag {
  move?(event: PointerEvent): void;
  end?(event: PointerEvent): void;
}

/** Follows one pointer at a time, from when it goes down on `element` until it is lifted anywhere. */
export function onDrag(element: HTMLElement, begin: (event: PointerEvent) => Drag): void {
  let current: { pointerId: number; drag: Drag } | undefined;
  element.classList.add("grips");
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || current) return;
    element.setPointerCapture(event.pointerId);
    current = { pointerId: event.pointerId, drag: begin(event) };
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId === current?.pointerId) current.drag.move?.(event);
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    element.addEventListener(type, (event) => {
      if (event.pointerId !== current?.pointerId) return;
      current.drag.end?.(event);
      current = undefined;
    });
  }
  // A long touch is a held button, not a call for a menu.
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** A click or a tap acts on what is under it, and a right click or a long press does the second thing. */
export function listenToDisplay(element: HTMLElement, controls: Controls, takesSwipes: boolean): void {
  const point = ({ clientX, clientY }: PointerEvent, isSecond: boolean) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    controls.point([(clientX - x) / width, (clientY - y) / height], isSecond);
  };
  element.addEventListener("pointerdown", (event) => event.button === 2 && point(event, true));
  onDrag(element, (start) => {
    let [hasSwiped, hasPressedLong] = [false, false];
    const longPress = setTimeout(() => {
      hasPressedLong = !controls.slides;
      if (hasPressedLong) point(start, true);
    }, LONG_PRESS_MS);
    const swipe = (event: PointerEvent, least: number) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (hasSwiped || Math.hypot(x, y) < least) return;
      hasSwiped = true;
      clearTimeout(longPress);
      if (takesSwipes) controls.swipe(Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down");
    };
    return {
      move: (event) => swipe(event, SWIPE),
      end(event) {
        clearTimeout(longPress);
        if (event.type !== "pointerup") return;
        swipe(event, controls.slides ? FLICK : SWIPE);
        // Control and a click is a Mac's right click.
        if (!hasSwiped && !hasPressedLong) point(start, start.ctrlKey);
      },
    };
  });
  element.classList.add("surface");
  // Where a swipe means nothing, it scrolls the page.
  element.classList.toggle("grips", takesSwipes);
}
