//! From the chip's registers to the circuit's wires.

use gridcade_circuit::{Circuit, Cycles};
use gridcade_devices::wiring::{Mcu, Port};

use crate::{
    registers::{
        MCUCSR, OCR0A, OCR1AL, OCR1BL, PCICR, Registers, TCCR0A, TCCR0B, TCCR1A, TCCR1B, TCNT1L,
        TWCR, TWDR, WDTCSR,
    },
    simulator::{Core, Listener, Signal, Simulator},
    twi::{self, Twi},
};

const ADC_CODE: [u8; 4] = *b"adc0";
const ADC_SAMPLES: Signal = Signal(ADC_CODE, simavr_ffi::ADC_IRQ_OUT_TRIGGER);

const UART_RECEIVES: Signal = Signal(*b"uar0", simavr_ffi::UART_IRQ_INPUT);
const UART_SENDS: Signal = Signal(*b"uar0", simavr_ffi::UART_IRQ_OUTPUT);
const UART_IS_READY: Signal = Signal(*b"uar0", simavr_ffi::UART_IRQ_OUT_XON);
const UART_RECEIVER_ON: u8 = 0x10;

/// The low bytes of Timer1's 16-bit registers. Each high byte follows its low one.
const WIDE_REGISTERS: [u16; 3] = [TCNT1L, OCR1AL, OCR1BL];

const ADC_ENABLE: u8 = 0x80;
const ADC_START: u8 = 0x40;
const ADC_FINISHED: u8 = 0x10;
const SPI_FINISHED: u8 = 0x80;
const EEPROM_READ: u8 = 0x01;
const EEPROM_WRITE: u8 = 0x02;
const EEPROM_ALLOW: u8 = 0x04;
/// The ATmega328P's sleep bits for power-down.
const POWER_DOWN: u8 = 0x05;
const WATCHDOG_ON: u8 = 0x48;
const JTAG_DISABLE: u8 = 0x80;

/// What the hooks remember between instructions.
#[derive(Default)]
pub(crate) struct State {
    /// The bench's time at the chip's cycle zero.
    pub origin: Cycles,
    pub cycles_asleep: Cycles,
    pub last_slept: Cycles,
    pub last_ran: Cycles,
    /// In power-down, the time that the bench has reached while the chip stands still.
    pub powered_down_until: Option<Cycles>,
    pub twi: Twi,
    pub may_write_eeprom: bool,
    pub jtag_written_at: Option<Cycles>,
    /// The program has read SPSR with its flag set, so that the next byte clears the flag.
    pub has_seen_spi_flag: bool,
    pub keeps_spi_flag: bool,
    /// The one byte through which all of Timer1's high bytes pass.
    pub high_byte: u8,
}

pub(crate) struct Hooks<'a> {
    pub mcu: Mcu,
    pub state: &'a mut State,
    pub circuit: &'a mut Circuit,
}

pub(crate) fn install(simulator: &mut Simulator, mcu: Mcu) {
    let registers = Registers::of(mcu);
    let mut written = vec![registers.spi + 2, registers.eeprom];
    for &(_, pin) in registers.ports {
        simulator.watch_reads(pin);
        written.extend([pin + 1, pin + 2]);
    }
    simulator.watch_reads(registers.eeprom);
    simulator.watch_reads(registers.spi + 1);
    for signal in [ADC_SAMPLES, UART_SENDS, UART_IS_READY] {
        simulator.watch_signal(signal);
    }
    if mcu == Mcu::Atmega16 {
        written.push(MCUCSR);
    } else {
        written.extend([TCCR0A, TCCR0B, OCR0A, TCCR1A, TCCR1B, TWCR, TWDR]);
        written.extend(WIDE_REGISTERS.into_iter().flat_map(|low| [low, low + 1]));
        simulator.watch_reads(TWCR);
        simulator.watch_signal(twi::TO_SLAVE);
    }
    written
        .into_iter()
        .for_each(|address| simulator.watch_writes(address));
}

/// Shows simavr the levels of port D's inputs, where the edge interrupts are.
pub(crate) fn update_interrupt_pins(core: Core, mcu: Mcu, circuit: &Circuit) {
    let Some(&(_, pin)) = Registers::of(mcu)
        .ports
        .iter()
        .find(|(port, _)| *port == Port::D)
    else {
        return;
    };
    let (levels, outputs) = (circuit.levels(Port::D), core.get(pin + 1));
    for bit in (0..8).filter(|bit| outputs >> bit & 1 == 0) {
        core.raise(Signal(*b"iogD", bit), u32::from(levels >> bit & 1));
    }
}

/// Gives the UART the next byte that was typed. It asks for each one after that.
pub(crate) fn type_next(core: Core, mcu: Mcu, circuit: &mut Circuit) {
    if core.get(Registers::of(mcu).uart_control) & UART_RECEIVER_ON != 0
        && let Some(byte) = circuit.take_typed()
    {
        core.raise(UART_RECEIVES, byte.into());
    }
}

impl Hooks<'_> {
    fn now(&self, core: Core) -> Cycles {
        self.state.origin + core.cycle()
    }

    fn send_spi(&mut self, core: Core, spi: u16, byte: u8) {
        if self.state.keeps_spi_flag {
            core.set(spi + 1, core.get(spi + 1) | SPI_FINISHED);
        }
        let control = core.get(spi);
        if control & 0x7C != 0x50 {
            return self
                .circuit
                .report("SPI", "it is not a master in mode 0, high bit first");
        }
        let divider = [4, 16, 64, 128][usize::from(control & 3)] >> (core.get(spi + 1) & 1);
        self.circuit.spi_send(self.now(core), byte, divider);
    }

    /// simavr's EEPROM is instant. It keeps the four-cycle rule, and the bench does the rest.
    fn use_eeprom(&mut self, core: Core, eecr: u16, control: u8) {
        let (now, address) = (
            self.now(core),
            u16::from_le_bytes([core.get(eecr + 2), core.get(eecr + 3)]),
        );
        if control & EEPROM_READ != 0 {
            core.set(eecr + 1, self.circuit.eeprom_read(now, address));
            core.stall(4);
        } else if control & EEPROM_WRITE != 0 && self.state.may_write_eeprom {
            self.circuit.eeprom_write(now, address, core.get(eecr + 1));
            core.stall(2);
        } else if control & EEPROM_WRITE != 0 {
            self.circuit.report(
                "EEPROM",
                "a write more than four cycles after it was allowed",
            );
        }
    }

    /// The wave on OC0A follows from the timer's settings, which gives its frequency exactly.
    fn update_tone(&mut self, core: Core) {
        let toggles_on_match = core.get(TCCR0A) & 0xC3 == 0x42;
        let divider = [None, Some(1), Some(8), Some(64), Some(256), Some(1024)]
            .get(usize::from(core.get(TCCR0B) & 0x0F))
            .copied()
            .flatten();
        let is_output = core.get(0x2A) & 0x40 != 0;
        let period = divider.map(|divider| 2 * divider * (u32::from(core.get(OCR0A)) + 1));
        self.circuit.set_tone(
            self.now(core),
            period.filter(|_| toggles_on_match && is_output),
        );
    }

    fn update_duties(&mut self, core: Core) {
        let (a, b) = (core.get(TCCR1A), core.get(TCCR1B));
        let is_8_bit_phase_correct = a & 3 == 1 && matches!(b & 0x1F, 1..=5);
        let duty = |mode: u8, compare| {
            (is_8_bit_phase_correct && mode & 3 == 2).then(|| core.get(compare))
        };
        self.circuit
            .set_duties(self.now(core), [duty(a >> 6, OCR1AL), duty(a >> 4, OCR1BL)]);
    }
}

impl Listener for Hooks<'_> {
    fn before_write(&mut self, core: Core, address: u16, value: u8) {
        let registers = Registers::of(self.mcu);
        if address == registers.spi + 2 {
            let has_seen = std::mem::take(&mut self.state.has_seen_spi_flag);
            self.state.keeps_spi_flag =
                core.get(registers.spi + 1) & SPI_FINISHED != 0 && !has_seen;
        } else if address == registers.eeprom {
            self.state.may_write_eeprom = core.get(address) & EEPROM_ALLOW != 0;
        } else if address == TWCR {
            self.state.twi.before_write(core, self.now(core), value);
        } else if address == TWDR && self.state.twi.is_busy(core, self.now(core)) {
            self.circuit
                .report("I2C", "a byte was written before the last one had left");
        } else if WIDE_REGISTERS.contains(&(address - 1)) {
            self.state.high_byte = value;
        } else if WIDE_REGISTERS.contains(&address) {
            core.set(address + 1, self.state.high_byte);
        }
    }

    fn after_write(&mut self, core: Core, address: u16, value: u8) {
        let (registers, now) = (Registers::of(self.mcu), self.now(core));
        if address == registers.spi + 2 {
            self.send_spi(core, registers.spi, value);
        } else if address == registers.eeprom {
            self.use_eeprom(core, address, value);
        } else if let Some(&(port, pin)) = registers
            .ports
            .iter()
            .find(|(_, pin)| (*pin..pin + 3).contains(&address))
        {
            self.circuit
                .set_port(now, port, core.get(pin + 1), core.get(pin + 2));
            if port == Port::D && !self.circuit.wiring().interrupts.is_empty() {
                update_interrupt_pins(core, self.mcu, self.circuit);
            }
        } else if self.mcu == Mcu::Atmega16 {
            let before = std::mem::replace(
                &mut self.state.jtag_written_at,
                (value & JTAG_DISABLE != 0).then_some(now),
            );
            if value & JTAG_DISABLE != 0 && before.is_some_and(|before| now <= before + 4) {
                self.circuit.disable_jtag(now);
            }
        } else if matches!(address, TCCR0A | TCCR0B | OCR0A) {
            self.update_tone(core);
        } else if matches!(address, TCCR1A | TCCR1B | OCR1AL | OCR1BL) {
            self.update_duties(core);
        }
    }

    fn read(&mut self, core: Core, address: u16) -> u8 {
        let (registers, now) = (Registers::of(self.mcu), self.now(core));
        if address == registers.spi + 1 {
            self.state.has_seen_spi_flag |= core.get(address) & SPI_FINISHED != 0;
            return core.get(address);
        }
        match registers.ports.iter().find(|(_, pin)| *pin == address) {
            Some(&(port, _)) => self.circuit.read_port(port),
            None if address == TWCR => self.state.twi.read(core, self.circuit, now),
            None if now < self.circuit.eeprom_busy_until() => core.get(address) | EEPROM_WRITE,
            None => core.get(address) & !EEPROM_WRITE,
        }
    }

    fn signal(&mut self, core: Core, signal: Signal, value: u32) {
        let now = self.now(core);
        if signal == ADC_SAMPLES {
            core.slow_conversion();
            // The top bits name the channel that was chosen when the conversion began.
            let channel = (value >> 19) as u8 & 7;
            core.raise(
                Signal(ADC_CODE, channel.into()),
                self.circuit.sample(now, channel).into(),
            );
        } else if signal == UART_SENDS {
            self.circuit.serial_send(value as u8);
        } else if signal == UART_IS_READY {
            type_next(core, self.mcu, self.circuit);
        } else {
            self.state.twi.message(core, self.circuit, now, value);
        }
    }

    /// simavr ignores the sleep bits, and leaves the ADC alone.
    fn fall_asleep(&mut self, core: Core) -> bool {
        let &Registers {
            adcsra,
            sleep: (address, allowed, mode),
            ..
        } = Registers::of(self.mcu);
        let waits_for_pin = self.mcu == Mcu::Atmega328p
            && core.get(PCICR) != 0
            && core.get(WDTCSR) & WATCHDOG_ON == 0;
        if core.get(address) == POWER_DOWN && waits_for_pin {
            self.state.powered_down_until = Some(self.now(core));
            return true;
        }
        if core.get(address) & (allowed | mode) != allowed {
            self.circuit.report(
                "sleep",
                "it is not allowed, or its mode is not idle, nor power-down until a pin changes",
            );
        }
        let control = core.get(adcsra);
        if control & (ADC_ENABLE | ADC_START) == ADC_ENABLE {
            core.write(adcsra, control & !ADC_FINISHED | ADC_START);
        }
        false
    }

    fn slept(&mut self, core: Core, cycles: u64) {
        self.state.cycles_asleep += cycles;
        if self.now(core) > self.state.last_slept {
            self.state.last_ran = self.now(core);
        }
        self.state.last_slept = self.now(core) + cycles;
    }
}
