//! Events on their way from the interrupts to the main loop.

use super::{Event, Input};
use crate::time::Instant;

/// A second of frantic pressing, which is longer than a console is ever busy.
const CAPACITY: u8 = 16;

pub(crate) struct Queue {
    first: u8,
    length: u8,
    /// Apart, because indexing by three bytes costs the chip a multiplication.
    times: [Instant; CAPACITY as usize],
    inputs: [Input; CAPACITY as usize],
}

impl Queue {
    pub(crate) const NEW: Self = Self {
        first: 0,
        length: 0,
        times: [Instant::POWER_ON; CAPACITY as usize],
        inputs: [Input::LEFT; CAPACITY as usize],
    };

    /// Repeats are only queued while this holds, so that they never crowd out a real press.
    pub(crate) fn has_room_to_spare(&self) -> bool {
        self.length < CAPACITY / 2
    }

    pub(crate) fn push(&mut self, event: Event) {
        if self.length < CAPACITY {
            let last = usize::from((self.first + self.length) % CAPACITY);
            (self.times[last], self.inputs[last]) = (event.at, event.input);
            self.length += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<Event> {
        let first = usize::from(self.first % CAPACITY);
        (self.length > 0).then(|| Event {
            at: self.times[first],
            input: self.inputs[first],
        })
    }

    /// Drops the event that `peek` gave.
    pub(crate) fn advance(&mut self) {
        self.first = (self.first + 1) % CAPACITY;
        self.length -= 1;
    }
}
