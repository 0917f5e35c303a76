//! An EEPROM for tests, which is never busy.

use core::cell::Cell;

use gridcade_runtime::Eeprom;

pub(crate) struct Memory(pub [Cell<u8>; 1024]);

impl Memory {
    /// Blank, but for `bytes` from `start` on.
    pub(crate) fn holding(start: u16, bytes: &[u8]) -> Self {
        let byte = |address: usize| bytes.get(address.checked_sub(start.into())?).copied();
        Self(core::array::from_fn(|address| {
            Cell::new(byte(address).unwrap_or(0xFF))
        }))
    }
}

impl Eeprom for &Memory {
    fn eeprom_is_busy(self) -> bool {
        false
    }

    fn eeprom_read(self, address: u16) -> u8 {
        self.0[usize::from(address)].get()
    }

    fn eeprom_write(self, address: u16, byte: u8) {
        self.0[usize::from(address)].set(byte);
    }
}
