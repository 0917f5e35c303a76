// Runs in the browser: one sketch on the page's emulator and in avr8js, by turns.

import { CPU } from "avr8js";
import { addPeripherals, HERTZ } from "../../dev/checks/oracles/avr8js-chip";
import { Module } from "../page/module";
import type { Progress } from "../page/types";

const [TURNS, SECONDS, FRAME_MS] = [5, 2, 16];

async function file(address: string): Promise<ArrayBuffer> {
  return (await fetch(address)).arrayBuffer();
}

/** With its circuit, and with a frame made every 16 ms as for the page. */
async function gridcade(folder: string): Promise<() => void> {
  const module = await Module.of(await file("emulator.wasm"));
  module.ask({ emulator: { open: null } });
  for (let progress: Progress; "needs" in (progress = module.ask<Progress>({ emulator: { find: [] } })); ) {
    const [path] = progress.needs;
    module.ask({ emulator: { give: { path, isMissing: false } } }, await file(`${folder}/${path}`));
  }
  module.ask({ emulator: { start: { seed: "0", eeprom: null, knobs: [] } } });
  return () => {
    for (let ms = 0; ms < 1000 * SECONDS; ms += FRAME_MS) module.frame({ emulator: { advance: FRAME_MS } });
  };
}

function avr8js(bytes: ArrayBuffer): () => void {
  const flash = new Uint8Array(0x8000).fill(0xff);
  flash.set(new Uint8Array(bytes));
  const cpu = new CPU(new Uint16Array(flash.buffer), 2048);
  const { runUntil } = addPeripherals(cpu, () => undefined);
  return () => runUntil(cpu.cycles + SECONDS * HERTZ);
}

/** For each, the median of its turns, in times real time. */
async function race(folder: string): Promise<number[]> {
  const runners = [await gridcade(folder), avr8js(await file(`${folder}/flash.bin`))];
  const speeds = runners.map(() => [] as number[]);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [place, run] of runners.entries()) {
      const start = performance.now();
      run();
      speeds[place]?.push((1000 * SECONDS) / (performance.now() - start));
      // A browser swaps in its optimised code between tasks.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return speeds.map((all) => all.sort((a, b) => a - b)[TURNS >> 1] ?? NaN);
}

Object.assign(window, { race });
