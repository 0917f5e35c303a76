//! The interrupt vectors. A board gets those that its wiring table needs, and pays for no other.

pub use core::arch::global_asm;
use gridcade_devices::{chip::Board, wiring::Interrupt};
pub use gridcade_runtime::Runner;

use crate::{Avr, interrupts};

macro_rules! handlers {
    ($($name:ident)*) => {$(
        /// # Safety
        /// Only the vector table may call it.
        pub unsafe extern "avr-interrupt" fn $name<B: Board>() {
            // SAFETY: this is an interrupt handler.
            unsafe { interrupts::$name::<B>() }
        }
    )*};
}
handlers!(on_tick on_conversion on_button_edge on_alarm);

/// It has only to end a sleep.
pub extern "avr-interrupt" fn on_wake<B: Board>() {}

const IS_ATMEGA16: bool = cfg!(feature = "atmega16");

/// The numbers of the vectors that board `B` uses, with zero for one that it does not.
pub struct Numbers<B>(B);

impl<B: Board> Numbers<B> {
    pub const TICK: u8 = if IS_ATMEGA16 { 3 } else { 7 };
    pub const ADC: u8 = B::WIRING.uses_adc() as u8 * if IS_ATMEGA16 { 14 } else { 21 };
    pub const INT0: u8 = B::WIRING.uses(Interrupt::Int0Rising) as u8;
    pub const INT1: u8 = B::WIRING.uses(Interrupt::Int1Falling) as u8 * 2;
    pub const PORT_D: u8 = B::WIRING.uses(Interrupt::PortDChange) as u8 * 5;
    pub const WAKE_B: u8 = (Avr::<B>::WAKING_PINS[0] != 0) as u8 * 3;
    pub const WAKE_C: u8 = (Avr::<B>::WAKING_PINS[1] != 0) as u8 * 4;
    pub const WAKE_D: u8 = (Avr::<B>::WAKING_PINS[2] != 0) as u8 * 5;
    pub const ALARM: u8 = B::WIRING.alarm_period_ms().is_some() as u8 * 11;
}

/// Gives each handler the name that the start-up code's vector table calls. The linker drops the rest.
#[doc(hidden)]
#[macro_export]
#[allow_internal_unstable(asm_experimental_arch)]
macro_rules! vectors {
    ($board:ty) => {
        $crate::vectors!($board: TICK on_tick ADC on_conversion INT0 on_button_edge INT1 on_button_edge PORT_D on_button_edge ALARM on_alarm WAKE_B on_wake WAKE_C on_wake WAKE_D on_wake);
    };
    ($board:ty: $($vector:ident $handler:ident)*) => {$(
        $crate::vectors::global_asm!(
            ".if {number}",
            ".global __vector_{number}",
            ".set __vector_{number}, {handler}",
            ".endif",
            number = const $crate::vectors::Numbers::<$board>::$vector,
            handler = sym $crate::vectors::$handler::<$board>,
        );
    )*};
}
