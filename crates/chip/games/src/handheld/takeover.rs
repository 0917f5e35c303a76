//! Taking over the best times of `mines` and the top five of `2048`, from a chip that held one.
//!
//! A game's first record goes to its third slot. Minesweeper's lies past the end of both old records,
//! and is whole before 2048's is begun, which lies past the old top five. So a cut loses nothing.

use bytemuck::{Zeroable, bytes_of_mut};
use gridcade_runtime::{Eeprom, Record, Ring};

use super::{Kind, Time, save::Save};
use crate::{
    mines::{BEST_TIMES, BestTimes, TIME_LIMIT_S},
    twenty48::saves::{SCORES, TopFive},
};

pub(super) const RECORDS: &[Record] = &[
    Record::of::<BestTimes>("level and best times", BEST_TIMES),
    Record::of::<TopFive>("top five", SCORES),
];

impl Save {
    #[inline(never)]
    pub fn take_over(&mut self, eeprom: impl Eeprom) {
        let (mut ring, mut old) = (Ring::NEW, BestTimes::zeroed());
        if !self.open(eeprom, Kind::Mines) && ring.load(eeprom, BEST_TIMES, bytes_of_mut(&mut old))
        {
            self.start(eeprom);
            self.payload.progress.options[0] = old.level;
            for level in 0..3 {
                if let left @ 1..=TIME_LIMIT_S = old.seconds_left[usize::from(level)] {
                    self.offer_time(
                        level,
                        (left..TIME_LIMIT_S).fold(Time(0), |time, _| time.next()),
                    );
                }
            }
        }
        if !self.open(eeprom, Kind::Twenty48) && ring.load(eeprom, SCORES, self.top_five_mut()) {
            self.start(eeprom);
        }
    }
}
