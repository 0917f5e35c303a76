// Gamepads with the standard layout.

import type { Controls } from "./controls";

/** By input: the cross, then the bottom, right and left face buttons. */
const INPUT_BUTTONS = [14, 15, 12, 13, 0, 1, 2];
/** By knob, down then up: the shoulder buttons, then the triggers. */
const KNOB_BUTTONS = [4, 5, 6, 7];
/** A stick is let go nearer the centre than it is pushed, so that it cannot chatter. */
const [PUSHED, STILL_PUSHED] = [0.6, 0.4];

export class Gamepads {
  private readonly down = new Set<string>();

  poll(controls: Controls): void {
    for (const pad of connected()) {
      const isPressed = (button: number) => pad.buttons[button]?.pressed ?? false;
      const [x = 0, y = 0] = pad.axes;
      const reaches = Math.abs(x) > Math.abs(y) ? [-x, x] : [0, 0, -y, y];
      INPUT_BUTTONS.forEach((button, input) => {
        const [holder, name] = [`gamepad ${pad.index} ${button}`, controls.inputs[input]];
        const isPushed = (reaches[input] ?? 0) > (this.down.has(holder) ? STILL_PUSHED : PUSHED);
        if (this.goesDown(holder, isPressed(button) || isPushed) && name) controls.hold(holder, name);
        if (!this.down.has(holder)) controls.release(holder);
      });
      KNOB_BUTTONS.forEach((button, index) => {
        const holder = `gamepad ${pad.index} ${button}`;
        if (this.goesDown(holder, isPressed(button))) controls.stepKnob(index >> 1, index % 2 ? 1 : -1);
      });
    }
  }

  private goesDown(holder: string, isDown: boolean): boolean {
    const wasDown = this.down.delete(holder);
    if (isDown) this.down.add(holder);
    return isDown && !wasDown;
  }
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // An embedding page or an insecure address can forbid gamepads.
    return [];
  }
}
