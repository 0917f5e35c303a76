//! Where it is saved, and what it takes over from a chip that held `mines`.

use bytemuck::{Zeroable, bytes_of_mut};
use gridcade_handheld::{Home, Options, Scorebook, Time};
use gridcade_runtime::{Eeprom, Record, Ring};

use crate::mines::{BEST_TIMES, BestTimes, TIME_LIMIT_S};

/// A first save goes to the third slot, which lies past the end of the record that it takes over.
pub(super) const HOME: Home = Home {
    name: "minesweeper",
    tag: b'W',
    start: 778,
    slots: 3,
};
pub(super) const TAKES_OVER: &[Record] =
    &[Record::of::<BestTimes>("level and best times", BEST_TIMES)];

#[inline(always)]
pub(super) fn take_over(
    eeprom: impl Eeprom,
    options: &mut Options,
    scores: &mut Scorebook,
) -> bool {
    let (mut ring, mut old) = (Ring::NEW, BestTimes::zeroed());
    if !ring.load(eeprom, BEST_TIMES, bytes_of_mut(&mut old)) {
        return false;
    }
    options.level = old.level;
    for level in 0..3 {
        if let left @ 1..=TIME_LIMIT_S = old.seconds_left[usize::from(level)] {
            scores.offer_time(
                level,
                (left..TIME_LIMIT_S).fold(Time::ZERO, |time, _| time.next()),
            );
        }
    }
    true
}
