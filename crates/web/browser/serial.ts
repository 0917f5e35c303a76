// A mock of Web Serial, whose one port leads to a real bootloader on the emulator.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "./harness";

/** `crates/dev/checks/src/arduino_server.rs`, which answers each line with one line. */
export class Arduino {
  private readonly process;
  private readonly answers;

  constructor(bootloader: string) {
    this.process = spawn(join(ROOT, "target/debug/gridcade-checks"), ["arduino", bootloader], { stdio: ["pipe", "pipe", "inherit"] });
    this.answers = createInterface(this.process.stdout)[Symbol.asyncIterator]();
  }

  async ask(line: string): Promise<string> {
    this.process.stdin.write(`${line}\n`);
    return String((await this.answers.next()).value);
  }

  async exchange(baud: number, bytes: Iterable<number>): Promise<number[]> {
    return JSON.parse(await this.ask(`send ${baud} ${[...bytes].join(" ")}`)) as number[];
  }

  unplug(): void {
    this.process.stdin.end();
  }
}

/** The test's side of the port, as `window.cable`. Each call gives `null` where a real port would throw. */
export interface Cable {
  open(): true | null;
  signal(asserted: boolean): Promise<true | null>;
  /** The reply, or "noise" for a framing error. */
  write(baud: number, bytes: number[]): Promise<number[] | "noise" | null>;
}

/** Runs in the page. Like a real port, this one refuses to open twice or to close while a stream is locked. */
export function mockSerial(): void {
  const { cable } = window as unknown as { cable(call: keyof Cable, ...values: unknown[]): Promise<unknown> };
  const fail = (name: string) => new DOMException("The mock port refuses.", name);
  let input: ReadableStreamDefaultController<Uint8Array>;
  let isOpen = false;
  const stream = () => new ReadableStream<Uint8Array>({ start: (controller) => void (input = controller) });
  const port = {
    readable: null as ReadableStream<Uint8Array> | null,
    writable: null as WritableStream<Uint8Array> | null,
    async open({ baudRate }: { baudRate: number }) {
      if (isOpen) throw fail("InvalidStateError");
      if (!(await cable("open"))) throw fail("NetworkError");
      const write = async (bytes: Uint8Array) => {
        const reply = await cable("write", baudRate, [...bytes]);
        // A reply comes in pieces.
        if (Array.isArray(reply)) return [reply.slice(0, 1), reply.slice(1)].forEach((piece) => input.enqueue(new Uint8Array(piece)));
        input.error(fail(reply ? "FramingError" : "NetworkError"));
        port.readable = reply ? stream() : null;
      };
      [isOpen, port.readable, port.writable] = [true, stream(), new WritableStream({ write })];
    },
    async setSignals({ dataTerminalReady }: { dataTerminalReady: boolean }) {
      if (!(await cable("signal", dataTerminalReady))) throw fail("NetworkError");
    },
    async close() {
      if (port.readable?.locked || port.writable?.locked) throw new TypeError("A stream is locked.");
      [isOpen, port.readable, port.writable] = [false, null, null];
    },
  };
  Object.defineProperty(navigator, "serial", { value: { requestPort: () => Promise.resolve(port) } });
}
