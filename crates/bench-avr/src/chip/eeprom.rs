//! The EEPROM's control register. The bytes and their timing are the circuit's.

use super::bus::{Bus, Event};

const READ: u8 = 0x01;
const WRITE: u8 = 0x02;
const ALLOW: u8 = 0x04;
const MODE: u8 = 0x30;
const ERASE_ONLY: u8 = 0x10;
const WRITE_ONLY: u8 = 0x20;

impl Bus<'_> {
    pub(super) fn write_eeprom(&mut self, value: u8) {
        let (core, control, now) = (self.core, self.layout.registers.eeprom, self.now);
        let address = u16::from_le_bytes([core.get(control + 2), core.get(control + 3)]);
        self.store(control, value, READ | WRITE | ALLOW);
        if value & READ != 0 {
            core.set(control + 1, self.circuit.eeprom_read(now, address));
            core.stall(4);
        } else if value & WRITE != 0 && now < std::mem::take(&mut self.io.eeprom_allowed_until) {
            let byte = match value & MODE {
                ERASE_ONLY => 0xFF,
                WRITE_ONLY => core.get(control + 1) & self.circuit.eeprom_read(now, address),
                _ => core.get(control + 1),
            };
            self.circuit.eeprom_write(now, address, byte);
            self.await_eeprom();
            core.stall(2);
        } else if value & WRITE != 0 && !self.has((control, WRITE)) {
            let objection = "a write more than four cycles after it was allowed";
            self.circuit.report("EEPROM", objection);
        } else if value & ALLOW != 0 {
            // Four cycles from the end of an instruction of two.
            self.io.eeprom_allowed_until = now + 6;
        }
    }

    pub(super) fn read_eeprom(&mut self) -> u8 {
        let allow = if self.now < self.io.eeprom_allowed_until {
            ALLOW
        } else {
            0
        };
        self.core.get(self.layout.registers.eeprom) & !ALLOW | allow
    }

    /// Keeps the write bit set for as long as a byte is being written.
    pub(super) fn await_eeprom(&mut self) {
        let end = self.circuit.eeprom_busy_until();
        self.set((self.layout.registers.eeprom, WRITE), self.now < end);
        if self.now < end {
            self.schedule(Event::Eeprom as usize, end);
        }
    }
}
