//! Time as the chip counts it.

/// A count of 1 ms ticks. It wraps every 65.5 s, so two instants compare only within 32 s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instant(u16);

impl Instant {
    /// The moment of power-on.
    pub const POWER_ON: Self = Self(0);

    /// The instant `ms` later.
    #[must_use]
    pub const fn plus(self, ms: u16) -> Self {
        Self(self.0.wrapping_add(ms))
    }

    /// Milliseconds since `earlier`; negative if that is still to come.
    pub const fn since(self, earlier: Self) -> i16 {
        self.0.wrapping_sub(earlier.0) as i16
    }

    /// Whether `deadline` is now or past.
    pub const fn has_reached(self, deadline: Self) -> bool {
        self.since(deadline) >= 0
    }

    /// The fastest-changing bits, as entropy.
    pub const fn low_byte(self) -> u8 {
        self.0 as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_past_the_wrap_is_reached_on_time() {
        let start = Instant::POWER_ON.plus(65_530);
        let deadline = start.plus(10);
        assert!(!start.plus(9).has_reached(deadline));
        assert!(start.plus(10).has_reached(deadline));
    }
}
