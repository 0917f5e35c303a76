//! Everything on a board but the chip, built from its wiring table.
//!
//! The public methods are the chip's side of the wires, and are for [`Engine`](crate::Engine)s.

mod analog;
mod i2c;
mod pins;
mod serial;
mod spi;

use gridcade_devices::wiring::{Part, Wiring};
pub use i2c::I2C_BIT_CYCLES;
use i2c::I2cBus;
pub(crate) use i2c::{I2cSignal, i2c_bit_cycles};
use pins::Pins;
use serial::Serial;
use spi::SpiBus;

use crate::{
    Breadboard, Cycles, Quirk, Screen, Socket,
    parts::{Buzzer, Eeprom, Faults, Lamp, Model, ParallelPart, Rules},
};

/// The ways in which a real board differs from the ideal one. The default is a good board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conditions {
    /// The floating pin always reads this.
    pub constant_noise: Option<u16>,
    /// The stick and the knob wander by up to this many counts either way.
    pub jitter: u16,
    /// The display's I2C address. An OLED takes the default, 0x27, to mean its own usual 0x3C.
    pub i2c_address: u8,
    /// Whether the display is connected. It loses power while it is not.
    pub is_display_plugged: bool,
    /// Something holds the I2C clock low.
    pub is_scl_held: bool,
    /// What a power cut leaves in an EEPROM byte that is being written, instead of noise.
    pub torn_byte: Option<u8>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            constant_noise: None,
            jitter: 0,
            i2c_address: 0x27,
            is_display_plugged: true,
            is_scl_held: false,
            torn_byte: None,
        }
    }
}

/// Counts of what the chip has done, for benchmarks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// Bytes sent to the display.
    pub bytes: u64,
    /// When the first of them began.
    pub first_byte: Option<Cycles>,
    /// When the last of them ended.
    pub last_byte: Option<Cycles>,
    /// When an LED first changed.
    pub first_led_change: Option<Cycles>,
}

impl Traffic {
    fn add_byte(&mut self, start: Cycles, end: Cycles) {
        self.bytes += 1;
        self.first_byte.get_or_insert(start);
        self.last_byte = Some(end);
    }
}

/// The parts of one board.
pub struct Circuit {
    wiring: &'static Wiring,
    seed: u64,
    /// How many times the chip has started, and when it last did.
    starts: (u64, Cycles),
    pins: Pins,
    spi: Option<SpiBus>,
    i2c: Option<I2cBus>,
    parallel: Option<Box<dyn ParallelPart>>,
    /// Goes up when the display is replaced by one that has just been given power.
    display_epoch: u64,
    pub(crate) conditions: Conditions,
    pub(crate) quirks: Vec<Quirk>,
    /// The voltage on each analogue pin, 0 to 1023.
    pub(crate) analog: [u16; 8],
    pub(crate) leds: Vec<(&'static str, Lamp)>,
    pub(crate) matrix: Vec<Lamp>,
    pub(crate) buzzer: Buzzer,
    pub(crate) eeprom: Eeprom,
    pub(crate) faults: Faults,
    pub(crate) traffic: Traffic,
    pub(crate) serial: Serial,
    /// A board file's parts. The wiring table is then that of a bare chip.
    pub(crate) breadboard: Option<Box<Breadboard>>,
}

impl Circuit {
    pub(crate) fn new(wiring: &'static Wiring, seed: u64, eeprom: Vec<u8>) -> Self {
        let (mut leds, mut matrix) = (Vec::new(), Vec::new());
        for part in wiring.parts {
            match *part {
                Part::Led { name, .. } | Part::BicolourLed { name, .. } => {
                    leds.push((name, Lamp::new()))
                }
                Part::RgbLed(led) => leds.push((led.name, Lamp::new())),
                Part::LedMatrix(cells) => matrix.extend(cells.map(|_| Lamp::new())),
                _ => {}
            }
        }
        let mut circuit = Self {
            wiring,
            seed,
            starts: (0, 0),
            pins: Pins::new(wiring),
            spi: None,
            i2c: None,
            parallel: None,
            display_epoch: 0,
            conditions: Conditions::default(),
            quirks: Vec::new(),
            analog: [0; 8],
            leds,
            matrix,
            buzzer: Buzzer::default(),
            eeprom: Eeprom::new(wiring.mcu, eeprom),
            faults: Faults::default(),
            traffic: Traffic::default(),
            serial: Serial::default(),
            breadboard: None,
        };
        circuit.power_up_display(0);
        circuit
    }

    pub(crate) fn fit(&mut self, mut breadboard: Breadboard) {
        self.faults.rules = if breadboard.is_strict {
            Rules::Strict
        } else {
            Rules::Typical
        };
        self.faults.function_names = breadboard.function_names.take();
        (self.leds, self.matrix) = breadboard.lamps();
        self.breadboard = Some(Box::new(breadboard));
        if let Some(mut socket) = self.socket() {
            socket.inspect();
        }
    }

    /// The chip's pins, if the circuit is a board file's.
    pub fn socket(&mut self) -> Option<Socket<'_>> {
        // The page takes no board files, so its download can do without their solver.
        if cfg!(target_family = "wasm") {
            return None;
        }
        Some(Socket {
            board: self.breadboard.as_mut()?,
            faults: &mut self.faults,
            buzzer: &mut self.buzzer,
            leds: &mut self.leds,
            matrix: &mut self.matrix,
        })
    }

    /// What is reported next happened at `now`, because of the instruction at `address`.
    pub fn set_place(&mut self, now: Cycles, address: Option<u32>) {
        self.faults.set_place(now, address);
    }

    /// Reports something that would work on a typical part, but is not sure to.
    pub fn warn(&mut self, part: &str, objection: &str) {
        self.faults.warn(part, objection);
    }

    /// The table that it was built from.
    pub fn wiring(&self) -> &'static Wiring {
        self.wiring
    }

    /// Reports something wrong that only the engine can see.
    pub fn report(&mut self, part: &str, objection: &str) {
        self.faults.report(part, objection);
    }

    /// The buzzer's pin carries a square wave with this period in cycles, or none.
    pub fn set_tone(&mut self, now: Cycles, period: Option<u32>) {
        if self.wiring.buzzer().is_some() {
            self.buzzer.set_period(now, period);
        }
    }

    /// Reads the EEPROM.
    pub fn eeprom_read(&mut self, now: Cycles, address: u16) -> u8 {
        self.eeprom.read(now, address, &mut self.faults)
    }

    /// Starts a write to the EEPROM.
    pub fn eeprom_write(&mut self, now: Cycles, address: u16, byte: u8) {
        self.eeprom.write(now, address, byte, &mut self.faults);
    }

    /// When the last write to the EEPROM ends.
    pub fn eeprom_busy_until(&self) -> Cycles {
        self.eeprom.busy_until
    }

    /// The chip is reset and lets go of every pin.
    pub(crate) fn reset_chip(&mut self, now: Cycles) {
        self.starts = (self.starts.0 + 1, now);
        self.set_tone(now, None);
        if let Some(spi) = &mut self.spi {
            spi.abandon();
        }
        self.release_pins(now);
        self.serial.restart();
        if let Some(mut socket) = self.socket() {
            socket.release(now);
        }
        if let Some(i2c) = &mut self.i2c {
            i2c.abandon();
        }
    }

    pub(crate) fn power_up_display(&mut self, now: Cycles) {
        self.display_epoch = self.revision() + 1;
        if let Some(breadboard) = &mut self.breadboard {
            breadboard.power_up(now);
        }
        for part in self.wiring.parts {
            match Model::of(part, now, &self.quirks) {
                Some(Model::Spi(display, lines)) => {
                    self.spi = Some(SpiBus::new(display, self.wiring.mcu, lines))
                }
                Some(Model::I2c(display)) => self.i2c = Some(I2cBus::new(display)),
                Some(Model::Parallel(display)) => self.parallel = Some(display),
                None => {}
            }
        }
    }

    /// Brings the parts that act by themselves up to `now`.
    pub(crate) fn advance(&mut self, now: Cycles) {
        self.buzzer.check(now, &mut self.faults);
        if let Some(mut socket) = self.socket() {
            socket.advance(now);
        }
        if let Some(bus) = &mut self.i2c {
            bus.display.advance(now);
        }
    }

    pub(crate) fn set_conditions(&mut self, now: Cycles, conditions: Conditions) {
        if self.conditions.is_display_plugged != conditions.is_display_plugged {
            self.power_up_display(now);
            if let Some(spi) = &mut self.spi {
                spi.plug_in(now, &self.pins);
            }
        }
        self.conditions = conditions;
    }

    pub(crate) fn screen(&self) -> Option<Screen> {
        if let Some(breadboard) = &self.breadboard {
            return breadboard.screens().next();
        }
        let is_powered = self.conditions.is_display_plugged;
        (self.spi.as_ref().map(|bus| bus.display.screen()))
            .or_else(|| Some(self.i2c.as_ref()?.display.screen(is_powered)))
            .or_else(|| Some(self.parallel.as_ref()?.screen(is_powered)))
    }

    pub(crate) fn revision(&self) -> u64 {
        self.display_epoch
            + self.breadboard.as_ref().map_or(0, |board| board.revision())
            + self.spi.as_ref().map_or(0, |spi| spi.display.revision())
            + self.i2c.as_ref().map_or(0, |i2c| i2c.display.revision())
            + self
                .parallel
                .as_ref()
                .map_or(0, |display| display.revision())
    }
}

#[cfg(test)]
mod tests;
