//! What all the games share in play: the clock, pausing, hints, undo, results and records.

use gridcade_rules::top_five;
use gridcade_runtime::{Context, Direction, Event, cycle};

use super::{
    Action, Entry, Handheld, Kind, Screen, Table, Time,
    save::Progress,
    sounds,
    table::{Rules, each},
};

/// So that the player sees the bot's move come.
pub(super) const BOT_DELAY_MS: u16 = 300;
/// A double press cannot wipe a result.
const RESULT_MS: u16 = 500;
/// With the time that a save takes, a cut loses less than 20 s.
const SAVE_EVERY_S: u8 = 19;
/// A deal takes its slices this often, so that it lasts as long on every engine.
const DEAL_MS: u16 = 20;

/// What the controls do on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// They move the cursor, and act under it.
    Moving,
    /// They pick a digit to write.
    Digits,
    /// They pick pencil marks.
    Marks,
    /// They follow or dismiss a hint.
    Hint,
    /// They close a result.
    Result,
}

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verdict {
    Lost,
    Cleared,
    Solved,
    /// The 2048 tile, after which play goes on.
    Reached,
    XWins,
    OWins,
    Draw,
}

/// What a result meant for the records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Note {
    None,
    NewRecord,
    /// There was a hint or an undo.
    NoRecord,
}

/// What any game in progress has, besides its board.
pub struct Play {
    pub(super) progress: Progress,
    /// What the controls do.
    pub mode: Mode,
    /// The key of the digit pad, or the letter of the name.
    pub key: u8,
    /// How far tiles have slid, from 1 and below [`SLIDE_FRAMES`](super::SLIDE_FRAMES). Zero at rest.
    pub frame: u8,
    /// Goes up with each move.
    pub moves: u8,
    /// The result.
    pub verdict: Verdict,
    /// What it meant for the records.
    pub note: Note,
    /// Its place in the top five.
    pub rank: u8,
    is_result_fresh: bool,
}

impl Play {
    pub(super) const NEW: Self = Self {
        progress: Progress::NEW,
        mode: Mode::Moving,
        key: 0,
        frame: 0,
        moves: 0,
        verdict: Verdict::Lost,
        note: Note::None,
        rank: 0,
        is_result_fresh: false,
    };

    /// The cell under the cursor.
    pub fn cursor(&self) -> u8 {
        self.progress.cursor
    }

    /// The time played.
    pub fn time(&self) -> Time {
        self.progress.time()
    }

    /// The first option as it was when this game began.
    pub fn option(&self) -> u8 {
        self.progress.option()
    }

    /// Whether O made this game's first move.
    pub fn o_started(&self) -> bool {
        self.progress.o_started()
    }
}

impl Handheld {
    #[inline(always)]
    pub(super) fn new_game(&mut self, context: impl Context) {
        let Table::Sudoku(sudoku) = &mut self.table else {
            return self.begin(context);
        };
        sudoku.start_deal(context, self.play.progress.options);
        self.show(context, Screen::Dealing, Entry::NEW_GAME);
    }

    #[inline(always)]
    pub(super) fn deal(&mut self, context: impl Context) {
        context.start_timer(DEAL_MS);
        self.play.moves = self.play.moves.wrapping_add(1);
        if self.play.moves.is_multiple_of(8) {
            self.play.key = cycle(self.play.key, 3, true);
        }
        if let Table::Sudoku(sudoku) = &mut self.table
            && sudoku.deal_on()
        {
            self.begin(context);
        }
    }

    #[inline(never)]
    fn begin(&mut self, context: impl Context) {
        let last_option = self.play.option();
        self.play.progress.begin();
        (self.play.mode, self.held_ms) = (Mode::Moving, 1000);
        each!(&mut self.table, game => game.begin(context));
        if self.table.kind() == Kind::TicTacToe && self.play.option() != last_option {
            self.save_now(context);
            self.save.clear_tally();
        }
        self.note_change();
        self.show(context, Screen::Playing, Entry::CONTINUE);
    }

    #[inline(always)]
    pub(super) fn handle_in_play(&mut self, context: impl Context, event: Event<Action>) {
        let has_moved = match (self.play.mode, event) {
            (_, Event::Beat) => return self.beat(context),
            (Mode::Result, Event::Timer) => return self.play.is_result_fresh = false,
            (Mode::Result, _) if self.play.is_result_fresh => return,
            (Mode::Hint, Event::Timer) => return,
            (Mode::Hint, _) => {
                self.play.mode = Mode::Moving;
                if event != Event::Pressed(Action::Act) {
                    return;
                }
                each!(&mut self.table, game => game.follow(context, &mut self.play));
                true
            }
            // A record is entered, so its last move stands.
            (mode, Event::Pressed(Action::Pause))
                if mode != Mode::Result || self.play.note != Note::NewRecord =>
            {
                return self.pause(context);
            }
            (Mode::Result, Event::Pressed(_)) => return self.close_result(context),
            (Mode::Result, _) => return,
            _ => {
                self.note_change();
                each!(&mut self.table, game => game.act(context, &mut self.play, event))
            }
        };
        if has_moved {
            self.conclude(context);
        }
    }

    pub(super) fn pause(&mut self, context: impl Context) {
        context.play(sounds::BACK);
        if self.play.mode != Mode::Result {
            self.play.mode = Mode::Moving;
        }
        self.show(context, Screen::Paused, Entry::CONTINUE);
    }

    #[inline(always)]
    fn beat(&mut self, context: impl Context) {
        if self.play.mode != Mode::Result
            && each!(&mut self.table, game => game.beat(&mut self.play.progress))
        {
            self.note_change();
        }
        if self.unsaved_for == SAVE_EVERY_S {
            self.save_now(context);
        } else if self.unsaved_for != 0 {
            self.unsaved_for += 1;
        }
    }

    /// Gives a hint or takes a move back, if there is one. Either rules out a record.
    #[inline(always)]
    pub(super) fn assist(&mut self, context: impl Context, is_hint: bool) {
        let play = &mut self.play;
        let has_helped = if is_hint {
            play.mode != Mode::Result && each!(&mut self.table, game => game.hint(context, play))
        } else {
            each!(&mut self.table, game => game.undo(play))
        };
        if !has_helped {
            return context.play(sounds::REFUSAL);
        }
        play.mode = if is_hint { Mode::Hint } else { Mode::Moving };
        // A cut must neither hide the help nor lose a game that an undo has brought back.
        if play.progress.note_help() {
            self.save_now(context);
        }
        self.note_change();
    }

    /// Answers a move, which may have ended the game.
    #[inline(always)]
    fn conclude(&mut self, context: impl Context) {
        self.note_change();
        self.play.moves = self.play.moves.wrapping_add(1);
        let Some(verdict) = each!(&mut self.table, game => game.verdict(&self.play)) else {
            return context.play(sounds::MOVE);
        };
        let is_loss =
            verdict == Verdict::Lost || (verdict == Verdict::OWins && self.play.option() != 0);
        context.play(if is_loss {
            sounds::DEFEAT
        } else {
            sounds::VICTORY
        });
        context.start_timer(RESULT_MS);
        let play = &mut self.play;
        (play.mode, play.verdict, play.note) = (Mode::Result, verdict, Note::None);
        (play.frame, play.is_result_fresh) = (0, true);
        if verdict != Verdict::Reached {
            play.progress.end();
            self.save_now(context);
            self.play.note = if self.play.progress.had_help() {
                Note::NoRecord
            } else {
                self.record(verdict)
            };
        }
    }

    #[inline(never)]
    fn record(&mut self, verdict: Verdict) -> Note {
        let (level, time) = (self.play.option(), self.play.time());
        let is_record = match &self.table {
            Table::Mines(_) => verdict == Verdict::Cleared && self.save.offer_time(level, time),
            Table::Sudoku(sudoku) => self
                .save
                .offer_time(sudoku.board.size() as u8 * 3 + level, time),
            Table::Twenty48(twenty48) => {
                // It is entered at once, so that a cut during name entry loses only the name.
                let place =
                    top_five::enter(self.save.top_five_mut(), [b'A'; 3], twenty48.board.score);
                place.inspect(|&place| self.play.rank = place).is_some()
            }
            Table::TicTacToe(_) => {
                self.save.add_to_tally(verdict as u8 - Verdict::XWins as u8);
                false
            }
        };
        if is_record {
            Note::NewRecord
        } else {
            Note::None
        }
    }

    #[inline(always)]
    fn close_result(&mut self, context: impl Context) {
        context.play(sounds::ENTER);
        (self.play.mode, self.play.key) = (Mode::Moving, 0);
        if self.play.note == Note::NewRecord && self.table.kind() == Kind::Twenty48 {
            self.show(context, Screen::Naming, Entry::SCORES);
        } else if self.play.verdict != Verdict::Reached {
            self.show_game_menu(context);
        }
    }

    /// The name is spelt in the top five itself, and saved when it is done.
    #[inline(always)]
    pub(super) fn handle_in_naming(&mut self, context: impl Context, event: Event<Action>) {
        let Some(way) = event.direction() else {
            context.play(sounds::ENTER);
            self.save_now(context);
            return self.show(context, Screen::Scores, Entry::SCORES);
        };
        context.play(sounds::STEP);
        if matches!(way, Direction::Left | Direction::Right) {
            self.play.key = cycle(self.play.key, 3, way == Direction::Right);
        } else {
            let letter = self
                .save
                .letter(context.eeprom(), self.play.rank, self.play.key);
            *letter = b'A' + cycle(letter.wrapping_sub(b'A'), 26, way == Direction::Up);
            self.note_change();
        }
    }
}
