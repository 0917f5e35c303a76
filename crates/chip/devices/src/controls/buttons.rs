//! Reading and debouncing buttons.

use crate::{
    chip::{Board, Ports},
    wiring::Contact,
};

/// After a change, a button is ignored until its level has been steady for this long.
const STEADY_MS: u8 = 20;

/// The buttons that are closed right now, one bit each.
#[inline(always)]
pub(crate) fn read_buttons<C: Board + Ports>(chip: C) -> u8 {
    // Written out, so that each line compiles to a test of one fixed pin, or to nothing.
    read_button::<C, 0>(chip)
        | read_button::<C, 1>(chip)
        | read_button::<C, 2>(chip)
        | read_button::<C, 3>(chip)
        | read_button::<C, 4>(chip)
        | read_button::<C, 5>(chip)
        | read_button::<C, 6>(chip)
        | read_button::<C, 7>(chip)
}

#[inline(always)]
fn read_button<C: Board + Ports, const INDEX: u8>(chip: C) -> u8 {
    let Some(button) = (const { C::WIRING.button(INDEX) }) else {
        return 0;
    };
    let high = chip.read_port(button.pin.port) & button.pin.mask() != 0;
    if high == matches!(button.contact, Contact::ToSupply) {
        1 << INDEX
    } else {
        0
    }
}

/// Believes a change as soon as two samples agree, so that a press feels instant, and then sits
/// out the chatter that follows it.
pub(crate) struct Debouncer {
    held: u8,
    previous: u8,
    /// The buttons that are sitting out chatter.
    locked: u8,
    /// The buttons that an edge interrupt saw move since the last tick.
    moved: u8,
    steady_for: [u8; 8],
}

impl Debouncer {
    pub(crate) const NEW: Self = Self {
        held: 0,
        previous: 0,
        locked: 0,
        moved: 0,
        steady_for: [0; 8],
    };

    pub(crate) fn held(&self) -> u8 {
        self.held
    }

    pub(crate) fn is_steady(&self) -> bool {
        (self.previous ^ self.held) | self.locked | self.moved == 0
    }

    /// Takes the buttons that are closed at power-on as held, without any press.
    pub(crate) fn start_from(&mut self, closed: u8) {
        self.held = closed;
        self.previous = closed;
    }

    /// A sample from an edge interrupt: the first of the two that must agree.
    #[inline(always)]
    pub(crate) fn note_edge(&mut self, closed: u8) {
        self.moved |= closed ^ self.previous;
        self.previous = closed;
    }

    /// The tick's sample.
    #[inline(always)]
    pub(crate) fn sample(&mut self, closed: u8) {
        let disagreeing = closed ^ self.previous;
        self.previous = closed;
        let accepted = (closed ^ self.held) & !disagreeing & !self.locked;
        self.held ^= accepted;
        self.locked |= accepted;
        let restless = core::mem::take(&mut self.moved) | disagreeing | accepted;
        if self.locked == 0 {
            return;
        }
        let mut button = 1u8;
        for steady_for in &mut self.steady_for {
            *steady_for = if restless & button == 0 {
                steady_for.wrapping_add(1)
            } else {
                0
            };
            if *steady_for == STEADY_MS {
                self.locked &= !button;
            }
            button <<= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;
    use std::string::String;

    /// One character a tick: `#` is closed.
    fn debounced(samples: &str) -> String {
        let mut debouncer = Debouncer::NEW;
        let sample = |level| {
            debouncer.sample(u8::from(level == '#'));
            if debouncer.held() == 1 { '#' } else { '.' }
        };
        samples.chars().map(sample).collect()
    }

    #[test]
    fn a_press_counts_at_its_second_sample_and_a_lone_spike_never() {
        assert_eq!(debounced(".#...###"), "......##");
    }

    #[test]
    fn chatter_is_ignored_until_the_level_has_been_steady_for_20_ms() {
        assert_eq!(
            debounced("##..##......................##"),
            ".##########################..."
        );
    }
}
