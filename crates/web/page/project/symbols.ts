// Our own drawings of the parts that `@wokwi/elements` lacks.

import { div, svg } from "../dom";
import { lamp } from "../parts/outputs";
import type { Point } from "../protocol";
import type { DiagramPart } from "./diagram";
import { type Box, type Drawing, PITCH } from "./drawing";
import { lightOf } from "./elements";

type Pins = Map<string, Point>;

/** Pins side by side, from this one on. */
function row(names: string[], [x, y]: Point): Pins {
  return new Map(names.map((name, place) => [name, [x + place * PITCH, y]]));
}

function sheet([width, height]: Point, ...shapes: SVGElement[]): SVGElement {
  return svg("svg", { width, height, class: "symbol" }, ...shapes);
}

function dots(pins: Pins, stroke: string, size: number): SVGElement {
  const d = [...pins.values()].map(([x, y]) => `M${x} ${y}h0`).join("");
  return svg("path", { d, stroke, "stroke-width": size, "stroke-linecap": "round" });
}

/** A circuit board with its pins named. */
function module(size: Point, fill: string, pins: Pins, screen?: Box, title = ""): Drawing {
  const names = [...pins].map(([name, [x, y]]) => {
    const isTop = y < size[1] / 2;
    return svg("text", { transform: `translate(${x + 1.8} ${isTop ? y + 5 : y - 5}) rotate(-90)`, "text-anchor": isTop ? "end" : "start" }, name);
  });
  const caption = svg("text", { x: size[0] / 2, y: size[1] / 2 + 3, "text-anchor": "middle", class: "title" }, title);
  const plate = svg("rect", { width: size[0], height: size[1], rx: 4, fill });
  return { element: sheet(size, plate, dots(pins, "#d9c27a", 5), ...names, caption), pins, screen };
}

function breadboard(columns: number, hasRails: boolean): Drawing {
  const [left, top] = hasRails ? [26.2, 50.8] : [12, 11];
  const size: Point = [2 * left + (columns - 1) * PITCH, 2 * top + 11 * PITCH];
  const pins: Pins = new Map();
  const numbers = (count: number) => Array.from({ length: count }, (_, place) => place + 1);
  [..."abcde  fghij"].forEach((letter, line) => {
    const names = letter === " " ? [] : numbers(columns).map((column) => `${column}${letter < "f" ? "t" : "b"}.${letter}`);
    for (const [name, place] of row(names, [left, top + line * PITCH])) pins.set(name, place);
  });
  const rails = hasRails ? Object.entries({ tp: -4, tn: -3, bp: 14, bn: 15 }) : [];
  const stripes = rails.map(([rail, line]) => {
    const y = top + line * PITCH;
    // In fives, with a gap after each.
    for (const hole of numbers(columns > 30 ? 50 : 25)) pins.set(`${rail}.${hole}`, [left + (hole + Math.ceil(hole / 5) - 1) * PITCH, y]);
    const isPlus = rail.endsWith("p");
    return svg("path", { d: `M${left} ${y + (isPlus ? -6 : 6)}H${size[0] - left}`, stroke: isPlus ? "#d9534a" : "#4a7fd0" });
  });
  const groove = svg("rect", { y: top + 5.5 * PITCH - 3, width: size[0], height: 6, fill: "#d5d0c2" });
  const plate = svg("rect", { width: size[0], height: size[1], rx: 4, fill: "#ece8dc" });
  return { element: sheet(size, plate, groove, ...stripes, dots(pins, "#6d695f", 3.4)), pins };
}

function mark(size: Point, d: string, stroke: string, pins: Record<string, Point>): Drawing {
  return { element: sheet(size, svg("path", { d, stroke, fill: stroke, "stroke-width": 2 })), pins: new Map(Object.entries(pins)) };
}

function atmega16(): Drawing {
  const port = (letter: string) => [...Array(8).keys()].map((bit) => `P${letter}${bit}`);
  const top = [...port("A"), "AREF", "GND.2", "AVCC", ...port("C").reverse(), "PD7"];
  const bottom = [...port("B"), "RESET", "VCC", "GND.1", "XTAL2", "XTAL1", ...port("D").slice(0, 7)];
  return module([202, 68], "#1c1e21", new Map([...row(top, [10, 5]), ...row(bottom, [10, 63])]), undefined, "ATmega16");
}

/** `wired` are the pins that wires go to. A part with no model is a grey box with those. */
export function symbol({ type, id, attributes }: DiagramPart, wired: string[]): Drawing {
  switch (type) {
    case "wokwi-breadboard":
      return breadboard(63, true);
    case "wokwi-breadboard-half":
      return breadboard(30, true);
    case "wokwi-breadboard-mini":
      return breadboard(17, false);
    case "board-ssd1306":
      return module([105, 86], "#17458f", row(["GND", "VCC", "SCL", "SDA"], [38.2, 6.5]), [4.5, 28, 96, 48]);
    case "wokwi-nokia-5110-screen":
      return module([170, 150], "#b3202a", row("RST CE DC DIN CLK VCC BL GND".split(" "), [51.4, 8]), [11, 42, 148, 84.6]);
    case "gridcade-atmega16":
      return atmega16();
    case "wokwi-gnd":
      return mark([20, 24], "M10 0V12M1 12H19M4 17H16M8 22H12", "#b9c2c0", { GND: [10, 0] });
    case "wokwi-vcc":
      return mark([20, 28], "M10 28V10M10 2L5 10H15Z", "#e0564c", { VCC: [10, 28] });
    case "wokwi-junction":
      return mark([9.6, 9.6], "M2.8 2.8h4v4h-4Z", "#2f9e55", { J: [4.8, 4.8] });
    case "gridcade-diode":
      return mark([38.4, 12], "M0 6H38.4M25 1V11M14 1V11L24 6Z", "#b9c2c0", { A: [0, 6], C: [38.4, 6] });
    case "gridcade-bicolour-led":
      return { ...lamp((frame) => lightOf(id, frame)), pins: row(["R", "G"], [10.2, 30]) };
    case "wokwi-text":
      return { element: div("note", attributes.get("text") ?? ""), pins: new Map() };
    default: {
      const [title, names] = [type.replace(/^wokwi-/, "").slice(0, 24), wired.slice(0, 40)];
      return module([Math.max(names.length * PITCH + 10, title.length * 5.5 + 12), 60], "#4a5553", row(names, [10, 55]), undefined, title);
    }
  }
}
