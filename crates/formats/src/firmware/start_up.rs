//! What avr-gcc's start-up code says about RAM, even in a HEX file.

/// `st X+, r1` and `st X+, r0`, each with how far before it the end's high byte is loaded.
const CLEARS_VARIABLES: (u16, usize) = (0x921D, 4);
const COPIES_VARIABLES: (u16, usize) = (0x920D, 7);

/// The loops that clear and copy the variables each end on a comparison of X with a constant.
pub(super) fn variables_end(flash: &[u8]) -> Option<u16> {
    let (words, _) = flash.as_chunks();
    let words: Vec<u16> = words.iter().copied().map(u16::from_le_bytes).collect();
    let constant = |word: u16| (word >> 4 & 0xF0 | word & 0x0F) as u8;
    let end_of = |(store, distance): (u16, usize)| {
        words.windows(distance + 3).find_map(|code| {
            let (load, compare, carry) = (code[0], code[distance + 1], code[distance + 2]);
            // ldi rN, high ... st X+ ; cpi r26, low ; cpc r27, rN
            let is_the_loop = code[distance] == store
                && load & 0xF000 == 0xE000
                && compare & 0xF0F0 == 0x30A0
                && carry == 0x07B0 | load >> 4 & 0x0F;
            is_the_loop.then(|| u16::from_le_bytes([constant(compare), constant(load)]))
        })
    };
    end_of(CLEARS_VARIABLES).max(end_of(COPIES_VARIABLES))
}
