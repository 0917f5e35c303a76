//! The chip's side of a breadboard.

use gridcade_devices::wiring::Mcu;
use gridcade_formats::text::quote;

use super::{
    Breadboard, CHIP_PINS,
    lights::BUILT_IN_PIN,
    network::level,
    solver::{Drive, SUPPLY_VOLTS},
};
use crate::{
    Cycles,
    parts::{Buzzer, Faults, Lamp},
};

/// Displays answer what they are sent, but never so that they would go on for ever.
const MOST_ROUNDS: usize = 8;

/// What a timer makes on a pin, when it is too fast for the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    /// In cycles.
    pub period: u32,
    /// The share of it for which the pin is high.
    pub duty: f64,
}

/// Where an [`Engine`](crate::Engine) meets a [`Breadboard`].
///
/// A set of pins is a mask with eight bits to a port, from PA0 in bit 0 to PD7 in bit 31.
pub struct Socket<'a> {
    pub(crate) board: &'a mut Breadboard,
    pub(crate) faults: &'a mut Faults,
    pub(crate) buzzer: &'a mut Buzzer,
    pub(crate) leds: &'a mut Vec<(&'static str, Lamp)>,
    pub(crate) matrix: &'a mut [Lamp],
}

impl Socket<'_> {
    /// The chip drives `outputs`. Those of `high` are high if driven, and else pulled up.
    pub fn drive(&mut self, now: Cycles, outputs: u32, high: u32) {
        let board = &mut *self.board;
        let changed = (board.outputs ^ outputs) | (board.high ^ high);
        (board.outputs, board.high) = (outputs, high);
        let (mut rest, mut is_only_waves) = (changed, true);
        while rest != 0 {
            let pin = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let drive = match (outputs >> pin & 1 == 1, high >> pin & 1 == 1) {
                (true, is_high) => Drive::to(is_high),
                (false, true) => Drive::PullUp,
                (false, false) => Drive::Off,
            };
            is_only_waves &= board.waves[pin].is_some();
            if let Some(driver) = board.pin_drivers[pin] {
                board.network.set_drive(driver, drive);
            }
        }
        self.settle(now, !is_only_waves);
        if changed >> BUILT_IN_PIN & 1 == 1 {
            self.light_built_in(now);
        }
    }

    /// A timer starts, changes or stops the wave on a pin. Its edges still come through `drive`.
    pub fn set_wave(&mut self, now: Cycles, pin: usize, wave: Option<Wave>) {
        let board = &mut *self.board;
        if std::mem::replace(&mut board.waves[pin], wave) != wave
            && let Some(driver) = board.pin_drivers[pin]
        {
            let island = board.network.drivers[driver].island;
            for &sounder in &board.listeners[island].sounders {
                board.sounders[sounder].set_wave(now, wave, self.buzzer);
            }
            board.network.mark_stale(island);
            self.settle(now, true);
        }
    }

    /// The pins that are high.
    pub fn levels(&self) -> u32 {
        self.board.levels
    }

    /// The pins that nothing holds at a level.
    pub fn floating(&self) -> u32 {
        self.board.floating
    }

    /// Whether something holds the chip's RESET low.
    pub fn is_in_reset(&self) -> bool {
        level(self.board.volts_on("RESET")) == Some(false)
    }

    /// The voltage on AREF, or the supply's if nothing is there.
    pub fn reference_volts(&self) -> f64 {
        self.board.volts_on("AREF").unwrap_or(SUPPLY_VOLTS)
    }

    /// The ADC samples an input. Gives `None` if it floats.
    pub fn sample(&mut self, channel: u8) -> Option<f64> {
        let name = match self.board.mcu() {
            Mcu::Atmega328p => ["A0", "A1", "A2", "A3", "A4", "A5", "A6", "A7"],
            Mcu::Atmega16 => ["PA0", "PA1", "PA2", "PA3", "PA4", "PA5", "PA6", "PA7"],
        }[usize::from(channel % 8)];
        let volts = self.board.volts_on(name);
        let bit = 1 << (CHIP_PINS as u8 + channel % 8);
        if volts.is_none() && self.board.advised & bit == 0 {
            self.board.advised |= bit;
            self.advise_on_sample(name);
        }
        volts
    }

    pub(crate) fn close(&mut self, now: Cycles, button: u8, is_closed: bool) {
        let board = &mut *self.board;
        board.controls.close(&mut board.network, button, is_closed);
        self.faults.set_place(now, None);
        self.settle(now, true);
    }

    pub(crate) fn turn(&mut self, now: Cycles, values: &[u16]) {
        self.board.controls.turn(&mut self.board.network, values);
        self.faults.set_place(now, None);
        self.settle(now, true);
    }

    /// The chip lets go of every pin.
    pub fn release(&mut self, now: Cycles) {
        (0..CHIP_PINS).for_each(|pin| self.set_wave(now, pin, None));
        self.drive(now, 0, 0);
        self.settle(now, true);
    }

    /// Brings the parts that act by themselves up to `now`.
    pub(crate) fn advance(&mut self, now: Cycles) {
        for sounder in &mut self.board.sounders {
            sounder.advance(now, self.buzzer);
        }
        for display in &mut self.board.displays {
            display.advance(now, self.faults);
        }
        self.advise_on_dim_lights(now);
    }

    /// Carries every change through the nets, and to the parts on them.
    fn settle(&mut self, now: Cycles, lights_may_change: bool) {
        for _ in 0..MOST_ROUNDS {
            let mut displays = 0;
            while let Some((island, solution)) = self.board.network.settle_next() {
                self.check_currents(island, &solution);
                let board = &mut *self.board;
                let listeners = &board.listeners[island];
                for &(pin, net) in &listeners.pins {
                    let (level, bit) = (level(board.network.volts[net]), 1 << pin);
                    board.floating = board.floating & !bit | u32::from(level.is_none()) << pin;
                    if let Some(is_high) = level {
                        board.levels = board.levels & !bit | u32::from(is_high) << pin;
                    }
                }
                for &sounder in &listeners.sounders {
                    let sounder = &mut board.sounders[sounder];
                    let (_, place) = board.network.branch_places[sounder.branch];
                    sounder.sense(now, solution.amps[place], self.buzzer);
                }
                displays |= listeners.displays;
                if lights_may_change && !listeners.lights.is_empty() {
                    self.light_lamps(now, island);
                }
            }
            if displays == 0 {
                break;
            }
            let board = &mut *self.board;
            for (index, display) in board.displays.iter_mut().enumerate() {
                if displays >> index & 1 == 1 {
                    display.sense(now, &mut board.network, self.faults);
                }
            }
        }
        if let Some(trace) = &mut self.board.trace {
            trace.record(now, self.board.levels);
        }
    }

    fn light_lamps(&mut self, now: Cycles, island: usize) {
        for index in 0..self.board.listeners[island].lights.len() {
            let light = self.board.listeners[island].lights[index];
            let colour = self.board.colour(light);
            let is_dim = colour != [0; 3] && self.board.feeding_pull_up(light).is_some();
            let light = &mut self.board.lights[light];
            light.dim_since = is_dim.then(|| light.dim_since.unwrap_or(now));
            if light.is_cell {
                self.matrix[light.lamp].set(now, colour);
            } else {
                self.leds[light.lamp].1.set(now, colour);
            }
        }
    }

    /// The board's own LED goes by the board's id, once it has lit with nothing else on its pin.
    fn light_built_in(&mut self, now: Cycles) {
        let board = &*self.board;
        let is_lit = (board.outputs & board.high) >> BUILT_IN_PIN & 1 == 1;
        if !board.shows_built_in {
            return;
        }
        let id = board.chip().id.as_str();
        if is_lit && self.leds.last().is_none_or(|(name, _)| *name != id) {
            self.leds.push((id, Lamp::with_step(1)));
        }
        if let Some((_, lamp)) = self.leds.last_mut().filter(|(name, _)| *name == id) {
            lamp.set(now, if is_lit { [255, 165, 0] } else { [0; 3] });
        }
    }
}

impl Breadboard {
    fn volts_on(&self, chip_pin: &str) -> Option<f64> {
        self.network.volts[self.chip().net(chip_pin)?]
    }

    /// The level on a pin of any part: `None` if it floats, and an error if there is no such pin.
    pub(crate) fn level_on(&self, part: &str, pin: &str) -> Result<Option<bool>, String> {
        let mut parts = self.board.parts.iter();
        let found = parts.find(|other| other.id.eq_ignore_ascii_case(part));
        let found = found.ok_or_else(|| format!("no part has the id {}", quote(part)))?;
        let on_chip = super::chip_pin(self.mcu(), pin).filter(|_| found.id == self.chip().id);
        let on_chip = on_chip.and_then(|pin| self.pin_drivers[pin]);
        let net = (on_chip.map(|driver| self.network.drivers[driver].net)).or(found.net(pin));
        let net = net.ok_or_else(|| {
            let pins: Vec<_> = found.kind.pins().collect();
            let (pin, id) = (quote(pin), &found.id);
            format!("unknown pin {pin}; the pins of {id} are {}", pins.join(" "))
        })?;
        Ok(level(self.network.volts[net]))
    }

    pub(crate) fn chip_id(&self) -> &'static str {
        &self.chip().id
    }
}
