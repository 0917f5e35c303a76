// What a board file says of how it is drawn. The module has checked only what the bench needs of it.

import type { Point } from "../protocol";

/** Further out than any real diagram goes, in CSS pixels. */
const FURTHEST = 10_000;
const MOST_BENDS = 100;
const LONGEST_TEXT = 1000;

export interface DiagramPart {
  type: string;
  id: string;
  /** Absent if the file does not say. */
  place?: Point;
  degrees: number;
  isHidden: boolean;
  attributes: Map<string, string>;
}

/** A straight piece of a wire. */
interface Run {
  isDown: boolean;
  length: number;
}

export interface DiagramWire {
  /** Each is a part's id and a pin's name. */
  ends: [string, string][];
  /** Absent if it is hidden. */
  colour?: string;
  /** The moves from each end. */
  routes: [Run[], Run[]];
}

export interface Diagram {
  parts: DiagramPart[];
  wires: DiagramWire[];
}

type Entry = Record<string, unknown>;

/** Only a name or hex digits, which cannot name a resource. */
export function colour(text: unknown): string | undefined {
  return typeof text === "string" && /^#?\w+$/.test(text) && CSS.supports("color", text) ? text : undefined;
}

export function number(value: unknown, least = -FURTHEST, most = FURTHEST): number {
  return Math.max(least, Math.min(most, (typeof value === "object" ? 0 : Number(value)) || 0));
}

export function readDiagram(text: string): Diagram {
  const { parts, connections = [] } = JSON.parse(text) as { parts: Entry[]; connections?: unknown[][] };
  return { parts: parts.map(readPart), wires: connections.map(readWire) };
}

function readPart({ type, id, left, top, rotate, hide, attrs }: Entry): DiagramPart {
  const plain = Object.entries(attrs ?? {}).filter(([, value]) => typeof value !== "object");
  return {
    type: String(type),
    id: String(id),
    place: left === undefined && top === undefined ? undefined : [number(left), number(top)],
    degrees: number(rotate),
    isHidden: hide === true,
    attributes: new Map(plain.map(([name, value]) => [name, String(value).slice(0, LONGEST_TEXT)])),
  };
}

/** A route is such as `["v10", "h5", "*", "v-15"]`. What follows the star starts from the far end, last first. */
function readWire([from, to, ink = "green", route]: unknown[]): DiagramWire {
  const steps = Array.isArray(route) ? route.slice(0, MOST_BENDS).filter((step) => typeof step === "string") : [];
  const star = steps.includes("*") ? steps.indexOf("*") : steps.length;
  const moves = (some: string[]) =>
    some.filter((step) => /^[hv]/.test(step)).map((step) => ({ isDown: step[0] === "v", length: number(step.slice(1)) }));
  const end = (name: unknown): [string, string] => {
    const [id = "", ...pin] = String(name).split(":");
    return [id, pin.join(":")];
  };
  return {
    ends: [end(from), end(to)],
    colour: ink === "" ? undefined : (colour(ink) ?? "green"),
    routes: [moves(steps.slice(0, star)), moves(steps.slice(star + 1).reverse())],
  };
}
