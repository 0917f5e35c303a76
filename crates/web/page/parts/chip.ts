// The microcontroller, lying across the breadboard: an Arduino Nano, or a bare chip with 40 legs.

import { div, html } from "../dom";

/** Each row of pins from left to right, with the USB socket or the notch on the left. */
const PACKAGES: Record<string, { marking: string; top: string; bottom: string }> = {
  atmega328p: {
    marking: "ATmega328P",
    top: "D12 D11 D10 D9 D8 D7 D6 D5 D4 D3 D2 GND RST RX TX",
    bottom: "D13 3V3 REF A0 A1 A2 A3 A4 A5 A6 A7 5V RST GND VIN",
  },
  atmega16: {
    marking: "ATmega16",
    top: "PA0 PA1 PA2 PA3 PA4 PA5 PA6 PA7 AREF GND AVCC PC7 PC6 PC5 PC4 PC3 PC2 PC1 PC0 PD7",
    bottom: "PB0 PB1 PB2 PB3 PB4 PB5 PB6 PB7 RST VCC GND XTAL2 XTAL1 PD0 PD1 PD2 PD3 PD4 PD5 PD6",
  },
};

export function chip(name: string): HTMLElement {
  const { marking, top, bottom } = PACKAGES[name] ?? { marking: name, top: "", bottom: "" };
  const row = (pins: string) => div("pins", ...pins.split(" ").map((pin) => html("i", { "data-pin": pin })));
  const body = html("div", { class: "body", "data-marking": marking });
  return html("div", { class: `chip ${name}`, role: "img", "aria-label": marking }, row(top), body, row(bottom));
}
