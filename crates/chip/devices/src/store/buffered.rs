//! A record that can change again while it is being written.

use bytemuck::Pod;

use super::{Layout, Saved};
use crate::chip::Eeprom;

/// A [`Saved`] record with a second copy in RAM, so that a change need not wait for the last save.
///
/// Every save is still made, in order. Only a third change, during the first one's save, waits.
pub struct Buffered<T> {
    /// `latest` has a change whose save has not begun.
    is_waiting: bool,
    latest: T,
    saved: Saved<T>,
}

impl<T: Pod> Buffered<T> {
    /// A record that has not been loaded.
    pub const NEW: Self = Self {
        is_waiting: false,
        latest: bytemuck::zeroed(),
        saved: Saved::NEW,
    };

    /// Reads the newest whole record. With none, it is all zero.
    pub fn load(&mut self, chip: impl Eeprom, layout: Layout) {
        self.saved.load(chip, layout);
        self.latest = *self.saved.get();
    }

    /// The record, with every change so far.
    pub fn get(&self) -> &T {
        &self.latest
    }

    /// Gives the record to change. Whatever it holds afterwards is saved in its turn.
    pub fn edit(&mut self, chip: impl Eeprom) -> &mut T {
        self.begin_waiting_save(chip);
        self.is_waiting = true;
        &mut self.latest
    }

    /// Writes the next byte of a save, if there is one and the EEPROM is free.
    #[inline(always)]
    pub fn keep_saving(&mut self, chip: impl Eeprom) {
        if self.is_waiting && self.saved.ring.unwritten == 0 {
            self.begin_waiting_save(chip);
        }
        self.saved.keep_saving(chip);
    }

    #[inline(never)]
    fn begin_waiting_save(&mut self, chip: impl Eeprom) {
        if core::mem::take(&mut self.is_waiting) {
            *self.saved.edit(chip) = self.latest;
        }
    }
}
