//! Records that would spoil each other do not compile.

use crate::Record;

const fn end(record: &Record) -> usize {
    record.addresses().end
}

/// Gives `records` back, and panics unless each has a tag and a stretch of the EEPROM to itself.
pub(super) const fn checked(records: &[Record], eeprom_bytes: usize) -> &[Record] {
    let mut rest = records;
    while let [one, later @ ..] = rest {
        assert!(
            end(one) <= eeprom_bytes,
            "a record runs past the end of the EEPROM"
        );
        let mut others = later;
        while let [other, more @ ..] = others {
            assert!(
                end(one) <= other.layout.start as usize || end(other) <= one.layout.start as usize,
                "two records overlap, or one begins among the settings, before address 32"
            );
            assert!(
                one.layout.tag != other.layout.tag,
                "two records have the same tag, or one has that of the settings"
            );
            others = more;
        }
        rest = later;
    }
    records
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layout;

    /// Each takes 16 bytes of 64.
    fn check(places: &[(u8, u16)]) {
        let record = |&(tag, start)| {
            let (version, slots) = (1, 2);
            Record::of::<u16>(
                "score",
                Layout {
                    tag,
                    version,
                    start,
                    slots,
                },
            )
        };
        checked(&alloc::vec::Vec::from_iter(places.iter().map(record)), 64);
    }

    #[test]
    fn records_may_touch_each_other_and_the_end() {
        check(&[(b'B', 48), (b'A', 32)]);
    }

    #[test]
    #[should_panic(expected = "overlap")]
    fn one_shared_byte_is_refused() {
        check(&[(b'A', 1), (b'B', 40), (b'C', 16)]);
    }

    #[test]
    #[should_panic(expected = "past the end")]
    fn one_byte_too_many_is_refused() {
        check(&[(b'A', 49)]);
    }

    #[test]
    #[should_panic(expected = "same tag")]
    fn a_shared_tag_is_refused() {
        check(&[(b'A', 1), (b'A', 32)]);
    }
}
