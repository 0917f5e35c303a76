//! The data addresses of the registers that the bench watches.

use gridcade_devices::wiring::{Mcu, Port};

pub(crate) struct Registers {
    /// Each port's PIN register. DDR and PORT follow it.
    pub ports: &'static [(Port, u16)],
    /// SPCR. SPSR and SPDR follow it.
    pub spi: u16,
    /// EECR. EEDR, EEARL and EEARH follow it.
    pub eeprom: u16,
    pub adcsra: u16,
    /// UCSRB.
    pub uart_control: u16,
    /// The register with the sleep bits, the bit that allows sleep, and those that choose a mode.
    pub sleep: (u16, u8, u8),
    pub ram_start: u16,
}

// The ATmega328P's only.
pub(crate) const TCCR0A: u16 = 0x44;
pub(crate) const TCCR0B: u16 = 0x45;
pub(crate) const OCR0A: u16 = 0x47;
pub(crate) const WDTCSR: u16 = 0x60;
pub(crate) const PCICR: u16 = 0x68;
pub(crate) const TCCR1A: u16 = 0x80;
pub(crate) const TCCR1B: u16 = 0x81;
pub(crate) const TCNT1L: u16 = 0x84;
pub(crate) const OCR1AL: u16 = 0x88;
pub(crate) const OCR1BL: u16 = 0x8A;
pub(crate) const TWBR: u16 = 0xB8;
pub(crate) const TWSR: u16 = 0xB9;
pub(crate) const TWDR: u16 = 0xBB;
pub(crate) const TWCR: u16 = 0xBC;
// The ATmega16's only.
pub(crate) const MCUCSR: u16 = 0x54;

impl Registers {
    pub(crate) fn of(mcu: Mcu) -> &'static Self {
        match mcu {
            Mcu::Atmega328p => &Self {
                ports: &[(Port::B, 0x23), (Port::C, 0x26), (Port::D, 0x29)],
                spi: 0x4C,
                eeprom: 0x3F,
                adcsra: 0x7A,
                uart_control: 0xC1,
                sleep: (0x53, 0x01, 0x0E),
                ram_start: 0x100,
            },
            Mcu::Atmega16 => &Self {
                ports: &[
                    (Port::A, 0x39),
                    (Port::B, 0x36),
                    (Port::C, 0x33),
                    (Port::D, 0x30),
                ],
                spi: 0x2D,
                eeprom: 0x3C,
                adcsra: 0x26,
                uart_control: 0x2A,
                sleep: (0x55, 0x40, 0xB0),
                ram_start: 0x60,
            },
        }
    }
}
