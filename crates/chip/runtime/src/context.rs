//! What a game can ask of the console around it.

use gridcade_devices::{
    chip::{Chip, Eeprom},
    tune::Tune,
};
use gridcade_rules::Rng;

use crate::system::{System, Timer};

/// Time, chance, sound and saving.
///
/// Every delay counts from the time stamp of the event being handled, so a slow chip and an instant
/// host play the same game. A context is passed by value, which costs nothing on the chip.
pub trait Context: Copy {
    /// The EEPROM, for a [`Saved`](crate::Saved) record.
    fn eeprom(self) -> impl Eeprom;

    /// Runs `draw` with the generator, which was seeded at power-on.
    fn with_rng<R>(self, draw: impl FnOnce(&mut Rng) -> R) -> R;

    /// Starts a tune in place of any other, unless the console is muted.
    fn play(self, tune: Tune);

    /// Asks for one [`Event::Timer`](crate::Event::Timer) in `ms`, up to 32,000, in place of any other.
    fn start_timer(self, ms: u16);

    /// Cancels the timer.
    fn stop_timer(self);

    /// Asks for an [`Event::Beat`](crate::Event::Beat) in `ms`, and then once in every period of the
    /// board's alarm. On a board with no alarm, this does not compile.
    fn start_clock(self, ms: u16);

    /// Stops the clock, and gives the time that was left until its next beat.
    fn stop_clock(self) -> u16;

    /// The zone that the knob is in, from 0 to 4.
    fn knob(self) -> u8;
}

/// The context of a game on a chip.
#[derive(Clone, Copy)]
pub(crate) struct OnChip<'a, C>(pub C, pub &'a System);

impl<C: Chip> Context for OnChip<'_, C> {
    #[inline(always)]
    fn eeprom(self) -> impl Eeprom {
        self.0
    }

    #[inline(always)]
    fn with_rng<R>(self, draw: impl FnOnce(&mut Rng) -> R) -> R {
        draw(&mut self.1.rng.borrow_mut())
    }

    #[inline(never)]
    fn play(self, tune: Tune) {
        let Self(chip, system) = self;
        if const { C::WIRING.buzzer().is_some() } && !system.is_muted {
            chip.with_ticker(|ticker| ticker.play(chip, tune, system.now));
        }
    }

    #[inline(always)]
    fn start_timer(self, ms: u16) {
        self.1.start_timer(Timer::Game, ms);
    }

    #[inline(always)]
    fn stop_timer(self) {
        self.1.stop_timer(Timer::Game);
    }

    fn start_clock(self, ms: u16) {
        const {
            C::WIRING
                .alarm_period_ms()
                .expect("the wiring table has no alarm")
        };
        self.1.next_beat.set(Some(self.1.now.plus(ms)));
        self.1.set_alarm(self.0);
    }

    fn stop_clock(self) -> u16 {
        self.0.set_alarm(None);
        self.1
            .next_beat
            .take()
            .map_or(0, |beat| beat.since(self.1.now) as u16)
    }

    #[inline(always)]
    fn knob(self) -> u8 {
        self.0.with_analog(|analog| analog.knob_zone)
    }
}
