//! An SPI slave, edge by edge, or byte by byte where nothing else is on the chip's SPI pins.

use gridcade_devices::wiring::Pin;
use gridcade_formats::board::{Board, Kind};

use super::{Bus, Line};
use crate::{
    Cycles,
    breadboard::{Breadboard, Socket, is_wired, nets, network::Network, solver::Drive},
    parts::{Faults, Ili9341, Pcd8544, SpiPart},
};

pub(super) struct SpiSlave {
    pub model: Box<dyn SpiPart>,
    kind: &'static Kind,
    /// Reset, data/command, select, data and clock.
    lines: [Line; 5],
    levels: [bool; 5],
    /// The driver of its MISO.
    output: Option<usize>,
    /// RST has gone from floating to low, as it does when its pin is made an output.
    is_reset_unmeant: bool,
    reset_floats: bool,
    bits: u8,
    byte: u8,
    first_clock_at: Cycles,
    /// Whether the chip's SPI reaches it, and whether it reaches the chip's MISO.
    on_bus: Option<bool>,
    /// A byte that it was handed whole: when its last clock edge comes, and the length of a bit.
    arriving: Option<(u8, Cycles, Cycles)>,
}

fn model(kind: &Kind, now: Cycles) -> Box<dyn SpiPart> {
    let mut model: Box<dyn SpiPart> = match kind {
        Kind::Ili9341 => Box::new(Ili9341::upright(now)),
        _ => Box::new(Pcd8544::new(now, &[])),
    };
    model.leave_power_on_reset();
    model
}

impl SpiSlave {
    pub(super) fn new(network: &mut Network, board: &'static Board, place: usize) -> Self {
        let part = &board.parts[place];
        let pins = match part.kind {
            Kind::Ili9341 => ["RST", "D/C", "CS", "MOSI", "SCK"],
            _ => ["RST", "DC", "CE", "DIN", "CLK"],
        };
        let idle = [true, false, is_wired(board, part, pins[2]), false, false];
        let nets = nets(part, pins);
        Self {
            model: model(&part.kind, 0),
            kind: &part.kind,
            lines: std::array::from_fn(|pin| Line {
                net: nets[pin],
                idle: idle[pin],
            }),
            levels: idle,
            output: (part.net("MISO")).map(|net| network.add_driver(net, (place, "MISO"))),
            is_reset_unmeant: false,
            reset_floats: true,
            bits: 0,
            byte: 0,
            first_clock_at: 0,
            on_bus: None,
            arriving: None,
        }
    }

    pub(super) fn clock(&self) -> Line {
        self.lines[4]
    }

    pub(super) fn power_up(&mut self, now: Cycles, network: &mut Network) {
        (self.model, self.bits, self.arriving) = (model(self.kind, now), 0, None);
        (self.levels[0], self.reset_floats) = (true, false);
        self.answer(network);
    }

    pub(super) fn sense(&mut self, now: Cycles, network: &mut Network, faults: &mut Faults) {
        self.advance(now, faults);
        let levels @ [is_running, is_data, is_deselected, bit, clock] =
            self.lines.map(|line| line.is_high(network));
        let before = std::mem::replace(&mut self.levels, levels);
        let floats = network.volts[self.lines[0].net].is_none();
        let floated = std::mem::replace(&mut self.reset_floats, floats);
        if before[0] != is_running {
            let is_unmeant = std::mem::replace(&mut self.is_reset_unmeant, floated) || floats;
            let mut unheard = Faults::default();
            let faults = if is_unmeant {
                &mut unheard
            } else {
                &mut *faults
            };
            self.model.set_reset(now, is_running, faults);
            self.bits = 0;
        }
        if before[1] != is_data && self.arriving.is_some() {
            faults.report(self.model.name(), "D/C changed in the middle of a byte");
        }
        if is_deselected {
            if self.arriving.take().is_some() | (std::mem::take(&mut self.bits) > 1) {
                let objection = "chip select rose in the middle of a byte, which is dropped";
                faults.warn(self.model.name(), objection);
            }
        } else if clock && !before[4] && !before[2] {
            self.shift_in(now, bit, is_data, faults);
        }
        if !clock || is_deselected {
            self.answer(network);
        }
    }

    /// Takes in a whole byte, if all of it has come by `now`.
    pub(super) fn advance(&mut self, now: Cycles, faults: &mut Faults) {
        if let Some((byte, at, bit_cycles)) = self.arriving.take_if(|&mut (_, at, _)| at <= now) {
            self.take(at, byte, self.levels[1], bit_cycles, faults);
        }
    }

    fn shift_in(&mut self, now: Cycles, bit: bool, is_data: bool, faults: &mut Faults) {
        if self.bits == 0 {
            self.first_clock_at = now;
        }
        (self.byte, self.bits) = (self.byte << 1 | u8::from(bit), (self.bits + 1) % 8);
        if self.bits == 0 {
            self.take(
                now,
                self.byte,
                is_data,
                (now - self.first_clock_at) / 7,
                faults,
            );
        }
    }

    fn take(
        &mut self,
        now: Cycles,
        byte: u8,
        is_data: bool,
        bit_cycles: Cycles,
        faults: &mut Faults,
    ) {
        if bit_cycles < self.model.smallest_divider().into() {
            faults.warn(self.model.name(), "the clock is over its limit");
        }
        self.model.receive(now, byte, is_data, faults);
    }

    /// Puts the next bit of what it has to say on MISO.
    fn answer(&self, network: &mut Network) {
        if let Some(output) = self.output {
            let reply = self.model.reply().filter(|_| !self.levels[2]);
            let drive = reply.map_or(Drive::Off, |byte| Drive::to(byte << self.bits & 0x80 != 0));
            network.set_drive(output, drive);
        }
    }
}

impl Breadboard {
    /// Marks the displays on the chip's SPI, and gives whether they have it to themselves and
    /// always have power.
    pub(in crate::breadboard) fn find_spi_displays(&mut self) -> bool {
        let number = |pin: Pin| 8 * pin.port as usize + usize::from(pin.bit);
        // MISO follows MOSI on both chips.
        let [mosi, sck] = self.mcu().spi_pins().map(number);
        let [Some(mosi), Some(miso), Some(sck)] =
            [mosi, mosi + 1, sck].map(|pin| self.pin_drivers[pin])
        else {
            return false;
        };
        let (network, mut on_bus) = (&mut self.network, 0);
        for (index, display) in self.displays.iter_mut().enumerate() {
            if let Bus::Spi(slave) = &mut display.bus
                && network.follows(slave.lines[3].net, mosi)
                && network.follows(slave.lines[4].net, sck)
            {
                let input = network.drivers[miso].net;
                slave.on_bus = Some(slave.output.is_some_and(|pin| network.follows(input, pin)));
                on_bus |= u8::from(display.supply.is_constant(network)) << index;
            }
        }
        on_bus != 0
            && [mosi, sck].into_iter().all(|pin| {
                let there = &self.listeners[self.network.drivers[pin].island];
                let is_quiet = there.lights.is_empty() && there.sounders.is_empty();
                is_quiet && there.pins.len() == 1 && there.displays == on_bus
            })
    }
}

impl Socket<'_> {
    /// Whether a display listens to the chip's SPI.
    pub fn has_spi_display(&self) -> bool {
        let mut displays = self.board.displays.iter();
        displays.any(|display| matches!(&display.bus, Bus::Spi(slave) if slave.on_bus.is_some()))
    }

    /// Whether a byte in mode 0 may go by [`spi_byte`](Self::spi_byte), and not edge by edge.
    pub fn takes_spi_bytes(&self) -> bool {
        self.board.takes_spi_bytes && self.board.trace.is_none()
    }

    /// The chip starts to shift out a byte. Gives the one that comes back, if any part answers.
    pub fn spi_byte(&mut self, now: Cycles, byte: u8, bit_cycles: Cycles) -> Option<u8> {
        let (mut reply, mut is_heard, mut deaf) = (None, false, None);
        for display in &mut self.board.displays {
            let Bus::Spi(slave) = &mut display.bus else {
                continue;
            };
            let Some(reaches_miso) = slave.on_bus else {
                continue;
            };
            if slave.levels[2] {
                deaf = Some((display.id, slave.lines[4].net));
                continue;
            }
            self.faults.part_id = Some(display.id);
            slave.advance(now, self.faults);
            self.faults.part_id = None;
            if reaches_miso {
                reply = slave.model.reply();
            }
            let last_edge = now + 8 * bit_cycles - bit_cycles / 2;
            (is_heard, slave.arriving) = (true, Some((byte, last_edge, bit_cycles)));
        }
        const ADVISED: u64 = 1 << 63;
        if let Some((id, clock)) = deaf.filter(|_| !is_heard && self.board.advised & ADVISED == 0) {
            self.board.advised |= ADVISED;
            if !(self.board.parts_around(clock)).any(|part| matches!(part.kind, Kind::Unknown(_))) {
                let objection = "a byte while it is not selected; is its chip select on the pin \
                                 that the program lowers?";
                self.faults.warn(id, objection);
            }
        }
        reply
    }
}
