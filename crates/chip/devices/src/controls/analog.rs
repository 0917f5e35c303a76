//! The ADC's timetable. Each tick collects one conversion and starts the next.
//!
//! After power-on it reads the stick at rest, then the floating pin, then the controls for good.

use super::stick::Stick;
use crate::chip::{Adc, Board};

const NOISE_READINGS: u8 = 32;
/// A reading further than this from where the last two pointed is a surprise.
const SMOOTH_BEND: u8 = 15;
/// Doubting good noise costs a real board nothing. A virtual board's is white, and falls short
/// for fewer than one seed in 10¹¹, so there a seed still decides every game.
const FEWEST_SURPRISES: u8 = 12;
const FIRST_NOISE: u8 = Stick::CALIBRATION_TICKS;
const FIRST_LIVE: u8 = FIRST_NOISE + NOISE_READINGS;
/// Sixteen counts of 1023, in the eight bits that are used.
const KNOB_HYSTERESIS: u8 = 4;

/// What the floating pin gave.
#[derive(Clone, Copy)]
pub struct Noise {
    /// The readings, folded together.
    pub seed: [u8; 4],
    last: u8,
    slope: u8,
    surprises: u8,
}

impl Noise {
    /// Whether the next power-on could give the same readings. A level does, and so can a smooth
    /// curve however large: a pin that is still settling, or the hum of the mains.
    pub fn is_weak(&self) -> bool {
        self.surprises < FEWEST_SURPRISES
    }

    fn add(&mut self, number: u8, reading: u8) {
        let byte = &mut self.seed[usize::from(number % 4)];
        *byte = byte.rotate_left(3).wrapping_add(reading);
        let slope = reading.wrapping_sub(self.last);
        let bend = slope.wrapping_sub(self.slope);
        self.surprises += u8::from(bend.wrapping_add(SMOOTH_BEND) > 2 * SMOOTH_BEND);
        (self.last, self.slope) = (reading, slope);
    }
}

/// The analogue side of the tick. It is apart from the rest, so a board with none has no RAM in it.
pub struct Analog {
    /// Conversions started. From `FIRST_LIVE` on, it only keeps count of odd and even.
    started: u8,
    /// The zone that the knob is in, 0 to 4.
    pub knob_zone: u8,
    /// The stick's x and y, or the knob and zero: 0 to 1023.
    pub readings: [u16; 2],
    /// The floating pin's readings.
    pub noise: Noise,
    stick: Stick,
}

impl Analog {
    /// The state at power-on.
    pub const NEW: Self = Self {
        started: 0,
        knob_zone: 0,
        readings: [0; 2],
        noise: Noise {
            seed: [0; 4],
            last: 0,
            slope: 0,
            surprises: 0,
        },
        stick: Stick::NEW,
    };

    /// Whether the power-on readings are done: the stick's rest and the noise.
    pub fn is_live(&self) -> bool {
        self.started > FIRST_LIVE
    }

    /// The bit of the direction that the stick is held in, or zero.
    pub(crate) fn stick(&self) -> u8 {
        self.stick.held()
    }

    /// How much earlier the stick was pushed than it counted.
    pub(crate) fn stick_waited_ms(&self) -> u8 {
        self.stick.waited_ms()
    }

    /// Gives the knob's zone if it has changed.
    #[inline(always)]
    pub(crate) fn tick<C: Board + Adc>(&mut self, chip: C) -> Option<u8> {
        let number = self.started;
        self.started = if number > FIRST_LIVE + 1 {
            number - 1
        } else {
            number + 1
        };
        let reading = chip.conversion();
        let pin = if (FIRST_NOISE..FIRST_LIVE).contains(&number) {
            const { C::WIRING.noise() }
        } else if let Some([x, y]) = const { C::WIRING.joystick() } {
            Some(if number.is_multiple_of(2) { x } else { y })
        } else {
            const { C::WIRING.knob() }
        };
        if let Some(pin) = pin {
            chip.start_conversion(pin.bit);
        }
        self.collect::<C>(number.checked_sub(1)?, reading)
    }

    #[inline(always)]
    fn collect<C: Board>(&mut self, number: u8, reading: u16) -> Option<u8> {
        let position = (reading >> 2) as u8;
        let is_y = number % 2 == 1;
        if (FIRST_NOISE..FIRST_LIVE).contains(&number) {
            self.noise.add(number, reading as u8);
        } else if const { C::WIRING.joystick().is_some() } {
            self.readings[usize::from(is_y)] = reading;
            if number < FIRST_NOISE {
                self.stick.calibrate(is_y, position, number < 2);
            } else {
                self.stick.sample(is_y, position);
            }
        } else if const { C::WIRING.knob().is_some() } {
            self.readings[0] = reading;
            return self.turn_knob(position);
        }
        None
    }

    #[inline(always)]
    fn turn_knob(&mut self, position: u8) -> Option<u8> {
        let zone_of = |position: u8| ((u16::from(position) * 5) >> 8) as u8;
        let nearby = zone_of(position.saturating_sub(KNOB_HYSTERESIS))
            ..=zone_of(position.saturating_add(KNOB_HYSTERESIS));
        if nearby.contains(&self.knob_zone) {
            return None;
        }
        self.knob_zone = zone_of(position);
        Some(self.knob_zone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_weak(readings: impl Iterator<Item = i32>) -> bool {
        let mut noise = Analog::NEW.noise;
        for (number, reading) in (0..NOISE_READINGS).zip(readings) {
            noise.add(number, reading as u8);
        }
        noise.is_weak()
    }

    #[test]
    fn a_pin_that_settles_is_weak_noise_however_far_it_moves() {
        for kept_percent in 1..=100 {
            let decay = |level: &i32| Some(level * kept_percent / 100);
            assert!(is_weak(core::iter::successors(Some(1023), decay)));
        }
    }

    #[test]
    fn mains_hum_is_weak_noise() {
        extern crate std;
        for hertz in [50.0, 60.0] {
            for (amplitude, phase) in (0..=100).flat_map(|a| (0..20).map(move |p| (a, p))) {
                let angle = |ms: i32| f64::from(ms) * hertz * std::f64::consts::TAU / 1000.0;
                let hum = |ms| 400 + (f64::from(amplitude) * angle(ms).sin()) as i32;
                assert!(is_weak((phase..).map(hum)), "{hertz} {amplitude}");
            }
        }
    }

    #[test]
    fn white_noise_is_strong() {
        let mut state = 1u32;
        let mut white = core::iter::repeat_with(|| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 22) as i32
        });
        assert!((0..10_000).all(|_| !is_weak(&mut white)));
    }
}
