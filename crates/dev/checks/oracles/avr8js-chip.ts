// The peripherals of an ATmega328P in avr8js. The page's benchmark runs them too.

import * as avr from "avr8js";

export const HERTZ = 16_000_000;

/** `note` is told of each byte on a bus. `answers` are those of the I2C slaves, in order. */
export function addPeripherals(cpu: avr.CPU, note: (bus: string, value: number) => void) {
  const ports = [avr.portBConfig, avr.portCConfig, avr.portDConfig].map((it) => new avr.AVRIOPort(cpu, it));
  for (const timer of [avr.timer0Config, avr.timer1Config, avr.timer2Config]) new avr.AVRTimer(cpu, timer);
  new avr.AVREEPROM(cpu, new avr.EEPROMMemoryBackend(1024));
  const adc = new avr.AVRADC(cpu, avr.adcConfig);
  new avr.AVRUSART(cpu, avr.usart0Config, HERTZ).onByteTransmit = (byte) => note("uart", byte);

  // It serves one timed event an instruction, so among those a byte could end too late for the next.
  const spi = new avr.AVRSPI(cpu, avr.spiConfig, HERTZ);
  let spiEnds = Infinity;
  spi.onByte = (byte) => {
    note("spi", byte);
    spiEnds = cpu.cycles + spi.transferCycles;
  };

  // Its I2C master leaves the wire's time, and the answers, to whoever is on the bus.
  const [twi, answers] = [new avr.AVRTWI(cpu, avr.twiConfig, HERTZ), [] as number[]];
  let answered = 0;
  const after = (bits: number, then: () => void) => cpu.addClockEvent(then, (bits * HERTZ) / twi.sclFrequency);
  const exchange = (byte: number, then: (answer: number) => void) => {
    const answer = answers[answered++] ?? 0;
    note("i2c", byte);
    after(9, () => then(answer));
  };
  twi.eventHandler = {
    start: () => after(1, () => twi.completeStart()),
    stop: () => after(1, () => twi.completeStop()),
    connectToSlave: (address, writes) => exchange(2 * address + Number(!writes), (it) => twi.completeConnect(!(it & 1))),
    writeByte: (byte) => exchange(byte, (it) => twi.completeWrite(!(it & 1))),
    readByte: () => exchange(0xff, (it) => twi.completeRead(it >> 1)),
  };

  const runUntil = (cycle: number) => {
    while (cpu.cycles < cycle) {
      avr.avrInstruction(cpu);
      if (cpu.cycles >= spiEnds) {
        spiEnds = Infinity;
        spi.completeTransfer(0);
      }
      cpu.tick();
    }
  };

  return { ports, adc, answers, runUntil };
}
