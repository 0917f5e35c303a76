//! For benchmarks: the jobs of `tft-probe`, done by the `mipidsi` crate over a polled 8 MHz SPI.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod probe;
#[path = "probe/tile.rs"]
mod tile;

use core::{convert::Infallible, hint::black_box};

use embedded_graphics_core::{pixelcolor::Rgb565, prelude::*};
use embedded_hal::{delay::DelayNs, digital, spi};
use gridcade_devices::{
    chip::{Board as _, Ports},
    table,
    wiring::{Pin, SpiDisplay},
};
use gridcade_firmware::Avr;
use mipidsi::{
    Builder,
    interface::SpiInterface,
    models::ILI9341Rgb565,
    options::{ColorOrder, Orientation, Rotation},
};

type Board = gridcade_consoles::boards::uno_tft::UnoTft;

const LINES: SpiDisplay = Board::WIRING.spi_display().unwrap();

/// The display's reset line, or else its data/command line.
struct Output<const IS_RESET: bool>(Avr<Board>);

impl<const IS_RESET: bool> Output<IS_RESET> {
    const PIN: Pin = if IS_RESET {
        LINES.reset
    } else {
        LINES.data_command
    };
}

impl<const IS_RESET: bool> digital::ErrorType for Output<IS_RESET> {
    type Error = Infallible;
}

impl<const IS_RESET: bool> digital::OutputPin for Output<IS_RESET> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.set_pin(Self::PIN, false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.set_pin(Self::PIN, true);
        Ok(())
    }
}

/// The bus, with the display selected for good. `mipidsi` only writes.
struct PolledSpi(avr_device::atmega328p::SPI);

impl spi::ErrorType for PolledSpi {
    type Error = Infallible;
}

impl spi::SpiDevice for PolledSpi {
    fn transaction(&mut self, operations: &mut [spi::Operation<u8>]) -> Result<(), Infallible> {
        for operation in operations {
            if let spi::Operation::Write(bytes) = operation {
                self.write(bytes)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        for &byte in bytes {
            self.0.spdr().write(|register| register.set(byte));
            while self.0.spsr().read().spif().bit_is_clear() {}
        }
        Ok(())
    }
}

/// The consoles only ever wait for constant times, so the chip's own `delay_ns` needs a constant.
struct Delay(Avr<Board>);

impl DelayNs for Delay {
    fn delay_ns(&mut self, ns: u32) {
        self.0.delay_ms(ns.div_ceil(1_000_000));
    }
}

#[avr_device::entry]
fn main() -> ! {
    let chip = Avr::<Board>::start();
    chip.set_pin(LINES.select, false);
    // SAFETY: nothing else uses the SPI once `start` has set it up.
    let bus = PolledSpi(unsafe { avr_device::atmega328p::Peripherals::steal() }.SPI);
    let mut buffer = [0; 256];
    let interface = SpiInterface::new(bus, Output::<false>(chip), &mut buffer);
    let mut display = Builder::new(ILI9341Rgb565, interface)
        .reset_pin(Output::<true>(chip))
        .color_order(ColorOrder::Bgr)
        .orientation(Orientation::new().rotate(Rotation::Deg90).flip_horizontal())
        .init(&mut Delay(chip))
        .unwrap();
    let palette = black_box([Rgb565::BLACK, Rgb565::RED, Rgb565::GREEN, Rgb565::WHITE]);
    loop {
        probe::wait_for_press(chip);
        avr_device::interrupt::free(|_| display.clear(Rgb565::MAGENTA)).unwrap();
        probe::wait_for_press(chip);
        for cell in 0..128u16 {
            let (x, y) = (cell % 16 * 20, cell / 16 * 20);
            let mut bits = 0;
            let pixels = (0..400).map(|pixel| {
                bits = match pixel % 4 {
                    0 => table!(tile::TILE).get(pixel / 4),
                    _ => bits >> 2,
                };
                palette[usize::from(bits & 3)]
            });
            display.set_pixels(x, y, x + 19, y + 19, pixels).unwrap();
        }
    }
}
