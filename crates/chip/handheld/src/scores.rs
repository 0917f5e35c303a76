//! What is kept of finished games.

use bytemuck::{Pod, Zeroable};
use gridcade_rules::top_five::TABLE_BYTES;

use crate::{Choice, Options, Outcome, Time};

/// The kinds of score page.
#[derive(Clone, Copy)]
pub enum Scores {
    /// The fastest win at each level, of each size.
    BestTimes,
    /// The five highest [scores](crate::Puzzle::score), with names.
    TopFive,
    /// How many games were won, lost and drawn since the level was last changed. The choice's
    /// three values name those, and its own name is not shown.
    Tally(Choice),
}

/// A puzzle's scores, as they are stored. Only as many bytes as its [`Scores`] take are its own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Scorebook([u8; TABLE_BYTES]);

impl Scorebook {
    /// A time is stored one higher, so that zero means none.
    pub(crate) fn best_time(&self, index: u8) -> Option<Time> {
        let stored = self.0.as_chunks().0[usize::from(index % 16)];
        u16::from_le_bytes(stored).checked_sub(1).map(Time)
    }

    /// Keeps a time if it is the best so far, and gives whether it is. Times go by size, then by level.
    #[inline(never)]
    pub fn offer_time(&mut self, index: u8, time: Time) -> bool {
        let best = &mut self.0.as_chunks_mut().0[usize::from(index % 16)];
        let is_best = time.0 < u16::from_le_bytes(*best).wrapping_sub(1);
        if is_best {
            *best = (time.0 + 1).to_le_bytes();
        }
        is_best
    }

    /// The [top five](gridcade_rules::top_five).
    pub fn top_five(&mut self) -> &mut [u8; TABLE_BYTES] {
        &mut self.0
    }

    /// The first score of the top five, or zero.
    pub fn best(&self) -> u32 {
        let [_, _, _, score @ ..] = *self.entry(0);
        u32::from_le_bytes(score)
    }

    /// A place of the top five, from 0.
    #[inline(never)]
    pub(crate) fn entry(&self, place: u8) -> &[u8; 7] {
        &self.0.as_chunks().0[usize::from(place)]
    }

    pub(crate) fn letter(&mut self, place: u8, letter: u8) -> &mut u8 {
        &mut self.0[usize::from((place * 7 + letter) % 32)]
    }

    /// The games that were won, lost and drawn.
    pub fn tally(&self) -> &[u8; 3] {
        self.0.first_chunk().expect("the top five are longer")
    }

    pub(crate) fn add_to_tally(&mut self, outcome: Outcome) {
        let count = &mut self.0[match outcome {
            Outcome::Won => 0,
            Outcome::Drawn => 2,
            _ => 1,
        }];
        *count = count.saturating_add(1);
    }

    pub(crate) fn clear_tally(&mut self) {
        self.0[..3].fill(0);
    }
}

/// Where the best time of a level and a size is.
pub(crate) fn time_index(options: Options, levels: u8) -> u8 {
    options
        .size
        .wrapping_mul(levels)
        .wrapping_add(options.level)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(minutes: u8, seconds: u8) -> Time {
        Time(u16::from_le_bytes([seconds, minutes]))
    }

    #[test]
    fn only_a_faster_time_replaces_the_best_of_its_own_level() {
        let mut scores = Scorebook::zeroed();
        for index in 0..16 {
            assert_eq!(scores.best_time(index), None);
            let offers = [(99, 59), (index, 1), (index, 1), (index, 2), (index, 0)];
            let taken = offers.map(|(m, s)| scores.offer_time(index, time(m, s)));
            assert_eq!(taken, [true, true, false, false, true]);
        }
        assert_eq!(scores.0[..4], [1, 0, 1, 1]);
        assert!((0..16).all(|index| scores.best_time(index) == Some(time(index, 0))));
    }

    #[test]
    fn a_letter_changes_in_its_own_place() {
        let mut scores = Scorebook::zeroed();
        for (place, score) in (0..5).zip([50, 40, 30, 20, 10]) {
            gridcade_rules::top_five::enter(scores.top_five(), *b"AAA", score);
            *scores.letter(place, place % 3) = b'Z';
            let mut entry = [b'A', b'A', b'A', score as u8, 0, 0, 0];
            entry[usize::from(place % 3)] = b'Z';
            assert_eq!(scores.entry(place), &entry);
        }
    }

    #[test]
    fn each_tally_counts_to_255_until_it_is_cleared() {
        let mut scores = Scorebook::zeroed();
        for (outcome, games) in [
            (Outcome::Won, 300),
            (Outcome::Lost, 2),
            (Outcome::WonByOther, 1),
            (Outcome::Drawn, 5),
        ] {
            (0..games).for_each(|_| scores.add_to_tally(outcome));
        }
        assert_eq!(scores.tally(), &[255, 3, 5]);
        scores.0[3] = 9;
        scores.clear_tally();
        assert_eq!(scores.0[..4], [0, 0, 0, 9]);
    }
}
