//! An I2C slave, edge by edge, so that it serves a master in software as well as the chip's own.

use gridcade_formats::board::{Board, Kind};

use super::Line;
use crate::{
    CYCLES_PER_MS, Cycles,
    breadboard::{
        nets,
        network::Network,
        solver::{Drive, Law},
    },
    parts::{Backpack, Faults, I2cPart, Oled},
};

/// The modules carry their own.
const PULL_UP: Law = Law::Resistor(4700.0);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Until the next start.
    Deaf,
    Address,
    Receiving,
    Sending,
}

pub(super) struct I2cSlave {
    pub model: Box<dyn I2cPart>,
    kind: &'static Kind,
    address: u8,
    /// SDA and SCL.
    lines: [Line; 2],
    levels: [bool; 2],
    sda_driver: usize,
    phase: Phase,
    /// How often the clock has risen in this byte, whose acknowledge is the ninth.
    clocks: u8,
    byte: u8,
    first_clock_at: Cycles,
}

fn model(kind: &Kind, now: Cycles) -> Box<dyn I2cPart> {
    match *kind {
        Kind::Lcd { columns, rows, .. } => Box::new(Backpack::sized(now, [columns, rows])),
        _ => Box::new(Oled::new(now, &[])),
    }
}

impl I2cSlave {
    pub(super) fn new(
        network: &mut Network,
        board: &'static Board,
        place: usize,
        address: u8,
    ) -> Self {
        let part = &board.parts[place];
        let lines = nets(part, ["SDA", "SCL"]);
        for net in lines {
            network.add_branch(place, [board.rails[1], net], PULL_UP);
        }
        Self {
            model: model(&part.kind, 0),
            kind: &part.kind,
            address,
            lines: lines.map(|net| Line { net, idle: true }),
            levels: [true; 2],
            sda_driver: network.add_driver(lines[0], (place, "SDA")),
            phase: Phase::Deaf,
            clocks: 0,
            byte: 0,
            first_clock_at: 0,
        }
    }

    pub(super) fn clock(&self) -> Line {
        self.lines[1]
    }

    pub(super) fn power_up(&mut self, now: Cycles, network: &mut Network) {
        (self.model, self.phase) = (model(self.kind, now), Phase::Deaf);
        network.set_drive(self.sda_driver, Drive::Off);
    }

    pub(super) fn sense(&mut self, now: Cycles, network: &mut Network, faults: &mut Faults) {
        let levels @ [sda, scl] = self.lines.map(|line| line.is_high(network));
        let [sda_before, scl_before] = std::mem::replace(&mut self.levels, levels);
        match (scl_before, scl) {
            (true, true) if sda != sda_before => {
                self.phase = if sda { Phase::Deaf } else { Phase::Address };
                self.clocks = 0;
            }
            _ if self.phase == Phase::Deaf => {}
            (false, true) => self.clock_rose(now, sda, faults),
            (true, false) => {
                let holds_low = self.clock_fell();
                network.set_drive(
                    self.sda_driver,
                    if holds_low { Drive::Low } else { Drive::Off },
                );
            }
            _ => {}
        }
    }

    fn clock_rose(&mut self, now: Cycles, sda: bool, faults: &mut Faults) {
        self.clocks += 1;
        match (self.clocks, self.phase) {
            (..=8, Phase::Sending) => {}
            (..=8, _) => self.byte = self.byte << 1 | u8::from(sda),
            (_, Phase::Sending) if sda => self.phase = Phase::Deaf,
            (_, Phase::Receiving) => self.model.write(now, self.byte, faults),
            (_, Phase::Address) => {
                let limit = self.model.most_kilohertz();
                if (now - self.first_clock_at) * limit < 8 * CYCLES_PER_MS {
                    let objection = format!("the clock is over its {limit} kHz limit");
                    faults.warn(self.model.name(), &objection);
                }
                self.model.begin();
                let is_read = self.byte & 1 == 1;
                self.phase = if is_read {
                    Phase::Sending
                } else {
                    Phase::Receiving
                };
            }
            _ => {}
        }
        if self.clocks == 1 {
            self.first_clock_at = now;
        }
    }

    /// Gives whether it holds SDA low for the next bit.
    fn clock_fell(&mut self) -> bool {
        if self.clocks == 9 {
            self.clocks = 0;
            if self.phase == Phase::Sending {
                self.byte = self.model.peek();
                self.model.was_read();
            }
        }
        match (self.clocks, self.phase) {
            (8, Phase::Address) if self.byte >> 1 != self.address => {
                self.phase = Phase::Deaf;
                false
            }
            (8, phase) => phase != Phase::Sending,
            (sent, Phase::Sending) => self.byte << sent & 0x80 == 0,
            _ => false,
        }
    }
}
