//! What has been heard.

use std::collections::VecDeque;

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
pub(crate) struct Sound {
    pub(crate) hertz: u32,
    /// The tones that began since the last `show`.
    pub(crate) begun: Vec<u32>,
    /// The latest changes, for front ends that make the sound.
    pub(crate) notes: VecDeque<Note>,
}

impl Sound {
    const MOST_BEGUN: usize = 1_000_000;
    const MOST_NOTES: usize = 256;

    pub(crate) fn set_period(&mut self, now: Cycles, period: Option<Cycles>) {
        let hertz = period.map_or(0, |period| ((1000 * MS + period / 2) / period) as u32);
        if std::mem::replace(&mut self.hertz, hertz) == hertz {
            return;
        }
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
}
