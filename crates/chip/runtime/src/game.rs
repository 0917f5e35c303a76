//! What a game is.

use core::ops::Range;

use gridcade_devices::{
    chip::Eeprom,
    leds::Colour,
    store::{Layout, OVERHEAD},
};
use gridcade_rules::Direction;

use crate::{Context, Settings};

/// A game's states, and what each action does. It knows no pin, no display and no pixel.
pub trait Game {
    /// The state at power-on. Keep it all zero: anything else costs its size again in flash.
    const NEW: Self;
    /// What it keeps in EEPROM, from address 32 on.
    const RECORDS: &'static [Record] = &[];
    /// A game with no use for [`release`](Self::release) can save a little flash and time by saying so.
    const HEARS_RELEASES: bool = true;
    /// What its buttons do, in its own words.
    type Action: Copy;

    /// Begins.
    fn start(&mut self, _context: impl Context) {}

    /// Reacts to one event. It must never wait for the player.
    fn handle(&mut self, context: impl Context, event: Event<Self::Action>);

    /// A button or the stick was let go. Each press is followed by this, however busy the chip is.
    fn release(&mut self, _context: impl Context, _control: Control<Self::Action>) {}

    /// What the board's LED should show.
    fn light(&self) -> Colour {
        Colour::OFF
    }

    /// Its copy of the settings, if it has a menu for them. The shell fills it in and saves any change.
    fn settings(&mut self) -> Option<&mut Settings> {
        None
    }

    /// Whether the display and the chip may be switched off until a button is pressed. Time then stands still.
    fn is_asleep(&self) -> bool {
        false
    }

    /// Calls [`keep_saving`](crate::Saved::keep_saving) on each of its records.
    fn keep_saving(&mut self, _eeprom: impl Eeprom) {}
}

/// Something that a game reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<A> {
    /// An arrow was pressed, or the stick was pushed.
    Pushed(Direction),
    /// It is still held.
    Repeated(Direction),
    /// A button was pressed.
    Pressed(A),
    /// The knob was turned to this zone, from 0 to 4.
    Turned(u8),
    /// The [timer](Context::start_timer) ran out.
    Timer,
    /// The [clock](Context::start_clock) beat.
    Beat,
}

impl<A> Event<A> {
    /// The way that a push or its repeat points.
    #[inline(always)]
    pub fn direction(&self) -> Option<Direction> {
        match *self {
            Self::Pushed(direction) | Self::Repeated(direction) => Some(direction),
            _ => None,
        }
    }

    /// Whether the player just pressed or pushed something. A repeat is not a press.
    #[inline(always)]
    pub fn is_press(&self) -> bool {
        matches!(self, Self::Pushed(_) | Self::Pressed(_))
    }
}

/// Something that can be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control<A> {
    /// An arrow, or the stick in a direction.
    Arrow(Direction),
    /// Any other button.
    Button(A),
}

/// A record in the power-safe store.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// What it holds.
    pub name: &'static str,
    /// Where it is.
    pub layout: Layout,
    /// The size of its payload.
    pub length: usize,
}

impl Record {
    /// The record that a [`Saved<T>`](crate::Saved) makes at `layout`.
    pub const fn of<T>(name: &'static str, layout: Layout) -> Self {
        Self {
            name,
            layout,
            length: size_of::<T>(),
        }
    }

    /// Those of all its slots.
    pub const fn addresses(&self) -> Range<usize> {
        let start = self.layout.start as usize;
        start..start + self.layout.slots as usize * (self.length + OVERHEAD)
    }
}

/// The value after or before `value` in a ring of `count`, as in a menu that wraps.
pub fn cycle(value: u8, count: u8, forwards: bool) -> u8 {
    match (forwards, value) {
        (true, _) if value + 1 >= count => 0,
        (true, _) => value + 1,
        (false, 0) => count - 1,
        (false, _) => value - 1,
    }
}
