//! Minesweeper against the clock, with boards that never need a guess.

pub(crate) mod sounds;

use bytemuck::{Pod, Zeroable};
use gridcade_rules::mines::{COLUMNS, Field, Level, Phase, ROWS};
use gridcade_runtime::{Buffered, Context, Eeprom, Event, Game, Layout, Record, cycle};

pub(crate) const TIME_LIMIT_S: u16 = 300;
pub(crate) const BEST_TIMES: Layout = Layout {
    tag: b'M',
    version: 1,
    start: 32,
    slots: 64,
};

/// What is kept in EEPROM.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(crate) struct BestTimes {
    pub(crate) level: u8,
    /// For each level the seconds left at its fastest win, or zero.
    pub(crate) seconds_left: [u16; 3],
}

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Opens the tile, or the neighbours of a number that has its flags.
    Reveal,
    /// Sets or lifts a flag. Before the first reveal, it steps the level.
    Flag,
    /// Starts again.
    NewGame,
}

/// The game. Its clock beats once a second.
pub struct Mines {
    /// The cell under the cursor.
    pub cursor: u8,
    /// What the clock shows.
    pub seconds_left: u16,
    /// Goes up with each change to the field, which spares a view from comparing 128 tiles.
    pub revision: u8,
    records: Buffered<BestTimes>,
    /// The minefield.
    pub field: Field,
}

impl Game for Mines {
    const NEW: Self = Self {
        cursor: 0,
        seconds_left: 0,
        revision: 0,
        records: Buffered::NEW,
        field: Field::NEW,
    };
    const RECORDS: &[Record] = &[Record::of::<BestTimes>("level and best times", BEST_TIMES)];
    const HEARS_RELEASES: bool = false;
    type Action = Action;

    fn start(&mut self, context: impl Context) {
        self.records.load(context.eeprom(), BEST_TIMES);
        self.new_game(context);
    }

    #[inline(always)]
    fn handle(&mut self, context: impl Context, event: Event<Action>) {
        match (event, self.field.phase()) {
            (Event::Pressed(Action::NewGame), _) => self.new_game(context),
            (_, Phase::Won | Phase::Lost) => {}
            (Event::Beat, _) => self.count_down(context),
            (Event::Pressed(Action::Reveal), _) => self.reveal(context),
            (Event::Pressed(Action::Flag), Phase::Fresh) => self.next_level(context),
            (Event::Pressed(Action::Flag), Phase::Playing) => self.flag(context),
            _ => {
                if let Some(direction) = event.direction() {
                    self.cursor = direction.step(self.cursor, COLUMNS, ROWS);
                }
            }
        }
    }

    #[inline(always)]
    fn keep_saving(&mut self, eeprom: impl Eeprom) {
        self.records.keep_saving(eeprom);
    }
}

impl Mines {
    /// The level that is being played.
    pub fn level(&self) -> Level {
        match self.records.get().level {
            0 => Level::Easy,
            1 => Level::Normal,
            _ => Level::Hard,
        }
    }

    /// How many seconds this level's fastest win took.
    pub fn best_time(&self) -> Option<u16> {
        let left = self.best_seconds_left();
        (left != 0).then(|| TIME_LIMIT_S - left)
    }

    fn best_seconds_left(&self) -> u16 {
        self.records.get().seconds_left[self.level() as usize].min(TIME_LIMIT_S)
    }

    fn note_change(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    fn new_game(&mut self, context: impl Context) {
        context.play(sounds::NEW_GAME);
        context.stop_clock();
        self.field.clear();
        (self.cursor, self.seconds_left) = (0, TIME_LIMIT_S);
        self.note_change();
    }

    fn next_level(&mut self, context: impl Context) {
        context.play(sounds::LEVEL);
        self.records.edit(context.eeprom()).level = cycle(self.level() as u8, 3, true);
        self.note_change();
    }

    fn flag(&mut self, context: impl Context) {
        if self.field.toggle_flag(self.cursor) {
            context.play(sounds::FLAG);
            self.note_change();
        }
    }

    fn reveal(&mut self, context: impl Context) {
        if self.field.phase() == Phase::Fresh {
            context.start_clock(1000);
            context.with_rng(|rng| self.field.lay(self.cursor, self.level(), rng));
        }
        if self.field.reveal(self.cursor) {
            self.conclude(context);
        }
    }

    fn count_down(&mut self, context: impl Context) {
        self.seconds_left -= 1;
        if self.seconds_left == 0 {
            self.field.time_out();
            self.conclude(context);
        }
    }

    /// Answers a change to the field, which may have ended the game.
    fn conclude(&mut self, context: impl Context) {
        self.note_change();
        let tune = match self.field.phase() {
            Phase::Won => sounds::VICTORY,
            Phase::Lost => sounds::DEFEAT,
            _ => return context.play(sounds::REVEAL),
        };
        context.play(tune);
        context.stop_clock();
        if self.field.phase() == Phase::Won && self.seconds_left > self.best_seconds_left() {
            let level = self.level() as usize;
            self.records.edit(context.eeprom()).seconds_left[level] = self.seconds_left;
        }
    }
}
