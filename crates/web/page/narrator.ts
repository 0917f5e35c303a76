// What the bench reads off the display, for screen readers: all of it to browse, and each change spoken.

import { byId, html } from "./dom";
import type { Frame, Rgb, Words } from "./protocol";

const COLOURS = ["off", "red", "green", "yellow", "blue", "magenta", "turquoise", "white"];
/** An LED that changes sooner than this is blinking, which is not worth a word each time. */
const STEADY_MS = 400;
/** More changed cells than this are left for the player to browse. */
const MOST_CELLS_SPOKEN = 3;

export function colourName(colour: Rgb): string {
  const brightest = Math.max(...colour);
  const bits = colour.reduce((sum, level, index) => sum + (level > brightest / 3 ? 1 << index : 0), 0);
  return COLOURS[bits] ?? "off";
}

export class Narrator {
  private words: Words = { text: [], selected: null, rows: [], cursor: null, slides: false, spells: false };
  private readonly leds = new Map<string, { colour: string; since: number; spoken: string }>();

  constructor() {
    for (const id of ["text", "grid", "leds", "spoken"]) byId(id).replaceChildren();
  }

  update(frame: Frame): void {
    const news = [...(frame.words ? changes(this.words, frame.words) : []), ...this.watchLeds(frame)];
    if (frame.words) transcribe((this.words = frame.words));
    if (news.length === 0) return;
    byId("leds").replaceChildren(...[...this.leds].map(([name, { spoken }]) => html("p", {}, `${name} LED ${spoken}`)));
    const log = byId("spoken");
    log.append(html("p", {}, news.join(". ")));
    if (log.childElementCount > 8) log.firstElementChild?.remove();
  }

  private watchLeds({ leds, timeMs }: Frame): string[] {
    return leds.flatMap(([name, rgb]) => {
      const [colour, led] = [colourName(rgb), this.leds.get(name) ?? { colour: "off", since: 0, spoken: "off" }];
      this.leds.set(name, led);
      // A power cycle sets the clock back.
      if (colour !== led.colour || timeMs < led.since) [led.colour, led.since] = [colour, timeMs];
      if (colour === led.spoken || timeMs < led.since + STEADY_MS) return [];
      led.spoken = colour;
      return [`${name} LED ${colour}`];
    });
  }
}

function transcribe({ text, selected, rows, cursor }: Words): void {
  const cell = (content: string, row: number, column: number) => {
    const hasCursor = cursor?.[0] === row && cursor[1] === column;
    return html("td", hasCursor ? { "aria-current": "true" } : {}, content);
  };
  byId("text").replaceChildren(...text.filter(Boolean).map((line) => html("p", {}, line)));
  byId("selected").textContent = selected === null ? "" : `Selected: ${selected}`;
  const lines = rows.map((cells, row) => html("tr", {}, ...cells.map((each, column) => cell(each, row, column))));
  byId("grid").replaceChildren(...(rows.length > 0 ? [html("table", { "aria-label": "Board" }, ...lines)] : []));
}

function changes(before: Words, now: Words): string[] {
  const differs = (pick: (words: Words) => unknown) => JSON.stringify(pick(before)) !== JSON.stringify(pick(now));
  // A clock that ticks by itself would talk over everything else.
  if (!differs((words) => [words.rows, words.cursor, words.selected, words.text.join().replace(/\d/g, "")])) return [];
  const news = now.text.filter((line) => line && !before.text.includes(line));
  if (now.selected !== null && now.selected !== before.selected) news.push(`Selected: ${now.selected}`);
  const say = (row: number, column: number) => `Row ${row + 1}, column ${column + 1}: ${now.rows[row]?.[column]}`;
  const changed = now.rows.flatMap((cells, row) =>
    cells.flatMap((cell, column) => (cell === before.rows[row]?.[column] ? [] : [say(row, column)])),
  );
  if (now.cursor) news.push(...new Set([...(changed.length <= MOST_CELLS_SPOKEN ? changed : []), say(...now.cursor)]));
  else if (changed.length > 0 && now.rows.flat().length <= 16) news.push(...now.rows.map((cells) => cells.join(", ")));
  return news;
}
