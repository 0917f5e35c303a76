// "Flash my board": over Web Serial where that can work, and otherwise the commands to type.

import { byId, html } from "../dom";
import { Port, serial } from "./port";
import { transfer } from "./transfer";

interface Console {
  name: string;
  title: string;
  chip: string;
  fateOfSaves: string;
}

let offered: Console | undefined;
let isFlashing = false;

/** Fills `#flash` for this console. An upload that is under way keeps its place until it ends. */
export function offerFlash(console: Console): void {
  offered = console;
  const panel = byId("flash");
  if (!panel.firstChild) build(panel);
  byId("fate-of-saves").textContent = console.fateOfSaves;
  if (!isFlashing) panel.lastElementChild?.replaceChildren();
}

function build(panel: HTMLElement): void {
  const button = html("button", { type: "button" }, "Flash my board");
  const status = html("div", { role: "status" });
  button.addEventListener("click", () => {
    if (offered && !isFlashing) void flash(offered, status);
  });
  addEventListener("beforeunload", (event) => isFlashing && event.preventDefault());
  panel.append(html("p", { class: "tools" }, button), html("p", { id: "fate-of-saves" }), status);
}

async function flash(console: Console, status: HTMLElement): Promise<void> {
  const say = (text: string, ...more: Node[]) => status.replaceChildren(html("p", {}, text), ...more);
  if (console.chip !== "atmega328p") return say("This chip has no bootloader, so it needs a USBasp.", ...withProgrammer(console));
  if (!serial) {
    const cure = isSecureContext ? "Chrome and Edge on a computer can" : "It could if this page came over HTTPS";
    return say(`This browser cannot reach a serial port. ${cure}.`, ...withBootloader(console));
  }
  const chosen = await serial.requestPort().catch(() => undefined);
  if (!chosen) return say("No port was chosen. If your board is not listed, use a USB cable that carries data; a clone may need the CH340 driver.");

  const [port, bar] = [new Port(chosen), html("progress", { max: 100, "aria-label": "Upload" })];
  let shown = "";
  const show = (stage: string, percent: number) => {
    // A screen reader reads each change of the text out.
    if (stage !== shown) say(`${console.title}: ${(shown = stage)}…`, bar);
    bar.value = percent;
  };
  isFlashing = true;
  show("Fetching the firmware", 0);
  const outcome = await transfer(`firmware/${console.name}.hex`, port, show).then(
    () => `${console.title} is on the board.`,
    (error: Error) => `${console.title} was not flashed: ${error.message}.`,
  );
  await port.close();
  isFlashing = false;
  say(outcome);
}

function command(line: string): Node {
  return html("pre", {}, line);
}

function getTheFile({ name }: Console, rest: string): Node {
  return html("p", {}, "Download ", html("a", { href: `firmware/${name}.hex`, download: "" }, `${name}.hex`), rest);
}

function withBootloader(console: Console): Node[] {
  return [
    getTheFile(console, " and run this in its folder. PORT is such as COM3, /dev/cu.usbmodem1101 or /dev/ttyACM0."),
    command(`avrdude -p m328p -c arduino -P PORT -b 115200 -D -U flash:w:${console.name}.hex:i`),
    html("p", {}, "If a Nano is “not in sync”, use -b 57600. Look at its chip first: one marked LGT8F328P is no ATmega328P, and avrdude would erase its bootloader."),
  ];
}

function withProgrammer(console: Console): Node[] {
  return [
    html("p", {}, "A new chip needs its fuses once. They also keep its saves. Fit the crystal first: afterwards it does not answer without one."),
    command("avrdude -p m16 -c usbasp -B 32 -U hfuse:w:0xC1:m -U lfuse:w:0x3F:m"),
    getTheFile(console, " and run this in its folder."),
    command(`avrdude -p m16 -c usbasp -U flash:w:${console.name}.hex:i`),
  ];
}
