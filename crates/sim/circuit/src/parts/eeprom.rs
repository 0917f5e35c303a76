//! The chip's EEPROM: slow to write, and unsafe to interrupt.

use gridcade_devices::wiring::Mcu;

use super::Faults;
use crate::{Cycles, engine::CYCLES_PER_US as US};

const NAME: &str = "EEPROM";

pub(crate) struct Eeprom {
    pub(crate) bytes: Vec<u8>,
    /// How often each byte has been written.
    pub(crate) wear: Vec<u32>,
    pub(crate) writes: u64,
    pub(crate) write_time: Cycles,
    pub(crate) busy_until: Cycles,
    last_address: usize,
}

impl Eeprom {
    pub(crate) fn new(mcu: Mcu, bytes: Vec<u8>) -> Self {
        let write_time = if mcu == Mcu::Atmega16 {
            8500 * US
        } else {
            3400 * US
        };
        Self {
            wear: vec![0; bytes.len()],
            bytes,
            writes: 0,
            write_time,
            busy_until: 0,
            last_address: 0,
        }
    }

    fn select(&self, now: Cycles, address: u16, faults: &mut Faults) -> usize {
        if now < self.busy_until {
            faults.report(NAME, "used while a write is under way");
        }
        if usize::from(address) >= self.bytes.len() {
            faults.warn(NAME, "an address past the end");
        }
        usize::from(address) % self.bytes.len()
    }

    pub(crate) fn read(&self, now: Cycles, address: u16, faults: &mut Faults) -> u8 {
        self.bytes[self.select(now, address, faults)]
    }

    pub(crate) fn write(&mut self, now: Cycles, address: u16, byte: u8, faults: &mut Faults) {
        let address = self.select(now, address, faults);
        if address == 0 {
            faults.insist(NAME, "a write to address 0, which a brown-out can damage");
        }
        self.bytes[address] = byte;
        self.wear[address] += 1;
        (self.last_address, self.busy_until, self.writes) =
            (address, now + self.write_time, self.writes + 1);
    }

    /// A byte that is being written is left as `torn`.
    pub(crate) fn lose_power(&mut self, now: Cycles, torn: u8) {
        if now < std::mem::take(&mut self.busy_until) {
            self.bytes[self.last_address] = torn;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parts::assert_objects;

    fn written() -> (Eeprom, Faults) {
        let (mut eeprom, mut faults) = (
            Eeprom::new(Mcu::Atmega328p, vec![0xFF; 1024]),
            Faults::default(),
        );
        eeprom.write(0, 5, 0x11, &mut faults);
        (eeprom, faults)
    }

    #[test]
    fn a_driver_that_does_not_wait_or_strays_is_caught() {
        let (mut eeprom, mut faults) = written();
        eeprom.read(3399 * US, 5, &mut faults);
        assert_objects(&mut faults, "under way");
        eeprom.read(3400 * US, 1024, &mut faults);
        assert_objects(&mut faults, "past the end");
        eeprom.write(3400 * US, 0, 0, &mut faults);
        assert_objects(&mut faults, "address 0");
    }

    #[test]
    fn a_power_cut_tears_only_a_byte_in_progress() {
        for (at, left) in [(3399 * US, 0x99), (3400 * US, 0x11)] {
            let (mut eeprom, _) = written();
            eeprom.lose_power(at, 0x99);
            assert_eq!(eeprom.bytes[5], left);
        }
    }
}
