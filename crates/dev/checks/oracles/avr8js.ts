// An ATmega328P in avr8js, with its own peripherals. `../src/oracles/mod.rs` has the protocol.

import { readFileSync } from "node:fs";

import * as avr from "avr8js";

import { addPeripherals } from "./avr8js-chip";

const RAM_END = 0x900;
const [SPL, SREG] = [0x5d, 0x5f];
const TRIED_WORD = 0x1000;
const [CASE_BYTES, OUTCOME_BYTES] = [40, 48];

const [, , job, , flashFile] = process.argv;
const flash = new Uint8Array(0x8000).fill(0xff);
flash.set(readFileSync(flashFile ?? ""));
const cpu = new avr.CPU(new Uint16Array(flash.buffer), RAM_END - 0x100);

function tryOpcodes(cases: Buffer): Buffer {
  const outcomes = Buffer.alloc((cases.length / CASE_BYTES) * OUTCOME_BYTES);
  const before = flash.slice(0, RAM_END);
  const [wordsBefore, words] = [new Uint32Array(before.buffer), new Uint32Array(cpu.data.buffer)];
  cpu.data.set(before);
  for (let from = 0, to = 0; from < cases.length; from += CASE_BYTES, to += OUTCOME_BYTES) {
    cpu.data.set(cases.subarray(from, from + 32));
    cpu.data.set(cases.subarray(from + 32, from + 35), SPL);
    flash.set(cases.subarray(from + 36, from + 40), 2 * TRIED_WORD);
    [cpu.pc, cpu.cycles] = [TRIED_WORD, 0];
    avr.avrInstruction(cpu);
    outcomes.set(cpu.data.subarray(0, 32), to);
    outcomes.set([...cpu.data.subarray(SPL, SREG + 1), cpu.cycles], to + 32);
    outcomes.writeUInt32LE(cpu.pc, to + 36);
    cpu.data.set(before.subarray(SPL, SREG + 1), SPL);
    for (let word = 8, place = 40; word < words.length; word++) {
      for (let address = 4 * word; words[word] !== wordsBefore[word]; address++) {
        if (cpu.data[address] !== before[address]) {
          outcomes.writeUInt32LE((address << 8) | (cpu.data[address] ?? 0), to + place);
          cpu.data[address] = before[address] ?? 0;
          place = 44;
        }
      }
    }
  }
  return outcomes;
}

function run(orders: string, isQuiet: boolean): string {
  const lines: string[] = [];
  const note = (bus: string, value: number) => isQuiet || lines.push(`${bus} ${value}\n`);
  const { ports, adc, answers, runUntil } = addPeripherals(cpu, note);
  const start = process.cpuUsage();
  for (const line of orders.split("\n")) {
    const [order, ...numbers] = line.split(" ");
    const [first = 0, second = 0] = numbers.map(Number);
    if (order === "pin") ports[(first >> 3) - 1]?.setPin(first % 8, second === 1);
    if (order === "adc") adc.channelValues[first] = ((second + 0.5) * 5) / 1024;
    if (order === "answer") answers.push(first);
    if (order === "run") runUntil(first);
  }
  return `${lines.join("")}microseconds ${process.cpuUsage(start).user}\n`;
}

const input = readFileSync(0);
process.stdout.write(job === "opcodes" ? tryOpcodes(input) : run(input.toString(), job === "time"));
