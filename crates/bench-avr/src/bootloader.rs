//! An ATmega328P in its bootloader, with a serial line to the outside.

use gridcade_circuit::{CYCLES_PER_MS, Cycles};
use gridcade_devices::wiring::Mcu;

use crate::simulator::{Core, Listener, Signal, Simulator};

const TO_CHIP: Signal = Signal(*b"uar0", 0);
const FROM_CHIP: Signal = Signal(*b"uar0", 1);

const MCUSR: u16 = 0x54;
const EXTERNAL_RESET: u8 = 0x02;
const UCSR0A: u16 = 0xC0;
const DOUBLE_SPEED: u8 = 0x02;
const UBRR0L: u16 = 0xC4;

/// A bootloader blinks its LED before it listens, and gives up after about a second.
const BLINKING: Cycles = 450 * CYCLES_PER_MS;
/// A reply is over when the line has been silent for this long.
const SILENCE: Cycles = 10 * CYCLES_PER_MS;

/// A chip that has just been reset into its boot section, as opening an Arduino's port does.
///
/// Its time passes only during an exchange, so a slow host cannot make the bootloader give up.
pub struct Bootloader {
    simulator: Simulator,
    sent: Sent,
}

struct Sent(Vec<u8>);

impl Listener for Sent {
    fn before_write(&mut self, _: Core, _: u16, _: u8) {}

    fn after_write(&mut self, _: Core, _: u16, _: u8) {}

    fn read(&mut self, core: Core, address: u16) -> u8 {
        core.get(address)
    }

    fn signal(&mut self, _: Core, _: Signal, value: u32) {
        self.0.push(value as u8);
    }

    fn slept(&mut self, _: Core, _: u64) {}
}

impl Bootloader {
    /// `flash` is programmed from address zero, and its boot section begins at `start`.
    pub fn new(flash: &[u8], start: u32) -> Self {
        let mut simulator = Simulator::new(Mcu::Atmega328p.name());
        let core = simulator.core;
        core.flash(|memory| memory[..flash.len()].copy_from_slice(flash));
        simulator.watch_signal(FROM_CHIP);
        simulator.reset();
        core.set(MCUSR, EXTERNAL_RESET);
        core.jump(start);
        let sent = Sent(Vec::new());
        let mut bootloader = Self { simulator, sent };
        bootloader.run_for(BLINKING);
        bootloader
    }

    /// The speed that the bootloader has set its UART to.
    pub fn baud(&self) -> u32 {
        (1000 * CYCLES_PER_MS / self.bit_cycles()) as u32
    }

    /// Sends bytes to the chip, and gives what it answers.
    pub fn exchange(&mut self, bytes: &[u8]) -> Vec<u8> {
        for &byte in bytes {
            self.simulator.core.raise(TO_CHIP, byte.into());
            // simavr counts up to twelve bits to a frame, and drops what comes faster.
            self.run_for(12 * self.bit_cycles());
        }
        loop {
            let before = self.sent.0.len();
            self.run_for(SILENCE);
            if self.sent.0.len() == before {
                return std::mem::take(&mut self.sent.0);
            }
        }
    }

    /// The whole flash, as it is now.
    pub fn flash(&self) -> Vec<u8> {
        self.simulator.core.flash(|memory| memory.to_vec())
    }

    fn bit_cycles(&self) -> Cycles {
        let core = self.simulator.core;
        let is_double = core.get(UCSR0A) & DOUBLE_SPEED != 0;
        (Cycles::from(core.get(UBRR0L)) + 1) * if is_double { 8 } else { 16 }
    }

    fn run_for(&mut self, cycles: Cycles) {
        let end = self.simulator.core.cycle() + cycles;
        // A chip that has crashed or been reset answers no more, which is how the host finds out.
        let _ = self.simulator.run(end, &mut self.sent);
    }
}
