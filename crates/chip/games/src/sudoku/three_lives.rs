//! Sudoku at a chosen level, in which checking a grid with a repeat costs one of three lives.

use gridcade_runtime::{Colour, Context, Direction, Event, Game, Tune, cycle};

use super::{Sheet, sounds};

/// How many levels there are.
pub const LEVELS: u8 = 3;
const INTRO_MS: u16 = 3500;
const LIVES: u8 = 3;

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Steps the cell's digit.
    Step,
    /// Asks how it is going. In the menu, it starts.
    Check,
    /// Blanks the cell.
    Clear,
}

/// Which screen it is on.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum State {
    Intro,
    Menu,
    Playing,
}

/// The answer to the last press.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Message {
    None,
    Locked,
    Repeat,
    KeepGoing,
    DeadEnd,
    Won,
    Lost,
}

/// The game.
pub struct ThreeLives {
    /// Which screen it is on.
    pub state: State,
    /// What stands beside the grid until the next press.
    pub message: Message,
    /// From 0.
    pub level: u8,
    /// How many are left.
    pub lives: u8,
    /// The puzzle.
    pub sheet: Sheet,
}

impl Game for ThreeLives {
    const NEW: Self = Self {
        state: State::Intro,
        message: Message::None,
        level: 0,
        lives: 0,
        sheet: Sheet::NEW,
    };
    const HEARS_RELEASES: bool = false;
    type Action = Action;

    fn start(&mut self, context: impl Context) {
        context.play(sounds::INTRO);
        context.start_timer(INTRO_MS);
    }

    #[inline(always)]
    fn handle(&mut self, context: impl Context, event: Event<Action>) {
        if self.state == State::Intro || (self.is_over() && event.is_press()) {
            context.stop_timer();
            (self.state, self.message, self.level) = (State::Menu, Message::None, 0);
            if event.is_press() {
                context.play(sounds::TICK);
            }
        } else if self.state == State::Menu {
            self.choose_level(context, event);
        } else if !self.is_over() {
            self.message = self.act(event);
            context.play(self.message.tune());
        }
    }

    fn light(&self) -> Colour {
        match self.message {
            Message::None => Colour::OFF,
            Message::Locked => Colour::MAGENTA,
            Message::Repeat => Colour(if self.lives == 2 { 40 } else { 120 }, 0, 0),
            Message::KeepGoing if 2 * self.sheet.puzzle.blanks_left() > blanks_at(self.level) => {
                Colour::BLUE
            }
            Message::KeepGoing => Colour::TURQUOISE,
            Message::DeadEnd => Colour::YELLOW,
            Message::Won => Colour::GREEN,
            Message::Lost => Colour::RED,
        }
    }
}

/// How many blanks a level has.
pub const fn blanks_at(level: u8) -> u8 {
    6 + 3 * level
}

impl ThreeLives {
    /// Whether it is won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.message, Message::Won | Message::Lost)
    }

    fn choose_level(&mut self, context: impl Context, event: Event<Action>) {
        if event == Event::Pressed(Action::Check) {
            context.play(sounds::GOOD);
            context.with_rng(|rng| self.sheet.puzzle.deal(rng, blanks_at(self.level)));
            (self.state, self.lives, self.sheet.cursor) = (State::Playing, LIVES, 0);
        } else if let Some(way @ (Direction::Up | Direction::Down)) = event.direction() {
            context.play(sounds::TICK);
            self.level = cycle(self.level, LEVELS, way == Direction::Down);
        }
    }

    fn act(&mut self, event: Event<Action>) -> Message {
        match event {
            Event::Pressed(Action::Check) => return self.check(),
            Event::Pressed(_) if self.sheet.is_locked() => return Message::Locked,
            Event::Pressed(Action::Clear) => self.sheet.write(0),
            Event::Pressed(Action::Step) => self.sheet.write(self.sheet.digit() % 4 + 1),
            Event::Pushed(direction) | Event::Repeated(direction) => self.sheet.step(direction),
            _ => {}
        }
        Message::None
    }

    fn check(&mut self) -> Message {
        if self.sheet.puzzle.has_repeat() {
            self.lives -= 1;
            if self.lives == 0 {
                Message::Lost
            } else {
                Message::Repeat
            }
        } else if self.sheet.puzzle.blanks_left() == 0 {
            Message::Won
        } else if self.sheet.puzzle.is_dead_end() {
            Message::DeadEnd
        } else {
            Message::KeepGoing
        }
    }
}

impl Message {
    fn tune(self) -> Tune {
        match self {
            Self::None => sounds::TICK,
            Self::Locked | Self::DeadEnd => sounds::WARNING,
            Self::Repeat => sounds::ERROR,
            Self::KeepGoing => sounds::GOOD,
            Self::Won => sounds::VICTORY,
            Self::Lost => sounds::DEFEAT,
        }
    }
}
