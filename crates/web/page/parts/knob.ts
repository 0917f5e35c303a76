// A potentiometer or a slide switch.

import { div, html } from "../dom";
import { type Controls, KNOB_MOST } from "../input/controls";
import { isActivation, keyCap, KNOB_KEYS } from "../input/keyboard";
import { onDrag } from "../input/pointer";
import type { Part } from "../protocol";
import { label } from "./button";

const SWEEP_DEGREES = 270;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -4, End: 4 };

/** From where a pointer is, as shares of an element's width and height, to a share of its travel. */
export type Track = (right: number, down: number) => number;

/** It points at the pointer. */
export const ROUND: Track = (right, down) => (Math.atan2(right - 0.5, 0.5 - down) * 180) / Math.PI / SWEEP_DEGREES + 0.5;

/** A bare element that is dragged along `track`, or for a switch clicked. */
export function turnable({ name, isSwitch }: Part & { kind: "knob" }, className: string, track: Track, controls: Controls): HTMLElement {
  const role: Record<string, string | number> = isSwitch ? { role: "switch" } : { role: "slider", "aria-valuemin": 0, "aria-valuemax": KNOB_MOST };
  const element = html("div", { class: className, tabindex: 0, "aria-label": name, ...role });
  const flip = () => controls.turn(name, controls.knobs.get(name) ? 0 : KNOB_MOST);
  // Offsets follow the element however it is turned and scaled.
  const move = ({ offsetX, offsetY }: PointerEvent) =>
    controls.turn(name, track(offsetX / element.clientWidth, offsetY / element.clientHeight) * KNOB_MOST);
  onDrag(element, (start) => {
    (isSwitch ? flip : move)(start);
    return isSwitch ? {} : { move };
  });
  element.addEventListener("keydown", (event) => {
    const steps = STEPS[event.key];
    if (isSwitch && isActivation(event)) flip();
    else if (steps !== undefined) controls.stepKnob([...controls.knobs.keys()].indexOf(name), steps);
    else return;
    event.preventDefault();
  });
  controls.watch(() => {
    const value = controls.knobs.get(name) ?? 0;
    element.setAttribute(isSwitch ? "aria-checked" : "aria-valuenow", String(isSwitch ? value > 0 : value));
  });
  return element;
}

export function knobKeyCaps(name: string, controls: Controls): HTMLElement[] {
  return KNOB_KEYS[[...controls.knobs.keys()].indexOf(name)]?.map(keyCap) ?? [];
}

export function knob(part: Part & { kind: "knob" }, controls: Controls): HTMLElement {
  const [element, dial] = [turnable(part, "knob", ROUND, controls), div("dial")];
  element.append(dial);
  controls.watch(() => {
    const value = controls.knobs.get(part.name) ?? 0;
    dial.style.rotate = `${((part.isSwitch ? Math.sign(value) : value / KNOB_MOST) - 0.5) * SWEEP_DEGREES}deg`;
  });
  return div("labelled", element, label(part.name, knobKeyCaps(part.name, controls)));
}
