//! Records in EEPROM that survive a power cut.
//!
//! A record has a ring of two or more slots, each
//! `tag, version, length, payload, checksum (2 bytes), sequence`. A save goes to the slot after the
//! newest, and ends with its sequence number and then its tag. Until then a used slot counts as
//! the oldest and a fresh one has no tag, even if its checksum holds by chance. So a cut at any
//! byte leaves the old record or the new one, whole.
//! More slots spread the wear.

mod buffered;

pub use buffered::Buffered;
use bytemuck::{Pod, bytes_of, bytes_of_mut};

use crate::chip::Eeprom;

const HEADER: usize = 3;
/// The bytes of a slot that are not payload.
pub const OVERHEAD: usize = HEADER + 3;

/// Where a record lives, and how it is recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Differs for every record of every console.
    pub tag: u8,
    /// The version of the payload's format.
    pub version: u8,
    /// The address of the first slot.
    pub start: u16,
    /// From 2 to 64.
    pub slots: u8,
}

/// One step of CRC-16/MCRF4XX, which starts from `0xFFFF`.
#[inline(never)]
pub fn checksum(sum: u16, byte: u8) -> u16 {
    let [low, high] = sum.to_le_bytes();
    let mut mixed = byte ^ low;
    mixed ^= mixed << 4;
    u16::from_le_bytes([high ^ (mixed >> 4) ^ (mixed << 3), mixed ^ (mixed >> 5)])
}

/// A record of `N` plain bytes.
pub type Store<const N: usize> = Saved<[u8; N]>;

/// A record that is kept in RAM, and written out a byte at a time behind the game's back.
///
/// Its bytes are stored as they lie in memory, so give it `#[repr(C, packed)]`. Every target is
/// little-endian. All zero must mean the defaults, and it can be at most 249 bytes long.
pub struct Saved<T> {
    ring: Ring,
    payload: T,
}

impl<T: Pod> Saved<T> {
    /// A record that has not been loaded.
    pub const NEW: Self = {
        assert!(size_of::<T>() + OVERHEAD <= 255, "the record is too long");
        assert!(cfg!(target_endian = "little"));
        Self {
            ring: Ring::NEW,
            payload: bytemuck::zeroed(),
        }
    };

    /// Reads the newest whole record. With none, the payload stays as it was: at first, all zero.
    pub fn load(&mut self, chip: impl Eeprom, layout: Layout) {
        self.ring
            .load(chip, layout, bytes_of_mut(&mut self.payload));
    }

    /// The record.
    pub fn get(&self) -> &T {
        &self.payload
    }

    /// The record, to change in RAM only. No save may be under way.
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.payload
    }

    /// Gives the record to change, and starts saving whatever it holds afterwards.
    pub fn edit(&mut self, chip: impl Eeprom) -> &mut T {
        self.ring.start_saving(chip, bytes_of(&self.payload));
        &mut self.payload
    }

    /// Writes the next byte of a save, if there is one and the EEPROM is free.
    #[inline(always)]
    pub fn keep_saving(&mut self, chip: impl Eeprom) {
        self.ring.keep_saving(chip, bytes_of(&self.payload));
    }
}

/// A record's slots, without its payload. It serves a payload whose length is only known at run time.
///
/// From [`start_saving`](Self::start_saving) until the save is over, the payload must stay as it is.
pub struct Ring {
    layout: Layout,
    /// The newest slot, or the one being written.
    slot: u8,
    sequence: u8,
    /// The checksum of what has been written of this save.
    sum: u16,
    unwritten: u8,
}

impl Ring {
    /// A ring that has not been loaded.
    pub const NEW: Self = Self {
        layout: Layout {
            tag: 0,
            version: 0,
            start: 0,
            slots: 0,
        },
        slot: 0,
        sequence: 0,
        sum: 0,
        unwritten: 0,
    };

    /// If the next [`load`](Self::load) finds nothing, the first save goes to the slot after this.
    pub fn start_after(&mut self, slot: u8) {
        (self.slot, self.sequence) = (slot, 0);
    }

    /// Reads the newest whole record into `payload`, and gives whether there is one.
    #[inline(always)]
    pub fn load(&mut self, chip: impl Eeprom, layout: Layout, payload: &mut [u8]) -> bool {
        // Field by field, since a constant that is copied whole is kept in RAM.
        let own = &mut self.layout;
        (own.tag, own.version) = (layout.tag, layout.version);
        (own.start, own.slots) = (layout.start, layout.slots);
        self.find_newest(chip, payload)
    }

    /// Writes the next byte of a save, if there is one and the EEPROM is free.
    #[inline(always)]
    pub fn keep_saving(&mut self, chip: impl Eeprom, payload: &[u8]) {
        if self.unwritten != 0 && !chip.eeprom_is_busy() {
            self.write_next(chip, payload);
        }
    }

    /// Waits until the last byte of any save has been started.
    #[inline(always)]
    pub fn finish_saving(&mut self, chip: impl Eeprom, payload: &[u8]) {
        while self.unwritten != 0 {
            self.write_next(chip, payload);
        }
    }

    #[inline(never)]
    fn address(&self, slot: u8, length: u8) -> u16 {
        self.layout.start + u16::from(slot) * u16::from(length + OVERHEAD as u8)
    }

    #[inline(never)]
    fn find_newest(&mut self, chip: impl Eeprom, payload: &mut [u8]) -> bool {
        let length = payload.len() as u8;
        let mut found = false;
        for slot in 0..self.layout.slots {
            let address = self.address(slot, length);
            if chip.eeprom_read(address) != self.layout.tag
                || chip.eeprom_read(address + 1) != self.layout.version
            {
                continue;
            }
            if let Some(sequence) =
                sequence_if_whole(|at| chip.eeprom_read(address + u16::from(at)), length)
                && (!found || is_later(sequence, self.sequence))
            {
                (found, self.slot, self.sequence) = (true, slot, sequence);
                for (byte, at) in payload.iter_mut().zip(address + HEADER as u16..) {
                    *byte = chip.eeprom_read(at);
                }
            }
        }
        found
    }

    /// Starts to save `payload`, which may still be changed before the first byte is written.
    ///
    /// An unfinished save is finished first. So every save is made, in order, however long the
    /// chip took over other things.
    #[inline(never)]
    pub fn start_saving(&mut self, chip: impl Eeprom, payload: &[u8]) {
        self.finish_saving(chip, payload);
        self.slot = if self.slot + 1 == self.layout.slots {
            0
        } else {
            self.slot + 1
        };
        self.sequence = self.sequence.wrapping_add(1);
        self.sum = checksum(checksum(0xFFFF, self.sequence), self.layout.tag);
        self.unwritten = (payload.len() + OVERHEAD) as u8;
    }

    /// Moves on to the next byte that differs from what the EEPROM holds, and starts writing it.
    #[inline(never)]
    fn write_next(&mut self, chip: impl Eeprom, payload: &[u8]) {
        let length = payload.len() as u8;
        while self.unwritten != 0 {
            self.unwritten -= 1;
            let offset = match self.unwritten {
                0 => 0,
                after => length + OVERHEAD as u8 - after,
            };
            let byte = match (offset, self.unwritten) {
                (_, 0) => self.layout.tag,
                (1, _) => self.layout.version,
                (_, 3) => self.sum as u8,
                (_, 2) => (self.sum >> 8) as u8,
                (_, 1) => self.sequence,
                _ => *payload
                    .get(usize::from(offset.wrapping_sub(HEADER as u8)))
                    .unwrap_or(&length),
            };
            if self.unwritten > 3 {
                self.sum = checksum(self.sum, byte);
            }
            let address = self.address(self.slot, length) + u16::from(offset);
            if chip.eeprom_read(address) != byte {
                return chip.eeprom_write(address, byte);
            }
        }
    }
}

/// Whether a save with this sequence number came after one with `other`. The numbers wrap round.
#[inline(always)]
pub fn is_later(sequence: u8, other: u8) -> bool {
    sequence.wrapping_sub(other) as i8 > 0
}

/// The sequence number of a slot with a payload of `length`, if its checksum holds.
/// `read` gives the slot's bytes by their offset.
#[inline(always)]
pub fn sequence_if_whole(read: impl Fn(u8) -> u8, length: u8) -> Option<u8> {
    let end = length + HEADER as u8;
    let sequence = read(end + 2);
    // A CRC run on over its own two bytes comes to zero.
    let sum = (0..end + 2).fold(checksum(0xFFFF, sequence), |sum, at| {
        checksum(sum, read(at))
    });
    (sum == 0).then_some(sequence)
}

#[cfg(test)]
mod tests;
