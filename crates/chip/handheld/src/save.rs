//! What a puzzle keeps in EEPROM: its options, its scores and its unfinished game, in one record.

use bytemuck::{Pod, bytes_of, bytes_of_mut, from_bytes, from_bytes_mut};
use gridcade_devices::{field, flash::InFlash};
use gridcade_runtime::{Eeprom, Layout, Ring};

use crate::{Scorebook, lineup::Card, play::Progress};

pub(crate) const PROGRESS_BYTES: usize = size_of::<Progress>();
/// What a payload's room has to hold besides the longest record.
pub(crate) const SHORTEST: usize = PROGRESS_BYTES + size_of::<Scorebook>();

/// The record of the open puzzle, as it was when it was last saved. Play goes on while it is written.
#[repr(C)]
pub(crate) struct Save<Payload> {
    ring: Ring,
    length: u8,
    board_start: u8,
    /// The payload differs from what is stored.
    is_changed: bool,
    /// The progress, the scores, and straight after them the board.
    payload: Payload,
}

fn used(payload: &impl Pod, length: u8) -> &[u8] {
    let bytes = bytes_of(payload);
    &bytes[..usize::from(length).min(bytes.len())]
}

impl<Payload: Pod> Save<Payload> {
    pub const NEW: Self = Self {
        ring: Ring::NEW,
        length: 0,
        board_start: 0,
        is_changed: false,
        payload: bytemuck::zeroed(),
    };

    /// Reads a puzzle's record, or else its defaults. Gives whether it had one.
    #[inline(never)]
    pub fn open(&mut self, eeprom: impl Eeprom, card: InFlash<Card>) -> bool {
        self.finish(eeprom);
        let layout = Layout {
            tag: field!(card.layout.tag).get(),
            version: field!(card.layout.version).get(),
            start: field!(card.layout.start).get(),
            slots: field!(card.layout.slots).get(),
        };
        (self.length, self.board_start) =
            (field!(card.length).get(), field!(card.board_start).get());
        let bytes = bytes_of_mut(&mut self.payload);
        let length = usize::from(self.length).min(bytes.len());
        // With no game the board is left erased, which makes the first save quick.
        bytes.fill(0xFF);
        bytes[..usize::from(self.board_start).min(SHORTEST)].fill(0);
        self.ring.start_after(1);
        self.ring.load(eeprom, layout, &mut bytes[..length])
    }

    pub fn scores(&self) -> &Scorebook {
        from_bytes(&bytes_of(&self.payload)[PROGRESS_BYTES..SHORTEST])
    }

    /// The scores, which the next save takes.
    #[inline(never)]
    pub fn edit_scores(&mut self, eeprom: impl Eeprom) -> &mut Scorebook {
        self.finish(eeprom);
        self.is_changed = true;
        self.parts().1
    }

    /// Changes a byte of the payload. No save may be under way.
    #[inline(never)]
    pub fn put(&mut self, offset: u8, byte: u8) {
        if let Some(held) = bytes_of_mut(&mut self.payload).get_mut(usize::from(offset)) {
            self.is_changed |= core::mem::replace(held, byte) != byte;
        }
    }

    #[inline(always)]
    pub fn put_on_board(&mut self, index: u8, byte: u8) {
        self.put(self.board_start + index, byte);
    }

    /// To change only with no save under way.
    pub fn parts(&mut self) -> (&mut Progress, &mut Scorebook) {
        let (progress, scores) =
            bytes_of_mut(&mut self.payload)[..SHORTEST].split_at_mut(PROGRESS_BYTES);
        (from_bytes_mut(progress), from_bytes_mut(scores))
    }

    #[inline(never)]
    pub fn board(&mut self) -> &mut [u8] {
        let bytes = bytes_of_mut(&mut self.payload);
        bytes
            .get_mut(self.board_start.into()..self.length.into())
            .unwrap_or_default()
    }

    #[inline(never)]
    pub fn start(&mut self, eeprom: impl Eeprom) {
        self.ring
            .start_saving(eeprom, used(&self.payload, self.length));
    }

    #[inline(always)]
    pub fn start_if_changed(&mut self, eeprom: impl Eeprom) {
        if core::mem::take(&mut self.is_changed) {
            self.start(eeprom);
        }
    }

    #[inline(always)]
    pub fn keep_saving(&mut self, eeprom: impl Eeprom) {
        self.ring
            .keep_saving(eeprom, used(&self.payload, self.length));
    }

    #[inline(never)]
    pub fn finish(&mut self, eeprom: impl Eeprom) {
        self.ring
            .finish_saving(eeprom, used(&self.payload, self.length));
    }
}
