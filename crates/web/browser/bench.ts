// Frames a second, and the page's own work in each frame, while a key is pressed every 150 ms.

import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, launchChromium, visit } from "./harness";

const SECONDS = 8;
const KEY_EVERY_MS = 150;
const ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowDown"];
/** Into 2048, whose tiles slide. */
const HANDHELD = ["ArrowDown", "Space", "Space", ...Array<string[]>(13).fill(ARROWS).flat()];
/** Keys that keep each console drawing, over and over. Minesweeper opens a field and starts anew. */
const KEYS = {
  arcade: HANDHELD,
  pocket: HANDHELD,
  "sudoku-lcd": ["Space", "x", ...ARROWS],
  "sudoku-nokia": ["x", ...ARROWS],
  "2048": ["Space", ...ARROWS, ...ARROWS],
  tictactoe: ["Space", "ArrowRight"],
  mines: ["Space", ...ARROWS, "c"],
};

type Sample = [time: number, workMs: number];

function timeFrames(): void {
  const [samples, request] = [[] as Sample[], requestAnimationFrame];
  const timed = (callback: FrameRequestCallback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      samples.push([time, performance.now() - start]);
    });
  Object.assign(window, { samples, requestAnimationFrame: timed });
}

function summarise(samples: Sample[]): Record<string, number> {
  const times = samples.map(([time]) => time);
  const work = samples.map(([, ms]) => ms).sort((a, b) => a - b);
  const round = (value = NaN) => Number(value.toFixed(1));
  return {
    "frames/s": round(((times.length - 1) * 1000) / (Math.max(...times) - Math.min(...times))),
    "median ms": round(work[work.length >> 1]),
    "99th percentile ms": round(work[Math.floor(work.length * 0.99)]),
  };
}

const browser = await launchChromium();
const results: Record<string, Record<string, number>> = {};
for (const [name, keys] of Object.entries(KEYS)) {
  await visit(browser, DESKTOP, async (open) => {
    const { page } = await open(`?console=${name}&seed=1`, [timeFrames]);
    // The first key starts Web Audio, which is not part of playing.
    await page.keyboard.press("Shift");
    await sleep(1000);
    await page.evaluate("samples.length = 0");
    for (let press = 0; press < (SECONDS * 1000) / KEY_EVERY_MS; press++) {
      await Promise.all([page.keyboard.press(keys[press % keys.length] ?? ""), sleep(KEY_EVERY_MS)]);
    }
    results[name] = summarise(await page.evaluate<Sample[]>("samples"));
  });
}
console.log(`Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
console.table(results);
await browser.close();
