// A project's circuit, drawn from its diagram's own places and wires.

import { byId, div, html, svg } from "../dom";
import type { Controls } from "../input/controls";
import { keyCapsOf } from "../input/keyboard";
import { label, pressable } from "../parts/button";
import { knobKeyCaps, ROUND, turnable } from "../parts/knob";
import { glass } from "../parts/outputs";
import { leanable, leaning } from "../parts/stick";
import type { Frame, Part, Point } from "../protocol";
import type { Diagram, DiagramPart } from "./diagram";
import type { Box, Drawing } from "./drawing";
import { wokwiElement } from "./elements";
import { boundsOf, type Placed, placeAll, wirePoints } from "./geometry";
import { symbol } from "./symbols";

const MOST_ZOOM = 2.5;
/** What the window has besides the circuit, from top to bottom. */
const SURROUND = 76;

interface Drawn extends Placed {
  drawing: Drawing;
  holder: HTMLElement;
  tape?: HTMLElement;
}

export class Circuit {
  private readonly drawn: Drawn[];
  private readonly outputs: ((frame: Frame) => void)[] = [];
  private readonly sheet = div("sheet");
  private readonly stop = new AbortController();

  /** `parts` are what can be worked or seen, each with the id of its part. */
  constructor(diagram: Diagram, parts: [string, Part][], controls: Controls) {
    const ends = diagram.wires.flatMap(({ ends }) => ends);
    this.drawn = diagram.parts.map((part) => {
      const wired = new Set(ends.flatMap(([id, pin]) => (id === part.id ? [pin.slice(0, 8)] : [])));
      const own = parts.flatMap(([id, each]) => (id === part.id ? [each] : []));
      return this.draw(part, wokwiElement(part) ?? symbol(part, [...wired]), own, controls);
    });
    // Breadboards lie under the rest, whatever the order of the file.
    const isUnder = ({ part }: Drawn) => Number(part.type.startsWith("wokwi-breadboard"));
    this.sheet.append(...[...this.drawn].sort((a, b) => isUnder(b) - isUnder(a)).map(({ holder }) => holder));
    byId("board").className = "circuit";
    byId("board").replaceChildren(div("window", this.sheet));
    void Promise.all(this.drawn.map(({ drawing }) => drawing.ready)).then(() => this.stop.signal.aborted || this.layOut(diagram));
  }

  show(frame: Frame): void {
    for (const show of this.outputs) show(frame);
  }

  /** Marks the part with this id. Anything else, such as a pin or the stack, is the chip's. */
  mark(subject: string, isFault: boolean): void {
    const isChip = ({ part }: Drawn) => /^(wokwi-arduino-|gridcade-atmega)/.test(part.type);
    const drawn = this.drawn.find(({ part }) => part.id === subject) ?? this.drawn.find(isChip);
    drawn?.holder.classList.add(isFault ? "fault" : "warning");
  }

  dismantle(): void {
    this.stop.abort();
  }

  private draw(part: DiagramPart, drawing: Drawing, own: Part[], controls: Controls): Drawn {
    const holder = html("div", { class: "part", "data-part": part.id, title: part.id }, html("div", { inert: "" }, drawing.element));
    holder.style.visibility = part.isHidden ? "hidden" : "";
    if (drawing.show) this.outputs.push(drawing.show);
    if (drawing.screen) holder.append(this.screen(part, drawing.screen));
    const control = own.find(({ kind }) => kind === "joystick") ?? own.find(({ kind }) => kind === "button" || kind === "knob");
    const [handle, keyCaps] = control ? handleOf(control, part, drawing, controls) : [undefined, []];
    if (handle) holder.append(drawing.handle ? boxed(handle, drawing.handle) : handle);
    const text = part.attributes.get("label")?.slice(0, 40) ?? "";
    const tape = (text || keyCaps.length > 0) && !part.isHidden ? label(text, keyCaps) : undefined;
    return { part, drawing, holder, tape, pins: drawing.pins, corner: [0, 0], size: [0, 0] };
  }

  /** A colour display's picture comes the way up that it was drawn. It stays so if it fits the glass as that is turned. */
  private screen({ id, type, degrees }: DiagramPart, box: Box): HTMLElement {
    const { element, show } = glass(id);
    const [left, top, width, height] = box;
    this.outputs.push((frame) => {
      const image = frame.images.get(id);
      if (!image) return;
      show(frame);
      const isSideways = image.width > image.height !== width > height;
      const isUpright = type === "wokwi-ili9341" && degrees % 90 === 0 && isSideways === (degrees % 180 !== 0);
      element.style.rotate = `${isUpright ? -degrees : isSideways ? 90 : 0}deg`;
      boxed(element, isSideways ? [left + (width - height) / 2, top + (height - width) / 2, height, width] : box);
    });
    return boxed(element, box);
  }

  private layOut({ wires }: Diagram): void {
    for (const each of this.drawn) each.size = [each.holder.offsetWidth, each.holder.offsetHeight];
    placeAll(this.drawn);
    const lines = wires.flatMap((wire) => (wire.colour ? [{ points: wirePoints(wire, this.drawn), stroke: wire.colour }] : []));
    const corners: Point[] = lines.flatMap(({ points }) => points);
    const paths = lines.map(({ points, stroke }) => svg("polyline", { points: points.join(" "), stroke }));
    this.sheet.append(svg("svg", { class: "leads", "aria-hidden": "true" }, ...paths));
    for (const each of this.drawn) {
      const [left, top, width, height] = boundsOf(each);
      Object.assign(each.holder.style, { left: `${each.corner[0]}px`, top: `${each.corner[1]}px` });
      // No wire may cross a display's glass. Once a part is turned, only all of it can be raised.
      if (each.part.degrees !== 0) Object.assign(each.holder.style, { rotate: `${each.part.degrees}deg`, zIndex: each.drawing.screen ? 1 : "" });
      if (!each.part.isHidden) corners.push([left - 16, top - 12], [left + width + 16, top + height + 22]);
      if (!each.tape) continue;
      Object.assign(each.tape.style, { left: `${left + width / 2}px`, top: `${top + height}px` });
      this.sheet.append(each.tape);
    }
    const ends = (axis: 0 | 1) => corners.reduce<Point>(([low, high], at) => [Math.min(low, at[axis] - 4), Math.max(high, at[axis] + 4)], [1e9, -1e9]);
    const [[left, right], [top, bottom]] = [ends(0), ends(1)];
    this.fit(corners.length > 0 ? [left, top, right - left, bottom - top] : [0, 0, 100, 100]);
  }

  /** Keeps all of `box` in the window, as large as it can be. */
  private fit([left, top, width, height]: Box): void {
    const resize = () => {
      const zoom = Math.min(MOST_ZOOM, byId("board").clientWidth / width, Math.max(320, innerHeight - SURROUND) / height);
      Object.assign(this.sheet.parentElement?.style ?? {}, { width: `${width * zoom}px`, height: `${height * zoom}px` });
      this.sheet.style.transform = `scale(${zoom}) translate(${-left}px, ${-top}px)`;
    };
    addEventListener("resize", resize, { signal: this.stop.signal });
    resize();
    this.sheet.classList.add("laid-out");
  }
}

function boxed(element: HTMLElement, box: Box): HTMLElement {
  const [left, top, width, height] = box.map((length) => `${length}px`);
  Object.assign(element.style, { left, top, width, height });
  return element;
}

/** What works a control by pointer and touch, and the keys that do. */
function handleOf(control: Part, { type }: DiagramPart, drawing: Drawing, controls: Controls): [HTMLElement | undefined, HTMLElement[]] {
  const follow = (button: string | null, knob = "") => {
    const way = () => (control.kind === "joystick" ? leaning(control, controls) : ([0, 0] as Point));
    controls.watch(() => drawing.follow?.(controls.isHeld(button ?? ""), controls.knobs.get(knob) ?? 0, way()));
    return button ? keyCapsOf(button, controls) : knobKeyCaps(knob, controls);
  };
  switch (control.kind) {
    case "button": {
      const handle = pressable(control.name, "handle", controls);
      if (control.does) handle.setAttribute("aria-label", `${control.name}: ${control.does}`);
      return [handle, follow(control.name)];
    }
    case "knob":
      return [turnable(control, "handle", type.includes("slide") ? (right) => right : ROUND, controls), follow(null, control.name)];
    case "joystick":
      return [leanable(control, controls)[0], follow(control.button)];
    default:
      return [undefined, []];
  }
}
