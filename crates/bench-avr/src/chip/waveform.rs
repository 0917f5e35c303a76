//! What a timer's control registers ask for.

use super::map::TimerMap;
use crate::simulator::Core;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shape {
    /// Normal and clear-on-match.
    #[default]
    Plain,
    FastPwm,
    /// Up and down, with new compare values taken at the top.
    PhaseCorrect,
    /// The same, taking them at the bottom.
    FrequencyCorrect,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Top {
    Fixed(u16),
    CompareA,
    Capture,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Clock {
    #[default]
    Stopped,
    /// The CPU's, divided by two to this power.
    Divided(u32),
    Pin {
        is_rising: bool,
    },
}

/// What a match does to a channel's pin. With PWM, the other end of the pulse does the opposite.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Action {
    #[default]
    Disconnected,
    Toggle,
    Clear,
    Set,
}

#[derive(Clone, Copy)]
pub(super) struct Waveform {
    pub shape: Shape,
    pub top: Top,
    pub clock: Clock,
    pub actions: [Action; 2],
    pub captures_rising: bool,
}

impl Default for Waveform {
    fn default() -> Self {
        Self {
            shape: Shape::Plain,
            top: Top::Fixed(u16::MAX),
            clock: Clock::Stopped,
            actions: Default::default(),
            captures_rising: false,
        }
    }
}

impl Waveform {
    pub(super) fn read(core: Core, map: &TimerMap) -> Self {
        use {Shape::*, Top::*};
        let [a, b] = map.control.map(|address| core.get(address));
        let (mode, outputs) = if map.control[0] == map.control[1] {
            (a >> 6 & 1 | a >> 2 & 2, [a >> 4, 0])
        } else {
            (a & 3 | b >> 1 & 0x0C, [a >> 6, a >> 4])
        };
        let bits = |count: u8| Fixed((1 << count) - 1);
        let (shape, top) = match (map.capture.is_some(), mode) {
            (true, 1..=3) => (PhaseCorrect, bits(7 + mode)),
            (true, 4) | (false, 2) => (Plain, CompareA),
            (true, 5..=7) => (FastPwm, bits(3 + mode)),
            (true, 8) => (FrequencyCorrect, Capture),
            (true, 9) => (FrequencyCorrect, CompareA),
            (true, 10) => (PhaseCorrect, Capture),
            (true, 11) | (false, 5) => (PhaseCorrect, CompareA),
            (true, 12) => (Plain, Capture),
            (true, 14) => (FastPwm, Capture),
            (true, 15) | (false, 7) => (FastPwm, CompareA),
            (true, _) => (Plain, Fixed(u16::MAX)),
            (false, 1) => (PhaseCorrect, bits(8)),
            (false, 3) => (FastPwm, bits(8)),
            (false, _) => (Plain, bits(8)),
        };
        let clock = match (usize::from(b & 7), map.clock_pin) {
            (0, _) => Clock::Stopped,
            (choice, None) => Clock::Divided([0, 3, 5, 6, 7, 8, 10][choice - 1]),
            (choice @ 1..=5, _) => Clock::Divided([0, 3, 6, 8, 10][choice - 1]),
            (choice, _) => Clock::Pin {
                is_rising: choice == 7,
            },
        };
        let can_toggle = |channel| shape == Plain || (channel == 0 && !matches!(top, Fixed(_)));
        let actions = std::array::from_fn(|channel| match outputs[channel] & 3 {
            1 if can_toggle(channel) => Action::Toggle,
            2 => Action::Clear,
            3 => Action::Set,
            _ => Action::Disconnected,
        });
        Self {
            shape,
            top,
            clock,
            actions,
            captures_rising: b & 0x40 != 0,
        }
    }

    pub(super) fn goes_both_ways(&self) -> bool {
        matches!(self.shape, Shape::PhaseCorrect | Shape::FrequencyCorrect)
    }

    /// The period in counts of what a channel makes, and the share of it that is high.
    pub(super) fn wave(&self, channel: usize, compare: u16, top: u16) -> Option<(u32, f64)> {
        let [compare, top] = [compare.min(top), top].map(u32::from);
        let (period, first_part) = if self.goes_both_ways() {
            (2 * top.max(1), 2 * compare)
        } else {
            (top + 1, compare + 1)
        };
        let share = f64::from(first_part) / f64::from(period);
        match self.actions[channel] {
            Action::Toggle => Some((2 * period, 0.5)),
            Action::Clear if self.shape != Shape::Plain => Some((period, share)),
            Action::Set if self.shape != Shape::Plain => Some((period, 1.0 - share)),
            _ => None,
        }
    }
}
