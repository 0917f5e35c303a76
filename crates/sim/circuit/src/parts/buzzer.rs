//! A passive buzzer with a coil.

use std::collections::VecDeque;

use super::Faults;
use crate::{CYCLES_PER_MS as MS, Cycles};

/// A change in what the buzzer sounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// When, since the run began.
    pub at_ms: f64,
    /// The new frequency, or zero for silence.
    pub hertz: u32,
}

#[derive(Default)]
pub(crate) struct Buzzer {
    pub(crate) hertz: u32,
    /// The tones that began since the last `show`.
    pub(crate) begun: Vec<u32>,
    /// The latest changes, for front ends that make the sound.
    pub(crate) notes: VecDeque<Note>,
    high_since: Option<Cycles>,
}

impl Buzzer {
    const MOST_BEGUN: usize = 1_000_000;
    const MOST_NOTES: usize = 256;

    pub(crate) fn set_period(&mut self, now: Cycles, period: Option<u32>) {
        let hertz = period.map_or(0, |period| (16_000_000 + period / 2) / period);
        if std::mem::replace(&mut self.hertz, hertz) == hertz {
            return;
        }
        self.high_since = self.high_since.map(|_| now);
        if hertz != 0 && self.begun.len() < Self::MOST_BEGUN {
            self.begun.push(hertz);
        }
        if self.notes.len() == Self::MOST_NOTES {
            self.notes.pop_front();
        }
        self.notes.push_back(Note {
            at_ms: now as f64 / MS as f64,
            hertz,
        });
    }

    /// More edges have been counted, so the tone that is sounding is known more closely.
    pub(crate) fn refine(&mut self, hertz: u64) {
        let (rough, hertz) = (self.hertz, hertz as u32);
        self.hertz = hertz;
        let noted = self.notes.back_mut().map(|note| &mut note.hertz);
        for latest in [self.begun.last_mut(), noted].into_iter().flatten() {
            if *latest == rough {
                *latest = hertz;
            }
        }
    }

    /// The level that the pin has when no timer drives it.
    pub(crate) fn set_level(&mut self, now: Cycles, is_high: bool) {
        self.high_since = is_high.then(|| self.high_since.unwrap_or(now));
    }

    pub(crate) fn check(&self, now: Cycles, faults: &mut Faults) {
        if self.hertz == 0 && self.high_since.is_some_and(|since| now > since + 10 * MS) {
            faults.report(
                "buzzer",
                "its pin was left high, with a steady current in the coil",
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parts::assert_objects;

    #[test]
    fn a_driver_that_stops_the_timer_with_the_pin_high_is_caught() {
        let (mut buzzer, mut faults) = (Buzzer::default(), Faults::default());
        buzzer.set_period(0, Some(16_000));
        buzzer.set_level(0, true);
        buzzer.check(50 * MS, &mut faults);
        assert_eq!((faults.take(), &buzzer.begun), (vec![], &vec![1000]));
        buzzer.set_period(50 * MS, None);
        buzzer.check(70 * MS, &mut faults);
        assert_objects(&mut faults, "left high");
    }
}
