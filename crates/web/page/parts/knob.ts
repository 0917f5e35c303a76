// A potentiometer.

import { centre, div, html } from "../dom";
import { type Controls, KNOB_MOST } from "../input/controls";
import { KNOB_KEYS } from "../input/keyboard";
import { onDrag } from "../input/pointer";
import { label } from "./button";

const SWEEP_DEGREES = 270;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -4, End: 4 };

export function knob(name: string, controls: Controls): HTMLElement {
  const place = [...controls.knobs.keys()].indexOf(name);
  const dial = div("dial");
  const range = { "aria-valuemin": 0, "aria-valuemax": KNOB_MOST };
  const element = html("div", { class: "knob", role: "slider", tabindex: 0, "aria-label": name, ...range }, dial);
  // The knob points at the pointer.
  const move = (event: PointerEvent) => {
    const [x, y] = centre(element);
    const degrees = (Math.atan2(event.clientX - x, y - event.clientY) * 180) / Math.PI;
    controls.turn(name, (degrees / SWEEP_DEGREES + 0.5) * KNOB_MOST);
  };
  onDrag(element, (start) => {
    move(start);
    return { move };
  });
  element.addEventListener("keydown", (event) => {
    const steps = STEPS[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    controls.stepKnob(place, steps);
  });
  controls.watch(() => {
    const value = controls.knobs.get(name) ?? 0;
    element.setAttribute("aria-valuenow", String(value));
    dial.style.rotate = `${(value / KNOB_MOST - 0.5) * SWEEP_DEGREES}deg`;
  });
  return div("labelled", element, label(name, KNOB_KEYS[place]));
}
