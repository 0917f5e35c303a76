// The parts that show a frame: displays, LEDs and the buzzer.

import { div, html } from "../dom";
import { colourName } from "../narrator";
import type { Frame, Part, Rgb } from "../protocol";
import { label } from "./button";

export interface Output {
  element: HTMLElement;
  /** What can be pointed at. */
  surface?: HTMLElement;
  show(frame: Frame): void;
}

/** A module's row of pins, where its wires end. */
function header(pins: number): HTMLElement {
  return div("header", ...Array.from({ length: pins }, () => html("i", { class: "terminal" })));
}

/** An OLED's named pins, from the right. As on every part, only the signals get wires. */
function oledHeader(): HTMLElement {
  const pin = (name: string, className: string) => html("i", { class: className, "data-name": name });
  return div("header", pin("SDA", "terminal"), pin("SCL", "terminal"), pin("VCC", "supply"), pin("GND", "supply"));
}

/** The bare pixels of the display with this name. */
export function glass(name: string): Output & { element: HTMLCanvasElement } {
  const element = html("canvas", { role: "img", "aria-label": "Display. Its text follows the board." });
  const context = element.getContext("2d");
  return {
    element,
    show({ images }) {
      const image = images.get(name);
      if (!image) return;
      if (element.width !== image.width || element.height !== image.height) [element.width, element.height] = [image.width, image.height];
      context?.putImageData(image, 0, 0);
    },
  };
}

export function display({ name, panel, pins }: Part & { kind: "display" }): Output {
  const { element, show } = glass(name);
  const terminals = panel === "oled" ? oledHeader() : header(pins.length);
  return { element: div(`module pcb ${panel}`, terminals, div("bezel", element)), surface: element, show };
}

export function lamp(colourIn: (frame: Frame) => Rgb | undefined): Output {
  const element = div("lamp");
  let shown = "";
  return {
    element,
    show(frame) {
      const colour = colourIn(frame) ?? [0, 0, 0];
      if (String(colour) === shown) return;
      shown = String(colour);
      // The hue at full strength, and apart from it how bright it looks: the eye is not linear.
      const brightest = Math.max(...colour, 1);
      element.style.setProperty("--hue", colour.map((level) => 36 + Math.round((level / brightest) * 219)).join(" "));
      element.style.setProperty("--glow", Math.sqrt(Math.max(...colour) / 255).toFixed(2));
      element.dataset.colour = colourName(colour);
    },
  };
}

export function led(name: string): Output {
  const { element, show } = lamp(({ leds }) => leds.find(([each]) => each === name)?.[1]);
  return { element: div("labelled", element, label(name)), show };
}

/** What its LEDs mean is written under them. Screen readers get that from the narrator. */
export function matrix(pins: number): Output {
  const lamps = Array.from({ length: 9 }, (_, index) => lamp((frame) => frame.matrix[index]));
  const surface = div("lamps", ...lamps.map(({ element }) => element));
  const caption = html("div", { class: "caption", "aria-hidden": "true" });
  return {
    element: div("module pcb matrix", header(pins), surface, caption),
    surface,
    show(frame) {
      for (const { show } of lamps) show(frame);
      if (frame.words) caption.replaceChildren(...frame.words.text.map((line) => html("p", {}, line)));
    },
  };
}

/** It rings while it sounds, for those who cannot hear it. */
export function buzzer(): Output {
  const element = div("buzzer");
  return {
    element: div("labelled", element, label("buzzer")),
    show({ notes }) {
      const latest = notes.at(-1);
      if (latest) element.classList.toggle("sounding", latest[1] > 0);
    },
  };
}
