//! From the CPU's cycles, whose length depends on the crystal and on `CLKPR`, to time and back.

/// Time since a run began, in sixteenths of a microsecond. That is a cycle at the usual 16 MHz.
pub type Time = u64;

/// A microsecond.
pub const US: Time = 16;
/// A millisecond.
pub const MS: Time = 1000 * US;

const ONE: u64 = 1 << 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Clock {
    /// A cycle, and its time. The period has not changed since.
    origin: (u64, Time),
    /// The length of a cycle, with 32 bits after the point.
    period: u64,
}

impl Clock {
    /// From `origin` on, it runs at `hertz` divided by two to the power of `shift`.
    pub fn new(origin: (u64, Time), hertz: u32, shift: u8) -> Self {
        Self {
            origin,
            period: (1000 * MS * ONE / u64::from(hertz)) << shift,
        }
    }

    #[inline]
    pub fn duration_of(self, cycles: u64) -> Time {
        ((u128::from(cycles) * u128::from(self.period)) >> 32) as Time
    }

    pub fn exact_duration_of(self, cycles: u64) -> f64 {
        cycles as f64 * self.period as f64 / ONE as f64
    }

    /// The fewest cycles that last so long.
    #[inline]
    pub fn cycles_in(self, duration: Time) -> u64 {
        match self.period {
            ONE => duration,
            period => (u128::from(duration) << 32).div_ceil(period.into()) as u64,
        }
    }

    #[inline]
    pub fn time_at(self, cycle: u64) -> Time {
        self.origin.1 + self.duration_of(cycle.saturating_sub(self.origin.0))
    }

    /// The first cycle that is not before `time`.
    #[inline]
    pub fn cycle_at(self, time: Time) -> u64 {
        self.origin.0 + self.cycles_in(time.saturating_sub(self.origin.1))
    }
}

/// How long a chip in power-down stands still so that a 1 ms tick keeps its phase, if it is woken
/// at `now` and its next tick was due at `tick`. That tick then comes 1 to 2 ms after the waking.
pub fn stop_that_keeps_phase(tick: Time, now: Time) -> Time {
    (now + MS).saturating_sub(tick).next_multiple_of(MS)
}

#[test]
fn a_day_at_any_frequency_is_right_to_a_millisecond() {
    for (hertz, shift) in [
        (16_000_000, 0),
        (20_000_000, 0),
        (14_745_600, 3),
        (32_768, 8),
    ] {
        let (clock, day) = (Clock::new((7, 100), hertz, shift), 86_400_000 * MS);
        let cycle = 7 + ((86_400 * u64::from(hertz)) >> shift);
        assert!(clock.time_at(cycle).abs_diff(100 + day) < MS, "{hertz}");
        let first = clock.cycle_at(day);
        assert!(clock.time_at(first) >= day && clock.time_at(first - 1) < day);
    }
}
