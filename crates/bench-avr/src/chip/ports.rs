//! The pins: the ports' registers, and the peripherals that take pins over from them.

use gridcade_circuit::Cycles;
use gridcade_devices::wiring::Mcu;

use super::bus::Bus;
use crate::{registers::MCUCSR, simulator::Core};

/// The ATmega16's JTAG port has PC2 to PC5.
const JTAG_PINS: u32 = 0x3C << 16;
const JTAG_DISABLE: u8 = 0x80;

/// What a peripheral does with a pin.
#[derive(Clone, Copy)]
pub(super) enum Override {
    None,
    /// This level, if the port makes the pin an output.
    Level(bool),
    Output(bool),
    /// With the port's pull-up.
    Input,
    PulledUp,
}

/// The peripherals that can take a pin. A later one wins.
#[derive(Clone, Copy)]
pub(super) enum User {
    Timer,
    Other,
}

/// Masks of pins.
#[derive(Default, Clone, Copy)]
struct Overrides {
    outputs: u32,
    inputs: u32,
    /// Those whose level is `high`'s: always, or only as an output.
    forced: u32,
    as_output: u32,
    high: u32,
}

#[derive(Default)]
pub(super) struct Ports {
    pub directions: u32,
    values: u32,
    overrides: [Overrides; 2],
    jtag_pins: u32,
    jtag_written_at: Option<Cycles>,
    /// What the circuit was last told.
    driven: (u32, u32),
    pub levels: u32,
}

impl Ports {
    pub(super) fn take(&mut self, user: User, pin: usize, how: Override) {
        let (masks, bit) = (&mut self.overrides[user as usize], 1 << pin);
        let put = |mask: &mut u32, is_set| *mask = *mask & !bit | u32::from(is_set) << pin;
        use Override::{Input, Level, Output, PulledUp};
        put(&mut masks.outputs, matches!(how, Output(_)));
        put(&mut masks.inputs, matches!(how, Input | PulledUp));
        put(&mut masks.forced, matches!(how, Output(_) | PulledUp));
        put(&mut masks.as_output, matches!(how, Level(_)));
        put(
            &mut masks.high,
            matches!(how, Level(true) | Output(true) | PulledUp),
        );
    }

    pub(super) fn is_output(&self, pin: usize) -> bool {
        self.directions >> pin & 1 == 1
    }
}

impl Bus<'_> {
    pub(super) fn reset_ports(&mut self) {
        let now = self.now;
        self.socket().release(now);
        self.io.ports.levels = self.socket().levels();
        if self.layout.mcu == Mcu::Atmega16 {
            self.io.ports.jtag_pins = JTAG_PINS;
        }
    }

    pub(super) fn write_port(&mut self, port: usize, address: u16, value: u8) {
        self.core.set(address, value);
        let is_direction = self
            .layout
            .registers
            .ports
            .iter()
            .any(|&(_, pin)| address == pin + 1);
        let ports = &mut self.io.ports;
        let mask = if is_direction {
            &mut ports.directions
        } else {
            &mut ports.values
        };
        let before = std::mem::replace(
            mask,
            *mask & !(0xFF << (8 * port)) | u32::from(value) << (8 * port),
        );
        if is_direction && before != ports.directions {
            (0..3).for_each(|timer| self.publish_waves(timer));
        }
        self.drive_pins();
    }

    pub(super) fn write_settings(&mut self, address: u16, value: u8) {
        self.store(address, value, 0);
        if self.layout.mcu == Mcu::Atmega16 && address == MCUCSR {
            let (ports, now) = (&mut self.io.ports, self.now);
            let written = (value & JTAG_DISABLE != 0).then_some(now);
            let before = std::mem::replace(&mut ports.jtag_written_at, written);
            if written.is_some() && before.is_some_and(|before| now <= before + 4) {
                ports.jtag_pins = 0;
            }
        }
        self.drive_pins();
    }

    pub(super) fn take_pin(&mut self, pin: usize, how: Override) {
        self.io.ports.take(User::Other, pin, how);
        self.drive_pins();
    }

    /// Tells the circuit what the chip now does with its pins.
    pub(super) fn drive_pins(&mut self) {
        let ports = &self.io.ports;
        let (mut outputs, mut high) = (ports.directions, ports.values);
        for masks in ports.overrides {
            outputs = (outputs | masks.outputs) & !masks.inputs;
            let taken = masks.forced | masks.as_output & outputs;
            high = high & !taken | masks.high & taken;
        }
        if self.has(self.map.pull_ups_off) {
            high &= outputs;
        }
        let driven = (outputs & !ports.jtag_pins, high & !ports.jtag_pins);
        if std::mem::replace(&mut self.io.ports.driven, driven) != driven {
            let now = self.now;
            self.socket().drive(now, driven.0, driven.1);
            self.sense_pins();
        }
    }

    /// Looks for edges, whoever made them.
    pub(super) fn sense_pins(&mut self) {
        let levels = self.socket().levels();
        let changed = std::mem::replace(&mut self.io.ports.levels, levels) ^ levels;
        if changed != 0 {
            self.flag_edges(changed);
            self.count_edges(changed);
        }
    }

    pub(super) fn read_port(&mut self, port: usize) -> u8 {
        if (self.socket().floating() >> (8 * port)) as u8 != 0 {
            let bits = bits_looked_at(self.core);
            let pins = u32::from(bits.unwrap_or(0xFF)) << (8 * port);
            self.socket().note_read(pins, bits.is_some());
        }
        (self.io.ports.levels >> (8 * port)) as u8
    }
}

/// The bits that the program wants of the port that it is reading. The chip can only read all
/// eight, so this is told from the instruction, or from the mask that is applied just after it.
fn bits_looked_at(core: Core) -> Option<u8> {
    let register = |opcode: u16| opcode >> 4 & 0x1F;
    let constant = |opcode: u16| (opcode >> 4 & 0xF0 | opcode & 0x0F) as u8;
    let mut at = core.program_counter();
    let read = core.opcode(at);
    match read {
        // `sbic` and `sbis`.
        _ if read & 0xFD00 == 0x9900 => return Some(1 << (read & 7)),
        // `lds` is two words long.
        _ if read & 0xFE0F == 0x9000 => at += 4,
        _ => at += 2,
    }
    let (loaded, mut opcode, mut known) = (register(read), core.opcode(at), None);
    // An `ldi` may come between.
    if opcode & 0xF000 == 0xE000 && register(opcode) | 16 != loaded {
        known = Some((register(opcode) | 16, constant(opcode)));
        opcode = core.opcode(at + 2);
    }
    let value = |number| {
        known
            .filter(|it| it.0 == number)
            .map_or(core.get(number), |it| it.1)
    };
    let (first, second) = (register(opcode), opcode >> 5 & 0x10 | opcode & 0x0F);
    match opcode >> 8 {
        // `and`.
        0x20..=0x23 if first != second && first == loaded => Some(value(second)),
        0x20..=0x23 if first != second && second == loaded => Some(value(first)),
        // `andi`.
        0x70..=0x7F if first | 16 == loaded => Some(constant(opcode)),
        // `bst`, `sbrc` and `sbrs`.
        0xFA..=0xFF if first == loaded => Some(1 << (opcode & 7)),
        _ => None,
    }
}
