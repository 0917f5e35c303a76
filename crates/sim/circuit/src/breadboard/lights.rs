//! LEDs, lit by the current that flows through them.

use gridcade_formats::board::{Kind, Part};

use super::{
    Breadboard, nets,
    network::Network,
    solver::{Drive, Law},
};
use crate::{CYCLES_PER_MS, Cycles, parts::Lamp};

const LED: Law = Law::Diode {
    volts: 1.9,
    ohms: 15.0,
};
/// An indicator looks fully lit from here on.
const FULL_AMPS: f64 = 0.001;
/// D13, which has an LED on the board.
pub(super) const BUILT_IN_PIN: usize = 13;
const MATRIX_CELLS: usize = 9;

/// One junction of an LED.
pub(super) struct Die {
    pub branch: usize,
    colour: [u8; 3],
}

pub(super) struct Light {
    pub part: usize,
    pub dies: Vec<Die>,
    /// Its lamp's place among the named LEDs, or in the matrix.
    pub lamp: usize,
    pub is_cell: bool,
    /// Since when nothing but a pull-up has fed it.
    pub dim_since: Option<Cycles>,
}

impl Light {
    pub(super) fn of(network: &mut Network, place: usize, part: &Part) -> Option<Self> {
        let (red, green, blue) = ([255, 0, 0], [0, 255, 0], [0, 0, 255]);
        let dies = match part.kind {
            Kind::Led { colour } => vec![(["A", "C"], colour)],
            Kind::BicolourLed => vec![(["R", "G"], red), (["G", "R"], green)],
            Kind::RgbLed { has_common_anode } => {
                let ends = |pin| {
                    if has_common_anode {
                        ["COM", pin]
                    } else {
                        [pin, "COM"]
                    }
                };
                vec![(ends("R"), red), (ends("G"), green), (ends("B"), blue)]
            }
            _ => return None,
        };
        let dies = dies.into_iter().map(|(ends, colour)| Die {
            branch: network.add_branch(place, nets(part, ends), LED),
            colour,
        });
        Some(Self {
            part: place,
            dies: dies.collect(),
            lamp: 0,
            is_cell: false,
            dim_since: None,
        })
    }
}

impl Breadboard {
    /// A lamp for each LED by its id, and for each of `cell1` to `cell9` if all are there.
    pub(crate) fn lamps(&mut self) -> (Vec<(&'static str, Lamp)>, Vec<Lamp>) {
        let cell = |id: &str| {
            let number: usize = id.strip_prefix("cell")?.parse().ok()?;
            number.checked_sub(1).filter(|&cell| cell < MATRIX_CELLS)
        };
        let ids: Vec<_> = self
            .lights
            .iter()
            .map(|light| self.id(light.part))
            .collect();
        let has_matrix = (0..MATRIX_CELLS).all(|at| ids.iter().any(|id| cell(id) == Some(at)));
        // A console changes its LEDs only at a tick, and is seen as it is under its name.
        let step = if self.board.console.is_some() {
            CYCLES_PER_MS
        } else {
            1
        };
        let mut named = Vec::new();
        for (light, id) in self.lights.iter_mut().zip(ids) {
            (light.is_cell, light.lamp) = match cell(id).filter(|_| has_matrix) {
                Some(cell) => (true, cell),
                None => (false, named.len()),
            };
            named.extend((!light.is_cell).then(|| (id, Lamp::with_step(step))));
        }
        let matrix = (0..MATRIX_CELLS).filter(|_| has_matrix);
        (named, matrix.map(|_| Lamp::with_step(step)).collect())
    }

    /// The colour of a light, with a timer's PWM taken at its mean.
    pub(super) fn colour(&mut self, light: usize) -> [u8; 3] {
        let mut sum = [0.0; 3];
        for die in 0..self.lights[light].dies.len() {
            let Die { branch, colour } = self.lights[light].dies[die];
            let (island, place) = self.network.branch_places[branch];
            let glow = self.glow(island, place, self.network.drives(island), 0);
            for (sum, channel) in sum.iter_mut().zip(colour) {
                *sum += glow * f64::from(channel);
            }
        }
        sum.map(|channel| (channel + 0.5) as u8)
    }

    /// Weighs both levels of each pin of the island that has a wave, from its `first` pin on.
    fn glow(&mut self, island: usize, branch: usize, drives: u128, first: usize) -> f64 {
        let mut pins = self.listeners[island].pins.iter().enumerate().skip(first);
        let Some((index, wave, driver)) = pins
            .find_map(|(index, &(pin, _))| Some((index, self.waves[pin]?, self.pin_drivers[pin]?)))
        else {
            return (self.network.solution(island, drives).amps[branch] / FULL_AMPS).min(1.0);
        };
        let [low, high] = [Drive::Low, Drive::High].map(|drive| {
            let drives = self.network.with_drive(drives, driver, drive);
            self.glow(island, branch, drives, index + 1)
        });
        low + (high - low) * wave.duty
    }
}
