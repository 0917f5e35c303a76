//! Chip support: the traits of `gridcade_devices::chip` on real registers, and the main loop.

#![no_std]
#![feature(abi_avr_interrupt, allow_internal_unstable, asm_experimental_arch)]
#![expect(
    internal_features,
    reason = "so that `run!` needs no feature of its caller"
)]

mod chip;
mod interrupts;
mod memory;
#[doc(hidden)]
pub mod vectors;

pub use chip::Avr;
use gridcade_devices::chip::Chip;
use gridcade_runtime::{Program, Runner};
pub use interrupts::{on_alarm, on_button_edge, on_conversion, on_tick};

/// Runs a console until the power goes.
#[inline(always)]
pub fn main_loop<K: Program>(runner: &mut Runner<K>) -> ! {
    let chip = Avr::<K>::start();
    loop {
        let tick = chip.with_ticker(|ticker| ticker.now().low_byte());
        runner.step(chip);
        if interrupts::wants_power_down() {
            interrupts::sleep_deeply(chip);
            idle_during(chip, chip.with_ticker(|ticker| ticker.now().low_byte()));
        }
        idle_during(chip, tick);
    }
}

/// Sleeps until the clock has left `tick`, or an event is waiting.
#[inline(always)]
fn idle_during(chip: impl Chip, tick: u8) {
    // An interrupt that brings neither time nor an event, such as the ADC's, needs no step.
    while chip
        .with_ticker(|ticker| ticker.now().low_byte() == tick && ticker.oldest_event().is_none())
    {
        avr_device::asm::sleep();
    }
}

/// Silences the buzzer and shows the panic code until the power goes.
#[inline(always)]
pub fn panic_loop<K: Program>() -> ! {
    avr_device::interrupt::disable();
    let chip = Avr::<K>::HANDLE;
    Runner::<K>::begin_panic(chip);
    loop {
        Runner::<K>::blink_panic(chip);
    }
}

/// Every panic is compiled to a call of `abort`, so no message or location takes up room.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}

/// Makes the whole firmware of a console: `run!(Console)`. Its interrupts follow from its wiring.
#[macro_export]
macro_rules! run {
    ($console:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            // At a fixed address, the state costs the least code.
            static mut RUNNER: $crate::vectors::Runner<$console> = $crate::vectors::Runner::NEW;
            let runner = &raw mut RUNNER;
            // SAFETY: `main` runs once, and nothing else can name the static.
            $crate::main_loop(unsafe { &mut *runner })
        }

        #[unsafe(no_mangle)]
        extern "C" fn abort() -> ! {
            $crate::panic_loop::<$console>()
        }

        $crate::vectors!($console);
    };
}
