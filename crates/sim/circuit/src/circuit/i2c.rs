//! The I2C bus and the display on it.

use gridcade_devices::wiring::Wiring;

use super::Circuit;
use crate::{
    CYCLES_PER_MS, Cycles,
    parts::{Faults, I2cPart},
};

/// One bit at 100 kHz, which is the PCF8574's limit.
pub const I2C_BIT_CYCLES: Cycles = 160;
/// The clocks that take a slave to the end of any byte.
const CLOCKS_TO_FREE: u8 = 9;

/// One bit at the clock that a board's firmware uses.
pub(crate) const fn i2c_bit_cycles(wiring: &Wiring) -> Cycles {
    CYCLES_PER_MS / wiring.i2c_kilohertz() as Cycles
}

/// One thing that the master does.
#[derive(Clone, Copy)]
pub(crate) enum I2cSignal {
    Address(u8),
    Write(u8),
    Read,
    Stop,
}

pub(super) struct I2cBus {
    pub(super) display: Box<dyn I2cPart>,
    is_addressed: bool,
    /// The display holds SDA low, waiting for this many clocks from a master that was reset.
    clocks_owed: u8,
    is_clock_low: bool,
}

impl I2cBus {
    pub(super) fn new(display: Box<dyn I2cPart>) -> Self {
        Self {
            display,
            is_addressed: false,
            clocks_owed: 0,
            is_clock_low: false,
        }
    }

    pub(super) fn abandon(&mut self) {
        self.display.lose_master();
        if std::mem::take(&mut self.is_addressed) {
            self.clocks_owed = CLOCKS_TO_FREE;
        }
    }

    pub(super) fn clock_by_hand(&mut self, is_low: bool) {
        if std::mem::replace(&mut self.is_clock_low, is_low) && !is_low {
            self.clocks_owed = self.clocks_owed.saturating_sub(1);
        }
    }
}

impl Circuit {
    /// Whether a line is held low, so that nothing the master starts will ever finish.
    pub fn i2c_is_stuck(&self) -> bool {
        self.conditions.is_scl_held || self.i2c.as_ref().is_some_and(|bus| bus.clocks_owed > 0)
    }

    /// Whether anything would acknowledge `address`.
    pub fn i2c_answers(&self, address: u8) -> bool {
        let chosen = self.conditions.i2c_address;
        let is_its_own = |bus: &I2cBus| address == bus.display.address(chosen);
        self.conditions.is_display_plugged && self.i2c.as_ref().is_some_and(is_its_own)
    }

    /// An address byte begins. Gives whether it is acknowledged.
    pub fn i2c_address(&mut self, now: Cycles, address: u8, bit_cycles: Cycles) -> bool {
        self.traffic.add_byte(now, now + 9 * bit_cycles);
        let answers = self.i2c_answers(address) && !self.i2c_is_stuck();
        if let Some(bus) = &mut self.i2c {
            let limit = bus.display.most_kilohertz();
            if bit_cycles * limit < CYCLES_PER_MS {
                let objection = format!("the clock is over its {limit} kHz limit");
                self.faults.report(bus.display.name(), &objection);
            }
            bus.is_addressed = answers;
            if answers {
                bus.display.begin();
            }
        }
        answers
    }

    /// A data byte begins. Gives whether it is acknowledged.
    pub fn i2c_write(&mut self, now: Cycles, byte: u8, bit_cycles: Cycles) -> bool {
        let end = now + 9 * bit_cycles;
        self.traffic.add_byte(now, end);
        let Some(bus) = &mut self.i2c else {
            return false;
        };
        if bus.is_addressed && self.conditions.is_scl_held {
            bus.is_addressed = false;
            bus.display.lose_master();
        }
        if bus.is_addressed {
            bus.display.write(end, byte, &mut self.faults);
        }
        bus.is_addressed
    }

    /// The byte that the display gives when it is read.
    pub fn i2c_read(&self) -> u8 {
        self.i2c.as_ref().map_or(0xFF, |bus| bus.display.peek())
    }

    /// The master clocks that byte in.
    pub fn i2c_take(&mut self) -> u8 {
        let byte = self.i2c_read();
        if let Some(bus) = &mut self.i2c {
            bus.display.was_read();
        }
        byte
    }

    pub(crate) fn i2c_deliver(&mut self, now: Cycles, signal: I2cSignal) {
        let bit = i2c_bit_cycles(self.wiring);
        match signal {
            I2cSignal::Address(address) => _ = self.i2c_address(now, address, bit),
            I2cSignal::Write(byte) => _ = self.i2c_write(now, byte, bit),
            I2cSignal::Read => _ = self.i2c_take(),
            I2cSignal::Stop => self.i2c_stop(),
        }
    }

    /// What [`i2c_read`](Self::i2c_read) will give after `signals`, tried on a copy of the display.
    pub(crate) fn i2c_read_after(&self, signals: impl Iterator<Item = (Cycles, I2cSignal)>) -> u8 {
        let Some(bus) = &self.i2c else { return 0xFF };
        let mut copy = bus.display.copy();
        for (at, signal) in signals {
            match signal {
                I2cSignal::Address(_) => copy.begin(),
                I2cSignal::Write(byte) => copy.write(at, byte, &mut Faults::default()),
                I2cSignal::Read => copy.was_read(),
                I2cSignal::Stop => {}
            }
        }
        copy.peek()
    }

    /// The master sends a stop.
    pub fn i2c_stop(&mut self) {
        if let Some(bus) = &mut self.i2c {
            bus.is_addressed = false;
        }
    }
}
