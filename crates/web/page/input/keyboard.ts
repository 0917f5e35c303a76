// Keys, which work wherever the focus is unless the focused element needs them.
// They go by their place on the keyboard, so that WASD is a cross on any layout.

import { html } from "../dom";
import type { Controls } from "./controls";

/** By input. The first of each is the one that labels show. */
export const INPUT_KEYS = [
  ["ArrowLeft", "KeyA", "KeyH"],
  ["ArrowRight", "KeyD", "KeyL"],
  ["ArrowUp", "KeyW", "KeyK"],
  ["ArrowDown", "KeyS", "KeyJ"],
  ["Space", "Enter"],
  ["KeyX"],
  ["KeyC"],
];
/** By knob: down, then up. */
export const KNOB_KEYS = [
  ["Minus", "Equal"],
  ["BracketLeft", "BracketRight"],
];
const SAME_KEYS: Record<string, string> = { NumpadEnter: "Enter", NumpadSubtract: "Minus", NumpadAdd: "Equal" };
const US_LEGENDS: Record<string, string> = { Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]" };

/** Only some browsers will tell what is printed on the keys. */
const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
const layout = keyboard?.getLayoutMap().catch(() => undefined);

export function keyCap(code: string): HTMLElement {
  const cap = html("kbd", {}, US_LEGENDS[code] ?? code.replace("Key", ""));
  void layout?.then((legends) => (cap.textContent = legends?.get(code)?.toUpperCase() ?? cap.textContent));
  return cap;
}

export function listenToKeys(current: () => Controls | undefined): void {
  addEventListener("keydown", (event) => {
    const controls = current();
    // A Mac does not report the release of a key while Cmd is down.
    if (event.metaKey) controls?.letGo();
    if (!controls || isForBrowser(event)) return;
    const key = SAME_KEYS[event.code] ?? event.code;
    const name = controls.inputs[INPUT_KEYS.findIndex((keys) => keys.includes(key))];
    if (name !== undefined) {
      event.preventDefault();
      if (!event.repeat) controls.hold(event.code, name);
    }
    KNOB_KEYS.forEach((keys, place) => {
      if (!keys.includes(key)) return;
      event.preventDefault();
      controls.stepKnob(place, key === keys[1] ? 1 : -1);
    });
  });
  addEventListener("keyup", (event) => (event.key === "Meta" ? current()?.letGo() : current()?.release(event.code)));
  // The release of a key would go to whichever window has the focus by then.
  addEventListener("blur", () => current()?.letGo());
}

function isForBrowser(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  const owners = isActivation(event) ? "a, button, input, select, dialog" : "input, select, dialog";
  return event.target instanceof Element && event.target.closest(owners) !== null;
}

export function isActivation(event: KeyboardEvent): boolean {
  return event.key === " " || event.key === "Enter";
}
