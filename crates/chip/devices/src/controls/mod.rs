//! Buttons, the stick and the knob, turned into time-stamped events.

mod analog;
mod buttons;
mod queue;
mod stick;

pub use analog::{Analog, Noise};
pub(crate) use buttons::{Debouncer, read_buttons};
pub(crate) use queue::Queue;

use crate::time::Instant;

/// Something for a console to react to. It is one byte, since the queue holds sixteen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input(u8);

impl Input {
    /// The button or the stick, to the left.
    pub const LEFT: Self = Self(0);
    /// The button or the stick, to the right.
    pub const RIGHT: Self = Self(1);
    /// The button or the stick, up.
    pub const UP: Self = Self(2);
    /// The button or the stick, down.
    pub const DOWN: Self = Self(3);
    /// Timer1 went off.
    pub const ALARM: Self = Self(12);

    const FIRST_ACTION: u8 = 4;
    const FIRST_REPEAT: u8 = 8;
    const FIRST_TIMER: u8 = 13;
    const FIRST_ZONE: u8 = 16;
    const FIRST_RELEASE: u8 = 32;

    /// One of up to four buttons that are not directions, the most used first.
    pub const fn action(number: u8) -> Self {
        assert!(number < 4);
        Self(Self::FIRST_ACTION + number)
    }

    /// One of three software timers ran out.
    pub const fn timer(number: u8) -> Self {
        Self(Self::FIRST_TIMER + number)
    }

    /// The press whose [`index`](Self::index) this is.
    pub const fn press(index: u8) -> Self {
        Self(index)
    }

    pub(crate) const fn zone(zone: u8) -> Self {
        Self(Self::FIRST_ZONE + zone)
    }

    pub(crate) const fn release(index: u8) -> Self {
        Self(Self::FIRST_RELEASE + index)
    }

    /// If this says that a control was let go, that control's press.
    pub const fn released(self) -> Option<Self> {
        match self.0.checked_sub(Self::FIRST_RELEASE) {
            Some(index) => Some(Self(index)),
            None => None,
        }
    }

    pub(crate) const fn repeated(self) -> Self {
        Self(self.0 | Self::FIRST_REPEAT)
    }

    /// For a press, its number: 0 to 3 are the directions, 4 to 7 the actions.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// For a press, its bit in a set of held controls.
    pub const fn mask(self) -> u8 {
        1 << (self.0 % 8)
    }

    /// Whether the player just pressed or pushed something. A repeat is not a press.
    pub const fn is_press(self) -> bool {
        self.0 < Self::FIRST_REPEAT
    }

    /// The direction that was pressed, or that repeated because it is held.
    pub const fn direction(self) -> Option<Self> {
        let plain = self.0 & !Self::FIRST_REPEAT;
        if plain < Self::FIRST_ACTION {
            Some(Self(plain))
        } else {
            None
        }
    }

    /// The zone, 0 to 4, that the knob was turned to.
    pub const fn knob_zone(self) -> Option<u8> {
        self.0.checked_sub(Self::FIRST_ZONE)
    }

    /// The same input from a stick that is mounted another way. The axes swap before they invert.
    #[must_use]
    pub const fn reoriented(self, swap: bool, invert_x: bool, invert_y: bool) -> Self {
        if self.direction().is_none() {
            return self;
        }
        let swapped = if swap { self.0 ^ 2 } else { self.0 };
        let inverted = if swapped & 2 == 0 { invert_x } else { invert_y };
        Self(swapped ^ inverted as u8)
    }
}

/// An input, and the tick at which it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// When.
    pub at: Instant,
    /// What.
    pub input: Input,
}
