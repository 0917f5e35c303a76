//! The rules. They know no pin and no pixel, and never wait: time arrives as an event.

use gridcade_kit::runtime::{Context, Direction, Eeprom, Event, Game, Layout, Record, Saved, tune};

/// The length of the two lanes.
pub const COLUMNS: usize = 12;
/// How far to the right the ship can go.
const FURTHEST: u8 = 5;

const SLOWEST_STEP_MS: u16 = 300;
const FASTEST_STEP_MS: u16 = 120;
const STAR_POINTS: u16 = 5;
/// A press this soon after a crash was meant for the game, and must not wipe the result.
const CRASH_MS: u16 = 600;

/// Where the best score is in EEPROM. Saves take the slots in turn, so a power cut spoils none.
const BEST: Layout = Layout {
    tag: b'J',
    version: 1,
    start: 32,
    slots: 4,
};

/// What the buttons do.
#[derive(Clone, Copy)]
pub enum Action {
    Start,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Title,
    Flying,
    Crashing,
    Over,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Thing {
    Nothing,
    Rock,
    Star,
}

/// The whole state of the game.
pub struct Flight {
    pub state: State,
    pub lanes: [[Thing; COLUMNS]; 2],
    /// Where the ship is.
    pub lane: u8,
    pub column: u8,
    pub score: u16,
    pub best: Saved<u16>,
    pub is_record: bool,
}

impl Game for Flight {
    // All zero, so that it takes no room in flash.
    const NEW: Self = Self {
        state: State::Title,
        lanes: [[Thing::Nothing; COLUMNS]; 2],
        lane: 0,
        column: 0,
        score: 0,
        best: Saved::NEW,
        is_record: false,
    };
    const RECORDS: &'static [Record] = &[Record::of::<u16>("best score", BEST)];
    type Action = Action;

    fn start(&mut self, context: impl Context) {
        self.best.load(context.eeprom(), BEST);
    }

    fn handle(&mut self, context: impl Context, event: Event<Action>) {
        match (self.state, event) {
            (State::Title | State::Over, Event::Pressed(Action::Start)) => self.take_off(context),
            (State::Flying, Event::Pushed(direction) | Event::Repeated(direction)) => {
                self.steer(direction);
                self.meet(context);
            }
            (State::Flying, Event::Timer) => {
                self.step(context);
                self.meet(context);
            }
            (State::Crashing, Event::Timer) => self.state = State::Over,
            _ => {}
        }
    }

    fn keep_saving(&mut self, eeprom: impl Eeprom) {
        self.best.keep_saving(eeprom);
    }
}

impl Flight {
    fn take_off(&mut self, context: impl Context) {
        self.lanes = Self::NEW.lanes;
        (self.state, self.lane, self.column, self.score) = (State::Flying, 0, 1, 0);
        context.play(tune!("G4:90 C5:90 E5:90 G5:180 E5:90 G5:270"));
        context.start_timer(SLOWEST_STEP_MS);
    }

    fn steer(&mut self, direction: Direction) {
        match direction {
            Direction::Up => self.lane = 0,
            Direction::Down => self.lane = 1,
            Direction::Left => self.column = self.column.saturating_sub(1),
            Direction::Right => self.column = FURTHEST.min(self.column + 1),
        }
    }

    /// Moves everything one place to the left, and perhaps brings something new in on the right.
    fn step(&mut self, context: impl Context) {
        // Two clear columns after each rock always leave a way through.
        let is_clear = |lane: &[Thing; COLUMNS]| !lane[COLUMNS - 2..].contains(&Thing::Rock);
        let has_room = self.lanes.iter().all(is_clear);
        for lane in &mut self.lanes {
            self.score = self.score.saturating_add(u16::from(lane[0] == Thing::Rock));
            lane.copy_within(1.., 0);
            lane[COLUMNS - 1] = Thing::Nothing;
        }
        let (lane, roll) = context.with_rng(|rng| (rng.below(2), rng.below(8)));
        self.lanes[usize::from(lane)][COLUMNS - 1] = match roll {
            0 => Thing::Star,
            1..5 if has_room => Thing::Rock,
            _ => Thing::Nothing,
        };
        context.start_timer(FASTEST_STEP_MS.max(SLOWEST_STEP_MS.saturating_sub(self.score)));
    }

    /// Deals with whatever is where the ship is.
    fn meet(&mut self, context: impl Context) {
        let place = &mut self.lanes[usize::from(self.lane)][usize::from(self.column)];
        match core::mem::replace(place, Thing::Nothing) {
            Thing::Nothing => {}
            Thing::Star => {
                self.score = self.score.saturating_add(STAR_POINTS);
                context.play(tune!("B5:40 E6:90"));
            }
            Thing::Rock => self.crash(context),
        }
    }

    fn crash(&mut self, context: impl Context) {
        self.state = State::Crashing;
        self.is_record = self.score > *self.best.get();
        if self.is_record {
            *self.best.edit(context.eeprom()) = self.score;
        }
        context.play(tune!("E4:120 C4:120 G3:300"));
        context.start_timer(CRASH_MS);
    }
}
