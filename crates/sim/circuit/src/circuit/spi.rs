//! The SPI bus and the display on it.

use gridcade_devices::wiring::{Mcu, SpiDisplay};

use super::{Circuit, pins::Pins};
use crate::{
    Cycles,
    parts::{Faults, SpiPart},
};

/// The cycles between one byte's last bit and the earliest start of the next.
const GAP: Cycles = 2;

pub(super) struct SpiBus {
    pub(super) display: Box<dyn SpiPart>,
    mcu: Mcu,
    lines: SpiDisplay,
    /// Reset, data/command and select. The level shifter holds an undriven line low.
    levels: [bool; 3],
    /// Data, clock and SS are outputs.
    is_master: bool,
    shifting_until: Option<Cycles>,
    divider: u8,
}

impl SpiBus {
    pub(super) fn new(display: Box<dyn SpiPart>, mcu: Mcu, lines: SpiDisplay) -> Self {
        Self {
            display,
            mcu,
            lines,
            levels: [false; 3],
            is_master: false,
            shifting_until: None,
            divider: 0,
        }
    }

    pub(super) fn abandon(&mut self) {
        self.shifting_until = None;
    }

    /// Takes on the levels of a chip that is already running. A short reset is not its fault.
    pub(super) fn plug_in(&mut self, now: Cycles, pins: &Pins) {
        self.pins_changed(now, pins, &mut Faults::default());
    }

    pub(super) fn pins_changed(&mut self, now: Cycles, pins: &Pins, faults: &mut Faults) {
        let [data, clock] = self.mcu.spi_pins();
        self.is_master = [data, clock, self.mcu.slave_select()]
            .into_iter()
            .all(|pin| pins.is_output(pin));
        let SpiDisplay {
            reset,
            data_command,
            select,
            ..
        } = self.lines;
        let levels = [reset, data_command, select].map(|pin| pins.drives_high(pin));
        let before = std::mem::replace(&mut self.levels, levels);
        if before[1..] != levels[1..] && self.shifting_until.is_some_and(|end| now < end) {
            faults.report(
                self.display.name(),
                "D/C or chip select changed in the middle of a byte",
            );
        }
        if before[0] != levels[0] {
            self.display.set_reset(now, levels[0], faults);
        }
    }
}

impl Circuit {
    /// The chip starts to shift out a byte, with its clock at 16 MHz / `divider`.
    pub fn spi_send(&mut self, now: Cycles, byte: u8, divider: u8) {
        let Some(bus) = &mut self.spi else {
            return self
                .faults
                .report("wiring", "SPI is in use, but the table has nothing on it");
        };
        let end = now + 8 * Cycles::from(divider);
        self.traffic.add_byte(now, end + GAP);
        bus.divider = divider;
        if bus
            .shifting_until
            .replace(end)
            .is_some_and(|last_end| now < last_end + GAP)
        {
            return self
                .faults
                .report("SPI", "a byte was written before the last one had left");
        }
        if !bus.is_master {
            return self
                .faults
                .report("SPI", "MOSI, SCK or SS is not an output");
        }
        if divider < bus.display.smallest_divider() {
            self.faults
                .report(bus.display.name(), "the clock is over its limit");
        }
        let [_, is_data, is_deselected] = bus.levels;
        if is_deselected {
            self.faults
                .report(bus.display.name(), "a byte while it is not selected");
        } else if self.conditions.is_display_plugged {
            bus.display.receive(now, byte, is_data, &mut self.faults);
        }
    }

    /// Sends up to `most` copies of `pair` straight after the last byte, and gives how many.
    /// Whatever could be a fault is left to [`spi_send`](Self::spi_send). It is only quicker than that.
    pub(crate) fn spi_continue(&mut self, pair: [u8; 2], most: u32) -> u32 {
        let Some(bus) = &mut self.spi else { return 0 };
        let [_, is_data, is_deselected] = bus.levels;
        let is_heard = bus.is_master && !is_deselected && self.conditions.is_display_plugged;
        let is_sound = is_heard && is_data && bus.divider >= bus.display.smallest_divider();
        let Some(end) = bus.shifting_until.as_mut().filter(|_| is_sound) else {
            return 0;
        };
        let taken = bus.display.receive_pairs(pair, most);
        let bytes = 2 * u64::from(taken);
        *end += bytes * (8 * Cycles::from(bus.divider) + GAP);
        self.traffic.bytes += bytes;
        self.traffic.last_byte = Some(*end + GAP);
        taken
    }

    pub(crate) fn spi_kilohertz(&self) -> Option<u32> {
        16_000u32.checked_div(self.spi.as_ref()?.divider.into())
    }
}
