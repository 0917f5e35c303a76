//! A game's time. It counts minutes and seconds apart, since the chip cannot divide.

/// Up to 99:59. A shorter time compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub(crate) u16);

impl Time {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    const LAST: u16 = u16::from_le_bytes([59, 99]);

    /// The whole minutes.
    pub fn minutes(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The seconds past them.
    pub fn seconds(self) -> u8 {
        self.0 as u8
    }

    /// A second later.
    #[inline(never)]
    #[must_use]
    pub fn next(self) -> Self {
        match self.0 {
            Self::LAST.. => self,
            time if self.seconds() == 59 => Self(time + 256 - 59),
            time => Self(time + 1),
        }
    }
}
