//! From two analogue axes to one of four directions.
//!
//! Positions are the top eight bits of a reading: the rest is jitter.

/// A rest position outside this (150 to 870 of 1023) is a stick that is being held.
const PLAUSIBLE_REST: core::ops::RangeInclusive<u8> = 37..=217;
/// Never a push, so that a stick which was leant on at power-on still comes to rest.
const MIDDLE: core::ops::RangeInclusive<u8> = 112..=143;
const CALIBRATION_READINGS: u16 = 8;
/// A stick that is let go swings past the centre, and its two axes do not come home together. So
/// for this long after a push, no other counts. One that lasts beyond it is meant, and counts then.
const SETTLING_MS: u8 = 25;

struct Axis {
    calibration_sum: u16,
    centre: u8,
    /// Held over since power-on, which is not a push.
    stale: bool,
    /// The direction's bit if the axis is pushed, else zero.
    pushed: u8,
    reach: u8,
}

pub(super) struct Stick {
    x: Axis,
    y: Axis,
    candidate: u8,
    held: u8,
    settling_ms: u8,
    /// How long the candidate has been kept waiting.
    waited_ms: u8,
}

impl Stick {
    pub(super) const NEW: Self = {
        const AXIS: Axis = Axis {
            calibration_sum: 0,
            centre: 0,
            stale: false,
            pushed: 0,
            reach: 0,
        };
        Self {
            x: AXIS,
            y: AXIS,
            candidate: 0,
            held: 0,
            settling_ms: 0,
            waited_ms: 0,
        }
    };
    /// Readings of both axes together that calibration takes.
    pub(super) const CALIBRATION_TICKS: u8 = 2 * CALIBRATION_READINGS as u8;

    /// The bit of the direction that is held, or zero.
    pub(super) fn held(&self) -> u8 {
        self.held
    }

    /// How much earlier the direction that is held was pushed than it counted.
    pub(super) fn waited_ms(&self) -> u8 {
        self.waited_ms
    }

    pub(super) fn calibrate(&mut self, is_y: bool, position: u8, is_first: bool) {
        let axis = if is_y { &mut self.y } else { &mut self.x };
        axis.stale |= is_first && !PLAUSIBLE_REST.contains(&position);
        axis.calibration_sum += u16::from(position);
        let mean = (axis.calibration_sum / CALIBRATION_READINGS) as u8;
        axis.centre = if PLAUSIBLE_REST.contains(&mean) {
            mean
        } else {
            128
        };
    }

    #[inline(always)]
    pub(super) fn sample(&mut self, is_y: bool, position: u8) {
        let axis = if is_y { &mut self.y } else { &mut self.x };
        if self.candidate | self.settling_ms == 0 && MIDDLE.contains(&position) {
            // At rest and staying there, as at nearly every tick.
            axis.stale = false;
            return;
        }
        let low_side = if is_y { 0b0100 } else { 0b0001 };
        let (side, reach, travel) = if position < axis.centre {
            (low_side, axis.centre - position, axis.centre)
        } else {
            (low_side << 1, position - axis.centre, 255 - axis.centre)
        };
        let threshold = if self.held == side {
            travel / 4
        } else {
            travel / 2
        };
        let is_pushed = reach > threshold && !MIDDLE.contains(&position);
        axis.stale &= is_pushed;
        axis.pushed = if is_pushed && !axis.stale { side } else { 0 };
        axis.reach = reach;

        let (x, y) = (&self.x, &self.y);
        if self.held & (x.pushed | y.pushed) != 0 {
            return;
        }
        let stronger = if x.pushed == 0 || (y.pushed != 0 && y.reach > x.reach) {
            y
        } else {
            x
        };
        // The axes are read in turn, so a winner has only beaten a fresh rival on its second tick.
        let winner = stronger.pushed & self.candidate;
        self.candidate = stronger.pushed;
        if core::mem::take(&mut self.held) != 0 {
            self.settling_ms = SETTLING_MS;
        }
        if winner == 0 {
            self.waited_ms = 0;
        }
        if self.settling_ms == 0 {
            self.held = winner;
        } else {
            self.settling_ms -= 1;
            self.waited_ms += u8::from(winner != 0);
        }
    }
}
