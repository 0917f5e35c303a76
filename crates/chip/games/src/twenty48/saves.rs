//! What 2048 keeps in EEPROM: the top five, and a paused game.

use bytemuck::{Pod, Zeroable};
use gridcade_rules::{
    top_five,
    twenty48::{Game, MAX_EXPONENT},
};
use gridcade_runtime::{Buffered, Eeprom, Layout, Record, Saved};

use super::CHARGE_MS;

pub(super) const RECORDS: &[Record] = &[
    Record::of::<TopFive>("top five", SCORES),
    Record::of::<PausedGame>("paused game", PAUSED),
];
pub(crate) const SCORES: Layout = Layout {
    tag: b'H',
    version: 1,
    start: 32,
    slots: 2,
};
/// It is written far more often than the scores, so it has most of the EEPROM to wear out.
const PAUSED: Layout = Layout {
    tag: b'G',
    version: 1,
    start: 128,
    slots: 32,
};

/// The rules work on it where it lies.
pub(crate) type TopFive = [u8; top_five::TABLE_BYTES];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct PausedGame {
    tiles: [u8; 16],
    score: u32,
    /// Until time next costs points. A running clock always has some left, so zero means no game.
    clock_ms: u16,
}

pub(super) struct Saves {
    scores: Saved<TopFive>,
    /// A second pause can come before the first is written.
    paused: Buffered<PausedGame>,
}

impl Saves {
    pub(super) const NEW: Self = Self {
        scores: Saved::NEW,
        paused: Buffered::NEW,
    };

    pub(super) fn load(&mut self, eeprom: impl Eeprom) {
        self.scores.load(eeprom, SCORES);
        self.paused.load(eeprom, PAUSED);
    }

    #[inline(always)]
    pub(super) fn keep_saving(&mut self, eeprom: impl Eeprom) {
        self.scores.keep_saving(eeprom);
        self.paused.keep_saving(eeprom);
    }

    pub(super) fn highscore(&self, place: u8) -> Option<([u8; 3], u32)> {
        top_five::entry(self.scores.get(), place)
    }

    #[inline(never)]
    pub(super) fn would_rank(&self, score: u32) -> bool {
        self.highscore(4).is_none_or(|(_, lowest)| score > lowest)
    }

    pub(super) fn record(&mut self, eeprom: impl Eeprom, name: [u8; 3], score: u32) {
        if self.would_rank(score) {
            top_five::record(self.scores.edit(eeprom), name, score);
        }
    }

    pub(super) fn has_game(&self) -> bool {
        self.paused.get().clock_ms != 0
    }

    pub(super) fn save_game(&mut self, eeprom: impl Eeprom, game: &Game, clock_ms: u16) {
        let record = self.paused.edit(eeprom);
        record.tiles = game.tiles;
        (record.score, record.clock_ms) = (game.score, clock_ms);
    }

    /// Gives the time that was left on the clock.
    pub(super) fn restore_game(&self, game: &mut Game) -> u16 {
        let record = self.paused.get();
        for (tile, saved) in game.tiles.iter_mut().zip(&record.tiles) {
            *tile = (*saved).min(MAX_EXPONENT);
        }
        game.score = record.score;
        record.clock_ms.min(CHARGE_MS)
    }

    pub(super) fn drop_game(&mut self, eeprom: impl Eeprom) {
        *self.paused.edit(eeprom) = PausedGame::zeroed();
    }
}

#[cfg(test)]
mod tests;
