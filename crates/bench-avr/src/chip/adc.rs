//! The ADC, started by the program or running freely.

use gridcade_circuit::Cycles;

use super::bus::{Bus, Event, NEVER};

// ADCSRA.
const ON: u8 = 0x80;
const START: u8 = 0x40;
const AUTOMATIC: u8 = 0x20;
const FINISHED: u8 = 0x10;
// ADMUX.
const LEFT_ADJUST: u8 = 0x20;

const SUPPLY_VOLTS: f64 = 5.0;
const THERMOMETER: u8 = 8;
/// At 25 °C.
const THERMOMETER_VOLTS: f64 = 0.314;

#[derive(Default)]
pub(super) struct Adc {
    /// It has converted since it was switched on, and so needs 13 clocks and not 25.
    is_warm: bool,
    /// ADMUX as it was at the start.
    mux: u8,
    sample: Option<u16>,
    result: u16,
    /// The low byte has been read, so the result stays until the high one has.
    is_locked: bool,
}

impl Bus<'_> {
    fn adc_clock(&self) -> Cycles {
        1 << (self.core.get(self.layout.registers.adcsra) & 7).max(1)
    }

    pub(super) fn write_adc(&mut self, address: u16, value: u8) {
        if address != self.layout.registers.adcsra {
            return;
        }
        self.set((address, value & FINISHED), false);
        self.store(address, value, START | FINISHED);
        if value & ON == 0 {
            (self.io.adc.is_warm, self.io.adc.sample) = (false, None);
            self.set((address, START), false);
            self.schedule(Event::Adc as usize, NEVER);
        } else if value & START != 0 {
            self.start_conversion();
        }
        if value & AUTOMATIC != 0 && self.has(self.map.adc.trigger) {
            self.circuit
                .warn("ADC", "the bench has no trigger for it but free running");
        }
    }

    pub(super) fn read_adc(&mut self, address: u16) -> u8 {
        if address == self.layout.registers.adcsra {
            return self.core.get(address);
        }
        let shift = if self.has((self.map.adc.mux, LEFT_ADJUST)) {
            6
        } else {
            0
        };
        self.io.adc.is_locked = address == self.map.adc.result;
        (self.io.adc.result << shift).to_le_bytes()[usize::from(address - self.map.adc.result)]
    }

    pub(super) fn start_conversion(&mut self) {
        let control = self.layout.registers.adcsra;
        if self.core.get(control) & (ON | START) == ON {
            self.set((control, START), true);
            self.io.adc.mux = self.core.get(self.map.adc.mux);
            let clocks = if std::mem::replace(&mut self.io.adc.is_warm, true) {
                2
            } else {
                14
            };
            self.after(Event::Adc, clocks * self.adc_clock());
        }
    }

    pub(super) fn step_adc(&mut self) {
        let Some(sample) = self.io.adc.sample.take() else {
            self.io.adc.sample = Some(self.measure());
            return self.after(Event::Adc, 11 * self.adc_clock());
        };
        if !self.io.adc.is_locked {
            self.io.adc.result = sample;
        }
        let control = self.layout.registers.adcsra;
        self.set((control, START), false);
        self.set((control, FINISHED), true);
        if self.has((control, AUTOMATIC)) && !self.has(self.map.adc.trigger) {
            self.start_conversion();
        }
    }

    fn measure(&mut self) -> u16 {
        let (mux, map) = (self.io.adc.mux, &self.map.adc);
        let volts = match mux & 0x1F {
            channel @ 0..8 => self.socket().sample(channel),
            THERMOMETER => Some(THERMOMETER_VOLTS),
            channel if channel == map.band_gap.0 => Some(map.band_gap.1),
            _ => Some(0.0),
        };
        let reference = match mux >> 6 {
            0 => self.socket().reference_volts(),
            1 => SUPPLY_VOLTS,
            _ => map.internal_volts,
        };
        match volts {
            Some(volts) => ((1024.0 * volts / reference).round() as u16).min(1023),
            None => self.circuit.floating_sample(self.now),
        }
    }
}
