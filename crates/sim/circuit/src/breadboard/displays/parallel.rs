//! A character display with its own pins wired to the chip.

use gridcade_formats::board::{Board, Net};

use super::Line;
use crate::{
    Cycles, Screen,
    breadboard::{is_wired, nets, network::Network, solver::Drive},
    parts::{Faults, Hd44780, LcdPins, SHORTEST_LCD_PULSE},
};

const DATA_PINS: [&str; 8] = ["D0", "D1", "D2", "D3", "D4", "D5", "D6", "D7"];

pub(super) struct ParallelLcd {
    pub model: Hd44780,
    size: [usize; 2],
    /// RS, RW and E.
    controls: [Line; 3],
    /// Each with its driver. The controller pulls them up.
    data: [(Line, usize); 8],
    enabled_since: Option<Cycles>,
    /// Its anode and cathode, unless neither is wired.
    backlight: Option<[Net; 2]>,
}

impl ParallelLcd {
    pub(super) fn new(
        network: &mut Network,
        board: &Board,
        place: usize,
        size: [usize; 2],
    ) -> Self {
        let part = &board.parts[place];
        let has_backlight = ["A", "K"].iter().any(|pin| is_wired(board, part, pin));
        Self {
            model: Hd44780::new(0, size),
            size,
            controls: nets(part, ["RS", "RW", "E"]).map(|net| Line { net, idle: false }),
            data: DATA_PINS.map(|pin| {
                let [net] = nets(part, [pin]);
                (
                    Line { net, idle: true },
                    network.add_driver(net, (place, pin)),
                )
            }),
            enabled_since: None,
            backlight: has_backlight.then(|| nets(part, ["A", "K"])),
        }
    }

    pub(super) fn clock(&self) -> Line {
        self.controls[2]
    }

    pub(super) fn power_up(&mut self, now: Cycles, network: &mut Network) {
        self.model = Hd44780::new(now, self.size);
        self.answer(network);
    }

    pub(super) fn sense(&mut self, now: Cycles, network: &mut Network, faults: &mut Faults) {
        let [is_data, is_read, is_enabled] = self.controls.map(|line| line.is_high(network));
        if is_enabled {
            self.enabled_since.get_or_insert(now);
        } else if (self.enabled_since.take()).is_some_and(|since| now < since + SHORTEST_LCD_PULSE)
        {
            faults.warn("HD44780", "E was high for less than 450 ns");
        }
        let bits = self.data.iter().zip(0..);
        let bits = bits.map(|((line, _), bit)| u8::from(line.is_high(network)) << bit);
        let pins = LcdPins {
            is_data,
            is_read,
            is_enabled,
            bus: bits.sum(),
        };
        self.model.set_pins(now, pins, faults);
        self.answer(network);
    }

    fn answer(&self, network: &mut Network) {
        let output = self.model.output();
        for (&(_, driver), bit) in self.data.iter().zip(0..) {
            let drive = output.map_or(Drive::Off, |byte| Drive::to(byte >> bit & 1 == 1));
            network.set_drive(driver, drive);
        }
    }

    pub(super) fn screen(&self, network: &Network, is_powered: bool) -> Screen {
        let is_lit = self.backlight.is_none_or(|ends| {
            let [anode, cathode] = ends.map(|net| network.volts[net]);
            anode
                .zip(cathode)
                .is_some_and(|(high, low)| high - low > 2.0)
        });
        Screen {
            backlight: 255 * u8::from(is_lit),
            ..self.model.screen(is_powered)
        }
    }
}
