//! What a game keeps in EEPROM: its options, its scores and its unfinished game, in one record.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use gridcade_rules::{Stored, mines, sudoku, tictactoe, top_five, twenty48};
use gridcade_runtime::{Eeprom, Layout, Record, Ring, table};

use super::{Kind, Table, Time};

const OPTION: u8 = 0x03;
const HAS_GAME: u8 = 0x04;
const HAD_HELP: u8 = 0x08;
const X_STARTED: u8 = 0x10;

/// The part of a record that is the same for every game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Progress {
    /// As the menu shows them. Only Sudoku has a second, its size.
    pub options: [u8; 2],
    /// The bits above.
    status: u8,
    pub cursor: u8,
    /// Seconds, then minutes.
    pub time: [u8; 2],
}

impl Progress {
    pub const NEW: Self = bytemuck::zeroed();

    /// Whether there is a game to resume.
    pub fn has_game(&self) -> bool {
        self.status & HAS_GAME != 0
    }

    pub fn had_help(&self) -> bool {
        self.status & HAD_HELP != 0
    }

    pub fn o_started(&self) -> bool {
        self.status & X_STARTED == 0
    }

    pub fn option(&self) -> u8 {
        self.status & OPTION
    }

    pub fn begin(&mut self) {
        self.status = !self.status & X_STARTED | HAS_GAME | self.options[0] & OPTION;
        (self.cursor, self.time) = (0, [0; 2]);
    }

    /// An undo can bring back a game that had ended. Gives whether anything changed.
    pub fn note_help(&mut self) -> bool {
        let before = self.status;
        self.status |= HAS_GAME | HAD_HELP;
        self.status != before
    }

    pub fn end(&mut self) {
        self.status &= !HAS_GAME;
    }

    pub fn time(&self) -> Time {
        Time(u16::from_le_bytes(self.time))
    }

    pub fn count_second(&mut self) {
        self.time = self.time().next().0.to_le_bytes();
    }
}

type TopFive = [u8; top_five::TABLE_BYTES];

/// For each [`Kind`], the bytes of its scores and of its board.
const SCORE_BYTES: [u8; 4] = [3 * 2, size_of::<TopFive>() as u8, 9 * 2, 3];
const BOARD_BYTES: [u8; 4] = [
    mines::Field::BYTES,
    twenty48::Game::BYTES,
    sudoku::Board::BYTES,
    tictactoe::Game::BYTES,
];
const LONGEST: usize = (SCORE_BYTES[2] + BOARD_BYTES[2]) as usize;

const fn record(kind: Kind, name: &'static str, tag: u8, start: u16, slots: u8) -> Record {
    Record {
        name,
        layout: Layout {
            tag,
            version: 1,
            start,
            slots,
        },
        length: size_of::<Progress>()
            + (SCORE_BYTES[kind as usize] + BOARD_BYTES[kind as usize]) as usize,
    }
}

/// They fill the EEPROM. Where they lie matters to the [takeover](super::takeover).
pub(super) const RECORDS: [Record; 4] = [
    record(Kind::TicTacToe, "tic-tac-toe", b'X', 19, 4),
    record(Kind::Twenty48, "2048", b'T', 115, 3),
    record(Kind::Sudoku, "sudoku", b'S', 316, 3),
    record(Kind::Mines, "minesweeper", b'W', 778, 3),
];

/// For each [`Kind`]: its tag, start, slots, length and score bytes.
const fn directory() -> [u8; 24] {
    let (mut bytes, mut kind) = ([0; 24], 0);
    while kind < 4 {
        let Record { layout, length, .. } = RECORDS[[3, 1, 2, 0][kind]];
        let [low, high] = layout.start.to_le_bytes();
        let entry = [
            layout.tag,
            low,
            high,
            layout.slots,
            length as u8,
            SCORE_BYTES[kind],
        ];
        bytes
            .split_at_mut(kind * 6)
            .1
            .split_at_mut(6)
            .0
            .copy_from_slice(&entry);
        kind += 1;
    }
    bytes
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Payload {
    pub progress: Progress,
    /// The scores, and straight after them the board.
    pub rest: [u8; LONGEST],
}

/// The record of the open game, as it was when it was last saved. Play goes on while it is written.
#[repr(C)]
pub(super) struct Save {
    pub ring: Ring,
    length: u8,
    score_bytes: u8,
    pub payload: Payload,
}

fn used(payload: &Payload, length: u8) -> &[u8] {
    &bytes_of(payload)[..usize::from(length).min(size_of::<Payload>())]
}

impl Save {
    pub const NEW: Self = Self {
        ring: Ring::NEW,
        length: 0,
        score_bytes: 0,
        payload: bytemuck::zeroed(),
    };

    /// Reads a game's record, or else its defaults. Gives whether it had one.
    #[inline(never)]
    pub fn open(&mut self, eeprom: impl Eeprom, kind: Kind) -> bool {
        self.finish(eeprom);
        let entry = table!(directory()).chunk::<6>(kind as u8);
        let start = u16::from_le_bytes([entry.get(1), entry.get(2)]);
        let layout = Layout {
            tag: entry.get(0),
            version: 1,
            start,
            slots: entry.get(3),
        };
        (self.length, self.score_bytes) = (entry.get(4), entry.get(5));
        let bytes = bytes_of_mut(&mut self.payload);
        // With no game the board is left erased, which makes the first save quick.
        bytes.fill(0xFF);
        bytes[..size_of::<Progress>() + usize::from(self.score_bytes % 64)].fill(0);
        self.ring.start_after(1);
        self.ring.load(
            eeprom,
            layout,
            &mut bytes[..usize::from(self.length).min(size_of::<Payload>())],
        )
    }

    /// The bytes that hold the board.
    #[inline(never)]
    fn board(&mut self) -> &mut [u8] {
        let end = self.length - size_of::<Progress>() as u8;
        self.payload
            .rest
            .get_mut(self.score_bytes.into()..end.into())
            .unwrap_or_default()
    }

    #[inline(always)]
    pub fn restore(&mut self, progress: &mut Progress, table: &mut Table) {
        *progress = self.payload.progress;
        if progress.has_game() && !table.restore(self.board()) {
            progress.end();
        }
    }

    #[inline(always)]
    pub fn store(&mut self, eeprom: impl Eeprom, progress: &Progress, table: &Table) {
        self.start(eeprom);
        self.payload.progress = *progress;
        if progress.has_game() {
            for (byte, index) in self.board().iter_mut().zip(0..) {
                *byte = table.stored_byte(index);
            }
        }
    }

    #[inline(never)]
    pub fn start(&mut self, eeprom: impl Eeprom) {
        self.ring
            .start_saving(eeprom, used(&self.payload, self.length));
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

    /// A time is stored one higher, so that zero means none.
    pub fn best_time(&self, index: u8) -> Option<Time> {
        u16::from_le_bytes(self.payload.rest.as_chunks().0[usize::from(index % 16)])
            .checked_sub(1)
            .map(Time)
    }

    /// Keeps a time if it is the best so far, and gives whether it is.
    #[inline(never)]
    pub fn offer_time(&mut self, index: u8, time: Time) -> bool {
        let best = &mut self.payload.rest.as_chunks_mut().0[usize::from(index % 16)];
        let is_best = time.0 < u16::from_le_bytes(*best).wrapping_sub(1);
        if is_best {
            *best = (time.0 + 1).to_le_bytes();
        }
        is_best
    }

    #[inline(never)]
    pub fn highscore(&self, place: u8) -> &[u8; 7] {
        self.payload.rest[usize::from(place.wrapping_mul(7) % 32)..]
            .first_chunk()
            .expect("the longest record is longer")
    }

    pub fn top_five_mut(&mut self) -> &mut TopFive {
        self.payload
            .rest
            .first_chunk_mut()
            .expect("the longest record is longer")
    }

    /// A letter of a name in the top five, to change before the next save.
    pub fn letter(&mut self, eeprom: impl Eeprom, place: u8, letter: u8) -> &mut u8 {
        self.finish(eeprom);
        &mut self.payload.rest[usize::from((place * 7 + letter) % 32)]
    }

    pub fn tally(&self, index: u8) -> u8 {
        self.payload.rest[usize::from(index % 4)]
    }

    pub fn add_to_tally(&mut self, index: u8) {
        self.payload.rest[usize::from(index % 4)] = self.tally(index).saturating_add(1);
    }

    pub fn clear_tally(&mut self) {
        self.payload.rest[..3].fill(0);
    }
}

#[cfg(test)]
mod tests;
