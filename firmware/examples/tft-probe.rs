//! For benchmarks: the ILI9341 driver on the Minesweeper board. It fills the screen, then tiles it.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod probe;
#[path = "probe/tile.rs"]
mod tile;

use core::hint::black_box;

use embedded_hal::delay::DelayNs;
use gridcade_devices::{
    display::ili9341::{HEIGHT, Ili9341, WIDTH},
    table,
};
use gridcade_firmware::Avr;

type Board = gridcade_consoles::boards::uno_tft::UnoTft;

#[avr_device::entry]
fn main() -> ! {
    let mut chip = Avr::<Board>::start();
    let display = Ili9341(chip);
    display.reset(false);
    // Its picture is compared with each peer's.
    chip.delay_ms(120);
    display.turn_on();
    // The consoles call the driver with many values, so it must not be compiled for just these.
    let (width, height, side, colour) = black_box((WIDTH, HEIGHT, 20u8, 0xF81F));
    let palette = black_box([0x0000, 0xF800, 0x07E0, 0xFFFF]);
    loop {
        probe::wait_for_press(chip);
        avr_device::interrupt::free(|_| display.fill(0, 0, width, height, colour));
        probe::wait_for_press(chip);
        for cell in 0..128u8 {
            let (x, y) = (u16::from(cell % 16) * 20, cell / 16 * 20);
            display.picture(x, y, side, table!(tile::TILE), &palette);
        }
    }
}
