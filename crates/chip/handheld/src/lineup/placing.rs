//! Gives each puzzle's record a place in the EEPROM, while compiling.

use core::ops::Range;

use const_panic::{PanicVal, concat_assert, concat_panic, fmt::FmtArg};
use gridcade_rules::top_five;
use gridcade_runtime::{Layout, Record};

use super::card::{levels, sizes};
use crate::{Puzzle, Scores, save};

/// With the settings, that is as many records as a console can have.
pub const MOST_PUZZLES: usize = 7;
/// From the end of the settings to that of an ATmega328P's EEPROM.
const ADDRESSES: Range<usize> = 19..1024;
/// At a save every 19 s, two slots last for over a thousand hours of play.
const SLOTS: u8 = 2;
/// The tags that none of Gridcade's own records has.
pub const SPARE_TAGS: &[u8] = b"ABCDEFIKLNOQRUVYZbcdefghikoqrsuvwxyz";

/// Where a released puzzle's record is, for good.
#[derive(Clone, Copy)]
pub struct Home {
    /// What messages call it.
    pub name: &'static str,
    /// Differs for every record of every console.
    pub tag: u8,
    /// The address of its first slot.
    pub start: u16,
    /// At least two.
    pub slots: u8,
}

/// The record of a puzzle, which may still lack a place.
#[derive(Clone, Copy)]
pub struct Need {
    record: Record,
    is_placed: bool,
}

impl Need {
    /// That of `P`.
    pub const fn of<P: Puzzle>() -> Self {
        let scores = match P::SCORES {
            Scores::BestTimes => 2 * (levels::<P>().count * sizes::<P>().count) as usize,
            Scores::TopFive => top_five::TABLE_BYTES,
            Scores::Tally(_) => 3,
        };
        let Home {
            name,
            tag,
            start,
            slots,
        } = match P::HOME {
            Some(home) => home,
            None => Home {
                name: P::NAME,
                tag: 0,
                start: 0,
                slots: SLOTS,
            },
        };
        let layout = Layout {
            tag,
            version: P::VERSION,
            start,
            slots,
        };
        let length = save::PROGRESS_BYTES + scores + P::BYTES as usize;
        Self {
            record: Record {
                name,
                layout,
                length,
            },
            is_placed: P::HOME.is_some(),
        }
    }
}

/// The record of a puzzle that has a [`HOME`](Puzzle::HOME).
pub const fn released_record<P: Puzzle>() -> Record {
    concat_assert!(
        P::HOME.is_some(),
        P::NAME,
        " has no place of its own in the EEPROM, so it cannot be overwritten"
    );
    Need::of::<P>().record
}

/// A list that can be built while compiling.
#[derive(Clone, Copy)]
pub struct Records {
    all: [Record; 16],
    count: usize,
}

impl Records {
    /// An empty one.
    pub const NONE: Self = Self {
        all: [Record::of::<()>(
            "",
            Layout {
                tag: 0,
                version: 0,
                start: 0,
                slots: 0,
            },
        ); 16],
        count: 0,
    };

    /// These and `more`.
    #[must_use]
    pub const fn and(mut self, more: &[Record]) -> Self {
        self.all
            .split_at_mut(self.count)
            .1
            .split_at_mut(more.len())
            .0
            .copy_from_slice(more);
        self.count += more.len();
        self
    }

    /// All of them.
    pub const fn as_slice(&self) -> &[Record] {
        self.all.split_at(self.count).0
    }

    /// Room enough for any of their payloads.
    pub const fn longest(&self) -> usize {
        let (mut longest, mut rest) = (save::SHORTEST, self.as_slice());
        while let [record, others @ ..] = rest {
            (longest, rest) = (
                if record.length > longest {
                    record.length
                } else {
                    longest
                },
                others,
            );
        }
        longest
    }
}

const fn bytes(record: &Record) -> usize {
    record.addresses().end - record.addresses().start
}

const fn has_tag(mut records: &[Record], tag: u8) -> bool {
    while let [record, others @ ..] = records
        && record.layout.tag != tag
    {
        records = others;
    }
    !records.is_empty()
}

/// The records of `needs`. Each without a place gets the first that leaves the others alone, and
/// those `beside` them that are not `overwritten`.
pub const fn place(needs: &[Need], mut beside: &[Record], overwritten: &[Record]) -> Records {
    concat_assert!(
        needs.len() <= MOST_PUZZLES,
        "a handheld holds at most ",
        MOST_PUZZLES,
        " puzzles, and this list has ",
        needs.len()
    );
    let (mut taken, mut index) = (Records::NONE, 0);
    while index < needs.len() {
        if let Need {
            record,
            is_placed: true,
        } = needs[index]
        {
            concat_assert!(
                !has_tag(overwritten, record.layout.tag),
                record.name,
                " is among the puzzles, so it cannot be overwritten"
            );
            taken = taken.and(&[record]);
        }
        index += 1;
    }
    while let [record, others @ ..] = beside {
        if !has_tag(overwritten, record.layout.tag) && !has_tag(taken.as_slice(), record.layout.tag)
        {
            taken = taken.and(&[*record]);
        }
        beside = others;
    }
    let mut placed = Records::NONE;
    while placed.count < needs.len() {
        let Need {
            mut record,
            is_placed,
        } = needs[placed.count];
        if !is_placed {
            record.layout.start = first_gap(&record, taken.as_slice());
            record.layout.tag = spare_tag(record.name, taken.as_slice());
            taken = taken.and(&[record]);
        }
        placed = placed.and(&[record]);
    }
    placed
}

/// It follows from the name, so that one puzzle seldom takes another's save for its own.
const fn spare_tag(name: &str, taken: &[Record]) -> u8 {
    let (mut sum, mut rest) = (0, name.as_bytes());
    while let [character, others @ ..] = rest {
        (sum, rest) = ((sum * 31 + *character as usize) % SPARE_TAGS.len(), others);
    }
    while has_tag(taken, SPARE_TAGS[sum]) {
        sum = (sum + 1) % SPARE_TAGS.len();
    }
    SPARE_TAGS[sum]
}

const fn first_gap(record: &Record, taken: &[Record]) -> u16 {
    let (mut start, mut widest) = (ADDRESSES.start, 0);
    while start < ADDRESSES.end {
        // The nearest record that ends beyond here.
        let (mut gap_end, mut next, mut rest) = (ADDRESSES.end, ADDRESSES.end, taken);
        while let [other, others @ ..] = rest {
            let Range { start: first, end } = other.addresses();
            if end > start && first < gap_end {
                (gap_end, next) = (first, end);
            }
            rest = others;
        }
        let gap = gap_end.saturating_sub(start);
        if gap >= bytes(record) {
            return start as u16;
        }
        (start, widest) = (next, if gap > widest { gap } else { widest });
    }
    refuse(record, widest, taken)
}

const fn refuse(record: &Record, widest: usize, taken: &[Record]) -> ! {
    const fn number(number: usize) -> PanicVal<'static> {
        PanicVal::from_usize(number, FmtArg::DISPLAY)
    }
    const fn text(text: &'static str) -> PanicVal<'static> {
        PanicVal::write_str(text)
    }
    let (mut lines, mut index) = ([[PanicVal::EMPTY; 4]; 16], 0);
    while index < taken.len() {
        lines[index] = [
            text("\n  "),
            number(bytes(&taken[index])),
            text(" bytes: "),
            text(taken[index].name),
        ];
        index += 1;
    }
    concat_panic(&[
        &[
            text("the saves of "),
            text(record.name),
            text(" need "),
            number(bytes(record)),
        ],
        &[
            text(" bytes of EEPROM in one piece, and "),
            number(widest),
            text(" are free. The rest is kept for:"),
        ],
        lines.as_flattened(),
        &[text(
            "\nTo give up a game's saves, name it under `overwrites` and not under `puzzles`.",
        )],
    ])
}

#[cfg(test)]
mod tests {
    extern crate std;

    use alloc::{string::String, vec::Vec};

    use gridcade_devices::store::OVERHEAD;

    use super::*;

    /// It takes `bytes` of the EEPROM. One that starts at 0 has no place yet.
    fn need(name: &'static str, start: u16, bytes: usize) -> Need {
        let layout = Layout {
            tag: name.as_bytes()[0],
            version: 1,
            start,
            slots: SLOTS,
        };
        Need {
            record: Record {
                name,
                layout,
                length: bytes / 2 - OVERHEAD,
            },
            is_placed: start != 0,
        }
    }

    fn starts(needs: &[Need], overwritten: &[usize]) -> Result<Vec<u16>, String> {
        let beside =
            [need("X", 19, 100), need("T", 119, 200), need("S", 319, 704)].map(|need| need.record);
        let overwritten = Vec::from_iter(overwritten.iter().map(|&index| beside[index]));
        let placed = std::panic::catch_unwind(|| place(needs, &beside, &overwritten));
        let placed = placed.map_err(|panic| *panic.downcast::<String>().unwrap())?;
        Ok(placed
            .as_slice()
            .iter()
            .map(|record| record.layout.start)
            .collect())
    }

    #[test]
    fn a_new_record_takes_the_first_room_that_was_given_up_for_it() {
        let (old, new) = (need("T", 119, 200), need("new", 0, 100));
        assert_eq!(starts(&[new, old], &[0, 2]), Ok([19, 119].into()));
        assert_eq!(starts(&[old, new, new], &[0, 2]), Ok([119, 19, 319].into()));
        assert_eq!(starts(&[need("long", 0, 300)], &[0, 1]), Ok([19].into()));
    }

    #[test]
    fn no_other_record_is_written_over_unasked() {
        let refusal = starts(&[need("long", 0, 102)], &[0]).unwrap_err();
        assert!(
            refusal.contains("long need 102 bytes of EEPROM in one piece, and 100 are free"),
            "{refusal}"
        );
        assert!(
            refusal.contains("\n  200 bytes: T\n  704 bytes: S\n"),
            "{refusal}"
        );
        assert!(
            starts(&[need("new", 0, 20)], &[])
                .unwrap_err()
                .contains("and 1 are free")
        );
        assert!(
            starts(&[need("T", 119, 200)], &[1])
                .unwrap_err()
                .contains("is among the puzzles")
        );
    }

    /// Authors' saves are found by these.
    #[test]
    fn a_name_keeps_its_tag_from_release_to_release() {
        let needs = ["Lights Out", "Queens", "Queens"].map(|name| need(name, 0, 120));
        let placed = place(&needs, &[], &[]);
        assert_eq!(
            Vec::from_iter(placed.as_slice().iter().map(|record| record.layout.tag)),
            b"YUV"
        );
        assert_eq!(placed.longest(), 60 - OVERHEAD);
    }

    #[test]
    fn puzzles_of_one_name_still_have_tags_of_their_own() {
        let placed = place(&[need("new", 0, 20); MOST_PUZZLES], &[], &[]);
        let tags = std::collections::BTreeSet::from_iter(
            placed.as_slice().iter().map(|record| record.layout.tag),
        );
        assert_eq!(tags.len(), MOST_PUZZLES);
    }
}
