//! The analogue-to-digital converter.
//!
//! It is on only while it converts. Left on, it would start again each time the chip fell asleep,
//! and the tick would find it busy with the last channel.

use gridcade_devices::chip::{Adc, Board};

use super::{Avr, registers, write_register};

const REFERENCE_AVCC: u8 = 0x40;
const ENABLE: u8 = 0x80;
const START: u8 = 0x40;
const INTERRUPT: u8 = 0x08;
/// 125 kHz, inside the range that gives all ten bits.
const DIVIDE_BY_128: u8 = 0x07;

impl<B: Board> Avr<B> {
    #[inline(always)]
    pub(super) fn set_up_adc(self) {
        if const { B::WIRING.uses_adc() } {
            // The first result after choosing a reference is poor. This one is thrown away.
            self.start_conversion(0);
        }
    }

    #[inline(always)]
    pub(crate) fn is_converting(self) -> bool {
        registers().ADC.adcsra().read().bits() & ENABLE != 0
    }

    /// The result stays in its register.
    #[inline(always)]
    pub(crate) fn switch_adc_off(self) {
        write_register!(registers().ADC.adcsra(), 0);
    }
}

impl<B: Board> Adc for Avr<B> {
    #[inline(always)]
    fn start_conversion(self, channel: u8) {
        write_register!(registers().ADC.admux(), REFERENCE_AVCC | channel);
        write_register!(
            registers().ADC.adcsra(),
            ENABLE | START | INTERRUPT | DIVIDE_BY_128
        );
    }

    #[inline(always)]
    fn conversion(self) -> u16 {
        registers().ADC.adc().read().bits()
    }
}
