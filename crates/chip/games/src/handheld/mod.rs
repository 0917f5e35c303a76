//! Every game in one: a launcher, menus, hints, undo, and saves that outlast a power cut.
//!
//! [`Handheld`] has what all the games share. Only one game is in RAM at a time, on its [`Table`].

mod menu;
mod play;
mod save;
mod sleep;
mod sounds;
mod table;
mod takeover;
mod time;

use gridcade_runtime::{Context, Eeprom, Event, Game, Record, Settings};
pub use menu::Entry;
pub use play::{Mode, Note, Play, Verdict};
use save::Save;
pub use sleep::Sleepy;
pub use table::{Kind, SLIDE_FRAMES, Table, tables};
pub use time::Time;

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Enters, reveals, writes or places.
    Act,
    /// Goes back. On a board, it flags or pencils.
    Back,
    /// Opens the pause menu.
    Pause,
}

/// What is in view. The first five are menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Screen {
    Launcher,
    GameMenu,
    Paused,
    Confirming,
    Settings,
    Scores,
    Help,
    Dealing,
    Naming,
    Playing,
}

/// The game of games. Its clock beats once a second.
#[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
pub struct Handheld {
    /// What is in view.
    pub screen: Screen,
    /// Goes up with each change of screen, since one may come and go between two pictures.
    pub screens: u8,
    /// The menu's highlighted line.
    pub selected: Entry,
    /// What any game in progress has.
    pub play: Play,
    settings: Settings,
    /// What the clock had left of its second when it was held.
    held_ms: u16,
    /// Seconds since the first change that is not saved, from 1. Zero if there is none.
    unsaved_for: u8,
    save: Save,
    /// The game that was opened last.
    pub table: Table,
}

impl Game for Handheld {
    const NEW: Self = Self {
        screen: Screen::Launcher,
        screens: 0,
        selected: Entry::MINES,
        play: Play::NEW,
        settings: Settings::DEFAULT,
        held_ms: 0,
        unsaved_for: 0,
        save: Save::NEW,
        table: Table::NEW,
    };
    const RECORDS: &[Record] = &save::RECORDS;
    type Action = Action;

    fn start(&mut self, context: impl Context) {
        context.play(sounds::WELCOME);
        self.save.take_over(context.eeprom());
        context.start_clock(1000);
    }

    #[inline(always)]
    fn handle(&mut self, context: impl Context, event: Event<Action>) {
        match (self.screen, event) {
            (Screen::Playing, _) => self.handle_in_play(context, event),
            (Screen::Dealing, Event::Timer) => self.deal(context),
            (_, Event::Timer | Event::Beat) => {}
            (Screen::Naming, _) => self.handle_in_naming(context, event),
            _ => self.handle_in_menu(context, event),
        }
    }

    #[inline(always)]
    fn settings(&mut self) -> Option<&mut Settings> {
        Some(&mut self.settings)
    }

    #[inline(always)]
    fn keep_saving(&mut self, eeprom: impl Eeprom) {
        self.save.keep_saving(eeprom);
    }
}

impl Handheld {
    /// The records of the single consoles that it takes over.
    pub const TAKES_OVER: &[Record] = takeover::RECORDS;

    /// The fastest win at a level, of the size that is chosen if there are sizes.
    pub fn best_time(&self, level: u8) -> Option<Time> {
        let size = if self.table.kind() == Kind::Sudoku {
            self.play.progress.options[1]
        } else {
            0
        };
        self.save.best_time(size * 3 + level)
    }

    /// A place of 2048's top five, from 0, [as it is stored](gridcade_rules::top_five).
    pub fn highscore(&self, place: u8) -> &[u8; 7] {
        self.save.highscore(place)
    }

    /// Tic-tac-toe's wins for X, wins for O or draws, by an index from 0.
    pub fn tally(&self, index: u8) -> u8 {
        self.save.tally(index)
    }

    /// Changes screen. The game's clock runs only in play, and leaving play saves.
    #[inline(never)]
    fn show(&mut self, context: impl Context, screen: Screen, selected: Entry) {
        let left_ms = context.stop_clock();
        if self.screen == Screen::Playing {
            self.held_ms = left_ms;
            self.save_changes(context);
        }
        self.screens = self.screens.wrapping_add(1);
        (self.screen, self.selected, self.play.frame) = (screen, selected, 0);
        context.start_clock(if screen == Screen::Playing {
            self.held_ms
        } else {
            1000
        });
        // A quick deal is over before its screen is drawn.
        context.start_timer(if screen == Screen::Playing {
            play::BOT_DELAY_MS
        } else {
            0
        });
    }

    /// Shows the menu of the open game, on its first line.
    fn show_game_menu(&mut self, context: impl Context) {
        let first = if self.play.progress.has_game() {
            Entry::RESUME
        } else {
            Entry::NEW_GAME
        };
        self.show(context, Screen::GameMenu, first);
    }

    /// Puts a game on the table as it was saved, and shows its menu.
    #[inline(never)]
    fn open(&mut self, context: impl Context, kind: Kind) {
        self.save.open(context.eeprom(), kind);
        self.table.lay_out(kind);
        self.play = Play::NEW;
        self.save.restore(&mut self.play.progress, &mut self.table);
        self.held_ms = 1000;
        self.show_game_menu(context);
    }

    #[inline(never)]
    fn note_change(&mut self) {
        if self.unsaved_for == 0 {
            self.unsaved_for = 1;
        }
    }

    fn save_changes(&mut self, context: impl Context) {
        if self.unsaved_for != 0 {
            self.save_now(context);
        }
    }

    /// Starts a save. The scores may still be changed until the next event.
    #[inline(never)]
    fn save_now(&mut self, context: impl Context) {
        self.unsaved_for = 0;
        self.save
            .store(context.eeprom(), &self.play.progress, &self.table);
    }
}
