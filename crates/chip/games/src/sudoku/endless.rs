//! Sudoku with a knob for the digits, one puzzle after another, from a pack if there is one.

use gridcade_runtime::{Colour, Context, Event, Game};

use super::{Sheet, pack::Deck};

const LOCKED_MS: u16 = 1000;
const SOLVED_MS: u16 = 2000;
/// Without a pack, a puzzle has from 6 to 12 blanks.
const FEWEST_BLANKS: u8 = 6;
const MOST_BLANKS: u8 = 12;

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Has the cell follow the knob, or keeps what it shows.
    Edit,
    /// Gives up, and deals another puzzle.
    Deal,
}

/// What the player is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum State {
    Moving,
    Editing,
    Solved,
}

/// The game.
pub struct Endless {
    /// What the player is doing.
    pub state: State,
    /// The digit that the knob points at.
    pub knob: u8,
    /// What the cell held before the edit.
    before_edit: u8,
    /// An edit of a given was just refused.
    is_refusing: bool,
    /// The puzzle.
    pub sheet: Sheet,
    deck: Deck,
}

impl Game for Endless {
    const NEW: Self = Self {
        state: State::Moving,
        knob: 0,
        before_edit: 0,
        is_refusing: false,
        sheet: Sheet::NEW,
        deck: Deck::NEW,
    };
    const HEARS_RELEASES: bool = false;
    type Action = Action;

    fn start(&mut self, context: impl Context) {
        // The self-test may have used up the events that told of the knob.
        self.knob = context.knob();
        self.deck.open(context.eeprom());
        self.deal(context);
    }

    #[inline(always)]
    fn handle(&mut self, context: impl Context, event: Event<Action>) {
        match (event, self.state) {
            (Event::Turned(zone), _) => self.knob = zone,
            (Event::Pressed(Action::Deal), _) | (Event::Timer, State::Solved) => self.deal(context),
            (_, State::Solved) => {}
            (Event::Timer, _) => self.is_refusing = false,
            (Event::Pressed(Action::Edit), State::Moving) => self.start_edit(context),
            (Event::Pressed(Action::Edit), State::Editing) => self.keep_edit(context),
            (Event::Pushed(direction) | Event::Repeated(direction), state) => {
                if state == State::Editing {
                    self.sheet.write(self.before_edit);
                }
                self.state = State::Moving;
                self.sheet.step(direction);
            }
            _ => {}
        }
        if self.state == State::Editing {
            self.sheet.write(self.knob);
        }
    }

    fn light(&self) -> Colour {
        if self.is_refusing || self.sheet.puzzle.has_repeat() {
            Colour::RED
        } else {
            Colour::OFF
        }
    }
}

impl Endless {
    #[inline(never)]
    fn deal(&mut self, context: impl Context) {
        context.stop_timer();
        (self.state, self.sheet.cursor, self.is_refusing) = (State::Moving, 0, false);
        context.with_rng(|rng| {
            let mut givens = [0; 16];
            if self.deck.deal(context.eeprom(), rng, &mut givens) {
                self.sheet.puzzle.load(&givens);
            } else {
                let blanks = FEWEST_BLANKS + rng.below(MOST_BLANKS - FEWEST_BLANKS + 1);
                self.sheet.puzzle.deal(rng, blanks);
            }
        });
    }

    fn start_edit(&mut self, context: impl Context) {
        if self.sheet.is_locked() {
            self.is_refusing = true;
            context.start_timer(LOCKED_MS);
        } else {
            (self.state, self.before_edit) = (State::Editing, self.sheet.digit());
        }
    }

    fn keep_edit(&mut self, context: impl Context) {
        self.state = State::Moving;
        if self.sheet.puzzle.is_solved() {
            (self.state, self.is_refusing) = (State::Solved, false);
            context.start_timer(SOLVED_MS);
        }
    }
}
