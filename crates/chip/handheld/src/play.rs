//! What any game in progress has, besides its board.

use bytemuck::{Pod, Zeroable};

use crate::{Options, Outcome, Time, Words};

// The bits of a game's status.
const LEVEL: u8 = 0x03;
const HAS_GAME: u8 = 0x04;
const HAD_HELP: u8 = 0x08;
const IS_ODD: u8 = 0x10;
const SHARE_OF_LATEST: u8 = 0xE0;

/// What the controls do on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// They are the puzzle's.
    Moving,
    /// They follow or dismiss a hint.
    Hint,
    /// They close a result.
    Result,
}

/// What a result meant for the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// Nothing.
    None,
    /// It is among them.
    NewRecord,
    /// There was a hint or an undo.
    NoRecord,
}

/// The part of a record that is the same for every puzzle.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Progress {
    /// As the menu shows them.
    pub options: Options,
    status: u8,
    cursor: u8,
    /// Seconds, then minutes.
    time: [u8; 2],
}

impl Progress {
    /// Whether there is a game to resume.
    pub fn has_game(&self) -> bool {
        self.status & HAS_GAME != 0
    }

    pub fn had_help(&self) -> bool {
        self.status & HAD_HELP != 0
    }

    /// The exclusive or of every record's share is the number of the puzzle that was played last.
    /// So any one record can change that number, and no byte of the EEPROM is needed for it.
    pub fn share_of_latest(&self) -> u8 {
        self.status >> SHARE_OF_LATEST.trailing_zeros()
    }

    /// Turns these bits of that number over.
    pub fn change_latest(&mut self, bits: u8) {
        self.status ^= bits << SHARE_OF_LATEST.trailing_zeros();
    }

    pub fn begin(&mut self) {
        let kept = (self.status ^ IS_ODD) & (IS_ODD | SHARE_OF_LATEST);
        self.status = kept | HAS_GAME | self.options.level & LEVEL;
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
}

/// The cursor, the clock and the rest of what the handheld keeps for a puzzle.
pub struct Play {
    pub(crate) progress: Progress,
    pub(crate) mode: Mode,
    /// Goes up with each move.
    pub(crate) moves: u8,
    pub(crate) outcome: Outcome,
    pub(crate) note: Note,
    pub(crate) is_result_fresh: bool,
    /// The words of the latest hint or result.
    pub(crate) news: Option<Words>,
}

impl Play {
    pub(crate) const NEW: Self = Self {
        progress: bytemuck::zeroed(),
        mode: Mode::Moving,
        moves: 0,
        outcome: Outcome::Won,
        note: Note::None,
        is_result_fresh: false,
        news: None,
    };

    /// What the controls do now.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The cell under the cursor.
    pub fn cursor(&self) -> u8 {
        self.progress.cursor
    }

    /// Moves the cursor.
    pub fn set_cursor(&mut self, cell: u8) {
        self.progress.cursor = cell;
    }

    /// Whether the cursor shows on a cell. At a result it shows on none.
    #[inline(always)]
    pub fn has_cursor_on(&self, cell: u8) -> bool {
        cell == self.cursor() && self.mode != Mode::Result
    }

    /// The level that this game began with.
    pub fn level(&self) -> u8 {
        self.progress.status & LEVEL
    }

    /// Whether this is the first game, the third and so on, for two who take turns to start.
    pub fn is_odd_game(&self) -> bool {
        self.progress.status & IS_ODD != 0
    }

    /// Whether the game has had a hint or an undo, and so can set no record.
    pub fn had_help(&self) -> bool {
        self.progress.had_help()
    }

    /// The time played.
    pub fn time(&self) -> Time {
        Time(u16::from_le_bytes(self.progress.time))
    }

    /// Moves the clock on.
    pub fn count_second(&mut self) {
        self.progress.time = self.time().next().0.to_le_bytes();
    }

    /// Sets the clock back to zero.
    pub fn restart_clock(&mut self) {
        self.progress.time = [0; 2];
    }
}

#[cfg(test)]
mod tests {
    //! The offsets and bits here are those of `docs/eeprom.md`.

    use bytemuck::bytes_of;

    use super::*;

    #[test]
    fn a_game_keeps_the_level_that_it_began_with_and_games_take_turns() {
        let mut play = Play::NEW;
        assert!(!play.progress.has_game());
        for level in 0..4 {
            (play.progress.options.level, play.progress.cursor) = (level, 7);
            play.count_second();
            play.progress.begin();
            play.progress.options.level = 3 - level;
            let is_odd = level % 2 == 0;
            let status = level + 4 + if is_odd { 16 } else { 0 };
            assert_eq!(bytes_of(&play.progress), [3 - level, 0, status, 0, 0, 0]);
            assert_eq!((play.level(), play.is_odd_game()), (level, is_odd));
            assert!(play.progress.has_game() && !play.progress.had_help());
            play.progress.note_help();
        }
    }

    #[test]
    fn help_is_news_once_and_again_if_it_brings_back_a_game_that_had_ended() {
        let mut progress = Progress::zeroed();
        progress.begin();
        assert!(progress.note_help() && !progress.note_help());
        progress.end();
        assert_eq!(progress.status, 8 + 16);
        assert!(progress.had_help() && !progress.has_game());
        assert!(progress.note_help() && progress.has_game());
    }

    #[test]
    fn the_clock_counts_every_second_up_to_99_59() {
        let mut play = Play::NEW;
        for second in 0..6100 {
            let (time, shown) = (play.time(), second.min(5999));
            assert_eq!(play.progress.time, [time.seconds(), time.minutes()]);
            assert_eq!(play.progress.time.map(u16::from), [shown % 60, shown / 60]);
            play.count_second();
        }
    }
}
