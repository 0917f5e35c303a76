//! For benchmarks: the SSD1306 driver on the pocket board. Each press sends a whole frame from RAM.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod probe;

use core::hint::black_box;

use gridcade_devices::display::ssd1306::{HEIGHT, Ssd1306, WIDTH};
use gridcade_firmware::Avr;

type Board = gridcade_consoles::boards::uno_oled::UnoOled;

#[avr_device::entry]
fn main() -> ! {
    let chip = Avr::<Board>::start();
    let mut display = Ssd1306::NEW;
    display.connect(chip, false, false);
    let mut frame = [[0u8; WIDTH as usize]; HEIGHT as usize / 8];
    let send = |display: &mut Ssd1306, frame: &[[u8; WIDTH as usize]]| {
        for (page, columns) in (0..).zip(black_box(frame)) {
            display.send(chip, page, 0, columns);
        }
    };
    send(&mut display, &frame);
    display.turn_on(chip);
    for (place, column) in frame.as_flattened_mut().iter_mut().enumerate() {
        *column = (place / 5) as u8;
    }
    loop {
        probe::wait_for_press(chip);
        send(&mut display, &frame);
    }
}
