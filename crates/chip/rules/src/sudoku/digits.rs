/// Some of the digits 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits(pub(super) u16);

impl Digits {
    /// Whether `digit` is one of them.
    #[must_use]
    pub fn contains(self, digit: u8) -> bool {
        self.0 & bit(digit) != 0
    }

    /// A bit for each, from bit 0 for 1.
    #[must_use]
    pub fn bits(self) -> u16 {
        self.0
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits, in rising order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..10).filter(move |&digit| self.contains(digit))
    }
}

/// The bit for a digit, and none for a blank.
#[inline(never)]
pub(super) fn bit(digit: u8) -> u16 {
    (1 << (digit % 16)) >> 1
}

/// The highest digit among `bits`, or 0.
pub(super) fn highest(mut bits: u16) -> u8 {
    let mut digit = 0;
    // Halving, since the chip has no instruction for `leading_zeros`.
    while bits != 0 {
        bits >>= 1;
        digit += 1;
    }
    digit
}

#[inline(always)]
pub(super) fn without_lowest(bits: u16) -> u16 {
    bits & bits.wrapping_sub(1)
}

#[inline(always)]
pub(super) fn lowest(bits: u16) -> u16 {
    bits & bits.wrapping_neg()
}
