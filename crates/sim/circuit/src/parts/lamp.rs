//! An LED as the eye takes it in: over time.

use std::collections::VecDeque;

use crate::{CYCLES_PER_MS as MS, Cycles};

const GLANCE: Cycles = 20 * MS;
const STARE: Cycles = 600 * MS;
const DARK: [u8; 3] = [0; 3];

pub(crate) struct Lamp {
    /// Each colour and when it began, back to the one that was showing a stare ago.
    history: VecDeque<(Cycles, [u8; 3])>,
    /// Changes count from the start of the step that they fall in.
    step: Cycles,
}

impl Lamp {
    /// For an LED that changes only at a tick, so that both engines give the same average.
    pub(crate) fn new() -> Self {
        Self::with_step(MS)
    }

    pub(crate) fn with_step(step: Cycles) -> Self {
        Self {
            step,
            history: VecDeque::from([(0, DARK)]),
        }
    }

    /// Gives whether that is a change.
    pub(crate) fn set(&mut self, now: Cycles, colour: [u8; 3]) -> bool {
        if self
            .history
            .back()
            .is_some_and(|&(_, current)| current == colour)
        {
            return false;
        }
        while self
            .history
            .get(1)
            .is_some_and(|&(began, _)| began + STARE < now)
        {
            self.history.pop_front();
        }
        let began = now - now % self.step;
        self.history.pop_back_if(|&mut (last, _)| last == began);
        self.history.push_back((began, colour));
        true
    }

    /// The colours of the last `window`, latest first, with how long each showed.
    fn recent(&self, now: Cycles, window: Cycles) -> impl Iterator<Item = (Cycles, [u8; 3])> {
        let (start, mut end) = (now.saturating_sub(window), now);
        let spells = self.history.iter().rev().map(move |&(began, colour)| {
            let began = began.clamp(start, end);
            (std::mem::replace(&mut end, began) - began, colour)
        });
        spells.filter(|&(length, _)| length > 0)
    }

    /// Its colour, averaged over the last 20 ms.
    pub(crate) fn colour(&self, now: Cycles) -> [u8; 3] {
        std::array::from_fn(|channel| {
            let light: u64 = self
                .recent(now, GLANCE)
                .map(|(length, colour)| length * u64::from(colour[channel]))
                .sum();
            ((light + GLANCE / 2) / GLANCE) as u8
        })
    }

    /// `R` or `G` if it was steady for the last 600 ms, `r` or `g` if it was only lit at times.
    pub(crate) fn symbol(&self, now: Cycles) -> char {
        let colours = || self.recent(now, STARE).map(|(_, colour)| colour);
        let Some(latest) = colours().find(|&colour| colour != DARK) else {
            return '.';
        };
        let letter = if latest[0] > 0 { 'r' } else { 'g' };
        if colours().all(|colour| colour == latest) {
            letter.to_ascii_uppercase()
        } else {
            letter
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fast_red_and_green_blend_and_a_slow_change_is_a_blink() {
        let mut lamp = Lamp::new();
        for step in 0..10 {
            lamp.set(
                step * 5 * MS,
                if step % 2 == 0 {
                    [255, 0, 0]
                } else {
                    [0, 255, 0]
                },
            );
        }
        assert_eq!(lamp.colour(50 * MS), [128, 128, 0]);
        assert_eq!([640, 650].map(|ms| lamp.symbol(ms * MS)), ['g', 'G']);
        lamp.set(700 * MS, DARK);
        assert_eq!([1290, 1310].map(|ms| lamp.symbol(ms * MS)), ['g', '.']);
    }
}
