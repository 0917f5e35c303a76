//! What every console has besides its game: a sense of time, timers and chance.

use core::cell::{Cell, RefCell};

use gridcade_devices::{chip::Chip, controls::Input, time::Instant};
use gridcade_rules::Rng;

/// A software timer. When it runs out, the program handles its [`input`](Self::input).
#[derive(Clone, Copy)]
pub(crate) enum Timer {
    Game,
    Display,
}

impl Timer {
    pub(crate) const fn input(self) -> Input {
        Input::timer(self as u8)
    }
}

/// The game's clock beat.
pub(crate) const BEAT: Input = Input::timer(2);

/// The state behind a [`Context`](crate::Context).
pub struct System {
    /// The time stamp of the event being handled, which may be well before the latest tick.
    pub(crate) now: Instant,
    pub(crate) is_muted: bool,
    pub(crate) rng: RefCell<Rng>,
    pub(crate) next_beat: Cell<Option<Instant>>,
    timers: [Cell<Option<Instant>>; 2],
}

impl System {
    pub(crate) const fn new() -> Self {
        Self {
            now: Instant::POWER_ON,
            is_muted: false,
            rng: RefCell::new(Rng::NEW),
            next_beat: Cell::new(None),
            timers: [Cell::new(None), Cell::new(None)],
        }
    }

    #[inline(always)]
    pub(crate) fn start_timer(&self, timer: Timer, ms: u16) {
        self.timers[timer as usize].set(Some(self.now.plus(ms)));
    }

    pub(crate) fn stop_timer(&self, timer: Timer) {
        self.timers[timer as usize].set(None);
    }

    /// Takes the first timer to run out by `horizon`, and moves `now` to that moment.
    #[inline(always)]
    pub(crate) fn take_timer(&mut self, mut horizon: Instant) -> Option<Input> {
        // This runs at every tick, and a loop or a closure would make it three times as slow.
        let display = self.due_by(Timer::Display, horizon);
        horizon = display.unwrap_or(horizon);
        if let Some(due) = self.due_by(Timer::Game, horizon) {
            self.now = due;
            self.stop_timer(Timer::Game);
            return Some(Timer::Game.input());
        }
        self.now = display?;
        self.stop_timer(Timer::Display);
        Some(Timer::Display.input())
    }

    #[inline(always)]
    fn due_by(&self, timer: Timer, horizon: Instant) -> Option<Instant> {
        let due = self.timers[timer as usize].get()?;
        horizon.has_reached(due).then_some(due)
    }

    /// Takes one beat of the clock that fell by `now`.
    ///
    /// Timer1 wakes the game for each beat, but the beat's time stamp is what counts. So a beat and
    /// a press are taken in their true order even when the chip gets to both of them late.
    #[inline(always)]
    pub(crate) fn take_beat(&self, period_ms: u16) -> bool {
        let fallen = self
            .next_beat
            .get()
            .filter(|&beat| self.now.has_reached(beat));
        fallen
            .inspect(|beat| self.next_beat.set(Some(beat.plus(period_ms))))
            .is_some()
    }

    #[inline(never)]
    pub(crate) fn set_alarm(&self, chip: impl Chip) {
        if let Some(beat) = self.next_beat.get() {
            let left = beat.since(chip.with_ticker(|ticker| ticker.now())).max(0);
            // One more, because Timer1's prescaler is not in step with the tick.
            chip.set_alarm(Some(left as u16 + 1));
        }
    }
}
