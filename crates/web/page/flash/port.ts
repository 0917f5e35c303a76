// A Web Serial port, with reads that time out.

/** The part of Web Serial that is used here. TypeScript's own library lacks it. */
export interface SerialPort {
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
  open(options: { baudRate: number }): Promise<void>;
  setSignals(signals: { dataTerminalReady: boolean; requestToSend: boolean }): Promise<void>;
  close(): Promise<void>;
}

const DOES_NOT_OPEN =
  "the port does not open; close any serial monitor or other tab that has it, and try again " +
  "(on Linux, you must also be in the group dialout; on Windows, a clone's CH340 may need its driver " +
  "put back from version 3.8 to 3.5.2019.1)";

export class Port {
  private received: number[] = [];
  private reader?: ReadableStreamDefaultReader<Uint8Array>;
  private writer?: WritableStreamDefaultWriter<Uint8Array>;
  private listening?: Promise<void>;
  private isOpen = false;
  private wake?: () => void;

  constructor(private readonly port: SerialPort) {}

  /** Web Serial changes the speed only by opening the port again. */
  async open(baudRate: number): Promise<void> {
    await this.close();
    await this.port.open({ baudRate }).catch(() => {
      throw new Error(DOES_NOT_OPEN);
    });
    [this.isOpen, this.received] = [true, []];
    this.listening = this.listen();
  }

  /** Without these lines, the builder presses the reset button. */
  async setModemLines(asserted: boolean): Promise<void> {
    await this.port.setSignals({ dataTerminalReady: asserted, requestToSend: asserted }).catch(() => undefined);
  }

  /** Sends, and gives as much of the reply as comes in time. Throws if the port is gone. */
  async exchange(request: number[], replyBytes: number, timeoutMs: number): Promise<number[]> {
    if (request.length > 0) {
      const writer = (this.writer = this.port.writable?.getWriter());
      await writer?.write(new Uint8Array(request)).finally(() => writer.releaseLock());
    }
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, timeoutMs);
      this.wake = () => {
        if (this.isOpen && this.received.length < replyBytes) return;
        clearTimeout(timer);
        resolve();
      };
      this.wake();
    });
    if (!this.isOpen) throw new Error("the port is gone");
    return this.received.splice(0, replyBytes);
  }

  async close(): Promise<void> {
    if (!this.listening) return;
    this.isOpen = false;
    // A write that has hung would keep the port from closing.
    void this.writer?.abort().catch(() => undefined);
    this.writer?.releaseLock();
    // A port that was unplugged refuses both.
    await this.reader?.cancel().catch(() => undefined);
    await this.listening;
    await this.port.close().catch(() => undefined);
    this.listening = undefined;
  }

  private async listen(): Promise<void> {
    while (this.isOpen && this.port.readable) {
      const reader = (this.reader = this.port.readable.getReader());
      try {
        for (let chunk; (chunk = (await reader.read()).value); this.wake?.()) this.received.push(...chunk);
        break;
      } catch {
        // Noise at the wrong speed ends the stream with a framing error, and the port makes a new one.
      } finally {
        reader.releaseLock();
      }
    }
    this.isOpen = false;
    this.wake?.();
  }
}
