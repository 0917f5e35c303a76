//! 2048 against the clock, with a table of highscores.

pub(crate) mod saves;
mod sounds;

use gridcade_rules::twenty48;
use gridcade_runtime::{Colour, Context, Direction, Eeprom, Event, Game, Record, cycle};
use saves::Saves;

/// Time costs points this often. The board's clock must beat at this period.
const CHARGE_MS: u16 = 3000;
/// A win or a loss is shown for three seconds: first over the board, then with the score.
const ENDING_BEAT_MS: u16 = 250;
/// How many beats that is.
pub const ENDING_BEATS: u8 = 12;

// The LED's colours, as bits.
const RED: u8 = 1;
const GREEN: u8 = 2;
const BLUE: u8 = 4;
const WHITE: u8 = RED | GREEN | BLUE;

// The menu's entries.
const START: u8 = 0;
const HIGHSCORES: u8 = 1;

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Enters, resumes or records.
    Continue,
    /// Holds the clock and saves. After a win, it plays on.
    Pause,
    /// Returns to the menu.
    Quit,
}

/// Which screen it is on.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum State {
    Menu,
    Highscores,
    Playing,
    Paused,
    Won,
    Lost,
    Naming,
}

/// The game.
pub struct Twenty48 {
    /// Which screen it is on.
    pub state: State,
    /// The menu's entry, the name's letter, or the beat of an ending.
    pub place: u8,
    /// The colour of the last move.
    move_colour: u8,
    is_demo: bool,
    /// The win has been celebrated, and play went on.
    is_past_2048: bool,
    /// This is the game that was paused last, so its end is the end of that save.
    is_saved: bool,
    /// The name being spelt.
    pub name: [u8; 3],
    /// What the clock had left when it was held.
    held_ms: u16,
    /// The tiles and the score.
    pub game: twenty48::Game,
    saves: Saves,
}

impl Game for Twenty48 {
    const NEW: Self = Self {
        state: State::Menu,
        place: 0,
        move_colour: 0,
        is_demo: false,
        is_past_2048: false,
        is_saved: false,
        name: [0; 3],
        held_ms: 0,
        game: twenty48::Game::NEW,
        saves: Saves::NEW,
    };
    const RECORDS: &[Record] = saves::RECORDS;
    const HEARS_RELEASES: bool = false;
    type Action = Action;

    fn start(&mut self, context: impl Context) {
        self.saves.load(context.eeprom());
    }

    #[inline(always)]
    fn handle(&mut self, context: impl Context, event: Event<Action>) {
        const TIMER: Event<Action> = Event::Timer;
        const CONTINUE: Event<Action> = Event::Pressed(Action::Continue);
        const PAUSE: Event<Action> = Event::Pressed(Action::Pause);
        const QUIT: Event<Action> = Event::Pressed(Action::Quit);
        if let Some(direction) = event.direction() {
            match self.state {
                State::Playing if event.is_press() => self.push(context, direction),
                State::Naming if !self.would_rank() => {}
                State::Menu | State::Naming => self.select(context, direction),
                _ => {}
            }
            return;
        }
        let next = match (self.state, event) {
            (_, Event::Beat) => return self.game.charge_for_time(),
            (State::Playing | State::Paused | State::Lost, QUIT) if self.is_past_2048 => {
                State::Naming
            }
            (State::Won | State::Naming, QUIT) if !self.is_past_2048 => {
                self.end_game(context);
                State::Menu
            }
            (_, QUIT) | (State::Highscores, CONTINUE) => State::Menu,
            (State::Menu, CONTINUE) => self.choose(context),
            (State::Playing, PAUSE) => State::Paused,
            (State::Paused, CONTINUE) => State::Playing,
            (State::Won | State::Lost, TIMER) if self.place + 1 < ENDING_BEATS => {
                self.place += 1;
                return context.start_timer(ENDING_BEAT_MS);
            }
            (State::Won | State::Lost, TIMER | CONTINUE) if self.game.has_won() => State::Naming,
            (State::Lost, TIMER | CONTINUE) => State::Menu,
            (State::Naming, CONTINUE) => {
                self.saves
                    .record(context.eeprom(), self.name, self.game.score);
                self.end_game(context);
                State::Menu
            }
            (State::Naming, PAUSE) if self.game.can_move() => State::Playing,
            _ => return,
        };
        if event.is_press() {
            context.play(if event == CONTINUE {
                sounds::ENTER
            } else {
                sounds::BACK
            });
        }
        self.enter(context, next);
    }

    fn light(&self) -> Colour {
        Colour::from_bits(match self.state {
            State::Menu if self.place == START => WHITE,
            State::Menu if self.place != HIGHSCORES => RED | GREEN,
            State::Menu | State::Highscores => GREEN | BLUE,
            State::Playing => self.move_colour,
            State::Paused => BLUE,
            State::Won => self.place % 4 + GREEN,
            State::Lost => RED,
            State::Naming => GREEN,
        })
    }

    #[inline(always)]
    fn keep_saving(&mut self, eeprom: impl Eeprom) {
        self.saves.keep_saving(eeprom);
    }
}

impl Twenty48 {
    /// Has the next game start with two 1024 tiles.
    pub fn ask_for_demo(&mut self) {
        self.is_demo = true;
    }

    /// The name and score at a place of the top five, from 0.
    pub fn highscore(&self, place: u8) -> Option<([u8; 3], u32)> {
        self.saves.highscore(place)
    }

    /// Whether this game's score is good enough for the top five.
    pub fn would_rank(&self) -> bool {
        self.saves.would_rank(self.game.score)
    }

    /// Changes state. The clock runs only in play, and a pause is saved.
    #[inline(never)]
    fn enter(&mut self, context: impl Context, next: State) {
        if self.state == State::Playing {
            self.held_ms = context.stop_clock();
        }
        context.stop_timer();
        (self.state, self.place, self.move_colour) = (next, 0, 0);
        match next {
            State::Playing => {
                self.is_past_2048 = self.game.has_won();
                context.start_clock(self.held_ms);
            }
            State::Paused => {
                self.is_saved = true;
                self.saves
                    .save_game(context.eeprom(), &self.game, self.held_ms);
            }
            State::Won | State::Lost => context.start_timer(ENDING_BEAT_MS),
            State::Naming => self.name = [b'A'; 3],
            State::Menu | State::Highscores => {}
        }
    }

    fn end_game(&mut self, context: impl Context) {
        if core::mem::take(&mut self.is_saved) {
            self.saves.drop_game(context.eeprom());
        }
    }

    /// How many entries the menu has. The third resumes the paused game.
    pub fn menu_entries(&self) -> u8 {
        2 + u8::from(self.saves.has_game())
    }

    fn choose(&mut self, context: impl Context) -> State {
        match self.place {
            HIGHSCORES => return State::Highscores,
            START => {
                if core::mem::take(&mut self.is_demo) {
                    self.game.start_demo();
                } else {
                    context.with_rng(|rng| self.game.start(rng));
                }
                self.held_ms = CHARGE_MS;
            }
            _ => self.held_ms = self.saves.restore_game(&mut self.game),
        }
        self.is_saved = self.place != START;
        State::Playing
    }

    fn select(&mut self, context: impl Context, direction: Direction) {
        context.play(sounds::SELECT);
        let onwards = matches!(direction, Direction::Right | Direction::Down);
        if self.state == State::Menu {
            self.place = cycle(self.place, self.menu_entries(), onwards);
        } else if matches!(direction, Direction::Left | Direction::Right) {
            self.place = cycle(self.place, 3, onwards);
        } else if let Some(letter) = self.name.get_mut(usize::from(self.place)) {
            *letter = b'A' + cycle(*letter - b'A', 26, !onwards);
        }
    }

    fn push(&mut self, context: impl Context, direction: Direction) {
        if !context.with_rng(|rng| self.game.push(direction, rng)) {
            return;
        }
        // Green, yellow, blue and magenta.
        self.move_colour = GREEN + direction as u8;
        if !self.is_past_2048 && self.game.has_won() {
            context.play(sounds::VICTORY);
            self.enter(context, State::Won);
        } else if self.game.can_move() {
            context.play(sounds::slide(direction));
        } else {
            context.play(sounds::DEFEAT);
            self.end_game(context);
            self.enter(context, State::Lost);
        }
    }
}
