//! Where each chip has its peripherals' registers, flags and pins.

use gridcade_devices::wiring::Mcu;

/// Some bits of a register.
pub(super) type Bits = (u16, u8);

/// Pins are numbered eight to a port, from these.
const B: usize = 8;
const C: usize = 16;
const D: usize = 24;

pub(super) struct Map {
    pub timers: [TimerMap; 3],
    pub sources: &'static [Source],
    /// Registers of nothing but flags, which a one clears.
    pub flag_registers: &'static [u16],
    pub external: &'static [External],
    /// PCIFR, and PCMSK0, which the masks of ports C and D follow.
    pub pin_change: Option<(u16, u16)>,
    pub pull_ups_off: Bits,
    /// SS, MOSI, MISO and SCK.
    pub spi_pins: [usize; 4],
    pub uart: UartMap,
    /// TWBR. TWSR, TWAR and TWDR follow it.
    pub twi: u16,
    pub twi_control: u16,
    /// SDA and SCL.
    pub twi_pins: [usize; 2],
    pub adc: AdcMap,
    /// The sleep bits for idle and for quiet conversions.
    pub light_sleep: [u8; 2],
}

pub(super) struct TimerMap {
    /// The same register twice, on a timer that has only one.
    pub control: [u16; 2],
    /// The register with the bits that force a match, and the first channel's bit.
    pub force: Bits,
    pub count: u16,
    /// Each channel's register, pin and flag.
    pub compares: &'static [(u16, usize, u8)],
    /// The same for input capture, which only the 16-bit timer has.
    pub capture: Option<(u16, usize, u8)>,
    pub overflow: Bits,
    /// The pin that it can count. A timer with none has more dividers.
    pub clock_pin: Option<usize>,
}

/// An interrupt.
pub(super) struct Source {
    pub vector: u8,
    pub flag: Bits,
    pub enable: Bits,
    pub trigger: Trigger,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    /// Entering the handler clears the flag.
    Event,
    /// It keeps coming while the flag is set.
    Set,
    /// It keeps coming while the flag is clear.
    Clear,
}

/// An INT pin.
pub(super) struct External {
    pub vector: u8,
    pub pin: usize,
    pub flag: Bits,
    /// Two bits choose among low, any edge, falling and rising; one bit among the last two.
    pub sense: Bits,
}

pub(super) struct UartMap {
    pub data: u16,
    pub status: u16,
    pub control: u16,
    /// The ATmega16 has this at the address of the baud rate's high byte.
    pub format: u16,
    pub baud: [u16; 2],
}

pub(super) struct AdcMap {
    /// ADCL. ADCH and ADCSRA follow it.
    pub result: u16,
    pub mux: u16,
    pub trigger: Bits,
    pub internal_volts: f64,
    /// The channel of the band gap, and its voltage.
    pub band_gap: (u8, f64),
}

pub(super) const RX_PIN: usize = D;
pub(super) const TX_PIN: usize = D + 1;

const fn source(vector: u8, trigger: Trigger, flag: Bits, enable: Bits) -> Source {
    Source {
        vector,
        flag,
        enable,
        trigger,
    }
}

/// One whose flag and enable are the same bit of two registers.
const fn event(vector: u8, flags: u16, enables: u16, bit: u8) -> Source {
    source(
        vector,
        Trigger::Event,
        (flags, 1 << bit),
        (enables, 1 << bit),
    )
}

#[rustfmt::skip]
const ATMEGA328P: Map = Map {
    timers: [
        TimerMap {
            control: [0x44, 0x45], force: (0x45, 0x80), count: 0x46, overflow: (0x35, 1),
            compares: &[(0x47, D + 6, 2), (0x48, D + 5, 4)], capture: None, clock_pin: Some(D + 4),
        },
        TimerMap {
            control: [0x80, 0x81], force: (0x82, 0x80), count: 0x84, overflow: (0x36, 1),
            compares: &[(0x88, B + 1, 2), (0x8A, B + 2, 4)], capture: Some((0x86, B, 0x20)),
            clock_pin: Some(D + 5),
        },
        TimerMap {
            control: [0xB0, 0xB1], force: (0xB1, 0x80), count: 0xB2, overflow: (0x37, 1),
            compares: &[(0xB3, B + 3, 2), (0xB4, D + 3, 4)], capture: None, clock_pin: None,
        },
    ],
    sources: &[
        event(1, 0x3C, 0x3D, 0), event(2, 0x3C, 0x3D, 1),
        event(3, 0x3B, 0x68, 0), event(4, 0x3B, 0x68, 1), event(5, 0x3B, 0x68, 2),
        event(7, 0x37, 0x70, 1), event(8, 0x37, 0x70, 2), event(9, 0x37, 0x70, 0),
        event(10, 0x36, 0x6F, 5), event(11, 0x36, 0x6F, 1), event(12, 0x36, 0x6F, 2),
        event(13, 0x36, 0x6F, 0),
        event(14, 0x35, 0x6E, 1), event(15, 0x35, 0x6E, 2), event(16, 0x35, 0x6E, 0),
        event(17, 0x4D, 0x4C, 7),
        source(18, Trigger::Set, (0xC0, 0x80), (0xC1, 0x80)),
        source(19, Trigger::Set, (0xC0, 0x20), (0xC1, 0x20)),
        event(20, 0xC0, 0xC1, 6),
        source(21, Trigger::Event, (0x7A, 0x10), (0x7A, 0x08)),
        source(22, Trigger::Clear, (0x3F, 0x02), (0x3F, 0x08)),
        source(24, Trigger::Set, (0xBC, 0x80), (0xBC, 0x01)),
    ],
    flag_registers: &[0x35, 0x36, 0x37, 0x3B, 0x3C],
    external: &[
        External { vector: 1, pin: D + 2, flag: (0x3C, 1), sense: (0x69, 0x03) },
        External { vector: 2, pin: D + 3, flag: (0x3C, 2), sense: (0x69, 0x0C) },
    ],
    pin_change: Some((0x3B, 0x6B)),
    pull_ups_off: (0x55, 0x10),
    spi_pins: [B + 2, B + 3, B + 4, B + 5],
    uart: UartMap { data: 0xC6, status: 0xC0, control: 0xC1, format: 0xC2, baud: [0xC4, 0xC5] },
    twi: 0xB8,
    twi_control: 0xBC,
    twi_pins: [C + 4, C + 5],
    adc: AdcMap { result: 0x78, mux: 0x7C, trigger: (0x7B, 7), internal_volts: 1.1, band_gap: (14, 1.1) },
    light_sleep: [0x00, 0x02],
};

#[rustfmt::skip]
const ATMEGA16: Map = Map {
    timers: [
        TimerMap {
            control: [0x53; 2], force: (0x53, 0x80), count: 0x52, overflow: (0x58, 0x01),
            compares: &[(0x5C, B + 3, 0x02)], capture: None, clock_pin: Some(B),
        },
        TimerMap {
            control: [0x4F, 0x4E], force: (0x4F, 0x08), count: 0x4C, overflow: (0x58, 0x04),
            compares: &[(0x4A, D + 5, 0x10), (0x48, D + 4, 0x08)], capture: Some((0x46, D + 6, 0x20)),
            clock_pin: Some(B + 1),
        },
        TimerMap {
            control: [0x45; 2], force: (0x45, 0x80), count: 0x44, overflow: (0x58, 0x40),
            compares: &[(0x43, D + 7, 0x80)], capture: None, clock_pin: None,
        },
    ],
    sources: &[
        event(1, 0x5A, 0x5B, 6), event(2, 0x5A, 0x5B, 7), event(18, 0x5A, 0x5B, 5),
        event(3, 0x58, 0x59, 7), event(4, 0x58, 0x59, 6), event(5, 0x58, 0x59, 5),
        event(6, 0x58, 0x59, 4), event(7, 0x58, 0x59, 3), event(8, 0x58, 0x59, 2),
        event(19, 0x58, 0x59, 1), event(9, 0x58, 0x59, 0),
        event(10, 0x2E, 0x2D, 7),
        source(11, Trigger::Set, (0x2B, 0x80), (0x2A, 0x80)),
        source(12, Trigger::Set, (0x2B, 0x20), (0x2A, 0x20)),
        event(13, 0x2B, 0x2A, 6),
        source(14, Trigger::Event, (0x26, 0x10), (0x26, 0x08)),
        source(15, Trigger::Clear, (0x3C, 0x02), (0x3C, 0x08)),
        source(17, Trigger::Set, (0x56, 0x80), (0x56, 0x01)),
    ],
    flag_registers: &[0x58, 0x5A],
    external: &[
        External { vector: 1, pin: D + 2, flag: (0x5A, 0x40), sense: (0x55, 0x03) },
        External { vector: 2, pin: D + 3, flag: (0x5A, 0x80), sense: (0x55, 0x0C) },
        External { vector: 18, pin: B + 2, flag: (0x5A, 0x20), sense: (0x54, 0x40) },
    ],
    pin_change: None,
    pull_ups_off: (0x50, 0x04),
    spi_pins: [B + 4, B + 5, B + 6, B + 7],
    uart: UartMap { data: 0x2C, status: 0x2B, control: 0x2A, format: 0x40, baud: [0x29, 0x40] },
    twi: 0x20,
    twi_control: 0x56,
    twi_pins: [C + 1, C],
    adc: AdcMap { result: 0x24, mux: 0x27, trigger: (0x50, 0xE0), internal_volts: 2.56, band_gap: (30, 1.22) },
    light_sleep: [0x00, 0x10],
};

impl Map {
    pub(super) fn of(mcu: Mcu) -> &'static Self {
        match mcu {
            Mcu::Atmega328p => &ATMEGA328P,
            Mcu::Atmega16 => &ATMEGA16,
        }
    }
}
