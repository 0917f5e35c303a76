//! What the ADC sees.

use gridcade_devices::wiring::Pin;

use super::Circuit;
use crate::{CYCLES_PER_MS, Cycles, noise::noise};

impl Circuit {
    fn wander(&self, now: Cycles) -> u64 {
        let (starts, started_at) = self.starts;
        noise(&[self.seed, starts, (now - started_at) / CYCLES_PER_MS])
    }

    /// The reading of a pin that floats.
    pub fn floating_sample(&self, now: Cycles) -> u16 {
        let constant = self.conditions.constant_noise;
        constant.unwrap_or_else(|| 200 + (self.wander(now) % 512) as u16)
    }

    /// The reading, 0 to 1023, of a conversion that samples `channel` at `now`.
    pub fn sample(&mut self, now: Cycles, channel: u8) -> u16 {
        let pin = Pin {
            port: self.wiring.mcu.analog_port(),
            bit: channel % 8,
        };
        if self.pins.is_pulled_up(pin) {
            return 1023;
        }
        if Some(pin) == self.pins.noise {
            return self.floating_sample(now);
        }
        let level = self.analog[usize::from(pin.bit)];
        match self.conditions.jitter {
            0 => level,
            jitter => {
                let offset = (self.wander(now) % (2 * u64::from(jitter) + 1)) as u16;
                level
                    .saturating_add(offset)
                    .saturating_sub(jitter)
                    .min(1023)
            }
        }
    }
}
