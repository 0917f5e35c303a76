//! The displays' pins. Each bus turns edges into the bytes that the part models take.

mod i2c;
mod parallel;
mod spi;
mod supply;

use gridcade_formats::{
    board::{Board, Kind, Net},
    text::quote,
};

use super::{
    Breadboard,
    network::{Network, level},
};
use crate::{Cycles, Panel, Screen, parts::Faults};
use {i2c::I2cSlave, parallel::ParallelLcd, spi::SpiSlave, supply::Supply};

/// An input of a display.
#[derive(Clone, Copy)]
struct Line {
    net: Net,
    /// What it reads while it floats.
    idle: bool,
}

impl Line {
    fn is_high(self, network: &Network) -> bool {
        level(network.volts[self.net]).unwrap_or(self.idle)
    }
}

enum Bus {
    Spi(SpiSlave),
    I2c(I2cSlave),
    Parallel(Box<ParallelLcd>),
}

pub(super) struct Display {
    pub part: usize,
    id: &'static str,
    bus: Bus,
    supply: Supply,
    /// Its revision when the power last came or went.
    epoch: u64,
}

impl Display {
    pub(super) fn of(network: &mut Network, board: &'static Board, part: usize) -> Option<Self> {
        let bus = match board.parts[part].kind {
            Kind::Ili9341 | Kind::Nokia => Bus::Spi(SpiSlave::new(network, board, part)),
            Kind::Lcd {
                columns,
                rows,
                address: None,
            } => Bus::Parallel(Box::new(ParallelLcd::new(
                network,
                board,
                part,
                [columns, rows],
            ))),
            Kind::Lcd {
                address: Some(address),
                ..
            }
            | Kind::Ssd1306 { address } => Bus::I2c(I2cSlave::new(network, board, part, address)),
            _ => return None,
        };
        let clock = match &bus {
            Bus::Spi(bus) => bus.clock(),
            Bus::I2c(bus) => bus.clock(),
            Bus::Parallel(bus) => bus.clock(),
        };
        Some(Self {
            part,
            id: &board.parts[part].id,
            bus,
            supply: Supply::new(network, board, part, clock),
            epoch: 0,
        })
    }

    pub(super) fn find_switch(&mut self, network: &Network, board: &Board) {
        self.supply.find_switch(network, board);
    }

    pub(super) fn has_power(&self) -> bool {
        self.supply.is_on
    }

    pub(super) fn power_up(&mut self, now: Cycles, network: &mut Network) {
        match &mut self.bus {
            Bus::Spi(bus) => bus.power_up(now, network),
            Bus::I2c(bus) => bus.power_up(now, network),
            Bus::Parallel(bus) => bus.power_up(now, network),
        }
    }

    /// Some of its pins may have changed.
    pub(super) fn sense(&mut self, now: Cycles, network: &mut Network, faults: &mut Faults) {
        if self.supply.sense(now, network, self.id, faults) {
            self.epoch = self.revision() + 1;
            self.power_up(now, network);
        }
        faults.part_id = Some(self.id);
        match &mut self.bus {
            _ if !self.supply.is_on => {}
            Bus::Spi(bus) => bus.sense(now, network, faults),
            Bus::I2c(bus) => bus.sense(now, network, faults),
            Bus::Parallel(bus) => bus.sense(now, network, faults),
        }
        faults.part_id = None;
    }

    pub(super) fn advance(&mut self, now: Cycles, faults: &mut Faults) {
        self.supply.advance(now, self.id, faults);
        faults.part_id = Some(self.id);
        match &mut self.bus {
            Bus::Spi(bus) => bus.advance(now, faults),
            Bus::I2c(bus) => bus.model.advance(now),
            Bus::Parallel(bus) => bus.model.advance(now),
        }
        faults.part_id = None;
    }

    fn screen(&self, network: &Network) -> Screen {
        let is_on = self.supply.is_on;
        let mut screen = match &self.bus {
            Bus::Spi(bus) => bus.model.screen(),
            Bus::I2c(bus) => bus.model.screen(is_on),
            Bus::Parallel(bus) => bus.screen(network, is_on),
        };
        if !is_on && screen.panel == Panel::Tft {
            screen.picture.pixels.fill(0);
        }
        screen
    }

    fn revision(&self) -> u64 {
        self.epoch
            + match &self.bus {
                Bus::Spi(bus) => bus.model.revision(),
                Bus::I2c(bus) => bus.model.revision(),
                Bus::Parallel(bus) => bus.model.revision,
            }
    }
}

impl Breadboard {
    /// What each display shows.
    pub(crate) fn screens(&self) -> impl Iterator<Item = Screen> {
        self.displays
            .iter()
            .map(|display| display.screen(&self.network))
    }

    /// The place among them of the display with this id, or of the first.
    pub(crate) fn find_display(&self, id: Option<&str>) -> Result<usize, String> {
        let is_meant = |display: &Display| id.is_none_or(|id| display.id.eq_ignore_ascii_case(id));
        self.displays
            .iter()
            .position(is_meant)
            .ok_or_else(|| match id {
                Some(id) => format!("no display has the id {}", quote(id)),
                None => "this board has no display".into(),
            })
    }

    pub(crate) fn revision(&self) -> u64 {
        self.displays.iter().map(Display::revision).sum()
    }
}
