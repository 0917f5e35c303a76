//! The five best scores, worked on directly in the bytes that are saved.
//!
//! Entries stand best first. Each is three ASCII letters, then the score as a little-endian `u32`.
//! A first letter of 0 marks an empty entry, so a table of zeros is an empty table.

/// The size of the table.
pub const TABLE_BYTES: usize = PLACES * ENTRY_BYTES;

const PLACES: usize = 5;
const ENTRY_BYTES: usize = 7;

/// The name and score at `place`, where 0 is the best. `None` if empty or past the fifth.
#[must_use]
pub fn entry(table: &[u8; TABLE_BYTES], place: u8) -> Option<([u8; 3], u32)> {
    let (entries, _) = table.as_chunks::<ENTRY_BYTES>();
    let [a, b, c, score @ ..] = *entries.get(usize::from(place))?;
    (a != 0).then_some(([a, b, c], u32::from_le_bytes(score)))
}

/// Enters a score below all that are as good or better. False if it misses the top five.
pub fn record(table: &mut [u8; TABLE_BYTES], name: [u8; 3], score: u32) -> bool {
    enter(table, name, score).is_some()
}

/// As [`record`], but gives the score's place.
#[inline(always)]
pub fn enter(table: &mut [u8; TABLE_BYTES], name: [u8; 3], score: u32) -> Option<u8> {
    let ([a, b, c], [d, e, f, g]) = (name, score.to_le_bytes());
    let (mut moving, mut place) = ([a, b, c, d, e, f, g], 0);
    let mut is_placed = false;
    for entry in table.as_chunks_mut::<ENTRY_BYTES>().0 {
        let [first_letter, _, _, held @ ..] = *entry;
        is_placed |= first_letter == 0 || u32::from_le_bytes(held) < score;
        if is_placed {
            // Each that follows moves down a place.
            entry
                .iter_mut()
                .zip(&mut moving)
                .for_each(|(old, new)| core::mem::swap(old, new));
        } else {
            place += 1;
        }
    }
    is_placed.then_some(place)
}
